package kraftlet.exporter.diagnosis.episodes;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import kraftlet.exporter.diagnosis.subjects.Moment;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.diagnosis.subjects.Observation.Slot;
import kraftlet.exporter.diagnosis.subjects.Subjects;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/**
 * Finds the episode that each sighting continues. A pod or an Instance that goes without having run leaves its episode
 * open, for the next one of that name or else of that workload.
 */
final class Handover {
    /** Longer than a Job's back-off. */
    private static final Duration LONGEST_GAP = Duration.ofMinutes(10);

    /** An episode that has had no pod or Instance since that time. */
    record Gap(Episode episode, Instant since) {}

    private final Map<Slot, Episode> earlier = new HashMap<>();
    private final Map<Slot, Gap> gaps = new HashMap<>();
    private final Moment moment;

    Handover(Episodes before, List<Sighting> sightings, Subjects subjects, Moment moment) {
        this.moment = moment;
        Set<Slot> present =
                sightings.stream().map(sighting -> sighting.seen().slot()).collect(Collectors.toSet());
        before.gaps().forEach((slot, gap) -> {
            // What never was a finding may have been a healthy pod that was scaled away.
            if (gap.since
                    .plus(gap.episode.shown() ? LONGEST_GAP : moment.grace())
                    .isAfter(moment.now())) {
                gaps.put(slot, gap);
            }
        });
        before.open().forEach((slot, episode) -> {
            if (present.contains(slot)) {
                earlier.put(slot, episode);
            } else if (episode.latest().seen().stage() != Observation.Stage.LEAVING) {
                gaps.put(slot, new Gap(episode, moment.now()));
            }
        });
        if (!gaps.isEmpty()) {
            endWhatHasRun(subjects, present);
            passOn(sightings);
        }
    }

    private void endWhatHasRun(Subjects subjects, Set<Slot> present) {
        Set<ObjectRef> workloads =
                gaps.values().stream().map(gap -> gap.episode.workload()).collect(Collectors.toSet());
        Map<ObjectRef, Subjects.Standing> standings =
                subjects.standings(workloads, key -> present.contains(Slot.of(key)), key -> gaps.remove(Slot.of(key)));
        gaps.values().removeIf(gap -> {
            Pod pod = gap.episode.latest().seen().pod();
            Instant newestRun =
                    requireNonNull(standings.get(gap.episode.workload())).newestRun();
            return (pod == null || pod.created() == null)
                    ? !newestRun.isBefore(gap.episode.clocks().since())
                    : newestRun.isAfter(pod.created());
        });
    }

    private void passOn(List<Sighting> sightings) {
        List<Sighting> newcomers = new ArrayList<>();
        for (Sighting sighting : sightings) {
            Slot slot = sighting.seen().slot();
            Episode own = earlier.get(slot);
            if (gaps.containsKey(slot)) {
                take(slot, slot);
            } else if (sighting.seen().stage() != Observation.Stage.LEAVING
                    && (own == null || !(own.shown() || own.retried()))) {
                newcomers.add(sighting);
            }
        }
        Map<ObjectRef, Deque<Slot>> open = new HashMap<>();
        gaps.entrySet().stream()
                .sorted(Comparator.comparing(
                        entry -> entry.getValue().episode.clocks().since()))
                .forEach(
                        entry -> open.computeIfAbsent(entry.getValue().episode.workload(), unused -> new ArrayDeque<>())
                                .add(entry.getKey()));
        newcomers.removeIf(
                sighting -> !open.containsKey(sighting.seen().subject().workload()));
        newcomers.sort(
                Comparator.comparing((Sighting sighting) -> sighting.seen().since())
                        .thenComparing(sighting -> sighting.seen().slot().key()));
        for (Sighting sighting : newcomers) {
            Slot oldest = requireNonNull(open.get(sighting.seen().subject().workload()))
                    .poll();
            if (oldest != null) {
                take(oldest, sighting.seen().slot());
            }
        }
    }

    /** After a long gap the old verdict is not shown again: the new attempt must fail, or outlast its grace, by itself. */
    private void take(Slot from, Slot to) {
        Gap gap = requireNonNull(gaps.remove(from));
        earlier.put(
                to,
                gap.since.plus(moment.grace()).isBefore(moment.now())
                        ? gap.episode.resumed(moment.now())
                        : gap.episode);
    }

    @Nullable
    Episode earlier(Sighting sighting) {
        return earlier.get(sighting.seen().slot());
    }

    Map<Slot, Gap> gaps() {
        return gaps;
    }
}
