package kraftlet.exporter.scheduling;

import java.util.BitSet;
import java.util.List;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.steps.Filter;
import org.jspecify.annotations.Nullable;

/** A filter with its verdicts so far, so that each node is judged once for all the pods that share the filter. */
final class CachedFilter {
    private final Filter filter;
    private final ClusterIndex index;
    private final BitSet judged = new BitSet();
    private final BitSet allowed = new BitSet();
    private int assumed;

    /** Replicas come with the very same set of nodes. */
    private @Nullable Pass last;

    private record Pass(NodeSet before, NodeSet after) {}

    CachedFilter(Filter filter, ClusterIndex index) {
        this.filter = filter;
        this.index = index;
        this.assumed = index.assumptions().pods().size();
    }

    /** The filter, told of the pods that were assumed since its last use. */
    Filter current() {
        List<Placed> pods = index.assumptions().pods();
        while (assumed < pods.size()) {
            filter.assumed(pods.get(assumed++));
            judged.clear();
            allowed.clear();
            last = null;
        }
        return filter;
    }

    /** Those of the nodes that the filter allows and finds suitable. */
    @SuppressWarnings("ReferenceEquality")
    NodeSet narrow(NodeSet nodes) {
        Filter current = current();
        if (last != null && last.before == nodes) {
            return last.after;
        }
        BitSet fresh = nodes.bits();
        fresh.andNot(judged);
        if (!fresh.isEmpty()) {
            allowed.or(current.keep(nodes.within(fresh)).bits());
            judged.or(fresh);
        }
        NodeSet kept = nodes.within(allowed);
        // A verdict on one node names the step that the node itself fails.
        last = new Pass(nodes, nodes.size() == 1 ? kept : current.suitable(kept));
        return last.after;
    }
}
