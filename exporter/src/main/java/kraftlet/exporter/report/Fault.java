package kraftlet.exporter.report;

import kraftlet.exporter.model.Labelled;

/** Who must act on a finding. It is the platform unless the evidence shows that the owner can correct it. */
public enum Fault implements Labelled {
    PLATFORM,
    TENANT
}
