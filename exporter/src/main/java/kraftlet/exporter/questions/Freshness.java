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
 */
record Freshness(boolean stale, boolean allNodes, List<String> notes) {
    static Freshness of(Report report, Snapshot snapshot) {
        List<String> notes = new ArrayList<>();
        if (report.isStale()) {
            notes.add(
                    report.ready()
                            ? "The data is stale, so the answer is not known. The figures are for the cluster as it was last seen."
                            : "The cluster has not been read yet, so the answer is not known.");
        } else if (snapshot.inventory().pods().isEmpty()) {
            notes.add("No pod was read, so every node counts as empty.");
        }
        for (ApiResource resource : List.of(ApiResource.NODES, ApiResource.PODS)) {
            Set<Key> unreadable = snapshot.inventory().unreadable().getOrDefault(resource, Set.of());
            if (!unreadable.isEmpty()) {
                notes.add("Some " + resource.plural() + " do not decode and are left out: "
                        + Phrases.some(new TreeSet<>(unreadable)) + ".");
            }
        }
        return new Freshness(
                report.isStale(),
                snapshot.inventory()
                        .unreadable()
                        .getOrDefault(ApiResource.NODES, Set.of())
                        .isEmpty(),
                List.copyOf(notes));
    }
}
