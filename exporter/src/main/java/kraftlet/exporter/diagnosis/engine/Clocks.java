package kraftlet.exporter.diagnosis.engine;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.InstanceState;
import org.jspecify.annotations.Nullable;

/**
 * Decides which suspects are findings, and since when. What has not run since its last finding keeps that finding and
 * its start, through new pods and changes of cause; but a tenant's time never becomes the platform's.
 */
final class Clocks {
    /** How long new pods that say nothing may stay the tenant's fault. After that, the platform is to explain them. */
    private static final Duration LONGEST_DOUBT = Duration.ofMinutes(10);

    private static final Set<Cause> FAILED_STARTS =
            EnumSet.of(Cause.NOT_STARTING, Cause.BAD_IMAGE_OR_CONFIG, Cause.CRASH_LOOPING, Cause.REJECTED_BY_NODE);

    /** Causes that are over once the rules no longer give them, whatever the age of the pod. */
    private static final Set<Cause> NOT_ABOUT_THE_POD = EnumSet.of(
            Cause.QUOTA_EXCEEDED,
            Cause.MISSING_REFERENCE,
            Cause.RUNTIME_MISSING,
            Cause.SCHEDULING_GATED,
            Cause.POD_REFUSED,
            Cause.NODE_LOST,
            Cause.STUCK_TERMINATING);

    /**
     * What the clocks keep between diagnoses.
     *
     * @param suspended the Instances that wanted no pod
     * @param time of the diagnosis
     */
    record State(
            Map<Suspect.Id, Track> tracks,
            Map<Suspect.Id, Replacements.Vacancy> vacancies,
            Set<Key> suspended,
            Instant time) {
        static final State EMPTY = new State(Map.of(), Map.of(), Set.of(), Instant.MIN);
    }

    /** A suspect with its clock. It is a finding if the track shows a verdict. */
    record Timed(Suspect suspect, Track track) {}

    private final State before;
    private final Context context;
    private Map<Suspect.Id, Replacements.Vacancy> vacancies = new HashMap<>();

    Clocks(State before, Context context) {
        this.before = before;
        this.context = context;
    }

    /** Tells the rules what was known of the pods that are as they were. */
    void remind() {
        Map<Key, Track> ofPods = new HashMap<>();
        Set<String> nodes = new HashSet<>();
        before.tracks.forEach((id, track) -> {
            if (!id.part().isEmpty() || track.pod() == null) {
                context.recall(track.cited());
            } else if (!track.cited().isEmpty() || track.cause() == Cause.CRASH_LOOPING) {
                ofPods.put(id.key(), track);
                nodes.add(track.pod().node());
            }
        });
        PodList pods = ofPods.isEmpty()
                ? PodList.EMPTY
                : context.snapshot().inventory().podList();
        for (int i = 0; i < pods.size(); i++) {
            if (!nodes.contains(pods.nodeName(i))) {
                continue;
            }
            Pod pod = pods.get(i);
            Track track = ofPods.get(pod.key());
            if (track != null && track.isAbout(pod)) {
                if (Objects.equals(track.pod(), Track.PodState.of(pod))) {
                    context.recall(track.cited());
                }
                if (track.cause() == Cause.CRASH_LOOPING && track.shown() != null) {
                    context.recallLoop(i, track.shown().words().detail());
                }
            }
        }
    }

    List<Timed> time(List<Suspect> suspects) {
        Replacements replacements = new Replacements(before, suspects, context);
        vacancies = replacements.vacancies();
        List<Timed> timed = new ArrayList<>();
        Map<ObjectRef, Instant> turned = new HashMap<>();
        for (Suspect suspect : suspects) {
            Track earlier = replacements.earlier(suspect);
            if (earlier != null && stands(earlier, suspect)) {
                timed.add(new Timed(suspect, earlier.doubting(context.now())));
            } else if (suspect.verdict() != null) {
                Track track = track(suspect, suspect.verdict(), earlier);
                timed.add(new Timed(suspect, track));
                if (earlier != null && !track.floor().equals(earlier.floor())) {
                    turned.put(suspect.workload(), track.floor());
                }
            }
        }
        timed.replaceAll(one -> turned.containsKey(one.suspect.workload())
                ? afterSibling(one, turned.get(one.suspect.workload()))
                : one);
        return timed;
    }

