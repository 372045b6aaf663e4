package kraftlet.exporter.questions;

import java.util.List;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;

/**
 * Whether the pods of some nodes would find room on the others.
 *
 * @param nodes the nodes that were named, and the virtual nodes that they host
 * @param moved how many pods would find a place
 * @param staying how many DaemonSet and static pods a drain leaves where they are
 * @param estimate whether the order in which the pods are placed could change the answer
 * @param notes what could not be checked, and pods that nothing would recreate
 */
public record DrainAnswer(
        List<String> nodes,
        Outcome outcome,
        boolean stale,
        int moved,
        int staying,
        boolean estimate,
        List<StrandedPod> stranded,
        List<String> notes) {

    /** A pod that would find no place, and the node that it is on now. */
    public record StrandedPod(Key key, String node, Cause cause, Words words) {}

    /** False also where the answer is not known. */
    public boolean safe() {
        return outcome == Outcome.YES;
    }
}
