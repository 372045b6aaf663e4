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

/** A finalizer holds an Instance that was deleted, with or without a pod. */
record InstanceTerminating(Context context) implements Rule<Observation> {
    @Override
    public Optional<Verdict> apply(Observation seen) {
        Instance instance = seen.instance();
        Deletion deletion = instance == null ? null : instance.deletion();
        if (instance == null || deletion == null || deletion.finalizers().isEmpty()) {
            return Optional.empty();
        }
        Pod pod = seen instanceof Observation.OfPod live && !live.pod().isFinished() ? live.pod() : null;
        // The finalizer rightly waits while the pod takes its time to stop; past that, the pod's own rule speaks.
        if ((pod != null && pod.deletion() != null)
                || !context.moment().isPastGrace(deletion.due(), List.of(ApiResource.INSTANCES))) {
            return Optional.empty();
        }
        List<Event> events = PodEvents.warningsSince(instance.uid(), deletion.due(), context);
        return Optional.of(Verdict.of(
                        Cause.STUCK_TERMINATING,
                        Obstacle.CONTROLLER,
                        () -> new Words(
                                deletion.finalizers().get(0),
                                "The Instance was deleted at " + deletion.due() + ", and still has the finalizer "
                                        + Phrases.some(deletion.finalizers())
                                        + (pod == null ? ". It has no live pod." : ". Its pod has not been deleted.")
                                        + Quotes.first(events),
                                StuckTerminating.FINALIZER_REMEDY))
                .citing(events)
                .began(deletion.due())
                .certain());
    }
}
