package kraftlet.exporter.diagnosis.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.stranded.RejectedByNode;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import org.jspecify.annotations.Nullable;

/**
 * Finds each suspect's earlier track. A pod that goes without having run leaves a vacancy, and its track passes to the
 * next pod of that name or, since most controllers make up new names, of that workload.
 */
final class Replacements {
    /** Longer than a Job's back-off, and as long as the run that ends a crash loop. */
    private static final Duration LONGEST_VACANCY = Duration.ofMinutes(10);

    /**
     * The track of a suspect that is no longer there.
     *
     * @param hasRun whether a pod has started in its place, which ends every track but a crash loop's
     */
    record Vacancy(Track track, Instant until, boolean hasRun) {
        boolean suits(Suspect suspect) {
            return !hasRun || causeOf(suspect) == Cause.CRASH_LOOPING;
        }
    }

    private final Map<Suspect.Id, Track> earlier = new HashMap<>();
    private final Map<Suspect.Id, Vacancy> vacancies = new HashMap<>();

    Replacements(Clocks.State state, List<Suspect> suspects, Context context) {
        Set<Suspect.Id> present = suspects.stream().map(Suspect::id).collect(Collectors.toSet());
        state.vacancies().forEach((id, vacancy) -> {
            if (vacancy.until.isAfter(context.now())) {
                vacancies.put(id, vacancy);
            }
        });
        state.tracks().forEach((id, track) -> {
            if (present.contains(id)) {
                earlier.put(id, track);
            } else if (track.cause() != Cause.STUCK_TERMINATING && track.cause() != Cause.STRAY_ON_VIRTUAL_NODE) {
                vacancies.put(id, new Vacancy(track, context.now().plus(patience(track, context)), false));
            }
        });
        if (!vacancies.isEmpty()) {
            endWhatHasRun(context.snapshot().inventory().podList(), present);
            fill(suspects);
        }
    }

    private static Duration patience(Track track, Context context) {
        if (track.cause() == Cause.REJECTED_BY_NODE) {
            return RejectedByNode.LONGEST_RETRY;
        }
        return track.shown() == null ? context.grace() : LONGEST_VACANCY;
    }

    private void endWhatHasRun(PodList pods, Set<Suspect.Id> suspects) {
        Set<String> namespaces =
                vacancies.keySet().stream().map(id -> id.key().namespace()).collect(Collectors.toSet());
        Map<ObjectRef, Instant> newestRunning = new HashMap<>();
        for (Pod pod : pods.where(i -> namespaces.contains(pods.namespace(i)))) {
            boolean runs =
                    pod.phase() == Pod.Phase.SUCCEEDED || (pod.phase() == Pod.Phase.RUNNING && pod.deletion() == null);
            if (runs && !suspects.contains(Suspect.Id.of(pod.key()))) {
                vacancies.computeIfPresent(
                        Suspect.Id.of(pod.key()),
                        (id, vacancy) -> vacancy.track.isAbout(pod) ? null : afterRun(vacancy));
                newestRunning.merge(
                        Suspect.workloadOf(pod), requireNonNullElse(pod.created(), Instant.MIN), Times::later);
            }
        }
        for (Suspect.Id id : List.copyOf(vacancies.keySet())) {
            vacancies.computeIfPresent(id, (unused, vacancy) -> {
                Track track = vacancy.track;
                Instant made = track.pod() == null || track.pod().created() == null
                        ? track.since()
                        : track.pod().created();
                return newestRunning.getOrDefault(track.workload(), Instant.MIN).isAfter(made)
                        ? afterRun(vacancy)
                        : vacancy;
            });
        }
    }

    private static @Nullable Vacancy afterRun(Vacancy vacancy) {
        return vacancy.track.cause() == Cause.CRASH_LOOPING ? new Vacancy(vacancy.track, vacancy.until, true) : null;
    }

    private void fill(List<Suspect> suspects) {
        List<Suspect> newcomers = new ArrayList<>();
        for (Suspect suspect : suspects) {
            Vacancy own = vacancies.get(suspect.id());
            if (own != null && own.suits(suspect)) {
                earlier.put(suspect.id(), own.track);
                vacancies.remove(suspect.id());
            }
            Track track = earlier.get(suspect.id());
            if (track == null || (track.shown() == null && !track.inherited())) {
                newcomers.add(suspect);
            }
        }
        Map<ObjectRef, Deque<Suspect.Id>> open = new HashMap<>();
        vacancies.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getValue().track.since()))
                .forEach(entry -> open.computeIfAbsent(entry.getValue().track.workload(), unused -> new ArrayDeque<>())
                        .add(entry.getKey()));
        newcomers.removeIf(suspect -> !open.containsKey(suspect.workload()));
        newcomers.sort(Comparator.comparing(Suspect::since)
                .thenComparing(suspect -> suspect.id().key()));
        for (Suspect suspect : newcomers) {
            Deque<Suspect.Id> ids = requireNonNull(open.get(suspect.workload()));
            Vacancy oldest = ids.isEmpty() ? null : vacancies.get(ids.peek());
            if (oldest != null && oldest.suits(suspect) && passesOn(oldest.track, suspect)) {
                earlier.put(suspect.id(), oldest.track);
                vacancies.remove(ids.remove());
            }
        }
    }

    /** A pod that was scaled away within its grace is no failure. One that a node refused is, however briefly it lived. */
    private static boolean passesOn(Track track, Suspect heir) {
        Cause cause = causeOf(heir);
        return cause != Cause.STUCK_TERMINATING
                && (track.shown() != null
                        || track.cause() == Cause.REJECTED_BY_NODE
                        || cause == Cause.REJECTED_BY_NODE);
    }

    private static Cause causeOf(Suspect suspect) {
        return suspect.verdict() == null ? Cause.UNKNOWN : suspect.verdict().cause();
    }

    @Nullable
    Track earlier(Suspect suspect) {
        Track track = earlier.get(suspect.id());
        return track != null
                        && (suspect.instance() == null
                                || InstanceIndex.isSame(
                                        track.uid(), suspect.instance().uid()))
                ? track
                : null;
    }

    Map<Suspect.Id, Vacancy> vacancies() {
        return vacancies;
    }
}
