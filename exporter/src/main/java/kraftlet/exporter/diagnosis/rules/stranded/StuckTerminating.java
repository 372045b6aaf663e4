package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Deletion;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** The pod is still there, a grace period after it should have been gone. */
record StuckTerminating(Context context) implements Rule<Observation.OfPod> {
    /** The one finalizer that kube-controller-manager itself puts on a pod. */
    private static final String JOB_TRACKING = "batch.kubernetes.io/job-tracking";

    static final String FINALIZER_REMEDY =
            "Check the controller that owns the finalizer. Remove it by hand only once its clean-up is done.";

    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        Pod pod = seen.pod();
        Deletion deletion = pod.deletion();
        if (deletion == null || !context.moment().isPastGrace(deletion.due(), List.of(ApiResource.PODS))) {
            return Optional.empty();
        }
        List<Event> events = PodEvents.aboutStopping(pod, deletion.due(), context);
        return Optional.of(Verdict.of(
                        Cause.STUCK_TERMINATING,
                        deletion.finalizers().isEmpty()
                                ? Obstacle.NODE
                                : deletion.finalizers().contains(JOB_TRACKING) ? Obstacle.CONTROLLER : Obstacle.DEMAND,
                        () -> words(pod, deletion, events, seen.instance()))
                .citing(events)
                .began(deletion.due())
                .certain());
    }

    private static Words words(Pod pod, Deletion deletion, List<Event> events, @Nullable Instance instance) {
        String lead = "The pod should have been gone by " + deletion.due();
        String more = Quotes.first(events) + heldInstance(instance);
        if (deletion.finalizers().isEmpty()) {
            return new Words(
                    pod.nodeName(),
                    lead + ". It has no finalizer; node " + pod.nodeName() + " has not confirmed that it stopped."
                            + more,
                    "Check the kubelet on " + pod.nodeName()
                            + ". Force-delete the pod only once it is sure to have stopped.");
        }
        return new Words(
                deletion.finalizers().get(0),
                lead + ", and still has the finalizer " + Phrases.some(deletion.finalizers()) + "." + more,
                FINALIZER_REMEDY);
    }

    private static String heldInstance(@Nullable Instance instance) {
        Deletion deletion = instance == null ? null : instance.deletion();
        return deletion == null || deletion.finalizers().isEmpty()
                ? ""
                : " Its Instance is being deleted too, and has the finalizer " + Phrases.some(deletion.finalizers())
                        + ".";
    }
}
