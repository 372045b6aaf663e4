package kraftlet.exporter.diagnosis;

import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Resources;

/**
 * A runtime's nodes and instances in this cluster.
 *
 * @param allocatable the sum over its usable nodes
 * @param requested the sum over the pods on those nodes
 */
public record RuntimeStatus(
        String name,
        List<Node> nodes,
        Resources allocatable,
        Resources requested,
        Map<InstanceState, Integer> instances) {
    public long count(NodeState state) {
        return nodes.stream().filter(node -> node.state() == state).count();
    }

    public int count(InstanceState state) {
        return instances.getOrDefault(state, 0);
    }

    public boolean isAvailable() {
        return count(NodeState.USABLE) > 0;
    }

    /** Only an available runtime has one. */
    public double requestedRatio(String resource) {
        return (double) requested.get(resource) / (double) allocatable.get(resource);
    }
}
