package kraftlet.exporter.report;

import kraftlet.exporter.model.Labelled;

/** Where an instance is in its life. Anything that is stuck is unschedulable or stranded. */
public enum InstanceState implements Labelled {
    RUNNING,
    STARTING,
    UNSCHEDULABLE,
    STRANDED,
    INACTIVE
}
