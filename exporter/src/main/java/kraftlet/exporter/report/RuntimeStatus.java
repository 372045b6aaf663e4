package kraftlet.exporter.report;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Resources;
import org.jspecify.annotations.Nullable;

/**
 * A runtime's nodes and instances in this cluster.
 *
 * @param allocatable the sum over its usable nodes
 * @param requested the sum over the pods on those nodes
 * @param committed the same pods' limits, and their requests where they have no limit
 * @param sizedByLimits whether its instances are sized by their limits, and request nothing
 * @param loads one per node, in the same order
 * @param headroom null where it is not known
 * @param canStart whether an instance of the smallest size would be placed, on a node where starts do not fail
 */
public record RuntimeStatus(
        String name,
        List<Node> nodes,
        Resources allocatable,
        Resources requested,
        Map<InstanceState, Integer> instances,
        Resources committed,
        boolean sizedByLimits,
        List<NodeLoad> loads,
        @Nullable Headroom headroom,
        Starts starts,
        boolean canStart) {

    /**
     * What one of the runtime's nodes holds.
     *
     * @param state as this runtime sees it, which may be usable where {@link Node#state()} is not
     * @param tolerated whether the runtime's instances tolerate its taints
     */
    public record NodeLoad(
            Node node, NodeState state, boolean tolerated, int instances, Resources requested, Resources committed) {}

    /**
     * What the runtime could still take.
     *
     * @param instances how many more the scheduler would place, by the name of the size, in the configured order
     * @param atRisk the instances of the fullest node that would find no other
     */
    public record Headroom(Map<String, Integer> instances, int atRisk) {}

    /** Instances that request nothing fit a node that advertises only pods. */
    public static NodeState state(Node node, boolean sizedByLimits) {
        NodeState state = node.state();
        return state == NodeState.NO_CAPACITY
                        && sizedByLimits
                        && node.allocatable().pods() > 0
                ? NodeState.USABLE
                : state;
    }

    public NodeState state(Node node) {
        return state(node, sizedByLimits);
    }

    public long count(NodeState state) {
        return nodes.stream().filter(node -> state(node) == state).count();
    }

    public int count(InstanceState state) {
        return instances.getOrDefault(state, 0);
    }

    public boolean isAvailable() {
        return loads.stream().anyMatch(load -> load.state == NodeState.USABLE && load.tolerated);
    }

    /** Whether its usable nodes have any of the resource. Without any, there is no ratio. */
    public boolean advertises(String resource) {
        return allocatable.get(resource) > 0;
    }

    /** Only a resource that it {@link #advertises} has one. */
    public double requestedRatio(String resource) {
        return (double) requested.get(resource) / (double) allocatable.get(resource);
    }

    public OptionalDouble committedRatio(String resource) {
        return advertises(resource)
                ? OptionalDouble.of((double) committed.get(resource) / (double) allocatable.get(resource))
                : OptionalDouble.empty();
    }
}
