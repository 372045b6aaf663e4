package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.wording.FitWording;

/** A pod that the scheduler will not even queue, and so gives no condition, until its ResourceClaims exist. */
record DeviceClaimMissing(Context context, Narrowing narrowing) implements Rule<Observation.OfPod> {
    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        Pod pod = seen.pod();
        if (SchedulerSilent.isAnswered(pod) || pod.spec().deviceClaims().isEmpty()) {
            return Optional.empty();
        }
        return narrowing.deviceFault(pod).map(culprit -> {
            Verdict verdict = Verdict.of(Cause.DEVICE_CLAIM, Obstacle.DEMAND, () -> FitWording.words(culprit));
            return culprit instanceof Culprit.DeviceClaimUnmade ? withWhyUnmade(verdict, pod) : verdict;
        });
    }

    private Verdict withWhyUnmade(Verdict verdict, Pod pod) {
        List<Event> failures = context.events(pod)
                .filter(event -> event.warning() && event.reason().contains("ResourceClaim"))
                .toList();
        return failures.isEmpty()
                ? verdict.sharpenedBy(ApiResource.EVENTS)
                : verdict.quoting(failures)
                        .advising(words -> "Fix what the Event reports about ResourceClaimTemplate " + words.detail()
                                + ". The claim is then made by itself.");
    }
}
