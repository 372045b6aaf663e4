package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.Attempt;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;

/** Picks nodes as the scheduler does: it stops once enough pass the filters, and the next search goes on from there. */
final class NodeSearch {
    /** The scheduler's minFeasibleNodesToFind. */
    private static final int ENOUGH = 100;

    private final Fork fork;
    private final int[] indexes;
    private int next;

    NodeSearch(Fork fork, NodeSet among) {
        this.fork = fork;
        this.indexes = among.bits().stream().toArray();
    }

    List<NodeInfo> feasible(Attempt attempt) {
        List<NodeInfo> found = new ArrayList<>();
        for (int tried = 0; tried < indexes.length && found.size() < ENOUGH; tried++) {
            NodeInfo node = fork.node(indexes[next]);
            next = (next + 1) % indexes.length;
            if (attempt.allows(node)) {
                found.add(node);
            }
        }
        return found;
    }

    /** Mirrors the LeastAllocated score of NodeResourcesFit. */
    static NodeInfo emptiest(Collection<NodeInfo> nodes, Resources requests) {
        NodeInfo best = nodes.iterator().next();
        double most = -1;
        for (NodeInfo node : nodes) {
            Resources free = node.free();
            Resources all = node.node().allocatable();
            double share = (double) (free.cpu() - requests.cpu()) / (double) Math.max(1, all.cpu())
                    + (double) (free.memory() - requests.memory()) / (double) Math.max(1, all.memory());
            if (share > most) {
                best = node;
                most = share;
            }
        }
        return best;
    }
}
