package kraftlet.exporter.diagnosis.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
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

    private static final List<String> TENANTS_CONDITIONS = List.of("QuotaGranted", "ReferencedDataReady");
    private static final List<ApiResource> VIEWS = List.of(ApiResource.PODS, ApiResource.INSTANCES);

    /**
     * What the tracker keeps between diagnoses.
     *
     * @param firstSync null before it
     * @param horizon an instance created before this that is not in {@code starts} has already run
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
            String uid,
            Instant from,
            Stage stage,
            boolean held,
            boolean mayReturn,
            @Nullable Instant gone) {}

    private final State before;
    private final Context context;
    private final List<ApiResource> listedViews;
    private final Instant firstSync;
    private final Instant horizon;
    private final Map<Key, Start> starts = new HashMap<>();
    private final Map<String, Starts> totals;

    StartTracker(State before, Context context, InstanceIndex index, Map<Suspect.Id, Track> tracks) {
        this.before = before;
        this.context = context;
        // Instances that could never be read say nothing about time lost.
        this.listedViews = VIEWS.stream()
                .filter(view -> context.snapshot().health(view).listed())
                .toList();
        this.firstSync = requireNonNullElse(before.firstSync, context.now());
        this.horizon = Times.later(
                before.horizon,
                context.snapshot().seenUntil(context.now(), listedViews).minus(LATEST_NEWS));
        this.totals = new HashMap<>(before.totals);
        Map<Key, Start> gone = new HashMap<>(before.starts);
        for (InstanceIndex.Entry entry : index.instances()) {
            Start known = gone.get(entry.key());
            if (known != null && InstanceIndex.isSame(known.uid, entry.uid()) && !isReborn(known, entry)) {
                gone.remove(entry.key());
                follow(entry, known, tracks.get(Suspect.Id.of(entry.key())));
            } else {
                meet(entry, tracks);
            }
        }
        gone.forEach(this::miss);
    }

    /** A pod that takes the name of one that ran and was deleted, and that no Instance ties to it, is a new start. */
    private static boolean isReborn(Start known, InstanceIndex.Entry entry) {
        return known.stage == Stage.OVER && known.gone != null && entry.uid().isEmpty();
    }

    private void meet(InstanceIndex.Entry entry, Map<Suspect.Id, Track> tracks) {
        Instant created = created(entry);
        boolean isNew = before.firstSync != null && created.isAfter(before.horizon);
        if (!isNew && (before.firstSync != null || (hasRun(entry) && !created.isAfter(horizon)))) {
            return;
        }
        Instance object = entry.object();
        Instant from = created;
        Stage stage = Stage.OPEN;
        if (!isNew) {
            // Whether a gate was the owner's is no longer known, so it is left out, as in a finding's clock.
            from = object == null
                    ? created
                    : requireNonNullElse(RuleRunner.lastTransition(object, TENANTS_CONDITIONS), created);
            boolean missed = !created.plus(entry.runtime().startObjective()).isAfter(firstSync);
            stage = hasRun(entry) || wasReady(object, from) ? Stage.OVER : missed ? Stage.COUNTED : Stage.OPEN;
        }
        Track track = tracks.get(Suspect.Id.of(entry.key()));
        if (!isWanted(entry, track) && !hasRun(entry)) {
            stage = Stage.OVER;
        }
        follow(entry, new Start(entry.runtime().name(), entry.uid(), from, stage, false, false, null), track);
    }

    /** Ready turns False within moments of an Instance's creation or admission. A much later turn ended a run. */
    private static boolean wasReady(@Nullable Instance object, Instant admitted) {
        Condition ready = object == null ? null : object.condition("Ready");
        return ready != null
                && (ready.isTrue()
                        || (ready.changed() != null && ready.changed().isAfter(admitted.plus(LATEST_NEWS))));
    }

    private void follow(InstanceIndex.Entry entry, Start start, @Nullable Track track) {
        Stage stage = start.stage;
        Instant from = start.from;
        boolean ran = hasRun(entry);
        boolean held = !ran && track != null && track.fault() == Fault.TENANT;
        boolean mayReturn = entry.object() == null && (start.mayReturn || (track != null && track.shown() != null));
        if (stage != Stage.OVER) {
            Instant end = ran ? firstRun(requireNonNull(entry.pod())) : context.now();
            Instant freed = start.held && !held ? Times.earlier(end, endOfFault(entry, track)) : null;
            Instant due = from.plus(entry.runtime().startObjective());
            if (freed != null) {
                from = Times.later(from, freed);
                if (stage == Stage.OPEN && freed.isAfter(due)) {
                    stage = count(start, Starts.Result.TENANT);
                }
                due = from.plus(entry.runtime().startObjective());
            }
            if (stage == Stage.OPEN && (ran ? end.isAfter(due) : context.hasSeen(due, listedViews))) {
                stage = due.isAfter(firstSync)
                        ? count(start, held ? Starts.Result.TENANT : Starts.Result.LATE)
                        : Stage.COUNTED;
            }
            if (ran || !(mayReturn || isWanted(entry, track))) {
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
        // One that is over is kept while it could be taken for new.
        if (stage != Stage.OVER || created(entry).isAfter(horizon)) {
            starts.put(entry.key(), new Start(start.runtime, entry.uid(), from, stage, held, mayReturn, null));
        }
    }

    private Instant endOfFault(InstanceIndex.Entry entry, @Nullable Track track) {
        Instant lifted = entry.object() == null ? null : RuleRunner.lastTransition(entry.object(), TENANTS_CONDITIONS);
        if (lifted != null && lifted.isAfter(before.time)) {
            return lifted;
        }
        return track == null || track.floor().equals(Instant.MIN) ? context.now() : track.floor();
    }

    /** Without an Instance object, a pod that is being made again looks deleted, so its start is kept a while. */
    private void miss(Key key, Start start) {
        Instant gone = requireNonNullElse(start.gone, context.now());
        boolean awaited = start.mayReturn && !starts.containsKey(key) && !context.isPastGrace(gone, List.of());
        if (start.stage == Stage.OPEN && !awaited) {
            count(start, Starts.Result.CANCELLED);
        } else if (awaited || gone.isAfter(horizon)) {
            starts.putIfAbsent(
                    key,
                    new Start(start.runtime, start.uid, start.from, start.stage, start.held, start.mayReturn, gone));
        }
    }

    private Stage count(Start start, Starts.Result result) {
        totals.put(start.runtime, total(start.runtime).plus(result));
        return Stage.COUNTED;
    }

    private static Instant created(InstanceIndex.Entry entry) {
        Instant created = entry.object() != null
                ? entry.object().created()
                : requireNonNull(entry.pod()).created();
        return requireNonNullElse(created, Instant.EPOCH);
    }

    private static boolean isWanted(InstanceIndex.Entry entry, @Nullable Track track) {
        Pod pod = entry.pod();
        if (entry.object() != null) {
            return entry.object().expectsPod();
        }
        return pod != null && pod.deletion() == null && (!pod.isFinished() || track != null);
    }

    private static boolean hasRun(InstanceIndex.Entry entry) {
        return entry.pod() != null
                && (entry.pod().phase() == Pod.Phase.RUNNING || entry.pod().phase() == Pod.Phase.SUCCEEDED);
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
                .orElse(context.now());
    }

    Starts total(String runtime) {
        return totals.getOrDefault(runtime, Starts.NONE);
    }

    State state() {
        return new State(firstSync, context.now(), horizon, starts, totals);
    }
}
