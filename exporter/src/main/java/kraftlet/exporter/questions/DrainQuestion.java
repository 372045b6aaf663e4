package kraftlet.exporter.questions;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.admission.Evictions;
import kraftlet.exporter.admission.KubectlDrain;
import kraftlet.exporter.admission.Remakes;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Lease;
import kraftlet.exporter.model.Obstacle;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.placement.Drain;
import kraftlet.exporter.scheduling.placement.Effort;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;
import kraftlet.exporter.scheduling.placement.Waiting;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.DrainWording;
import kraftlet.exporter.wording.FitWording;
import org.jspecify.annotations.Nullable;

/** Whether a drain would finish, and every pod run again elsewhere. */
public final class DrainQuestion {
    private static final int MOST_NOTES = 30;

    private final ClusterIndex index;
    private final List<RuntimeRoom> rooms;
    private final Instant now;
    private final Set<String> doubts = new LinkedHashSet<>();
    private final List<Obstacle> blocked = new ArrayList<>();

    private DrainQuestion(ClusterIndex index, List<RuntimeRoom> rooms, Instant now) {
        this.index = index;
        this.rooms = rooms;
        this.now = now;
    }

    /** Naming no node, or one that does not exist, is a {@link BadInputException}. */
    public static DrainAnswer answer(Questions cluster, Report report, DrainRequest drain) {
        if (drain.nodes().isEmpty()) {
            throw new BadInputException("name a node to drain");
        }
        List<RuntimeRoom> rooms = cluster.runtimes().stream()
                .map(runtime -> new RuntimeRoom(
                        runtime,
                        report.runtimes().stream()
                                .anyMatch(status -> status.name().equals(runtime.name()) && status.sizedByLimits())))
                .toList();
        return new DrainQuestion(cluster.index(), rooms, report.time())
                .answer(drain, Freshness.of(report, cluster.snapshot()));
    }

    /** The node itself, and the virtual nodes that go down with it. Their host need not be a node of the cluster. */
    public static List<NodeInfo> meant(ClusterIndex index, List<RuntimeSpec> runtimes, String name) {
        Stream<NodeInfo> hosted = runtimes.stream()
                .filter(runtime -> !runtime.nodePrefix().isEmpty())
                .flatMap(runtime -> Stream.ofNullable(index.node(runtime.nodePrefix() + name))
                        .filter(node ->
                                runtime.nodeSelector().matches(node.node().labels())));
        return Stream.concat(Stream.ofNullable(index.node(name)), hosted).toList();
    }

    private DrainAnswer answer(DrainRequest drain, Freshness freshness) {
        Map<String, NodeInfo> nodes = nodes(drain.nodes(), freshness);
        Remakes remakes = new Remakes(index.snapshot());
        List<Pod> evicted = new ArrayList<>();
        int staying = 0;
        for (NodeInfo node : nodes.values()) {
            for (Pod pod : node.pods()) {
                if (pod.isStatic() || (pod.isDaemon() && !remakes.isOrphan(pod))) {
                    staying += pod.deletion() == null ? 1 : 0;
                } else {
                    blocked.addAll(KubectlDrain.obstacles(drain, pod, node.node(), now));
                    evicted.add(pod);
                }
            }
        }
        evicted.sort(Comparator.comparing(Pod::key));
        // Without --force a pod that has no controller is not lost. It blocks, and needs a place if it is moved by
        // hand.
        Map<Boolean, List<Pod>> byHand = evicted.stream()
                .filter(pod -> pod.deletion() == null)
                .collect(Collectors.partitioningBy(pod -> !drain.force() && KubectlDrain.needsForce(pod)));
        remakes.evict(byHand.getOrDefault(false, List.of()));
        List<Pod> remade = Stream.concat(
                        remakes.remade().stream(),
                        byHand.getOrDefault(true, List.of()).stream().filter(pod -> !pod.isDaemon()))
                .filter(this::canBeJudged)
                .toList();
        Fork before = new Fork(index);
        nodes.values().forEach(before::cordon);
        int waiting = rooms.stream()
                .mapToInt(room -> Waiting.assumeInstances(before, room, key -> true, Effort.unlimited()))
                .sum();
        Drain.Result result = new Drain(before, nodes.values(), evicted, remade, this::roomOf).result();

        List<Obstacle> lost = Stream.concat(
                        remakes.lost().stream(), result.returning().stream().map(DrainWording::returning))
                .toList();
        Set<Key> back = remakes.remade().stream().map(Pod::key).collect(Collectors.toCollection(HashSet::new));
        result.stranded().forEach(one -> back.remove(one.pod().key()));
        // A pod that returns to its node is lost to the drain, but counts for its budget again.
        lost.stream()
                .filter(one -> one.reason() == Obstacle.Reason.RETURNS_TO_NODE)
                .forEach(one -> back.add(one.pod().key()));
        Set<Key> mayBeBack = new HashSet<>(back);
        lost.stream()
                .filter(one -> !one.sure())
                .forEach(one -> mayBeBack.add(one.pod().key()));
        if (result.estimate()) {
            result.stranded().forEach(one -> mayBeBack.add(one.pod().key()));
        }
        Evictions evictions = new Evictions(
                index.snapshot(), evicted, pod -> back.contains(pod.key()), pod -> mayBeBack.contains(pod.key()));
        blocked.addAll(evictions.refused());
        List<Obstacle> obstacles =
                Stream.concat(blocked.stream(), lost.stream()).toList();
        obstacles.forEach(one -> back.remove(one.pod().key()));

        doubts.addAll(remakes.doubts());
        doubts.addAll(evictions.doubts());
        doubts.addAll(DrainWording.doubts(result, remade.isEmpty() ? List.of() : silentComponents()));
        boolean fails = !obstacles.isEmpty() || !result.stranded().isEmpty();
        boolean estimate = result.estimate()
                || (fails && result.stranded().isEmpty() && obstacles.stream().noneMatch(Obstacle::sure));
        Outcome outcome =
                fails ? Outcome.NO : freshness.allowsYes() && doubts.isEmpty() ? Outcome.YES : Outcome.UNKNOWN;
        return new DrainAnswer(
                List.copyOf(nodes.keySet()),
                freshness.stale() ? Outcome.UNKNOWN : outcome,
                freshness.stale(),
                back.size(),
                staying,
                estimate,
                byName(blocked),
                byName(lost),
                stranded(result),
                load(before, result.after(), nodes.keySet()),
                Stream.of(
                                freshness.notes(),
                                doubts,
                                DrainWording.notes(result, estimate, waiting),
                                evictions.notes(),
                                remakes.notes())
                        .flatMap(Collection::stream)
                        .limit(MOST_NOTES)
                        .toList());
    }

