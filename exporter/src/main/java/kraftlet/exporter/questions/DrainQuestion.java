package kraftlet.exporter.questions;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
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
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.placement.Drain;
import kraftlet.exporter.scheduling.placement.Effort;
import kraftlet.exporter.scheduling.placement.Waiting;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.DrainWording;
import kraftlet.exporter.wording.FitWording;

/** Whether a drain would finish, and every pod run again elsewhere. */
public final class DrainQuestion {
    private static final int MOST_NOTES = 30;

    private final ClusterIndex index;
    private final Grounds grounds;
    private final Set<String> doubts = new LinkedHashSet<>();
    private final List<Obstacle> blocked = new ArrayList<>();

    private DrainQuestion(Grounds grounds) {
        this.grounds = grounds;
        index = grounds.index();
    }

    /** Naming no node, or one that does not exist, is a {@link BadInputException}. */
    public static DrainAnswer answer(Questions cluster, Report report, DrainRequest drain) {
        if (drain.nodes().isEmpty()) {
            throw new BadInputException("name a node to drain");
        }
        return new DrainQuestion(Grounds.of(cluster, report)).answer(drain);
    }

    private DrainAnswer answer(DrainRequest drain) {
        List<NodeInfo> nodes = grounds.nodes(drain.nodes());
        List<String> names = nodes.stream().map(NodeInfo::name).toList();
        Remakes remakes = new Remakes(index.snapshot());
        List<Pod> evicted = new ArrayList<>();
        int staying = 0;
        for (NodeInfo node : nodes) {
            for (Pod pod : node.pods()) {
                if (pod.isStatic() || (pod.isDaemon() && !remakes.isOrphan(pod))) {
                    staying += pod.deletion() == null ? 1 : 0;
                } else {
                    blocked.addAll(KubectlDrain.obstacles(drain, pod, node.node(), grounds.now()));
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
        nodes.forEach(before::cordon);
        int waiting = grounds.rooms().stream()
                .mapToInt(room -> Waiting.assumeInstances(before, room, key -> true, Effort.unlimited()))
                .sum();
        Waiting.assume(before, grounds.queued(false), grounds.rooms(), Effort.unlimited());
        Drain.Result result = new Drain(before, nodes, evicted, remade, grounds::roomOf).result();

        List<Obstacle> lost = Stream.concat(
                        remakes.lost().stream(), result.returning().stream().map(DrainWording::returning))
                .toList();
        Set<Key> back = remakes.remade().stream().map(Pod::key).collect(Collectors.toCollection(HashSet::new));
        Set<Key> mayBeBack = new HashSet<>(back);
        // A Job that fails ends its other pods too, and a stranded pod may get their room.
        boolean mayFindRoom =
                result.estimate() || lost.stream().anyMatch(one -> one.reason() == Obstacle.Reason.JOB_FAILS);
        for (Drain.Stranded one : result.stranded()) {
            back.remove(one.pod().key());
            if (!mayFindRoom) {
                mayBeBack.remove(one.pod().key());
            }
        }
        for (Obstacle one : lost) {
            // A pod that returns to its node is lost to the drain, but counts for its budget again.
            if (one.reason() == Obstacle.Reason.RETURNS_TO_NODE) {
                back.add(one.pod().key());
            }
            if (!one.sure() || back.contains(one.pod().key())) {
                mayBeBack.add(one.pod().key());
            }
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
        Outcome outcome = fails ? Outcome.NO : grounds.allowsYes() && doubts.isEmpty() ? Outcome.YES : Outcome.UNKNOWN;
        return new DrainAnswer(
                names,
                grounds.stale() ? Outcome.UNKNOWN : outcome,
                grounds.stale(),
                back.size(),
                staying,
                estimate,
                byName(blocked),
                byName(lost),
                stranded(result),
                load(before, result.after(), Set.copyOf(names)),
                Stream.of(
                                grounds.notes(),
                                doubts,
                                DrainWording.notes(result, estimate, waiting),
                                evictions.notes(),
                                remakes.notes())
                        .flatMap(Collection::stream)
                        .limit(MOST_NOTES)
                        .toList());
    }

    private boolean canBeJudged(Pod pod) {
        if (pod.isUnjudged()) {
            doubts.add("Pod " + pod.key() + " was not judged, because " + pod.unjudged() + ".");
        }
        return !pod.isUnjudged();
    }

    /** A dump may be read long after it was taken, so its Leases show nothing. */
    private List<Lease> silentComponents() {
        return index.snapshot().inventory().all(ApiResource.LEASES, Lease.class).stream()
                .filter(lease -> index.snapshot().coverage().summary().isEmpty()
                        && lease.expiry().isBefore(grounds.now()))
                .toList();
    }

    private static List<Obstacle> byName(List<Obstacle> obstacles) {
        return obstacles.stream()
                .sorted(Comparator.comparing(one -> one.pod().key()))
                .toList();
    }

    private static List<DrainAnswer.StrandedPod> stranded(Drain.Result result) {
        // Pods that the same nodes would take share their Fit, and wording it may cost a pass over the nodes.
        IdentityHashMap<Fit, Map<Resources, Words>> said = new IdentityHashMap<>();
        return result.stranded().stream()
                .map(one -> new DrainAnswer.StrandedPod(
                        one.pod().key(),
                        one.pod().nodeName(),
                        one.why() instanceof Fit.Fits ? Cause.INSUFFICIENT_CAPACITY : FitWording.cause(one.why()),
                        said.computeIfAbsent(one.why(), unused -> new HashMap<>())
                                .computeIfAbsent(
                                        one.pod().spec().committed(),
                                        unused -> DrainWording.stranded(one, result.after()))))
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
