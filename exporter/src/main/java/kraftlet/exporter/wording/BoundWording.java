package kraftlet.exporter.wording;

import java.math.BigDecimal;
import java.util.Collection;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;

/** Sentences for a pod that the scheduler would place on some nodes, and that its runtime has no room for there. */
public final class BoundWording {
    private BoundWording() {}

    public static Cause cause(RuntimeRoom room, Pod pod, Collection<NodeInfo> nodes) {
        return nodes.stream().allMatch(node -> room.exceeds(node, pod))
                ? Cause.EXCEEDS_NODE_SIZE
                : Cause.INSUFFICIENT_CAPACITY;
    }

    public static Words words(RuntimeRoom room, Pod pod, NodeSet nodes, ClusterIndex cluster) {
        String resource = nodes.commonest(
                        RuntimeRoom.RESOURCES,
                        (name, node) -> room.slots(cluster, cluster.node(node.index()), pod, name)
                                == room.slots(cluster, cluster.node(node.index()), pod))
                .getKey();
        String size = Quantity.format(resource, room.size(pod, resource)) + " " + resource;
        NodeSet shared = nodes.where(node -> room.ofHost(cluster, node, resource, room.byLimits()) > 0);
        String where = Phrases.suitable(nodes) + " (" + Phrases.some(nodes) + ")."
                + (shared.isEmpty()
                        ? ""
                        : " Other pods take "
                                + Quantity.format(
                                        resource, room.ofHost(cluster, shared.first(), resource, room.byLimits()))
                                + " " + resource + " of the host of "
                                + shared.first().name() + ", which is not free on it.");
        if (!room.byLimits()) {
            return new Words(
                    resource,
                    "The pod asks for " + size + ", more than is left on " + where,
                    "Add a node, or move other pods off the hosts.");
        }
        boolean never = cause(room, pod, nodes) == Cause.EXCEEDS_NODE_SIZE;
        String times = BigDecimal.valueOf(room.runtime().overcommit().of(resource))
                .stripTrailingZeros()
                .toPlainString();
        return new Words(
                resource,
                "The runtime is sized by limits, and a limit of " + size
                        + (never ? " is alone" : " more would bring the limits to") + " over " + times
                        + " times what is allocatable on " + where
                        + " This is the overcommit bound: the scheduler itself would place more.",
                never
                        ? "Ask for a smaller instance, or add a larger node."
                        : "Add a node, or raise the runtime's overcommit.");
    }
}
