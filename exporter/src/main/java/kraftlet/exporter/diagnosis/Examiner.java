package kraftlet.exporter.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import kraftlet.exporter.diagnosis.blame.Case;
import kraftlet.exporter.diagnosis.episodes.Episode;
import kraftlet.exporter.diagnosis.episodes.Episodes;
import kraftlet.exporter.diagnosis.episodes.Sighting;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Unexplained;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.missing.MissingRules;
import kraftlet.exporter.diagnosis.rules.stranded.StrandedRules;
import kraftlet.exporter.diagnosis.rules.waiting.WaitingRules;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.diagnosis.subjects.Subjects;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/** Puts each observation to the rules of its stage. What is down and that no rule explains is a case all the same. */
final class Examiner {
    private static final Verdict NOT_YET_DIAGNOSED = Verdict.of(
            Cause.UNKNOWN,
            Obstacle.UNCLEAR,
            () -> new Words(
                    "not yet diagnosed",
                    "The pod has no node. So many pods are waiting that the diagnosis has not reached this one yet.",
                    "Look again in a moment, or read the scheduler's message."));

    private final Context context;
    private final NarrowingQueue queue;
    private final StrandedRules stranded;
    private final WaitingRules waiting;
    private final MissingRules missing;
    private final List<Case> cases = new ArrayList<>();
    private final Set<ObjectRef> worded = new HashSet<>();
    private final Set<Observation.Slot> putOff = new HashSet<>();
    private final Set<ObjectRef> replacing = new HashSet<>();

    Examiner(Context context, NarrowingQueue queue) {
        this.context = context;
        this.queue = queue;
        stranded = new StrandedRules(context);
        waiting = new WaitingRules(context);
        missing = new MissingRules(context);
    }

    List<Case> examine(Subjects subjects, Episodes earlier) {
        PodList pods = context.snapshot().inventory().podList();
        // A container in a crash loop looks well while it runs, and a pod on a lost node keeps its last status.
        Set<Key> stuck = new HashSet<>();
        Set<String> nodes = new HashSet<>();
        earlier.open().values().forEach(episode -> {
            Pod pod = episode.latest().seen().pod();
            if (pod != null && episode.latest().verdict().cause() == Cause.CRASH_LOOPING) {
                stuck.add(pod.key());
                nodes.add(pod.nodeName());
            }
        });
        for (Observation seen : subjects.observe(i -> context.index().isLost(pods.nodeName(i))
                || (nodes.contains(pods.nodeName(i))
                        && stuck.contains(pods.get(i).key())))) {
            Episode episode = earlier.open().get(seen.slot());
            if (episode != null) {
                recall(episode, seen.pod());
            }
            examine(seen);
        }
        queue.run();
        return cases;
    }

    /** Tells the rules what was known of a pod that is as it was, since Events expire and a loop pauses. */
    private void recall(Episode episode, @Nullable Pod pod) {
        Sighting last = episode.latest();
        if (!last.isSamePod(pod)) {
            return;
        }
        if (pod == null
                || stateOf(pod).equals(stateOf(requireNonNull(last.seen().pod())))) {
            context.recall(last.verdict().evidence());
        }
        if (pod != null && episode.shown() && last.verdict().cause() == Cause.CRASH_LOOPING) {
            context.recallLoop(pod, last.verdict().container());
        }
    }

    /** The state that a pod's Events are about. A failed pull goes back and forth between two reasons. */
    private static List<Object> stateOf(Pod pod) {
        return List.of(
                pod.phase(),
                pod.nodeName(),
                pod.spec().launch(),
                pod.status().containers().stream()
                        .map(container -> container.waitingReason().replace("ErrImagePull", "ImagePullBackOff"))
                        .toList());
    }

    private void examine(Observation seen) {
        Optional<Verdict> verdict;
        if (seen instanceof Observation.OfPod pod
                && pod.pod().isUnjudged()
                && !context.index().isLost(pod.pod().nodeName())) {
            verdict = seen.isDown() ? Optional.of(Unexplained.unjudged(pod.pod())) : Optional.empty();
        } else if (seen instanceof Observation.OfPod pod) {
            verdict = stranded.of(pod);
            if (verdict.isEmpty()
                    && pod.stage() == Observation.Stage.FINDING_NODE
                    && pod.pod().deletion() == null) {
                awaitNode(pod);
                return;
            }
        } else if (seen instanceof Observation.Podless podless) {
            verdict = stranded.of(podless)
                    .or(() -> podless.isDown()
                            ? waiting.beforePod(podless).or(() -> missing.of(podless))
                            : Optional.empty());
        } else if (seen instanceof Observation.Succession succession) {
            verdict = stranded.of(succession);
            verdict.ifPresent(unused -> replacing.add(seen.subject().ref()));
        } else if (seen instanceof Observation.Shortfall shortfall) {
            // A controller whose pods keep failing is short of one between two tries. Its successions come first.
            verdict = missing.of(shortfall)
                    .filter(found -> found.cause() == Cause.POD_REFUSED
                            || !replacing.contains(seen.subject().ref()));
            verdict.ifPresent(found -> cases.add(new Case(seen, found)));
            return;
        } else {
            verdict = missing.of((Observation.Unmade) seen);
        }
        verdict.or(() -> seen.isDown() ? Optional.of(Unexplained.of(seen)) : Optional.empty())
                .ifPresent(found -> cases.add(new Case(seen, found)));
    }

    private void awaitNode(Observation.OfPod seen) {
        Consumer<Verdict> add = verdict -> cases.add(new Case(seen, verdict));
        waiting.beforeScheduler(seen)
                .ifPresentOrElse(
                        add,
                        () -> queue.add(seen.pod(), () -> narrow(seen), () -> {
                            putOff.add(seen.slot());
                            add.accept(NOT_YET_DIAGNOSED);
                        }));
    }

    private void narrow(Observation.OfPod seen) {
        Verdict verdict = waiting.atScheduler(seen);
        // Words can cost as much as the narrowing, so those that will be shown are made within the same budget.
        if (worded.add(seen.subject().ref())) {
            verdict.words();
        }
        cases.add(new Case(seen, verdict));
    }

    /** False for a pod that the budget did not reach. */
    boolean isDiagnosed(Case one) {
        return !putOff.contains(one.seen().slot());
    }
}
