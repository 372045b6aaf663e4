package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.rejected.ScaleUp;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Lease;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.wording.Phrases;

/** A pod with no PodScheduled condition. Some schedulers give their answer in Events alone. */
record SchedulerSilent(Context context) implements Rule<Observation.OfPod> {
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
        Verdict verdict = verdict(pod, pod.constraints().schedulerName()).sharpenedBy(ApiResource.EVENTS);
        return Optional.of(
                pod.spec().deviceClaims().isEmpty() ? verdict : verdict.sharpenedBy(ApiResource.RESOURCE_CLAIMS));
    }

    private Verdict verdict(Pod pod, String scheduler) {
        List<Event> answers = context.events(pod)
                .filter(event -> ScaleUp.isFromScheduler(event, pod))
                .sorted(Comparator.comparing(event -> !event.warning()))
                .toList();
        if (!answers.isEmpty()) {
            Hint hint = new Hint(
                    Obstacle.DEMAND,
                    "Change what the scheduler objects to or waits for, or give the pod to another scheduler.");
            String said = "Scheduler " + scheduler
                    + " has seen the pod and has not placed it. It writes no PodScheduled condition, only Events.";
            return Verdict.of(Cause.SCHEDULER_SILENT, hint, scheduler, () -> said)
                    .quoting(answers);
        }
        boolean standard = scheduler.equals(Constraints.DEFAULT_SCHEDULER);
        Optional<Lease> expired = context.expiredLease(standard ? "kube-scheduler" : scheduler);
        List<Event> warnings = context.events(pod).filter(Event::warning).toList();
        if (!warnings.isEmpty() && expired.isEmpty()) {
            Hint hint = new Hint(Obstacle.UNCLEAR, "Fix what the Event reports.");
            String said = "The pod has no PodScheduled condition, and something has objected to it.";
            return Verdict.of(Cause.SCHEDULER_SILENT, hint, scheduler, () -> said)
                    .quoting(warnings);
        }
        // A pod whose ResourceClaim is missing is not even queued.
        List<PodSpec.DeviceClaim> unseen = context.isListed(ApiResource.RESOURCE_CLAIMS)
                ? List.of()
                : pod.spec().deviceClaims();
        String remedy = "Check that a scheduler named " + scheduler + " is running"
                + (standard ? "." : ", or correct the pod's schedulerName.")
                + (unseen.isEmpty()
                        ? ""
                        : " A missing ResourceClaim also keeps it silent: check that "
                                + Phrases.some(unseen, PodSpec.DeviceClaim::claimName) + " exists.");
        Hint hint = new Hint(
                expired.isPresent() || (standard && unseen.isEmpty()) ? Obstacle.CONTROLLER : Obstacle.DEMAND, remedy);
        return Verdict.of(Cause.SCHEDULER_SILENT, hint, scheduler, () -> silence(pod, scheduler))
                .adding(() -> expired.map(Quotes::expired).orElse(""))
                .passingIf(expired.isEmpty());
    }

    private String silence(Pod pod, String scheduler) {
        boolean unchecked =
                !pod.claims().isEmpty() && !context.index().storage().knows(ApiResource.CLAIMS, pod);
        return (pod.scheduled() == null
                        ? "The pod has no PodScheduled condition: "
                        : "The pod's gates are lifted, and ")
                + "scheduler " + scheduler + " has given no answer."
                + (unchecked ? " The volume check was skipped: claims are not in the dump or cannot be read." : "");
    }
}
