package kraftlet.exporter.scheduling.placement;

import java.util.Collection;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.nodes.NodeInfo;

/** Chooses among the nodes that pass the filters. */
final class NodeSearch {
    private NodeSearch() {}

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
