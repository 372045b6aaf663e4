package kraftlet.exporter.questions;

import java.util.List;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Obstacle;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.nodes.NodeInfo;

/**
 * What a drain of some nodes would lead to.
 *
 * @param nodes the nodes that were named, and the virtual nodes that they host
 * @param moved how many pods would be evicted and run elsewhere
 * @param staying how many DaemonSet and static pods a drain leaves where they are
 * @param estimate whether timing or the order of evictions could change the answer
 * @param blocked the pods that keep the drain from finishing
 * @param lost those that would not be made again, or would return
 * @param load each other node afterwards, those that gain the most pods first
 */
public record DrainAnswer(
        List<String> nodes,
        Outcome outcome,
        boolean stale,
        int moved,
        int staying,
        boolean estimate,
        List<Obstacle> blocked,
        List<Obstacle> lost,
        List<StrandedPod> stranded,
        List<Load> load,
        List<String> notes) {
    /** A pod that would find no place, and the node that it is on now. */
    public record StrandedPod(Key key, String node, Cause cause, Words words) {}

    public record Load(NodeInfo node, int gained) {}

    /** False also where the answer is not known. */
    public boolean safe() {
        return outcome == Outcome.YES;
    }
}