    private Map<String, NodeInfo> nodes(List<String> names, Freshness freshness) {
        List<RuntimeSpec> runtimes = rooms.stream().map(RuntimeRoom::runtime).toList();
        Map<String, NodeInfo> nodes = new LinkedHashMap<>();
        for (String name : names) {
            List<NodeInfo> meant = meant(index, runtimes, name.replaceFirst("^nodes?/", ""));
            // Stale data cannot show that a node does not exist.
            if (meant.isEmpty() && !freshness.stale()) {
                throw new BadInputException("the cluster has no node " + SizedInstance.echo(name));
            }
            meant.forEach(node -> nodes.put(node.name(), node));
        }
        return nodes;
    }

    private boolean canBeJudged(Pod pod) {
        if (pod.isUnjudged()) {
            doubts.add("Pod " + pod.key() + " was not judged, because " + pod.unjudged() + ".");
        }
        return !pod.isUnjudged();
    }

    private @Nullable RuntimeRoom roomOf(Pod pod) {
        return rooms.stream()
                .filter(room -> Waiting.isInstance(room.runtime(), pod))
                .findFirst()
                .orElse(null);
    }

    /** A dump may be read long after it was taken, so its Leases show nothing. */
    private List<Lease> silentComponents() {
        return index.snapshot().inventory().all(ApiResource.LEASES, Lease.class).stream()
                .filter(lease -> index.snapshot().coverage().summary().isEmpty()
                        && lease.expiry().isBefore(now))
                .toList();
    }

    private static List<Obstacle> byName(List<Obstacle> obstacles) {
        return obstacles.stream()
                .sorted(Comparator.comparing(one -> one.pod().key()))
                .toList();
    }

    private static List<DrainAnswer.StrandedPod> stranded(Drain.Result result) {
        IdentityHashMap<Fit, Words> blocked = new IdentityHashMap<>();
        return result.stranded().stream()
                .map(one -> new DrainAnswer.StrandedPod(
                        one.pod().key(),
                        one.pod().nodeName(),
                        one.why() instanceof Fit.Fits ? Cause.INSUFFICIENT_CAPACITY : FitWording.cause(one.why()),
                        one.why() instanceof Fit.Fits fits
                                ? DrainWording.overBound(one, fits.nodes(), result.after())
                                : blocked.computeIfAbsent(one.why(), why -> DrainWording.stranded(why, one.pod()))))
                .sorted(Comparator.comparing(DrainAnswer.StrandedPod::key))
                .toList();
    }

    private static List<DrainAnswer.Load> load(ClusterIndex before, ClusterIndex after, Set<String> drained) {
        return after.nodes().stream()
                .filter(node -> !drained.contains(node.name()))
                .map(node -> new DrainAnswer.Load(node, (int) (node.requested().pods()
                        - before.node(node.index()).requested().pods())))
                .sorted(Comparator.comparingInt(load -> -load.gained()))
                .toList();
    }
}
