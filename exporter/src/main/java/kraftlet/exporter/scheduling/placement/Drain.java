package kraftlet.exporter.scheduling.placement;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.scheduling.Attempt;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.scheduling.result.Remark;
import org.jspecify.annotations.Nullable;

/**
 * Cordons some nodes, and finds other places for pods that are on them. Nobody controls the order in which evicted pods
 * reach the scheduler, so where the order can matter, several are tried and the worst stands.
 */
public final class Drain {
    /**
     * What came of it.
     *
     * @param estimate whether an order that was not tried could end otherwise
     * @param fewerInAnotherOrder whether some order that was tried stranded fewer
     * @param skipped the checks that were skipped for want of data
     * @param after the cluster once the pods have moved, in the order that stands
     */
    public record Result(
            List<Stranded> stranded,
            List<Returning> returning,
            boolean estimate,
            boolean fewerInAnotherOrder,
            Set<Remark.Skipped> skipped,
            ClusterIndex after) {}

    /**
     * A pod that finds no place.
     *
     * @param why fits, if only its runtime's bound keeps it off those nodes
     */
    public record Stranded(Pod pod, Fit why, @Nullable RuntimeRoom cap) {}

    /**
     * A pod that tolerates the cordon, and that a drained node would take again.
     *
     * @param surely whether no other node would
     */
    public record Returning(Pod pod, boolean surely) {}

    /** Random orders are tried until they have placed this many pods, so a small drain gets many and a large one none. */
    private static final int RANDOM_PLACEMENTS = 2000;

    private static final int MOST_RANDOM_ORDERS = 200;
    private static final Taint NOT_READY = new Taint(Taint.NOT_READY, "", "NoSchedule");
    private static final Comparator<Mover> BY_NAME =
            Comparator.comparing(mover -> mover.pod().key());
    private static final Comparator<Mover> BY_SIZE = Comparator.comparingLong(
                    (Mover mover) -> size(mover, Resources.CPU))
            .thenComparingLong(mover -> size(mover, Resources.MEMORY));
    private static final List<Comparator<Mover>> ORDERS =
            List.of(BY_SIZE.reversed().thenComparing(BY_NAME), BY_SIZE.thenComparing(BY_NAME), BY_NAME);

    private final Fork drained;
    private final NodeSet open;
    private final Narrowing narrowing;
    private final Separations separations;
    private final Skews skews;
    private final List<Mover> hopeless = new ArrayList<>();
    private final List<Mover> movers = new ArrayList<>();
    private final List<Returning> returning = new ArrayList<>();

    /**
     * Takes the evicted pods off the nodes.
     *
     * @param remade those that are made again, as they will then be
     * @param caps the bounds of a pod's runtime, or null if it is no instance
     */
    public Drain(
            ClusterIndex index,
            Collection<NodeInfo> nodes,
            List<Pod> evicted,
            List<Pod> remade,
            Function<Pod, @Nullable RuntimeRoom> caps) {
        drained = new Fork(index);
        BitSet indexes = new BitSet();
        nodes.forEach(node -> indexes.set(node.index()));
        NodeSet closed = drained.nodes().within(indexes);
        open = drained.nodes().without(closed);
        nodes.forEach(drained::cordon);
        // A node that has just gone down has no taint yet. The scheduler would use it, but nothing would run there.
        open.where(node -> !node.node().ready()).forEach(node -> drained.taint(node, NOT_READY));
        drained.remove(evicted);
        List<Pod> pods = remade.stream().map(this::withNewEphemeralClaims).toList();
        separations = Separations.of(pods, drained);
        skews = Skews.of(pods, drained);
        narrowing = apartFromTies(drained);
        Map<List<?>, Mover.Needs> shared = new HashMap<>();
        for (int i = 0; i < pods.size(); i++) {
            Pod pod = pods.get(i);
            RuntimeRoom cap = caps.apply(pod);
            Function<Object, Mover.Needs> judge = unused -> new Mover.Needs(pod, cap, narrowing.of(pod), open, drained);
            Mover.Needs needs =
                    Slots.needsOnlyRoomAndTies(pod) ? shared.computeIfAbsent(asked(pod, cap), judge) : judge.apply(pod);
            sort(new Mover(pod, needs, separations.ties(i), skews.ties(i)), closed);
        }
    }

    static Narrowing apartFromTies(Fork fork) {
        return new Narrowing(fork, EnumSet.of(Check.ANTI_AFFINITY, Check.SPREAD));
    }

    /** All that is read of a pod that needs only room. Instances differ in labels and namespace, and share this. */
    private static List<?> asked(Pod pod, @Nullable RuntimeRoom cap) {
        Constraints constraints = pod.constraints();
        return List.of(
                constraints.nodeAffinity(),
                constraints.tolerations(),
                constraints.requests(),
                pod.spec().priority(),
                pod.spec().features(),
                cap == null
                        ? List.of()
                        : List.of(cap.runtime().name(), pod.spec().committed()));
    }

    private static long size(Mover mover, String resource) {
        RuntimeRoom cap = mover.needs().cap;
        return cap == null ? mover.requests().get(resource) : cap.size(mover.pod(), resource);
    }

    /** An ephemeral volume goes with its pod, so the replacement is not tied to where it was. */
    private Pod withNewEphemeralClaims(Pod pod) {
        if (pod.ephemeralClaims().isEmpty()) {
            return pod;
        }
        List<Claim> claims = pod.ephemeralClaims().stream()
                .map(name -> drained.claim(new Key(pod.namespace(), name)))
                .filter(Objects::nonNull)
                .toList();
        return NewClaims.suppose(drained, pod, claims).pod();
    }

