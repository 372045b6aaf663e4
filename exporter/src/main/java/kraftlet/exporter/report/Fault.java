package kraftlet.exporter.report;

import kraftlet.exporter.model.Labelled;

/** Who must act on a finding, the most urgent first. It is unknown unless the evidence shows whose it is. */
public enum Fault implements Labelled {
    PLATFORM,
    UNKNOWN,
    TENANT
}
