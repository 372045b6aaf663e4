package kraftlet.exporter.questions;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.placement.Copies;
import kraftlet.exporter.scheduling.placement.Overcommit;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.FitWording;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/**
 * What stops one more copy, for the cluster and for each node.
 *
 * @param unplaced the cluster before any copy was placed
 */
record NextCopy(
        ClusterIndex unplaced,
        Pod pod,
        Copies.Placed placed,
        @Nullable Overcommit overcommit,
        boolean onePerNode) {
    record Stop(@Nullable Cause cause, Words words, FitAnswer.@Nullable Bound bound) {}

    /** The nodes on which a DaemonSet wants a pod. */
    static NodeSet daemonNodes(ClusterIndex index, Pod pod) {
        return index.matching(pod.constraints().nodeAffinity())
                .where(node -> pod.constraints().repellent(node.node(), taint -> true) == null);
    }

    Stop stop() {
        if (placed.capped()) {
            return new Stop(null, new Words("", "At least " + FitAnswer.MOST_COPIES + " copies fit.", ""), null);
        }
        Fit next = placed.next().fit();
        if (onePerNode) {
            return stopOfDaemon(next);
        }
        Stop stop = overcommit != null && next instanceof Fit.Fits fits
                ? overCommitted(overcommit, fits.nodes())
                : blocked(next);
        if (placed.total() == 0) {
            return stop;
        }
        String lead =
                (placed.total() == 1 ? "1 copy fits" : placed.total() + " copies fit") + ", and the next does not. ";
        return new Stop(
                stop.cause,
                new Words(stop.words.detail(), lead + stop.words.explanation(), stop.words.remedy()),
                stop.bound);
    }

    private Stop blocked(Fit why) {
        return new Stop(
                FitWording.cause(why),
                FitWording.words(why, pod),
                overcommit == null ? null : FitAnswer.Bound.SCHEDULER);
    }

    /** What stops a DaemonSet is the first node that should have a pod and takes none. */
    private Stop stopOfDaemon(Fit next) {
        NodeSet without =
                daemonNodes(unplaced, pod).where(node -> placed.perNode().get(node.index()) == 0);
        if (!without.isEmpty()) {
            return blocked(placed.next().on(without.first()));
        }
        return placed.total() == 0
                ? blocked(next)
                : new Stop(
                        null, new Words("", "Each node that it selects and tolerates has room for its pod.", ""), null);
    }

    /** The scheduler would still place one on these nodes. */
    private Stop overCommitted(Overcommit cap, NodeSet nodes) {
        String resource = nodes.commonest(
                        List.of(Resources.CPU, Resources.MEMORY),
                        (name, node) ->
                                cap.slots(unplaced.node(node.index()), name) == cap.slots(unplaced.node(node.index())))
                .getKey();
        boolean never = nodes.stream().allMatch(node -> isTooLarge(cap, node));
        String times = BigDecimal.valueOf(cap.factor()).stripTrailingZeros().toPlainString();
        return new Stop(
                never ? Cause.EXCEEDS_NODE_SIZE : Cause.INSUFFICIENT_CAPACITY,
                new Words(
                        resource,
                        "The runtime is sized by limits, and a limit of "
                                + Quantity.format(resource, cap.limits().get(resource))
                                + " " + resource + (never ? " is alone" : " more would bring the limits to") + " over "
                                + times
                                + " times what is allocatable on " + Phrases.suitable(nodes)
                                + ". This is the overcommit bound: the scheduler itself would place more.",
                        never
                                ? "Ask for a smaller instance, or add a larger node."
                                : "Add a node, or raise the runtime's overcommit."),
                FitAnswer.Bound.OVERCOMMIT);
    }

    private static boolean isTooLarge(Overcommit cap, NodeInfo node) {
        return cap.exceeds(node, Resources.CPU) || cap.exceeds(node, Resources.MEMORY);
    }

    List<FitAnswer.NodeVerdict> verdicts() {
        List<FitAnswer.NodeVerdict> verdicts = new ArrayList<>();
        for (NodeInfo node : unplaced.nodes()) {
            int copies = placed.perNode().get(node.index());
            verdicts.add(new FitAnswer.NodeVerdict(node.name(), copies, causeOn(node, copies)));
        }
        verdicts.sort(Comparator.comparingInt(verdict -> -verdict.copies()));
        return List.copyOf(verdicts);
    }

    private @Nullable Cause causeOn(NodeInfo node, int copies) {
        if (onePerNode && copies > 0) {
            return null;
        }
        Check failed = placed.next().failedCheck(node);
        if (failed != null) {
            return FitWording.cause(failed);
        }
        if (overcommit == null || copies < overcommit.slots(node)) {
            return null;
        }
        return isTooLarge(overcommit, node) ? Cause.EXCEEDS_NODE_SIZE : Cause.INSUFFICIENT_CAPACITY;
    }
}
