package kraftlet.exporter.scheduling.nodes;

import kraftlet.exporter.model.Pod;

/** A pod on the node with that index. */
public record Placed(Pod pod, int node) {}
