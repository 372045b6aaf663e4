package kraftlet.exporter.diagnosis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.diagnosis.episodes.Episode;
import kraftlet.exporter.diagnosis.subjects.Member;
import kraftlet.exporter.diagnosis.subjects.Moment;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.diagnosis.subjects.Subjects;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Starts;
import org.jspecify.annotations.Nullable;

/**
 * Follows each instance from its creation to its first run. A start's result is counted once: when it runs in time, or
 * else when the objective passes, so that an instance that never runs counts too.
 */
final class StartTracker {
    /** How late a watch may bring a new object, with room for clocks that disagree. */
    private static final Duration LATEST_NEWS = Duration.ofMinutes(10);

    private static final List<ApiResource> VIEWS = List.of(ApiResource.PODS, ApiResource.INSTANCES);

    /**
     * What the tracker keeps between diagnoses.
     *
     * @param firstSync null before it
     * @param horizon an instance that is first seen now, and was created before this, is not new
     * @param starts those that are not over, and those that went lately. An instance that has run needs none
     */
    record State(
            @Nullable Instant firstSync,
            Instant time,
            Instant horizon,
            Map<Key, Start> starts,
            Map<String, Starts> totals) {
        static final State EMPTY = new State(null, Instant.MIN, Instant.MIN, Map.of(), Map.of());
    }

    enum Stage {
        /** Within the objective. */
        OPEN,
        /** Its result is in, and its duration is still to come. */
        COUNTED,
        OVER
    }

    /**
     * One instance's start.
     *
     * @param from its creation, or the end of its owner's fault
     * @param held whether its owner's fault holds it
     * @param mayReturn whether it is a stuck pod with no Instance object, whose deletion may be a retry
     * @param gone since when it has not been there
     */
    record Start(
            String runtime,
            Uid uid,
            Instant from,
            Stage stage,
            boolean held,
            boolean mayReturn,
            @Nullable Instant gone) {}

    private final State before;
    private final Moment moment;
    private final List<ApiResource> listedViews;
    private final Instant firstSync;
    private final Instant horizon;
    private final Map<Key, Start> starts = new HashMap<>();
    private final Map<String, Starts> totals;

    StartTracker(
            State before,
            Snapshot snapshot,
            Moment moment,
            Subjects subjects,
            Map<Observation.Slot, Episode> episodes) {
        this.before = before;
        this.moment = moment;
        // Instances that could never be read say nothing about time lost.
        this.listedViews =
                VIEWS.stream().filter(view -> snapshot.health(view).listed()).toList();
        this.firstSync = requireNonNullElse(before.firstSync, moment.now());
        this.horizon = Times.later(
                before.horizon, snapshot.seenUntil(moment.now(), listedViews).minus(LATEST_NEWS));
        this.totals = new HashMap<>(before.totals);
        followAll(subjects, episodes);
    }

    private void followAll(Subjects subjects, Map<Observation.Slot, Episode> episodes) {
        Map<Key, Start> gone = new HashMap<>(before.starts);
        Map<Key, Member> replaced = new HashMap<>();
        subjects.instances().replaced().forEach(member -> replaced.put(member.key(), member));
        for (Member member : subjects.instances().changed()) {
            Member earlier = replaced.remove(member.key());
            Start known = gone.remove(member.key());
            if (known != null && continues(known, member)) {
                follow(member, known, episodes);
            } else if (known != null || earlier == null || !isSame(earlier, member)) {
                if (known != null && known.stage == Stage.OPEN) {
                    count(known, Starts.Result.CANCELLED);
                }
                meet(member, episodes);
            }
        }
        // Of the instances that are as they were, only one that does not run can have a start to follow.
        for (Member member : subjects.examined()) {
            Start known = gone.remove(member.key());
            if (known != null) {
                follow(member, known, episodes);
            }
        }
        for (Member member : replaced.values()) {
            // Where its Instance cannot be seen, the next pod of one that has run must not be taken for a start.
            if (member.object() == null && !member.uid().isEmpty()) {
                gone.putIfAbsent(
                        member.key(),
                        new Start(member.runtimeName(), member.uid(), moment.now(), Stage.OVER, false, false, null));
            }
        }
        gone.forEach(this::miss);
    }

    /** A pod that takes the name of one that ran and was deleted, and that no Instance ties to it, is a new start. */
    private static boolean continues(Start known, Member member) {
        if (member.uid().isEmpty()) {
            return member.runtime() != null && known.stage != Stage.OVER;
        }
        return member.runtime() != null && (known.uid.isEmpty() || known.uid.equals(member.uid()));
    }

    private static boolean isSame(Member earlier, Member member) {
        if (!earlier.uid().isEmpty() && !member.uid().isEmpty()) {
            return earlier.uid().equals(member.uid());
        }
        return earlier.pod() == null
                || member.pod() == null
                || earlier.pod().uid().equals(member.pod().uid());
    }

