package kraftlet.exporter.diagnosis;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Cores;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;

/**
 * Points out a workload that may have too many replicas because virtual nodes advertise cores that do not exist. The
 * proportional autoscaler, which sizes add-ons by the cluster's cores, leaves no mark on what it scales; so the hint goes
 * to a crowded Deployment that has more replicas than there are machines, and is an add-on or has an autoscaler beside it.
 */
final class InflatedCores {
    private static final Set<Cause> CROWDING = EnumSet.of(
            Cause.INSUFFICIENT_CAPACITY, Cause.HOST_PORT_CONFLICT, Cause.TOPOLOGY_SPREAD, Cause.POD_ANTI_AFFINITY);
    private static final Set<String> SCALABLE = Set.of("Deployment", "ReplicaSet", "ReplicationController");

    private final Inventory inventory;
    private final List<String> platformNamespaces;
    private final Cores cores;
    private final Map<ObjectRef, Integer> replicas = new HashMap<>();
    private final Set<String> withAutoscaler = new HashSet<>();
    private long machines;

    InflatedCores(Inventory inventory, Cores cores, List<String> platformNamespaces) {
        this.inventory = inventory;
        this.platformNamespaces = platformNamespaces;
        this.cores = cores;
    }

    Words hint(Words words, ObjectRef workload, Cause cause, int stuck) {
        if (stuck < 2 || !cores.isInflated() || !CROWDING.contains(cause) || !SCALABLE.contains(workload.kind())) {
            return words;
        }
        if (replicas.isEmpty()) {
            count();
        }
        String namespace = workload.key().namespace();
        if (replicas.getOrDefault(workload, 0) <= machines
                || !(platformNamespaces.contains(namespace) || withAutoscaler.contains(namespace))) {
            return words;
        }
        return Phrases.plus(
                words,
                String.format(
                        Locale.ROOT,
                        "Virtual nodes advertise %.0f cores beside %.0f physical ones; if an autoscaler sizes this workload by cores, it asks for too many replicas.",
                        cores.virtual(),
                        cores.physical()));
    }

    private void count() {
        machines = inventory.nodes().stream().filter(node -> !node.isVirtual()).count();
        for (Pod pod : inventory.pods()) {
            if (!pod.isFinished()) {
                replicas.merge(pod.workload(), 1, Integer::sum);
                if (pod.workload().name().contains("autoscaler")) {
                    withAutoscaler.add(pod.namespace());
                }
            }
        }
    }
}
