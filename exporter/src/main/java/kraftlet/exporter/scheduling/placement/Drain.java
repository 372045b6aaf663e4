package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Fit;

/**
 * Cordons some nodes, and finds other places for pods that are on them. Nobody controls the order in which evicted pods
 * reach the scheduler, so where the order can matter, several are tried and the worst stands.
 */
public final class Drain {
    /**
     * What came of it.
     *
     * @param estimate whether an order that was not tried could end otherwise
     * @param luckier whether some order that was tried stranded fewer
     * @param certain false if a check was skipped for want of data
     */
    public record Result(List<Stranded> stranded, boolean estimate, boolean luckier, boolean certain) {}

    public record Stranded(Pod pod, Fit.Blocked why) {}

    private static final Comparator<Pod> BY_SIZE = Comparator.comparingLong(
                    (Pod pod) -> pod.constraints().requests().cpu())
            .thenComparingLong(pod -> pod.constraints().requests().memory());
    private static final List<Comparator<Pod>> ORDERS = List.of(
            BY_SIZE.reversed().thenComparing(Pod::key),
            BY_SIZE.thenComparing(Pod::key),
            Comparator.comparing(Pod::key));

    private final Fork drained;
    private final NodeSet closed;
    private final List<Pod> movers = new ArrayList<>();
    private final IdentityHashMap<Pod, Pod> standIns = new IdentityHashMap<>();

    private Drain(ClusterIndex index, Collection<NodeInfo> nodes, List<Pod> leaving) {
        drained = new Fork(index);
        BitSet indexes = new BitSet();
        nodes.forEach(node -> indexes.set(node.index()));
        closed = drained.nodes().within(indexes);
        nodes.forEach(drained::cordon);
        // Pods that need only room matter to no filter on another node, so they may as well stay on the closed ones.
        if (leaving.stream().allMatch(Slots::needsOnlyRoom)) {
            findStandIns(leaving);
        } else {
            leaving.forEach(drained::remove);
        }
        for (Pod pod : leaving) {
            movers.add(pod.ephemeralClaims().isEmpty() ? pod : withNewEphemeralClaims(pod));
        }
    }

    /** Takes those of the nodes' pods that must move. */
    public static Result of(ClusterIndex index, Collection<NodeInfo> nodes, List<Pod> leaving) {
        return new Drain(index, nodes, leaving).result();
    }

    /**
     * Instances differ in labels and namespace, and each would cost a pass over all nodes. Those matter only to a pod
     * that some anti-affinity term selects, so one pod can stand in for all the others that ask for the same.
     */
    private void findStandIns(List<Pod> pods) {
        Map<List<Object>, Pod> first = new HashMap<>();
        for (Pod pod : pods) {
            List<BitSet> closedToIt = new ArrayList<>();
            drained.placed().objectingTo(pod.namespace(), pod.labels()).markDomains(topology -> {
                closedToIt.add(new BitSet());
                return closedToIt.get(closedToIt.size() - 1);
            });
            if (closedToIt.isEmpty()) {
                standIns.put(
                        pod,
                        first.computeIfAbsent(
                                List.of(pod.constraints(), pod.spec().priority()), unused -> pod));
            }
        }
    }

    private Pod standIn(Pod pod) {
        return standIns.getOrDefault(pod, pod);
    }

    /** An ephemeral volume goes with its pod, so the replacement is not tied to where it was. */
    private Pod withNewEphemeralClaims(Pod pod) {
        List<Claim> claims = pod.ephemeralClaims().stream()
                .map(name -> drained.claim(new Key(pod.namespace(), name)))
                .filter(Objects::nonNull)
                .toList();
        return NewClaims.suppose(drained, pod, claims).pod();
    }

