package kraftlet.exporter.questions;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.report.RuntimeStatus;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.placement.Copies;
import kraftlet.exporter.scheduling.placement.Drain;
import kraftlet.exporter.scheduling.placement.Effort;
import kraftlet.exporter.scheduling.placement.Pods;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;
import kraftlet.exporter.scheduling.placement.Waiting;

/** What a runtime could still take. Every diagnosis asks, so nothing here places pods one by one unless room is short. */
public final class Headroom {
    private Headroom() {}

    public static RuntimeStatus.Headroom of(
            ClusterIndex index, RuntimeSpec runtime, boolean sizedByLimits, Predicate<Pod> isInstance) {
        // A node that has just gone down has no taint yet. The scheduler would use it, but that is no room.
        NodeSet nodes =
                index.matching(runtime.nodeSelector()).where(node -> node.node().ready());
        RuntimeRoom room = new RuntimeRoom(runtime, sizedByLimits);
        Fork fork = new Fork(index);
        Waiting.assumeInstances(fork, room, key -> true, Effort.unlimited());
        Map<String, Integer> bySize = new LinkedHashMap<>();
        for (RuntimeSpec.Size size : runtime.sizes()) {
            Pod pod = Pods.instance(room, size);
            bySize.put(
                    size.name(),
                    nodes.isEmpty()
                            ? 0
                            : Copies.count(fork, pod, node -> nodes.has(node) ? room.slots(fork, node, pod) : 0));
        }
        return new RuntimeStatus.Headroom(Collections.unmodifiableMap(bySize), atRisk(index, nodes, room, isInstance));
    }

    /** The fullest is the Ready node with the most instances. Those of a node that is down are lost, not at risk. */
    private static int atRisk(ClusterIndex index, NodeSet nodes, RuntimeRoom room, Predicate<Pod> isInstance) {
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
                .filter(pod -> pod.deletion() == null && !pod.isUnjudged() && isInstance.test(pod))
                .toList();
        return Drain.atRisk(index, fullest, leaving, room);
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