    /** A replica that no Event reached was shown under its sibling's fault, so its clock starts again with the sibling's. */
    private Timed afterSibling(Timed timed, Instant floor) {
        Track track = timed.track;
        if (track.cause() != Cause.NOT_STARTING
                || track.fault() != Fault.PLATFORM
                || !track.since().isBefore(floor)) {
            return timed;
        }
        return new Timed(timed.suspect, track.restarted(floor, context.isPastGrace(floor, List.of())));
    }

    /** Whether the earlier verdict is still the best there is, because the present pod has had no time to fail. */
    private boolean stands(Track earlier, Suspect suspect) {
        Verdict verdict = suspect.verdict();
        Pod pod = suspect.pod();
        if (verdict == null) {
            return pod == null || pod.phase() != Pod.Phase.RUNNING || earlier.cause() == Cause.CRASH_LOOPING;
        }
        if (earlier.shown() == null || NOT_ABOUT_THE_POD.contains(earlier.cause())) {
            return false;
        }
        if (!suspect.diagnosed()) {
            return earlier.cause().state() == InstanceState.UNSCHEDULABLE
                    && earlier.cause() != Cause.NO_POD
                    && earlier.cause() != Cause.SCHEDULER_SILENT;
        }
        boolean retries = switch (verdict.cause()) {
            case NOT_STARTING -> FAILED_STARTS.contains(earlier.cause());
            case SCHEDULER_SILENT -> earlier.cause() != Cause.NO_POD;
            case NO_POD -> true;
            default -> false;
        };
        return retries
                && !earlier.isAbout(pod)
                && verdict.evidence().isEmpty()
                && (pod == null || pod.status().reason().isEmpty())
                && !context.isPastGrace(suspect.entered(), List.of())
                && !(earlier.fault() == Fault.TENANT
                        && earlier.doubted() != null
                        && context.hasSeen(earlier.doubted().plus(LONGEST_DOUBT), List.of()));
    }

    private Track track(Suspect suspect, Verdict verdict, @Nullable Track earlier) {
        Fault fault = context.isPlatform(suspect.id().key().namespace()) ? Fault.PLATFORM : verdict.fault();
        boolean turned = earlier != null && earlier.fault() == Fault.TENANT && fault == Fault.PLATFORM;
        Instant floor = earlier == null ? Instant.MIN : earlier.floor();
        if (turned
                || (suspect.instance() != null
                        && before.suspended.contains(suspect.id().key()))) {
            // An object's own time is preferred, since replicas agree on it.
            Instant noticed = earlier == null || earlier.doubted() == null ? context.now() : earlier.doubted();
            floor = suspect.since().isAfter(before.time) ? suspect.since() : noticed;
        }
        Track continued = earlier != null && !turned && continues(earlier, suspect, verdict) ? earlier : null;
        Instant since = Times.later(
                floor, continued == null ? suspect.since() : Times.earlier(suspect.since(), continued.since()));
        boolean shows = (continued != null && continued.shown() != null)
                || (verdict.showsAtOnce() && (floor.equals(Instant.MIN) || context.isPastGrace(floor, List.of())))
                || context.isPastGrace(since, suspect.views());
        return new Track(
                suspect.workload(),
                suspect.instance() == null ? "" : suspect.instance().uid(),
                Track.PodState.of(suspect.pod()),
                verdict.cause(),
                fault,
                shows ? verdict : null,
                since,
                continued != null,
                floor,
                null,
                verdict.evidence());
    }

    /** Within the grace, each stage of one pod's start has its own clock. Only an Instance outlives its pod's deletion. */
    private static boolean continues(Track earlier, Suspect suspect, Verdict verdict) {
        Instance object = suspect.instance() == null ? null : suspect.instance().object();
        if (verdict.cause() != earlier.cause()
                && (verdict.cause() == Cause.STUCK_TERMINATING || earlier.cause() == Cause.STUCK_TERMINATING)
                && (object == null || !object.expectsPod())) {
            return false;
        }
        return earlier.shown() != null || earlier.inherited() || !earlier.isAbout(suspect.pod());
    }

    /** Takes the tracks as the findings have left them. */
    State state(Map<Suspect.Id, Track> tracks, InstanceIndex index) {
        Set<Key> suspended = new HashSet<>();
        for (InstanceIndex.Entry entry : index.instances()) {
            if (entry.object() != null
                    && entry.livePod() == null
                    && !entry.object().expectsPod()
                    && entry.object().deletion() == null) {
                suspended.add(entry.key());
                vacancies.remove(Suspect.Id.of(entry.key()));
            }
        }
        return new State(tracks, vacancies, suspended, context.now());
    }
}
