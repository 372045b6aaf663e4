package kraftlet.exporter.diagnosis.engine;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.stranded.RejectedByNode;
import kraftlet.exporter.diagnosis.rules.stranded.StrandedRules;
import kraftlet.exporter.diagnosis.rules.waiting.WaitingRules;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/** Puts every pod, Instance and controller to the rules, and gathers those that are not running. */
final class RuleRunner {
    private static final List<String> CLOCK_CONDITIONS = List.of("Ready", "QuotaGranted", "ReferencedDataReady");

    private static final List<String> OWNERS_CONDITIONS = List.of("QuotaGranted", "ReferencedDataReady");

    private static final Verdict NOT_YET_DIAGNOSED = Verdict.of(
            Cause.UNKNOWN,
            () -> new Words(
                    "not yet diagnosed",
                    "The pod has no node. So many pods are waiting that the diagnosis has not reached this one yet.",
                    "Look again in a moment, or read the scheduler's message."));

    private final Context context;
    private final StrandedRules stranded;
    private final WaitingRules waiting;
    private final NarrowingQueue queue;
    private final List<Suspect> found = new ArrayList<>();
    private final Set<ObjectRef> worded = new HashSet<>();

    RuleRunner(Context context, NarrowingQueue queue) {
        this.context = context;
        this.stranded = new StrandedRules(context);
        this.waiting = new WaitingRules(context);
        this.queue = queue;
    }

    List<Suspect> run(InstanceIndex index) {
        PodList pods = context.snapshot().inventory().podList();
        for (int i = 0; i < pods.size(); i++) {
            if (index.isInstance(i) || !stranded.concerns(i, null)) {
                continue;
            }
            if (pods.isFinished(i)) {
                addIfHeld(pods.get(i), null);
            } else {
                examine(pods.get(i), null);
            }
        }
        for (InstanceIndex.Entry entry : index.instances()) {
            if (entry.pod() != null && !stranded.concerns(entry.position(), entry.object())) {
                continue;
            }
            Pod live = entry.livePod();
            if (live != null) {
                examine(live, entry);
            } else if (entry.pod() == null || !addIfHeld(entry.pod(), entry)) {
                examineWithoutLivePod(entry);
            }
        }
        waiting.refusedControllers().forEach(shortfall -> found.add(Suspect.of(shortfall, context.now())));
        new RejectedByNode(context).all().forEach(rejection -> found.add(Suspect.of(rejection, context.now())));
        queue.run();
        return found;
    }

    private void examineWithoutLivePod(InstanceIndex.Entry entry) {
        Pod pod = entry.pod();
        if (entry.object() != null) {
            examinePodless(entry, entry.object());
        } else if (pod != null && pod.phase() == Pod.Phase.FAILED && standsAlone(pod)) {
            stranded.ofFailedPod(pod).ifPresent(verdict -> add(pod, entry, verdict, stageSince(pod), true));
        }
    }

    /** Any other controller replaces a failed pod by one of another name, and leaves it lying. */
    private static boolean standsAlone(Pod pod) {
        return pod.deletion() == null
                && (pod.controller() == null || pod.workload().kind().equals(ApiResource.INSTANCES.kind()));
    }

    private Instant stageSince(Pod pod) {
        return requireNonNullElse(pod.schedulingChanged(), context.now());
    }

    /** Whether the finished pod is stuck terminating. */
    private boolean addIfHeld(Pod pod, InstanceIndex.@Nullable Entry entry) {
        if (pod.deletion() == null) {
            return false;
        }
        Candidate.OfPod candidate = candidate(pod, entry);
        Optional<Verdict> held = stranded.ofFinishedPod(candidate);
        held.ifPresent(verdict -> add(pod, entry, verdict, candidate.since(), true));
        return held.isPresent();
    }

    private Candidate.OfPod candidate(Pod pod, InstanceIndex.@Nullable Entry entry) {
        return entry == null
                ? new Candidate.OfPod(pod, null, null, stageSince(pod))
                : new Candidate.OfPod(pod, entry.object(), entry.runtime(), stageSince(pod));
    }

    private void examine(Pod pod, InstanceIndex.@Nullable Entry entry) {
        Instance object = entry == null ? null : entry.object();
        Candidate.OfPod candidate = candidate(pod, entry);
        Optional<Verdict> verdict = stranded.ofPod(candidate);
        if (verdict.isPresent()) {
            add(pod, entry, verdict.get(), candidate.since(), true);
        } else if (pod.deletion() != null) {
            // A pod that was deleted before it got a node no longer waits for one.
            if (object != null && object.expectsPod()) {
                add(pod, entry, null, candidate.since(), true);
            }
        } else if (!pod.isBound()) {
            waiting.beforeScheduler(candidate)
                    .ifPresentOrElse(
                            cheap -> addUnbound(candidate, entry, cheap, true),
                            () -> queue.add(
                                    pod,
                                    () -> narrow(candidate, entry),
                                    () -> addUnbound(candidate, entry, NOT_YET_DIAGNOSED, false)));
        }
    }

