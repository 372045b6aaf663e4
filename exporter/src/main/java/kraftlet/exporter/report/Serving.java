package kraftlet.exporter.report;

import kraftlet.exporter.model.Labelled;

/** Whether a runtime could start an instance of its smallest size now. */
public enum Serving implements Labelled {
    YES,
    NO,
    UNKNOWN
}
