package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Errors;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.wording.Phrases;

/** Pods that have followed one another in one place, and what the rules ask about them. */
public record Replaced(Observation.Succession seen, Context context) {
    /** A DaemonSet's back-off, the longest of any controller's, is 15 minutes. */
    static final Duration LONGEST_RETRY = Duration.ofMinutes(20);

    private static final Errors REASONS = Errors.TABLE
            .when("^OutOf")
            .then(
                    Obstacle.CAPACITY,
                    "Free room on NODE, or ask for less. The scheduler has not kept the pod off it, so check whether the template sets nodeName.")
            .when("^UnexpectedAdmissionError")
            .then(Obstacle.DRIVER, "Check what the message names on NODE, such as a device plugin, or cordon the node.")
            .when("^Evicted.*(exceeds the|exceeded its).*limit")
            .then(Obstacle.LIMIT, "Raise the pod's storage limit, or make it write less.")
            .when("^Evicted")
            .then(Obstacle.NODE, "Free what NODE is short of, or keep the pods off it.")
            .when("^(NodeShutdown|Shutdown|Terminated)")
            .then(Obstacle.NODE, "Check why NODE is shutting down, or believes that it is.")
            .when("^ProviderFailed")
            .then(Obstacle.NODE, "Correct what the provider reports, in the pod template or at the provider.")
            .when("^")
            .then(Obstacle.DEMAND, "Change the pod template, or NODE, so that the node admits the pod.");

    /** What the reason and the message of a pod that its node ended point at. */
    public static Hint hint(String reason, String message) {
        return REASONS.findWithoutNames(reason + " " + message).orElseThrow();
    }

    static Instant created(Pod pod) {
        return requireNonNullElse(pod.created(), Instant.EPOCH);
    }

    /** Newest first. */
    List<Pod> pods() {
        return seen.pods();
    }

    Optional<PodController> controllerOf(Pod pod) {
        ObjectId owner = pod.owner();
        return seen.controllers().stream()
                .filter(one -> owner != null
                        && one.uid().equals(owner.uid())
                        && one.key().equals(owner.key()))
                .findFirst();
    }

    /** Whether a controller still wants these pods. One that cannot be seen is taken to. */
    boolean isWanted() {
        ObjectId owner = pods().get(0).owner();
        ApiResource kind = owner == null ? null : ApiResource.of("", owner.kind());
        return controllerOf(pods().get(0))
                .map(one -> one.state() == PodController.State.ACTIVE && one.desired() > 0)
                .orElse(kind == null || !context.isListed(kind));
    }

    boolean isRecent(Instant time) {
        return !context.hasLasted(time, LONGEST_RETRY);
    }

    /** Whether the pod has not finished, and is old enough to have outlasted what ended those before it. */
    boolean hasLasted(Pod pod) {
        return !pod.isFinished() && context.hasLasted(created(pod), Container.SOUND_RUN);
    }

    /**
     * The pods that have failed since the last one that did well, newest first; empty unless they are a loop. Replicas
     * that were made together may fail together, and are one try.
     */
    List<Pod> loop(Predicate<Pod> didWell, Predicate<Pod> failed) {
        List<Pod> streak = pods().stream()
                .takeWhile(pod -> !(pod.isFinished() ? didWell.test(pod) : hasLasted(pod)))
                .filter(failed)
                .toList();
        return streak.stream().map(Pod::created).distinct().count() >= CrashLoop.FEW ? streak : List.of();
    }

    /** The verdict on pods that their nodes ended, newest first. The deed is such as "evicted 3 pods". */
    static Verdict rejected(List<Pod> pods, String deed, String reason, String message, Supplier<String> quotes) {
        Pod newest = pods.get(0);
        List<String> nodes =
                pods.stream().map(Pod::nodeName).distinct().sorted().toList();
        Supplier<String> explanation =
                () -> (nodes.size() == 1 ? "Node " + nodes.get(0) + " has " : "Nodes " + Phrases.some(nodes) + " have ")
                        + deed + " of this workload, and none has lasted in their place. The latest is " + newest.name()
                        + "." + quotes.get();
        String detail = Quotes.isReason(reason) ? reason : newest.nodeName();
        return Verdict.of(Cause.REJECTED_BY_NODE, hint(reason, message).onNodeOf(newest), detail, explanation)
                .advising(words -> words.remedy()
                        + " Until then the controller keeps making pods that fail, and deleting them will not help.")
                .about(pods, 0);
    }
}
