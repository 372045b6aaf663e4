package kraftlet.exporter.questions;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import kraftlet.exporter.admission.Denial;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.Attempt;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.placement.Batch;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.BoundWording;
import kraftlet.exporter.wording.FitWording;
import org.jspecify.annotations.Nullable;

/**
 * What stops one more copy, for the cluster and for each node.
 *
 * @param cluster with the wanted pods, but not the further copies that the tally counts
 */
record NextCopy(ClusterIndex cluster, Tally tally) {
    record Stop(@Nullable Cause cause, Words words, FitAnswer.@Nullable Bound bound) {}

    /** @param allNodes false if a node does not decode */
    Stop stop(boolean allNodes) {
        RuntimeRoom room = tally.batch().room();
        if (room != null && cluster.matching(room.runtime().nodeSelector()).isEmpty()) {
            return withoutNode(room.runtime(), allNodes);
        }
        if (tally.copies() >= FitAnswer.MOST_COPIES) {
            return new Stop(null, new Words("", "At least " + FitAnswer.MOST_COPIES + " copies fit.", ""), null);
        }

        BitSet onePer = tally.batch().onePer();
        NodeSet lacking = onePer == null
                ? null
                : cluster.nodes().within(onePer).where(node -> tally.perNode()[node.index()] == 0);
        if (lacking != null && lacking.isEmpty() && tally.copies() > 0 && !tally.refused()) {
            return new Stop(
                    null, new Words("", "Each node that it selects and tolerates has room for its pod.", ""), null);
        }
        Denial denial = tally.denial();
        if (denial != null) {
            return stop(cause(denial), new Words(denial.detail(), denial.explanation(), denial.remedy()), null);
        }
        // What stops a DaemonSet is the first node that should have a pod and takes none.
        Attempt attempt = tally.more().next();
        Fit next = lacking == null || lacking.isEmpty() ? attempt.fit() : attempt.on(lacking.first());
        Pod pod = tally.batch().pod();
        boolean byLimits = room != null && room.byLimits();
        if (room != null && next instanceof Fit.Fits fits) {
            Words words = BoundWording.words(room, pod, fits.nodes(), cluster);
            return stop(
                    BoundWording.cause(room, pod, fits.nodes()), words, byLimits ? FitAnswer.Bound.OVERCOMMIT : null);
        }
        return stop(FitWording.cause(next), FitWording.words(next, pod), byLimits ? FitAnswer.Bound.SCHEDULER : null);
    }

    private Stop stop(Cause cause, Words words, FitAnswer.@Nullable Bound bound) {
        String or = tally.stalled()
                ? " Or let old pods go first, with a higher maxUnavailable or the Recreate strategy."
                : "";
        return new Stop(cause, new Words(words.detail(), lead() + words.explanation(), words.remedy() + or), bound);
    }

    private String lead() {
        if (tally.stalled()) {
            return "The new pods would fit once the old ones are gone, but the rolling update keeps old pods until new ones are ready, and stalls. ";
        }
        return tally.copies() == 0 || tally.refused()
                ? ""
                : (tally.copies() == 1 ? "1 copy fits" : tally.copies() + " copies fit") + ", and the next does not. ";
    }

    private static Cause cause(Denial denial) {
        return denial.reason() == Denial.Reason.QUOTA ? Cause.QUOTA_EXCEEDED : Cause.POD_REFUSED;
    }

    private static Stop withoutNode(RuntimeSpec runtime, boolean allNodes) {
        String selector = runtime.nodeSelector().toString();
        Words missing = new Words(
                selector,
                "The cluster has no node of runtime " + runtime.name() + ": none matches " + selector + ".",
                "Place the instance in a cluster that has a node of this runtime, or add one here.");
        Words unread = new Words(
                ApiResource.NODES.plural(),
                "No node that could be read matches " + selector + ".",
                "Read the exporter's log for why a node does not decode.");
        return allNodes ? new Stop(Cause.RUNTIME_MISSING, missing, null) : new Stop(Cause.UNKNOWN, unread, null);
    }

    List<FitAnswer.NodeVerdict> verdicts() {
        return cluster.nodes().stream()
                .map(node -> new FitAnswer.NodeVerdict(node.name(), tally.perNode()[node.index()], causeOn(node)))
                .sorted(Comparator.comparingInt(verdict -> -verdict.copies()))
                .toList();
    }

    private @Nullable Cause causeOn(NodeInfo node) {
        Batch batch = tally.batch();
        if (batch.onePer() != null && tally.perNode()[node.index()] > 0) {
            return null;
        }
        Check failed = tally.more().next().failedCheck(node);
        if (failed != null) {
            return FitWording.cause(failed);
        }
        RuntimeRoom room = batch.room();
        if (room == null || tally.more().perNode().get(node.index()) < room.slots(cluster, node, batch.pod())) {
            return tally.denial() == null ? null : cause(tally.denial());
        }
        return BoundWording.cause(room, batch.pod(), List.of(node));
    }
}
