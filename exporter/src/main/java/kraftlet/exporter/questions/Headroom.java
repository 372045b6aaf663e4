package kraftlet.exporter.questions;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.report.RuntimeStatus;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.placement.Copies;
import kraftlet.exporter.scheduling.placement.Drain;
import kraftlet.exporter.scheduling.placement.Overcommit;

/** What a runtime could still take. Every diagnosis asks, so nothing here places pods one by one unless room is short. */
public final class Headroom {
    private Headroom() {}

    public static RuntimeStatus.Headroom of(
            ClusterIndex index, RuntimeSpec runtime, boolean sizedByLimits, Predicate<Pod> isInstance) {
        // A node that has just gone down has no taint yet. The scheduler would use it, but that is no room.
        NodeSet nodes =
                index.matching(runtime.nodeSelector()).where(node -> node.node().ready());
        Map<String, Integer> bySize = new LinkedHashMap<>();
        for (RuntimeSpec.Size size : runtime.sizes()) {
            SizedInstance instance = new SizedInstance(runtime, size);
            Overcommit overcommit = instance.overcommit();
            ToLongFunction<NodeInfo> mostOn =
                    node -> !nodes.has(node) ? 0 : sizedByLimits ? overcommit.slots(node) : Long.MAX_VALUE;
            bySize.put(size.name(), nodes.isEmpty() ? 0 : Copies.count(index, instance.pod(sizedByLimits), mostOn));
        }
        return new RuntimeStatus.Headroom(Collections.unmodifiableMap(bySize), atRisk(index, nodes, isInstance));
    }

    /** The fullest is the Ready node with the most instances. Those of a node that is down are lost, not at risk. */
    private static int atRisk(ClusterIndex index, NodeSet nodes, Predicate<Pod> isInstance) {
        NodeInfo fullest = null;
        int most = 0;
        for (NodeInfo node : nodes) {
            int instances = countAbove(most, node.pods(), isInstance);
            if (instances > most) {
                fullest = node;
                most = instances;
            }
        }
        if (fullest == null) {
            return 0;
        }
        List<Pod> leaving = fullest.pods().stream()
                .filter(pod -> pod.deletion() == null && isInstance.test(pod))
                .toList();
        return Drain.of(index, List.of(fullest), leaving).stranded().size();
    }

    /** The number of instances; or no more than the bar, as soon as they cannot exceed it. */
    private static int countAbove(int bar, List<Pod> pods, Predicate<Pod> isInstance) {
        int atMost = pods.size();
        for (int i = 0; i < pods.size() && atMost > bar; i++) {
            atMost -= isInstance.test(pods.get(i)) ? 0 : 1;
        }
        return atMost;
    }
}
