package kraftlet.exporter.questions;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.wording.Phrases;

/**
 * Whether an answer can be trusted, and what its data lacks.
 *
 * @param allNodes false if a node does not decode, and so may have room that cannot be seen
 * @param allowsYes false if the data is stale, or lacks pods that may take the room. The notes say why
 */
public record Freshness(boolean stale, boolean allNodes, boolean allowsYes, List<String> notes) {
    static Freshness of(Report report, Snapshot snapshot) {
        List<String> notes = new ArrayList<>(snapshot.coverage().answerGaps());
        if (notes.isEmpty()
                && !snapshot.coverage().summary().isEmpty()
                && snapshot.inventory().pods().isEmpty()) {
            notes.add("The dump holds no pod, so it cannot show what the nodes already run.");
        }
        boolean covered = notes.isEmpty();
        if (report.isStale()) {
            notes.add(
                    report.ready()
                            ? "The data is stale, so the answer is not known. The figures are for the cluster as it was last seen."
                            : "The cluster has not been read yet, so the answer is not known.");
        }
        boolean allNodes = allDecode(snapshot, ApiResource.NODES, notes);
        boolean allPods = allDecode(snapshot, ApiResource.PODS, notes);
        return new Freshness(report.isStale(), allNodes, allPods && !report.isStale() && covered, List.copyOf(notes));
    }

    private static boolean allDecode(Snapshot snapshot, ApiResource resource, List<String> notes) {
        Set<Key> unreadable = snapshot.inventory().unreadable().getOrDefault(resource, Set.of());
        if (!unreadable.isEmpty()) {
            notes.add("Some " + resource.plural() + " do not decode and are left out: "
                    + Phrases.some(new TreeSet<>(unreadable)) + ".");
        }
        return unreadable.isEmpty();
    }
}