    private Result result() {
        Narrowing narrowing = new Narrowing(drained);
        List<Stranded> hopeless = new ArrayList<>();
        List<Pod> rest = new ArrayList<>();
        Set<Fit.Fits> choices = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Pod pod : movers) {
            Fit fit = elsewhere(narrowing.of(standIn(pod)), pod, drained);
            if (fit instanceof Fit.Blocked blocked && !mayBeLetIn(pod)) {
                hopeless.add(new Stranded(pod, blocked));
            } else {
                rest.add(pod);
                if (fit instanceof Fit.Fits fits) {
                    choices.add(fits);
                }
            }
        }
        boolean certain = choices.stream().allMatch(Fit::isCertain);
        if (rest.isEmpty() || everyOrderWorks(rest, choices)) {
            return new Result(hopeless, false, false, certain);
        }
        boolean exact = rest.size() == 1
                || (areAlike(rest) && !narrowing.attempt(rest.get(0)).orderMatters());
        List<List<Stranded>> trials = ORDERS.stream()
                .limit(exact ? 1 : ORDERS.size())
                .map(order -> place(rest.stream().sorted(order).toList()))
                .toList();
        List<Stranded> worst = Collections.max(trials, Comparator.comparingInt(List::size));
        return new Result(
                Stream.concat(hopeless.stream(), worst.stream()).toList(),
                !exact,
                trials.stream().anyMatch(trial -> trial.size() < worst.size()),
                certain);
    }

    /** A pod that tolerates the cordon could go straight back, which is no place for it. */
    private Fit elsewhere(Fit fit, Pod pod, Fork fork) {
        if (!(fit instanceof Fit.Fits fits)
                || pod.constraints().isRepelledBy(Taint.CORDON)
                || closed.stream().noneMatch(fits.nodes()::has)) {
            return fit;
        }
        NodeSet open = fits.nodes().without(closed);
        if (!open.isEmpty()) {
            return new Fit.Fits(open, fits.steps(), fits.remarks());
        }
        Fork without = new Fork(fork);
        closed.forEach(without::removeNode);
        Fit there = new Narrowing(without).of(pod);
        // Taking the nodes away can take a spread's domain with them, which a drain does not.
        return there instanceof Fit.Fits others
                ? new Narrowing(fork).attempt(pod).on(others.nodes().first())
                : there;
    }

    /** Another pod's arrival can give it a partner, or even out its spread. */
    private static boolean mayBeLetIn(Pod pod) {
        return !pod.constraints().affinity().isEmpty()
                || !pod.constraints().spread().isEmpty();
    }

    /**
     * Divides each node's room into slots that hold the largest pod. A pod with as many slots to choose from as there
     * are pods finds one free, whatever the others did. Where pods can keep each other off a node, a node is one slot.
     */
    private boolean everyOrderWorks(List<Pod> pods, Set<Fit.Fits> choices) {
        if (!pods.stream().allMatch(this::affectsOnlyItsNode)) {
            return false;
        }
        boolean roomOnly = pods.stream().allMatch(Slots::needsOnlyRoom);
        Resources largest =
                pods.stream().map(pod -> pod.constraints().requests()).reduce(Resources.NONE, Slots::larger);
        for (Fit.Fits choice : choices) {
            long slots = 0;
            for (NodeInfo node : choice.nodes()) {
                slots += roomOnly ? Math.max(1, Slots.in(Slots.room(drained, node, Integer.MIN_VALUE), largest)) : 1;
                if (slots >= pods.size()) {
                    break;
                }
            }
            if (slots < pods.size()) {
                return false;
            }
        }
        return true;
    }

    private boolean affectsOnlyItsNode(Pod pod) {
        return !mayBeLetIn(pod)
                && pod.spec().deviceClaims().isEmpty()
                && pod.constraints().antiAffinity().stream()
                        .allMatch(term -> drained.topology(term.topologyKey()).isPerNode())
                && pod.claims().stream()
                        .map(name -> drained.claim(new Key(pod.namespace(), name)))
                        .allMatch(claim -> claim != null && claim.state() == Claim.State.BOUND);
    }

    /** Pods that need only room, as much as each other, and on the same nodes. */
    private boolean areAlike(List<Pod> pods) {
        Narrowing narrowing = new Narrowing(drained);
        Pod first = pods.get(0);
        Fit fit = narrowing.of(standIn(first));
        return pods.stream()
                .allMatch(pod -> Slots.needsOnlyRoom(pod)
                        && pod.constraints()
                                .requests()
                                .equals(first.constraints().requests())
                        && narrowing.of(standIn(pod)).equals(fit));
    }

    /** As the scheduler does, it gives each pod the emptiest node, and tries again while anything changes. */
    private List<Stranded> place(List<Pod> pods) {
        Fork fork = new Fork(drained);
        Narrowing narrowing = new Narrowing(fork);
        NodeSearch search = new NodeSearch(fork, fork.nodes().without(closed));
        List<Pod> queue = pods;
        while (true) {
            List<Stranded> stranded = new ArrayList<>();
            boolean wasFull = false;
            for (Pod pod : queue) {
                // After a pod that found no place the narrowing's caches hold, and answer faster than a search.
                Collection<NodeInfo> feasible = wasFull ? List.of() : search.feasible(narrowing.attempt(standIn(pod)));
                if (feasible.isEmpty()) {
                    Fit fit = elsewhere(narrowing.of(standIn(pod)), pod, fork);
                    if (fit instanceof Fit.Blocked blocked) {
                        stranded.add(new Stranded(pod, blocked));
                    } else {
                        feasible = ((Fit.Fits) fit).nodes();
                    }
                }
                wasFull = feasible.isEmpty();
                if (!wasFull) {
                    fork.assume(
                            pod, NodeSearch.emptiest(feasible, pod.constraints().requests()));
                }
            }
            if (stranded.size() == queue.size() || stranded.stream().noneMatch(one -> mayBeLetIn(one.pod))) {
                return stranded;
            }
            queue = stranded.stream().map(Stranded::pod).toList();
        }
    }
}
