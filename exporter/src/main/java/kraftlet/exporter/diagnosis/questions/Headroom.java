package kraftlet.exporter.diagnosis.questions;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import kraftlet.exporter.diagnosis.RuntimeStatus;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.scheduling.ClusterIndex;
import kraftlet.exporter.scheduling.NodeInfo;
import kraftlet.exporter.scheduling.NodeSet;
import kraftlet.exporter.scheduling.placement.Copies;
import kraftlet.exporter.scheduling.placement.Drain;

/** What a runtime could still take. Every diagnosis asks, so nothing here places pods one by one unless room is short. */
public final class Headroom {
    private Headroom() {}

    public static RuntimeStatus.Headroom of(
            ClusterIndex index, RuntimeSpec runtime, boolean sizedByLimits, Predicate<Pod> isInstance) {
        NodeSet nodes = index.matching(runtime.nodeSelector());
        Map<String, Integer> bySize = new LinkedHashMap<>();
        for (RuntimeSpec.Size size : runtime.sizes()) {
            SizedInstance instance = new SizedInstance(runtime, size);
            ToLongFunction<NodeInfo> mostOn = sizedByLimits ? instance.overcommit()::slots : node -> Long.MAX_VALUE;
            bySize.put(size.name(), nodes.isEmpty() ? 0 : Copies.count(index, instance.pod(sizedByLimits), mostOn));
        }
        return new RuntimeStatus.Headroom(Collections.unmodifiableMap(bySize), atRisk(index, nodes, isInstance));
    }

    /** The fullest is the Ready node with the most instances. Those of a node that is down are lost, not at risk. */
    private static int atRisk(ClusterIndex index, NodeSet nodes, Predicate<Pod> isInstance) {
        NodeInfo fullest = null;
        List<Pod> most = List.of();
        for (NodeInfo node : nodes) {
            if (node.node().ready() && node.pods().size() > most.size()) {
                List<Pod> instances = node.pods().stream()
                        .filter(pod -> pod.deletion() == null && isInstance.test(pod))
                        .toList();
                if (instances.size() > most.size()) {
                    fullest = node;
                    most = instances;
                }
            }
        }
        return fullest == null
                ? 0
                : Drain.of(index, List.of(fullest), most).stranded().size();
    }
}
