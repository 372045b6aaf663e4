package kraftlet.exporter.diagnosis.episodes;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import kraftlet.exporter.diagnosis.subjects.Moment;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.diagnosis.subjects.Observation.Slot;
import kraftlet.exporter.diagnosis.subjects.Subjects;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Words;

/** Every episode that has not ended. It is immutable, and holds nothing of a snapshot but the objects that do not run. */
public final class Episodes {
    public static final Episodes NONE = new Episodes(Map.of(), Map.of(), Set.of());

    private final Map<Slot, Episode> open;
    private final Map<Slot, Handover.Gap> gaps;
    private final Set<Key> suspended;

    private Episodes(Map<Slot, Episode> open, Map<Slot, Handover.Gap> gaps, Set<Key> suspended) {
        this.open = open;
        this.gaps = gaps;
        this.suspended = suspended;
    }

    public Episodes next(List<Sighting> sightings, Subjects subjects, Snapshot snapshot, Moment moment) {
        Handover handover = new Handover(this, sightings, subjects, moment);
        Timekeeper timekeeper =
                new Timekeeper(moment, snapshot.seenUntil(Instant.MAX, List.of(ApiResource.INSTANCES)), suspended);
        Map<Slot, Episode> next = new HashMap<>();
        sightings.forEach(
                sighting -> next.put(sighting.seen().slot(), timekeeper.next(handover.earlier(sighting), sighting)));
        Set<Key> paused = subjects.suspended();
        paused.forEach(key -> handover.gaps().remove(Slot.of(key)));
        return new Episodes(next, handover.gaps(), paused);
    }

    /** Those that something was seen of in the last diagnosis. */
    public Map<Slot, Episode> open() {
        return open;
    }

    Map<Slot, Handover.Gap> gaps() {
        return gaps;
    }

    /**
     * The findings whose pod has just gone, where no Instance or controller can say whether another is wanted. They stay
     * for the grace, in which whatever made the pod would make it again.
     */
    public List<Episode> betweenPods(Subjects subjects, Moment moment) {
        return gaps.values().stream()
                .filter(gap -> {
                    Observation seen = gap.episode().latest().seen();
                    Pod pod = seen.pod();
                    return gap.episode().shown()
                            && pod != null
                            && seen.instance() == null
                            && (seen.subject().isInstance() || pod.isControlledBy(ApiResource.STATEFUL_SETS))
                            && !subjects.isControlled(gap.episode().workload())
                            && !moment.isPastGrace(gap.since(), List.of());
                })
                .map(Handover.Gap::episode)
                .toList();
    }

    /** With each open episode's words made for good. */
    public Episodes detached(Function<Episode, Words> words) {
        Map<Slot, Episode> kept = new HashMap<>();
        open.forEach((slot, episode) -> kept.put(slot, episode.detached(words.apply(episode))));
        return new Episodes(kept, gaps, suspended);
    }
}