    private void narrow(Candidate.OfPod candidate, InstanceIndex.@Nullable Entry entry) {
        Verdict verdict = waiting.atScheduler(candidate);
        // Words can cost as much as the narrowing, so those that will be shown are made within the same budget.
        if (entry != null || worded.add(Suspect.workloadOf(candidate.pod()))) {
            verdict.words();
        }
        addUnbound(candidate, entry, verdict, true);
    }

    private void addUnbound(
            Candidate.OfPod candidate, InstanceIndex.@Nullable Entry entry, Verdict verdict, boolean diagnosed) {
        add(
                candidate.pod(),
                entry,
                candidate.pod().isRejected() ? verdict.atOnce() : verdict,
                candidate.since(),
                diagnosed);
    }

    private void add(
            Pod pod, InstanceIndex.@Nullable Entry entry, @Nullable Verdict verdict, Instant stage, boolean diagnosed) {
        Instance object = entry == null ? null : entry.object();
        Instant entered = verdict == null ? stage : verdict.sinceOr(stage);
        Instant since = entered;
        // A lost node and a deletion have times of their own. A view of Instances that is older than the pod cannot
        // date it.
        if (object != null
                && verdict != null
                && verdict.cause() != Cause.NODE_LOST
                && verdict.cause() != Cause.STUCK_TERMINATING
                && !context.snapshot()
                        .seenUntil(Instant.MAX, List.of(ApiResource.INSTANCES))
                        .isBefore(stage)) {
            since = Times.earlier(since, requireNonNullElse(notReadySince(object), since));
            if (verdict.fault() == Fault.PLATFORM && !object.ready()) {
                // The wait for quota or data is not charged to the platform, even where the pod was there through it.
                since = Times.later(since, requireNonNullElse(lastTransition(object, OWNERS_CONDITIONS), since));
            }
        }
        ObjectRef workload =
                object == null ? Suspect.workloadOf(pod) : new ObjectRef(ApiResource.INSTANCES.kind(), pod.key());
        found.add(new Suspect(
                Suspect.Id.of(pod.key()), workload, entry, List.of(pod), 0, verdict, entered, since, diagnosed));
    }

    private void examinePodless(InstanceIndex.Entry entry, Instance object) {
        Pod failed = entry.pod() != null && entry.pod().phase() == Pod.Phase.FAILED ? entry.pod() : null;
        Instant missed = context.snapshot().inventory().firstMissed().get(object.key());
        Instant entered = requireNonNullElse(missed, context.now());
        // A Ready Instance's conditions date from when it came up, and say nothing of when its pod went.
        Candidate.Podless candidate = new Candidate.Podless(
                object, entry.runtime(), failed, requireNonNullElse(notReadySince(object), entered));
        Verdict verdict = stranded.ofPodless(candidate).orElse(null);
        if (verdict != null && verdict.cause() == Cause.BAD_IMAGE_OR_CONFIG && failed != null) {
            add(failed, entry, verdict, stageSince(failed), true);
            return;
        }
        if (verdict == null && (!object.expectsPod() || (entry.pod() != null && failed == null))) {
            return;
        }
        if (verdict == null && missed != null) {
            verdict = waiting.ofPodless(candidate);
            verdict = verdict.cause() == Cause.NO_POD ? stranded.sharpen(verdict, candidate) : verdict;
        }
        found.add(new Suspect(
                Suspect.Id.of(object.key()),
                new ObjectRef(ApiResource.INSTANCES.kind(), object.key()),
                entry,
                List.of(),
                0,
                verdict,
                entered,
                verdict == null ? entered : verdict.sinceOr(candidate.since()),
                true));
    }

    /** Programmed is left out, because the provider touches it for every new pod. */
    private static @Nullable Instant notReadySince(Instance object) {
        if (object.ready() || object.deletion() != null) {
            return null;
        }
        return lastTransition(object, CLOCK_CONDITIONS);
    }

    /** The latest of the Instance's creation and those conditions' transitions. */
    static @Nullable Instant lastTransition(Instance object, List<String> types) {
        Instant latest = object.created();
        for (Condition condition : object.conditions()) {
            if (condition.changed() != null && types.contains(condition.type())) {
                latest = latest == null ? condition.changed() : Times.later(latest, condition.changed());
            }
        }
        return latest;
    }
}
