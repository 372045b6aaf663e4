package kraftlet.exporter.scheduling.placement;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Spread;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.scheduling.Attempt;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.TaintKind;

/** A cluster with nodes or claims that it does not have yet. */
public final class Additions {
    private static final String HOSTNAME = "kubernetes.io/hostname";
    private static final Set<TaintKind> LASTING =
            EnumSet.of(TaintKind.CONTROL_PLANE, TaintKind.PROVIDER, TaintKind.OTHER);
    private static final Set<Check> RULING_OUT =
            EnumSet.of(Check.NODE_SIZE, Check.VOLUMES, Check.DEVICES, Check.POD_AFFINITY);
    private static final int MOST_ZONES = 6;

    private Additions() {}

    /** With those of the new claims that wait for a pod. The others are bound before the scheduler looks. */
    public static ClusterIndex withClaims(ClusterIndex index, List<Claim> made) {
        List<Claim> claims = made.stream()
                .filter(claim -> {
                    StorageClass storageClass = index.storage().classOf(claim);
                    return storageClass != null && storageClass.waitsForConsumer();
                })
                .toList();
        return claims.isEmpty()
                ? index
                : new ClusterIndex(extended(index.snapshot(), List.of(), claims), index.nodeIndex());
    }

    /** With healthy nodes like that one, each of which runs the DaemonSet pods that it does and nothing else. */
    public static Fork withNodes(ClusterIndex index, NodeInfo like, int count) {
        List<Node> nodes = IntStream.rangeClosed(1, count)
                .mapToObj(number -> fresh(like.node(), like.name() + "+" + number))
                .toList();
        Fork fork = new Fork(new ClusterIndex(extended(index.snapshot(), nodes, List.of())));
        List<Pod> daemons = like.daemons();
        for (Node node : nodes) {
            daemons.forEach(daemon -> fork.assume(daemon, requireNonNull(fork.node(node.name()))));
        }
        return fork;
    }

    /**
     * Of the nodes that the pod is meant for, the one whose like would take most copies; or one for each of a few zones,
     * best first, if its spread or anti-affinity tells zones apart. A node that its volumes, devices or partners rule out
     * comes last.
     */
    public static List<NodeInfo> best(ClusterIndex index, Batch batch) {
        Pod pod = batch.pod();
        Attempt attempt = new Narrowing(index).attempt(pod);
        List<String> zones = Stream.concat(
                        pod.constraints().spread().stream().map(Spread::topologyKey),
                        pod.constraints().antiAffinity().stream().map(AffinityTerm::topologyKey))
                .filter(key -> !key.equals(HOSTNAME))
                .distinct()
                .toList();
        Map<List<String>, Map.Entry<NodeInfo, Long>> best = new LinkedHashMap<>();
        for (NodeInfo node : index.matching(pod.constraints().nodeAffinity())) {
            if (pod.constraints().repellent(node.node(), taint -> LASTING.contains(TaintKind.of(taint))) == null) {
                long slots = slotsWhenNew(node, batch);
                Check failed = slots == 0 ? Check.NODE_SIZE : attempt.failedCheck(node);
                long score = slots + (failed != null && RULING_OUT.contains(failed) ? 0 : 1L << Integer.SIZE);
                best.merge(
                        zones.stream()
                                .map(key -> String.valueOf(node.label(key)))
                                .toList(),
                        Map.entry(node, score),
                        (one, other) -> other.getValue() > one.getValue() ? other : one);
            }
        }
        return best.values().stream()
                .sorted(Map.Entry.<NodeInfo, Long>comparingByValue().reversed())
                .limit(MOST_ZONES)
                .map(Map.Entry::getKey)
                .toList();
    }

    private static long slotsWhenNew(NodeInfo node, Batch batch) {
        Resources room = node.node().allocatable();
        for (Pod daemon : node.daemons()) {
            room = room.less(daemon.constraints().requests());
        }
        long slots = Slots.in(room, batch.pod().constraints().requests());
        RuntimeRoom bounds = batch.room();
        if (bounds != null && bounds.byLimits()) {
            for (String resource : RuntimeRoom.RESOURCES) {
                double most = bounds.runtime().overcommit().of(resource)
                        * (double) node.node().allocatable().get(resource);
                slots = most == 0
                        ? slots
                        : Math.min(slots, Slots.times((long) most, bounds.size(batch.pod(), resource)));
            }
        }
        return slots;
    }

    private static Node fresh(Node like, String name) {
        Map<String, String> labels = new HashMap<>(like.labels());
        String host = labels.getOrDefault(HOSTNAME, like.name());
        labels.replaceAll((key, value) -> value.equals(host) || value.equals(like.name()) ? name : value);
        return new Node(
                Key.of(name),
                labels,
                like.taints().stream()
                        .filter(taint -> LASTING.contains(TaintKind.of(taint)))
                        .toList(),
                false,
                like.allocatable(),
                true,
                null,
                Uid.NONE,
                null,
                null,
                List.of(),
                Map.of(),
                like.declaredFeatures(),
                like.trace());
    }

    private static Snapshot extended(Snapshot snapshot, List<Node> nodes, List<Claim> claims) {
        Inventory old = snapshot.inventory();
        return new Snapshot(
                new Inventory(
                        plus(old.nodes(), nodes),
                        old.pods(),
                        old.namespaces(),
                        old.instances(),
                        plus(old.claims(), claims),
                        old.volumes(),
                        old.storageClasses(),
                        old.unreadable(),
                        old.firstMissed(),
                        old.supplementary()),
                snapshot.sources(),
                snapshot.coverage());
    }

    private static <T> List<T> plus(List<T> old, List<T> more) {
        return more.isEmpty() ? old : Stream.concat(old.stream(), more.stream()).toList();
    }
}
