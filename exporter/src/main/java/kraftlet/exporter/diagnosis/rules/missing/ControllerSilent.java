package kraftlet.exporter.diagnosis.rules.missing;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.stranded.PodEvents;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Lease;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;

/** A controller has not observed its object, or has made no pod and given no reason. */
record ControllerSilent(Context context) implements Rule<Observation.Shortfall> {
    private static final String MANAGER = "kube-controller-manager";

    @Override
    public Optional<Verdict> apply(Observation.Shortfall seen) {
        if (!seen.isDown()) {
            return Optional.empty();
        }
        PodController controller = seen.controllers().get(0);
        PodController.Rollout rollout = controller.rollout();
        Optional<Lease> expired = context.expiredLease(MANAGER);
        boolean unobserved = controller.isUnobserved();
        // Other controllers report a refusal only in Events, which expire.
        boolean wouldSay =
                seen.id().ref().is(ApiResource.DEPLOYMENTS) || seen.id().ref().is(ApiResource.REPLICA_SETS);
        List<Event> warnings = PodEvents.warningsSince(controller.uid(), seen.since(), context);
        int failed = controller.counts().failed();
        if (failed >= CrashLoop.FEW && seen.pods().isEmpty() && expired.isEmpty() && warnings.isEmpty()) {
            // A Job is not silent in its back-off, which only the pods that are gone could have dated.
            Hint hint = new Hint(
                    Obstacle.UNCLEAR,
                    "Watch the Job's next pod, and read its log. If none comes, check " + MANAGER + ".");
            Supplier<String> said = () -> failed + " of the Job's pods have failed, and none is left to look at.";
            Verdict failing =
                    Verdict.of(Cause.CRASH_LOOPING, hint, "pods failed", said).about(List.of(), seen.missing());
            return Optional.of(MissingRules.undated(failing, controller.missing() > 0, seen, context));
        }
        String check = " that " + MANAGER + " is running and holds its Lease, and read its log.";
        Hint hint = unobserved || expired.isPresent() || (wouldSay && warnings.isEmpty())
                ? new Hint(Obstacle.CONTROLLER, "Check" + check)
                : new Hint(
                        Obstacle.UNCLEAR,
                        "Read its events, since an earlier refusal may have expired. Then check" + check);
        Supplier<String> lead = () -> unobserved
                ? "The " + seen.id().kind() + " controller has not observed "
                        + (rollout.observed() == 0 ? "it at all." : "its generation " + rollout.generation() + ".")
                : "The " + seen.id().kind() + " is short of " + Text.count(seen.missing(), "pod")
                        + ", and its controller has made none" + (warnings.isEmpty() ? " and given no reason." : ".");
        Verdict verdict = Verdict.of(Cause.CONTROLLER_SILENT, hint, MANAGER, lead)
                .adding(() -> expired.map(Quotes::expired).orElse(""))
                .quoting(warnings)
                .about(List.of(), seen.missing())
                .sharpenedBy(ApiResource.EVENTS);
        if (expired.isPresent()) {
            return Optional.of(verdict.began(
                    Times.later(seen.since(), requireNonNull(expired.get().renewed()))));
        }
        if (unobserved && rollout.observed() == 0) {
            return Optional.of(verdict.passingIf(true));
        }
        // Pods that only a partial dump lacks are not missing, so the controller's own status must agree.
        boolean attested = rollout.generation() > 0 && (unobserved || controller.missing() > 0);
        return Optional.of(MissingRules.undated(verdict, attested, seen, context));
    }
}
