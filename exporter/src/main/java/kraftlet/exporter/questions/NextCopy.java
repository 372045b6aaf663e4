package kraftlet.exporter.questions;

import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.placement.Batch;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.FitWording;
import kraftlet.exporter.wording.Phrases;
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
        Fit next = tally.more().next().fit();
        BitSet onePer = tally.batch().onePer();
        NodeSet lacking = onePer == null
                ? null
                : cluster.nodes().within(onePer).where(node -> tally.perNode()[node.index()] == 0);
        Stop stop;
        if (lacking != null && lacking.isEmpty() && tally.copies() > 0) {
            return new Stop(
                    null, new Words("", "Each node that it selects and tolerates has room for its pod.", ""), null);
        } else if (tally.denial() != null) {
            stop = new Stop(Denials.cause(tally.denial()), Denials.words(tally.denial()), null);
        } else {
            // What stops a DaemonSet is the first node that should have a pod and takes none.
            next = lacking == null || lacking.isEmpty()
                    ? next
                    : tally.more().next().on(lacking.first());
            stop = room != null && next instanceof Fit.Fits fits ? bounded(room, fits.nodes()) : blocked(next);
        }
        return new Stop(
                stop.cause,
                new Words(
                        stop.words.detail(),
                        lead() + stop.words.explanation(),
                        stop.words.remedy()
                                + (tally.stalled()
                                        ? " Or let old pods go first, with a higher maxUnavailable or the Recreate strategy."
                                        : "")),
                stop.bound);
    }

    private String lead() {
        if (tally.stalled()) {
            return "The new pods would fit once the old ones are gone, but the rolling update keeps old pods until new ones are ready, and stalls. ";
        }
        return tally.copies() == 0
                ? ""
                : (tally.copies() == 1 ? "1 copy fits" : tally.copies() + " copies fit") + ", and the next does not. ";
    }

    private Stop blocked(Fit why) {
        RuntimeRoom room = tally.batch().room();
        return new Stop(
                FitWording.cause(why),
                FitWording.words(why, tally.batch().pod()),
                room != null && room.byLimits() ? FitAnswer.Bound.SCHEDULER : null);
    }

    /** The scheduler would still place one on these nodes. */
    private Stop bounded(RuntimeRoom room, NodeSet nodes) {
        Pod pod = tally.batch().pod();
        String resource = nodes.commonest(
                        RuntimeRoom.RESOURCES,
                        (name, node) -> room.slots(cluster, cluster.node(node.index()), pod, name)
                                == room.slots(cluster, cluster.node(node.index()), pod))
                .getKey();
        String size = Quantity.format(resource, room.size(pod, resource)) + " " + resource;
        NodeSet shared = nodes.where(node -> room.ofHost(cluster, node, resource, room.byLimits()) > 0);
        String host = shared.isEmpty()
                ? ""
                : " Other pods take "
                        + Quantity.format(resource, room.ofHost(cluster, shared.first(), resource, room.byLimits()))
                        + " " + resource + " of the host of " + shared.first().name() + ", which is not free on it.";
        if (!room.byLimits()) {
            return new Stop(
                    Cause.INSUFFICIENT_CAPACITY,
                    new Words(
                            resource,
                            "The pod asks for " + size + ", more than is left on " + Phrases.suitable(nodes) + "."
                                    + host,
                            "Add a node, or move other pods off the hosts."),
                    null);
        }
        boolean never = nodes.stream().allMatch(node -> isTooLarge(room, node));
        String times = BigDecimal.valueOf(room.runtime().overcommit().of(resource))
                .stripTrailingZeros()
                .toPlainString();
        return new Stop(
                never ? Cause.EXCEEDS_NODE_SIZE : Cause.INSUFFICIENT_CAPACITY,
                new Words(
                        resource,
                        "The runtime is sized by limits, and a limit of " + size
                                + (never ? " is alone" : " more would bring the limits to") + " over " + times
                                + " times what is allocatable on " + Phrases.suitable(nodes) + "." + host
                                + " This is the overcommit bound: the scheduler itself would place more.",
                        never
                                ? "Ask for a smaller instance, or add a larger node."
                                : "Add a node, or raise the runtime's overcommit."),
                FitAnswer.Bound.OVERCOMMIT);
    }

    private boolean isTooLarge(RuntimeRoom room, NodeInfo node) {
        return RuntimeRoom.RESOURCES.stream()
                .anyMatch(resource -> room.exceeds(node, tally.batch().pod(), resource));
    }

    private static Stop withoutNode(RuntimeSpec runtime, boolean allNodes) {
        String selector = runtime.nodeSelector().toString();
        return allNodes
                ? new Stop(
                        Cause.RUNTIME_MISSING,
                        new Words(
                                selector,
                                "The cluster has no node of runtime " + runtime.name() + ": none matches " + selector
                                        + ".",
                                "Place the instance in a cluster that has a node of this runtime, or add one here."),
                        null)
                : new Stop(
                        Cause.UNKNOWN,
                        new Words(
                                ApiResource.NODES.plural(),
                                "No node that could be read matches " + selector + ".",
                                "Read the exporter's log for why a node does not decode."),
                        null);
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
            return tally.denial() == null ? null : Denials.cause(tally.denial());
        }
        return isTooLarge(room, node) ? Cause.EXCEEDS_NODE_SIZE : Cause.INSUFFICIENT_CAPACITY;
    }
}
