package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.Phrases;

/** A node that does not decode may be the very one that a pod is meant for, so its lack is no cause. */
public final class UndecodableNodes implements Refinement {
    private final Optional<Verdict> unknown;

    UndecodableNodes(Context context) {
        unknown = verdict(context.snapshot());
    }

    /** Empty if every node decodes. */
    public static Optional<Verdict> verdict(Snapshot snapshot) {
        Set<Key> nodes = snapshot.inventory().unreadable().getOrDefault(ApiResource.NODES, Set.of());
        if (nodes.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Verdict.of(
                Cause.UNKNOWN,
                Obstacle.UNCLEAR,
                () -> new Words(
                        ApiResource.NODES.plural(),
                        "No cause can be named: no node that could be read is suitable, and "
                                + Phrases.some(new TreeSet<>(nodes)) + " could not be decoded.",
                        "Read the pod's events, and the exporter's log for why the node does not decode.")));
    }

    @Override
    public Verdict refine(Verdict verdict, Observation.OfPod seen, Fit fit) {
        boolean forLackOfANode =
                verdict.cause() == Cause.NO_MATCHING_NODE || verdict.cause() == Cause.EXCEEDS_NODE_SIZE;
        return forLackOfANode ? unknown.orElse(verdict) : verdict;
    }
}
