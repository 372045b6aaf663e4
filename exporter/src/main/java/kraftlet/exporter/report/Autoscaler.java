package kraftlet.exporter.report;

import kraftlet.exporter.model.Labelled;

/** What a node autoscaler has said about a pod that has no node. */
public enum Autoscaler implements Labelled {
    /** A node is on its way. */
    SCALING,
    /** A scale-up was tried and failed, or is in back-off after one. */
    FAILED,
    /** No node that it could add would take the pod. */
    REFUSED
}
