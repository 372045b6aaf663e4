package kraftlet.exporter.scheduling.placement;

import java.util.BitSet;
import java.util.List;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.scheduling.result.Remark;
import org.jspecify.annotations.Nullable;

/** A pod that needs a new place. */
record Mover(Pod pod, Needs needs, Separations.Ties ties, Skews.Ties spread) {
    /** What a pod asks of a node apart from anti-affinity and spread. Pods that need only room share one, compared by identity. */
    static final class Needs {
        final Pod example;
        final @Nullable RuntimeRoom cap;

        /** Whether it needs nothing of a node that another pod can use up, but resources. */
        final boolean onlyRoom;

        /** Whether another pod's arrival can give it a partner. */
        final boolean needsPartner;

        /** The open nodes that would take it if no other pod moved. */
        final NodeSet nodes;

        /** What was skipped on the way to those nodes. */
        final List<Remark.Skipped> skipped;

        Needs(Pod example, @Nullable RuntimeRoom cap, Fit fit, NodeSet open, ClusterIndex drained) {
            this.example = example;
            this.cap = cap;
            onlyRoom = Slots.needsOnlyRoomAndTies(example);
            needsPartner = !example.constraints().affinity().isEmpty();
            NodeSet fitting =
                    open.within(fit instanceof Fit.Fits fits ? fits.nodes().bits() : new BitSet());
            nodes = cap == null ? fitting : fitting.where(node -> isUnderCap(drained, node));
            skipped = fit.remarks().stream()
                    .filter(Remark.Skipped.class::isInstance)
                    .map(Remark.Skipped.class::cast)
                    .toList();
        }

        boolean isUnderCap(ClusterIndex index, NodeInfo node) {
            return cap == null || cap.slots(index, node, example) > 0;
        }
    }

    /** Equal for pods that the same nodes would take. */
    record Peers(Needs needs, Separations.Ties ties, Skews.Ties spread) {}

    Peers peers() {
        return new Peers(needs, ties, spread);
    }

    /** Whether another pod's arrival can give it a partner, or even out its spread. */
    boolean mayBeLetIn() {
        return needs.needsPartner || !spread.own().isEmpty();
    }

    Resources requests() {
        return pod.constraints().requests();
    }
}
