package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import kraftlet.exporter.diagnosis.episodes.Episodes;
import kraftlet.exporter.diagnosis.subjects.Instances;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.wording.Phrases;

/** Says what the diagnosis could not see, short of the {@linkplain Report#gaps gaps} that put its verdict in doubt. */
final class Notes {
    private Notes() {}

    static List<String> onReport(Snapshot snapshot, Instances instances, Episodes episodes) {
        List<String> notes = new ArrayList<>();
        Inventory inventory = snapshot.inventory();
        Map<String, List<String>> unseen = new LinkedHashMap<>();
        snapshot.sources().forEach((resource, health) -> {
            if (resource.isForQuestions()) {
                return;
            }
            if (resource.isSupplementary() && !health.isCurrent()) {
                unseen.computeIfAbsent(predicament(health), unused -> new ArrayList<>())
                        .add(resource.plural());
            } else if (!health.listed() && !health.isCurrent() && !Report.isGap(resource, health)) {
                notes.add("Cannot read " + resource.plural() + ", so what depends on them is not checked: "
                        + health.problem());
            }
            Set<Key> unreadable = inventory.unreadable().getOrDefault(resource, Set.of());
            if (!unreadable.isEmpty() && !Report.JUDGED.contains(resource)) {
                notes.add("Some " + resource.plural() + " do not decode and are left out: "
                        + Phrases.some(new TreeSet<>(unreadable)) + ".");
            }
        });
        unseen.forEach((predicament, plurals) -> notes.add(
                "These sources " + predicament + ", so findings may say less, and a cause that needs one is missed: "
                        + String.join(", ", plurals) + "."));
        if (inventory.namespaces().isEmpty() && !instances.all().isEmpty()) {
            notes.add("No namespace was read, so each project is named after its namespace.");
        }
        long readyWithoutPod = episodes.open().values().stream()
                .filter(episode -> !episode.shown()
                        && episode.latest().seen() instanceof Observation.Podless podless
                        && podless.instance() != null
                        && podless.instance().ready())
                .count();
        if (readyWithoutPod > 0) {
            notes.add(
                    "Ready Instances without a live pod: " + readyWithoutPod
                            + ". No object says since when, so they are findings only once seen that way for the grace period; --grace 0s shows them.");
        }
        return List.copyOf(notes);
    }

    /** One note for each of these sources that cannot be seen. A resource that the cluster does not serve hides nothing. */
    static List<String> onFinding(Snapshot snapshot, List<ApiResource> sources) {
        List<String> notes = new ArrayList<>();
        for (ApiResource resource : sources) {
            SourceHealth health = snapshot.health(resource);
            if (health.state() != SourceHealth.State.ABSENT && !(health.listed() && health.isLive())) {
                notes.add("The cluster's " + resource.plural() + " " + predicament(health) + "; they could say more.");
            }
        }
        return List.copyOf(notes);
    }

    private static String predicament(SourceHealth health) {
        return switch (health.state()) {
            case SYNCING -> "have not been read yet";
            case FORBIDDEN -> "cannot be read with the exporter's role";
            case STALE -> health.listed() ? "are out of date" : "cannot be read";
            case LIVE, ABSENT -> "are not in the dump";
        };
    }
}