    private void sort(Mover mover, NodeSet closed) {
        boolean hasPlace = mover.needs().needsPartner;
        for (Iterator<NodeInfo> nodes = mover.needs().nodes.iterator(); !hasPlace && nodes.hasNext(); ) {
            hasPlace = separations.allows(mover.ties(), nodes.next());
        }
        if (mayReturn(mover, closed)) {
            returning.add(new Returning(mover.pod(), !hasPlace));
        } else {
            (hasPlace ? movers : hopeless).add(mover);
        }
    }

    /** The node that it left is the emptiest, so the scheduler is likely to choose it. */
    private boolean mayReturn(Mover mover, NodeSet closed) {
        if (mover.pod().constraints().isRepelledBy(Taint.CORDON)) {
            return false;
        }
        Attempt attempt = narrowing.attempt(mover.needs().example);
        return closed.stream().anyMatch(node -> {
            Check failed = attempt.failedCheck(node);
            return (failed == null || failed == Check.POD_AFFINITY) && separations.allows(mover.ties(), node);
        });
    }

    /** How many of the pods would find no place if the nodes were lost. It places none unless room is short. */
    public static int atRisk(ClusterIndex index, NodeInfo node, List<Pod> pods, RuntimeRoom cap) {
        Fork without = new Fork(index);
        if (pods.stream().anyMatch(pod -> !pod.constraints().isRepelledBy(Taint.CORDON))) {
            without.removeNode(node);
        }
        Drain drain = new Drain(without, List.of(node), pods, pods, pod -> cap);
        if (AnyOrder.works(drain.movers, drain.separations, drain.drained)) {
            return drain.hopeless.size();
        }
        return drain.hopeless.size()
                + drain.sortedOrders(drain.areAlike())
                        .mapToInt(trial -> trial.stranded().size())
                        .max()
                        .orElseThrow();
    }

    public Result result() {
        boolean exact = areAlike() || AnyOrder.works(movers, separations, drained);
        DrainTrial worst = null;
        boolean differ = false;
        for (DrainTrial trial :
                Stream.concat(sortedOrders(exact), randomOrders(exact)).toList()) {
            differ |=
                    worst != null && trial.stranded().size() != worst.stranded().size();
            worst = worst == null || trial.stranded().size() > worst.stranded().size() ? trial : worst;
        }
        List<Stranded> stranded = new ArrayList<>(explain(hopeless, drained));
        stranded.addAll(explain(requireNonNull(worst).stranded(), worst.after()));
        Set<Remark.Skipped> skipped = new LinkedHashSet<>();
        movers.forEach(mover -> skipped.addAll(mover.needs().skipped));
        return new Result(stranded, returning, !exact, differ, skipped, worst.after());
    }

    private Stream<DrainTrial> sortedOrders(boolean exact) {
        return ORDERS.stream()
                .limit(exact ? 1 : ORDERS.size())
                .map(order -> new DrainTrial(
                        drained,
                        open,
                        separations,
                        skews,
                        movers.stream().sorted(order).toList(),
                        null));
    }

    /** They also vary the node, since the scheduler weighs preferences that are not read here. */
    private Stream<DrainTrial> randomOrders(boolean exact) {
        List<Mover> order = new ArrayList<>(exact ? List.of() : movers);
        order.sort(BY_NAME);
        Random chance = new Random(0);
        return IntStream.range(0, exact ? 0 : Math.min(MOST_RANDOM_ORDERS, RANDOM_PLACEMENTS / movers.size()))
                .mapToObj(unused -> {
                    Collections.shuffle(order, chance);
                    return new DrainTrial(drained, open, separations, skews, order, chance);
                });
    }

    /** One pod, or pods that need only room, as much as each other and on the same nodes, fare alike in any order. */
    private boolean areAlike() {
        return movers.size() <= 1 || movers.stream().allMatch(mover -> isLike(mover, movers.get(0)));
    }

    private boolean isLike(Mover one, Mover other) {
        return one.needs().onlyRoom
                && !one.mayBeLetIn()
                && one.ties().equals(other.ties())
                && separations.isByNode(one.ties())
                && (one.needs().equals(other.needs())
                        || (one.requests().equals(other.requests())
                                && one.needs().cap == null
                                && other.needs().cap == null
                                && one.needs()
                                        .nodes
                                        .bits()
                                        .equals(other.needs().nodes.bits())));
    }

    /** Anti-affinity and spread are judged by their own steps only where they are the reason, since that costs a pass over the cluster. */
    private static List<Stranded> explain(List<Mover> stranded, Fork cluster) {
        Narrowing quick = apartFromTies(cluster);
        Narrowing whole = new Narrowing(cluster);
        Map<Mover.Needs, Fit> byNeeds = new HashMap<>();
        Map<Mover.Peers, Fit> byPeers = new HashMap<>();
        List<Stranded> explained = new ArrayList<>();
        for (Mover mover : stranded) {
            Mover.Needs needs = mover.needs();
            Fit why = byPeers.computeIfAbsent(mover.peers(), peers -> {
                Fit fit = byNeeds.computeIfAbsent(needs, unused -> quick.of(needs.example));
                return fit instanceof Fit.Fits fits
                                && fits.nodes().stream().anyMatch(node -> needs.isUnderCap(cluster, node))
                        ? whole.of(mover.pod())
                        : fit;
            });
            explained.add(new Stranded(mover.pod(), why, needs.cap));
        }
        return explained;
    }
}
