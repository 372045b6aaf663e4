package kraftlet.exporter.scheduling.placement;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.Attempt;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Fit;

/** Places copies of one pod until no more fit. */
public final class Copies {
    /**
     * What came of it.
     *
     * @param perNode by {@link NodeInfo#index}
     * @param estimate whether another order of nodes could give another total
     * @param next the filters for one more copy, on the cluster as it is after these
     */
    public record Placed(int total, List<Integer> perNode, boolean estimate, Attempt next) {}

    private final Fork fork;
    private final Pod pod;
    private final Attempt attempt;
    private final int most;
    private final Effort effort;
    private final long[] allowance;
    private final int[] placed;
    private int total;

    private Copies(Fork fork, Pod pod, int most, Effort effort) {
        effort.prepare(pod, fork);
        this.effort = effort;
        this.fork = fork;
        this.pod = pod;
        this.attempt = new Narrowing(fork).attempt(pod);
        this.most = most;
        this.allowance = new long[fork.nodes().bits().length()];
        this.placed = new int[allowance.length];
    }

    /**
     * Assumes the copies on the fork.
     *
     * @param mostOn a further limit for each node, asked before any copy is placed
     */
    static Placed place(Fork fork, Pod pod, int most, ToLongFunction<NodeInfo> mostOn, Effort effort) {
        return new Copies(fork, pod, most, effort).place(mostOn);
    }

    /** How many copies fit, of a pod that needs nothing but room. It changes nothing, and has no cap but an int's. */
    public static int count(ClusterIndex index, Pod pod, ToLongFunction<NodeInfo> mostOn) {
        long count = 0;
        if (new Narrowing(index).of(pod) instanceof Fit.Fits fits) {
            for (NodeInfo node : fits.nodes()) {
                count += Math.min(Slots.on(index, node, pod), mostOn.applyAsLong(node));
            }
        }
        return (int) Math.min(Integer.MAX_VALUE, count);
    }

    private Placed place(ToLongFunction<NodeInfo> mostOn) {

        boolean estimate = false;
        if (attempt.fit() instanceof Fit.Fits fits) {
            estimate = orderMatters(fork, pod, attempt);
            Resources requests = pod.constraints().requests();
            if (Slots.needsOnlyRoom(pod) && fits.nodes().stream().allMatch(node -> Slots.isCountable(requests, node))) {
                fits.nodes()
                        .forEach(node -> allowance[node.index()] =
                                Math.min(Slots.on(fork, node, pod), mostOn.applyAsLong(node)));
                placeAtOnce(fits.nodes());
            } else {
                fork.nodes().forEach(node -> allowance[node.index()] = mostOn.applyAsLong(node));
                placeInTurn();
            }
        }
        return new Placed(total, Arrays.stream(placed).boxed().toList(), estimate, attempt);
    }

    /** Each node takes what it has room for. Under the cap, the nodes fill to one level, as if they took turns. */
    private void placeAtOnce(NodeSet nodes) {
        int low = 0;
        int high = most;
        while (low < high) {
            int level = (low + high + 1) / 2;
            if (filledTo(level) <= most) {
                low = level;
            } else {
                high = level - 1;
            }
        }
        long spare = most - filledTo(low);
        for (NodeInfo node : nodes) {
            int count = (int) Math.min(allowance[node.index()], low);
            if (spare > 0 && allowance[node.index()] > low) {
                count++;
                spare--;
            }
            placed[node.index()] = count;
            total += count;
            if (count > 0) {
                fork.assume(Pods.merged(pod, count), node);
            }
        }
    }

    private long filledTo(int level) {
        long sum = 0;
        for (long slots : allowance) {
            sum += Math.min(slots, level);
        }
        return sum;
    }

    /** One copy per node per round. Only a spread can open a node again, as other domains catch up with it. */
    private void placeInTurn() {
        int[] open = fork.nodes().bits().stream().toArray();
        int count = open.length;
        int before = -1;
        long weight = Effort.weight(pod);
        while (total > before && total < most) {
            before = total;
            int kept = 0;
            for (int i = 0; i < count && total < most; i++) {
                int index = open[i];
                if (placed[index] >= allowance[index]) {
                    continue;
                }
                effort.spend(weight);
                Check failed = attempt.failedCheck(fork.node(index));
                if (failed == null) {
                    fork.assume(pod, fork.node(index));
                    placed[index]++;
                    total++;
                }
                if (failed == null || failed == Check.SPREAD) {
                    open[kept++] = index;
                }
            }
            count = kept;
        }
    }

    /** The filters know where one of them makes the order matter. These are the cases that take two. */
    static boolean orderMatters(ClusterIndex fork, Pod pod, Attempt attempt) {
        Constraints constraints = pod.constraints();
        boolean spreads = constraints.spread().stream()
                .anyMatch(spread -> spread.selector().matches(pod.labels()));
        boolean closesDomains = constraints.antiAffinity().stream()
                .anyMatch(term -> term.selector().matches(pod.labels())
                        && !fork.topology(term.topologyKey()).isPerNode());
        boolean followsFirstCopy = pod.claims().stream()
                .map(name -> new Key(pod.namespace(), name))
                .filter(key -> fork.assumptions().template(key) == null)
                .map(fork::claim)
                .anyMatch(claim -> claim != null && claim.state() == Claim.State.UNBOUND);
        return attempt.orderMatters() || (spreads && closesDomains) || followsFirstCopy;
    }
}
