package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.rejected.SchedulerEvents;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Lease;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;

/** A pod with no PodScheduled condition. Some schedulers give their answer in Events alone. */
final class SchedulerSilent implements Rule<Observation.OfPod> {
    private final Context context;

    SchedulerSilent(Context context) {
        this.context = context;
    }

    /** The API server, not a scheduler, writes the condition of a gated pod, and it stays when the gates are lifted. */
    static boolean isAnswered(Pod pod) {
        return pod.scheduled() != null && !pod.scheduled().reason().equals("SchedulingGated");
    }

    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        Pod pod = seen.pod();
        if (isAnswered(pod)) {
            return Optional.empty();
        }
        List<Event> events = context.events(pod.eventUid());
        List<Event> answers = events.stream()
                .filter(event -> SchedulerEvents.isFromScheduler(event, pod))
                .sorted(Comparator.comparing(event -> !event.warning()))
                .toList();
        List<Event> warnings = events.stream().filter(Event::warning).toList();
        String scheduler = pod.constraints().schedulerName();
        boolean standard = scheduler.equals(Constraints.DEFAULT_SCHEDULER);
        Optional<Lease> expired = context.expiredLease(standard ? "kube-scheduler" : scheduler);
        Verdict verdict;
        if (!answers.isEmpty()) {
            verdict = Verdict.of(Cause.SCHEDULER_SILENT, Obstacle.DEMAND, () -> answered(pod, answers.get(0)))
                    .citing(answers);
        } else if (!warnings.isEmpty() && expired.isEmpty()) {
            verdict = Verdict.of(
                            Cause.SCHEDULER_SILENT,
                            Obstacle.UNCLEAR,
                            () -> new Words(
                                    scheduler,
                                    "The pod has no PodScheduled condition, and something has objected to it. "
                                            + Quotes.of(warnings.get(0)),
                                    "Fix what the Event reports."))
                    .citing(warnings);
        } else {
            // A pod whose ResourceClaim is missing is not even queued.
            boolean awaited = expired.isPresent()
                    || (standard
                            && (pod.spec().deviceClaims().isEmpty()
                                    || context.snapshot()
                                            .health(ApiResource.RESOURCE_CLAIMS)
                                            .listed()));
            verdict = Verdict.of(
                            Cause.SCHEDULER_SILENT, awaited ? Obstacle.CONTROLLER : Obstacle.DEMAND, () -> silent(pod))
                    .adding(() -> expired.map(Quotes::expired).orElse(""))
                    .passingIf(expired.isEmpty());
        }
        return Optional.of(
                pod.spec().deviceClaims().isEmpty()
                        ? verdict.sharpenedBy(ApiResource.EVENTS)
                        : verdict.sharpenedBy(ApiResource.EVENTS, ApiResource.RESOURCE_CLAIMS));
    }

    private static Words answered(Pod pod, Event answer) {
        String scheduler = pod.constraints().schedulerName();
        return new Words(
                scheduler,
                "Scheduler " + scheduler
                        + " has seen the pod and has not placed it. It writes no PodScheduled condition, only Events. "
                        + Quotes.of(answer),
                "Change what the scheduler objects to or waits for, or give the pod to another scheduler.");
    }

    private Words silent(Pod pod) {
        String scheduler = pod.constraints().schedulerName();
        boolean volumesUnchecked =
                !pod.claims().isEmpty() && !context.index().storage().knows(ApiResource.CLAIMS, pod);
        List<String> unseenClaims =
                context.snapshot().health(ApiResource.RESOURCE_CLAIMS).listed()
                        ? List.of()
                        : pod.spec().deviceClaims().stream()
                                .map(PodSpec.DeviceClaim::claimName)
                                .toList();
        return new Words(
                scheduler,
                (pod.scheduled() == null
                                ? "The pod has no PodScheduled condition: "
                                : "The pod's gates are lifted, and ")
                        + "scheduler " + scheduler + " has given no answer."
                        + (volumesUnchecked
                                ? " The volume check was skipped: claims are not in the dump or cannot be read."
                                : ""),
                "Check that a scheduler named " + scheduler + " is running"
                        + (scheduler.equals(Constraints.DEFAULT_SCHEDULER)
                                ? "."
                                : ", or correct the pod's schedulerName.")
                        + (unseenClaims.isEmpty()
                                ? ""
                                : " A missing ResourceClaim also keeps it silent: check that "
                                        + Phrases.some(unseenClaims) + " exists."));
    }
}