    private void meet(Member member, Map<Observation.Slot, Episode> episodes) {
        Instant created = created(member);
        boolean isNew = before.firstSync != null && created.isAfter(before.horizon);
        if (member.runtime() == null || (!isNew && (before.firstSync != null || hasRun(member)))) {
            return;
        }
        Instance object = member.object();
        Instant from = created;
        Stage stage = Stage.OPEN;
        if (!isNew) {
            // Whether a gate was the owner's is no longer known, so it is left out, as in a finding's clock.
            from = object == null ? created : requireNonNullElse(object.admitted(), created);
            boolean missed = !created.plus(requireNonNull(member.runtime()).startObjective())
                    .isAfter(firstSync);
            stage = object != null && object.hasBeenReady() ? Stage.OVER : missed ? Stage.COUNTED : Stage.OPEN;
        }
        if (!isWanted(member, episodes.get(Observation.Slot.of(member.key()))) && !hasRun(member)) {
            stage = Stage.OVER;
        }
        follow(member, new Start(member.runtimeName(), member.uid(), from, stage, false, false, null), episodes);
    }

    private void follow(Member member, Start start, Map<Observation.Slot, Episode> episodes) {
        Episode episode = episodes.get(Observation.Slot.of(member.key()));
        Stage stage = start.stage;
        Instant from = start.from;
        boolean ran = hasRun(member);
        boolean held = !ran && episode != null && episode.fault() == Fault.TENANT && !episode.isHeld();
        boolean mayReturn = member.object() == null && (start.mayReturn || (episode != null && episode.shown()));
        if (stage != Stage.OVER) {
            Instant end = ran && member.pod() != null ? firstRun(member.pod()) : moment.now();
            Instant freed = start.held && !held ? Times.earlier(end, endOfFault(member, episode)) : null;
            Instant due = from.plus(requireNonNull(member.runtime()).startObjective());
            if (freed != null) {
                from = Times.later(from, freed);
                if (stage == Stage.OPEN && freed.isAfter(due)) {
                    stage = count(start, Starts.Result.TENANT);
                }
                due = from.plus(requireNonNull(member.runtime()).startObjective());
            }
            if (stage == Stage.OPEN && (ran ? end.isAfter(due) : moment.hasSeen(due, listedViews))) {
                stage = due.isAfter(firstSync)
                        ? count(start, held ? Starts.Result.TENANT : Starts.Result.LATE)
                        : Stage.COUNTED;
            }
            if (ran || !(mayReturn || isWanted(member, episode))) {
                if (stage == Stage.OPEN) {
                    count(start, ran ? Starts.Result.ON_TIME : Starts.Result.CANCELLED);
                }
                if (ran) {
                    totals.put(
                            start.runtime, total(start.runtime).plus(Duration.between(from, Times.later(from, end))));
                }
                stage = Stage.OVER;
            }
        }
        if (stage != Stage.OVER) {
            starts.put(member.key(), new Start(start.runtime, member.uid(), from, stage, held, mayReturn, null));
        }
    }

    private Instant endOfFault(Member member, @Nullable Episode episode) {
        Instant lifted = member.object() == null ? null : member.object().admitted();
        if (lifted != null && lifted.isAfter(before.time)) {
            return lifted;
        }
        return episode == null
                ? moment.now()
                : moment.noticed(episode.latest().seen().since());
    }

    /** Without an Instance object, a pod that is being made again looks deleted, so its start is kept a while. */
    private void miss(Key key, Start start) {
        Instant gone = requireNonNullElse(start.gone, moment.now());
        boolean awaited = start.mayReturn && !moment.isPastGrace(gone, List.of());
        if (start.stage == Stage.OPEN && !awaited) {
            count(start, Starts.Result.CANCELLED);
        } else if (awaited || (gone.isAfter(horizon) && (start.stage != Stage.OVER || !start.uid.isEmpty()))) {
            starts.put(
                    key,
                    new Start(start.runtime, start.uid, start.from, start.stage, start.held, start.mayReturn, gone));
        }
    }

    private Stage count(Start start, Starts.Result result) {
        totals.put(start.runtime, total(start.runtime).plus(result));
        return Stage.COUNTED;
    }

    private static Instant created(Member member) {
        Instant created = member.object() != null
                ? member.object().created()
                : requireNonNull(member.pod()).created();
        return requireNonNullElse(created, Instant.EPOCH);
    }

    private static boolean isWanted(Member member, @Nullable Episode episode) {
        Pod pod = member.pod();
        if (member.object() != null) {
            return member.object().isWanted();
        }
        return pod != null && pod.deletion() == null && (!pod.isFinished() || episode != null);
    }

    private static boolean hasRun(Member member) {
        return member.runs()
                || (member.object() == null && requireNonNull(member.pod()).phase() == Pod.Phase.SUCCEEDED);
    }

    /** When the last of its containers had started, or now if they do not say. */
    private Instant firstRun(Pod pod) {
        return pod.status().containers().stream()
                .filter(container -> container.role() == ContainerStatus.Role.MAIN)
                .map(container -> {
                    ContainerStatus.Running running = container.running();
                    ContainerStatus.Terminated exit = container.latestExit();
                    return running != null ? running.since() : exit == null ? null : exit.started();
                })
                .filter(time -> time != null && time.getEpochSecond() > 0)
                .max(Comparator.naturalOrder())
                .orElse(moment.now());
    }

    Starts total(String runtime) {
        return totals.getOrDefault(runtime, Starts.NONE);
    }

    State state() {
        return new State(firstSync, moment.now(), horizon, starts, totals);
    }
}
