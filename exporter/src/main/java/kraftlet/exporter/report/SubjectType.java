package kraftlet.exporter.report;

import kraftlet.exporter.model.Labelled;

/** Whether a finding is about a consumer's instance, or about any other workload of the cluster. */
public enum SubjectType implements Labelled {
    INSTANCE,
    WORKLOAD
}
