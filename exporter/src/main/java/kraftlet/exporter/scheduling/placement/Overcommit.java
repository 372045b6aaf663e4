package kraftlet.exporter.scheduling.placement;

import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.nodes.NodeInfo;

/**
 * A cap that the scheduler does not know: the limits on a node may add up to some multiple of what it advertises. A
 * resource that it does not advertise sets no cap.
 *
 * @param limits those of one more pod
 */
public record Overcommit(double factor, Resources limits) {
    /** How many more such pods the node may take. */
    public long slots(NodeInfo node) {
        return Math.min(slots(node, Resources.CPU), slots(node, Resources.MEMORY));
    }

    public long slots(NodeInfo node, String resource) {
        if (node.node().allocatable().get(resource) == 0) {
            return Integer.MAX_VALUE;
        }
        boolean cpu = resource.equals(Resources.CPU);
        long left = cap(node, resource);
        for (Pod pod : node.pods()) {
            Resources committed = pod.spec().committed();
            left = Math.max(0, left - (cpu ? committed.cpu() : committed.memory()));
        }
        return Slots.times(left, limits.get(resource));
    }

    /** Whether one such pod is over the cap even on the empty node. */
    public boolean exceeds(NodeInfo node, String resource) {
        return node.node().allocatable().get(resource) > 0 && limits.get(resource) > cap(node, resource);
    }

    private long cap(NodeInfo node, String resource) {
        return (long) (factor * (double) node.node().allocatable().get(resource));
    }
}
