package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.CsiDriver;
import kraftlet.exporter.model.CsiNode;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.scheduling.index.StorageIndex;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.wording.Phrases;

/** Names what a node lacks that others have: a CSI driver, or a DaemonSet's running pod, such as a network plugin's. */
final class NodePlugins {
    private final Context context;
    private final Map<String, String> byNode = new HashMap<>();
    private final Lazy<Map<ObjectRef, Map<String, Pod>>> daemons;
    private final Lazy<Map<String, CsiNode>> csiNodes;
    private final Lazy<Set<String>> installed;

    NodePlugins(Context context) {
        this.context = context;
        Inventory inventory = context.inventory();
        daemons = new Lazy<>(() -> inventory.podList().where(inventory.podList()::isDaemon).stream()
                .filter(Pod::isBound)
                .collect(Collectors.groupingBy(
                        Pod::workload,
                        Collectors.toMap(Pod::nodeName, pod -> pod, (one, other) -> one.isReady() ? one : other))));
        csiNodes = new Lazy<>(() -> inventory.all(ApiResource.CSI_NODES, CsiNode.class).stream()
                .collect(Collectors.toMap(CsiNode::name, node -> node, (one, other) -> one)));
        installed = new Lazy<>(() -> Stream.concat(
                        csiNodes.get().values().stream().flatMap(node -> node.drivers().stream()),
                        inventory.all(ApiResource.CSI_DRIVERS, CsiDriver.class).stream()
                                .map(CsiDriver::name))
                .collect(Collectors.toSet()));
    }

    /** Whether the pod itself names a CSI driver of which the cluster shows no trace, as after a typo. */
    boolean isUnheardOf(Pod pod) {
        return !csiNodes.get().isEmpty()
                && !installed.get().containsAll(pod.spec().launch().csiDrivers());
    }

    /** Sentences, each after a space, about the pod's node. */
    String on(Pod pod) {
        CsiNode registered = csiNodes.get().get(pod.nodeName());
        List<String> unregistered = Stream.concat(pod.spec().launch().csiDrivers().stream(), claimedDrivers(pod))
                .distinct()
                .filter(driver -> registered != null && !registered.drivers().contains(driver))
                .toList();
        return (unregistered.isEmpty()
                        ? ""
                        : " The CSI driver " + Phrases.some(unregistered) + " is not registered on the node.")
                + byNode.computeIfAbsent(pod.nodeName(), this::describe);
    }

    private Stream<String> claimedDrivers(Pod pod) {
        StorageIndex storage = context.index().storage();
        return pod.claims().stream()
                .map(name -> storage.claim(new Key(pod.namespace(), name)))
                .map(claim -> claim == null ? null : storage.volume(claim.volumeName()))
                .filter(volume -> volume != null && volume.csi() != null)
                .map(volume -> requireNonNull(volume.csi()).driver());
    }

    private String describe(String name) {
        NodeInfo node = context.index().node(name);
        if (node == null || node.node().isVirtual()) {
            return "";
        }
        Set<Key> failing = new TreeSet<>();
        Set<Key> absent = new TreeSet<>();
        long machines = context.index().nodes().stream()
                .filter(other -> !other.node().isVirtual())
                .count();
        daemons.get().forEach((daemonSet, pods) -> {
            Pod here = pods.get(name);
            if (here != null && !here.isReady()) {
                failing.add(daemonSet.key());
            } else if (here == null && 2L * pods.size() >= machines) {
                absent.add(daemonSet.key());
            }
        });
        List<Taint> taints = node.node().taints().stream().filter(Taint::repels).toList();
        return (failing.isEmpty()
                        ? ""
                        : " On this node the pod of DaemonSet " + Phrases.some(failing) + " is not Ready.")
                + (absent.isEmpty()
                        ? ""
                        : " DaemonSet " + Phrases.some(absent) + " runs on most other nodes and has no pod on this one"
                                + (taints.isEmpty() ? "." : ", which has the taint " + Phrases.some(taints) + "."));
    }
}
