package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Deletion;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** A pod or an Instance is still there, a grace period after it should have been gone. */
record StuckTerminating(Context context) {
    /** The one finalizer that kube-controller-manager itself puts on a pod. */
    private static final String JOB_TRACKING = "batch.kubernetes.io/job-tracking";

    private static final String FINALIZER_REMEDY =
            "Check the controller that owns the finalizer. Remove it by hand only once its clean-up is done.";

    Optional<Verdict> ofPod(Observation.OfPod seen) {
        Pod pod = seen.pod();
        Deletion deletion = pod.deletion();
        if (deletion == null || !context.moment().isPastGrace(deletion.due(), List.of(ApiResource.PODS))) {
            return Optional.empty();
        }
        List<Event> events = PodEvents.aboutStopping(pod, deletion.due(), context);
        List<String> finalizers = deletion.finalizers();
        String lead = "The pod should have been gone by " + deletion.due();
        String node = pod.nodeName();
        Verdict verdict = finalizers.isEmpty()
                ? Verdict.of(
                        Cause.STUCK_TERMINATING,
                        new Hint(
                                Obstacle.NODE,
                                "Check the kubelet on " + node
                                        + ". Force-delete the pod only once it is sure to have stopped."),
                        node,
                        () -> lead + ". It has no finalizer; node " + node + " has not confirmed that it stopped.")
                : heldBy(finalizers, finalizers.contains(JOB_TRACKING) ? Obstacle.CONTROLLER : Obstacle.DEMAND, lead);
        Deletion held = heldInstance(seen);
        String too = held == null
                ? ""
                : "Its Instance is being deleted too, and has the finalizer " + Phrases.some(held.finalizers()) + ".";
        return Optional.of(
                verdict.quoting(events).adding(() -> too).began(deletion.due()).certain());
    }

    Optional<Verdict> ofInstance(Observation seen) {
        Deletion deletion = heldInstance(seen);
        Pod pod = seen.pod() == null || seen.pod().isFinished() ? null : seen.pod();
        // The finalizer rightly waits while the pod takes its time to stop; past that, the pod's own rule speaks.
        if (deletion == null
                || (pod != null && pod.deletion() != null)
                || !context.moment().isPastGrace(deletion.due(), List.of(ApiResource.INSTANCES))) {
            return Optional.empty();
        }
        return Optional.of(heldBy(
                        deletion.finalizers(), Obstacle.CONTROLLER, "The Instance was deleted at " + deletion.due())
                .adding(() -> pod == null ? "It has no live pod." : "Its pod has not been deleted.")
                .quoting(PodEvents.warningsSince(requireNonNull(seen.instance()).uid(), deletion.due(), context))
                .began(deletion.due())
                .certain());
    }

    private static Verdict heldBy(List<String> finalizers, Obstacle obstacle, String lead) {
        Supplier<String> explanation = () -> lead + ", and still has the finalizer " + Phrases.some(finalizers) + ".";
        return Verdict.of(
                Cause.STUCK_TERMINATING, new Hint(obstacle, FINALIZER_REMEDY), finalizers.get(0), explanation);
    }

    /** The Instance's deletion, if a finalizer holds it. */
    private static @Nullable Deletion heldInstance(Observation seen) {
        Deletion deletion = seen.instance() == null ? null : seen.instance().deletion();
        return deletion == null || deletion.finalizers().isEmpty() ? null : deletion;
    }
}
