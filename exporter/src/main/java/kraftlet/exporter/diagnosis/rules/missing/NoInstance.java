package kraftlet.exporter.diagnosis.rules.missing;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.stranded.PodEvents;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.WorkloadDeployment;
import kraftlet.exporter.report.Cause;

/** A WorkloadDeployment has made fewer Instances than it wants. */
record NoInstance(Context context) implements Rule<Observation.Unmade> {
    private static final Hint NO_REASON = new Hint(
            Obstacle.CONTROLLER, "Check that the controller of WorkloadDeployments is running, and read its log.");

    @Override
    public Optional<Verdict> apply(Observation.Unmade seen) {
        WorkloadDeployment deployment = seen.deployment();
        List<Condition> conditions = deployment.conditions();
        Optional<Condition> unmet = conditions.stream()
                .filter(condition -> !condition.isTrue())
                .min(Comparator.comparing(condition -> !condition.type().equals("Available")));
        Optional<Condition> reasoned = unmet.filter(condition -> Quotes.isReason(condition.reason()));
        Optional<Hint> failing = reasoned.filter(
                        condition -> !condition.reason().endsWith("Provisioning"))
                .map(InstanceReasons::hint);
        Supplier<String> explanation = () -> "The WorkloadDeployment has made " + deployment.made() + " of its "
                + Text.count(deployment.desired(), "Instance") + "."
                + (deployment.observed() ? "" : " Its controller has not observed it as it is now.")
                + Quotes.unmet("WorkloadDeployment", conditions);
        String detail = reasoned.map(Condition::reason).orElse("no reason");
        Verdict verdict = Verdict.of(Cause.NO_INSTANCE, failing.orElse(NO_REASON), detail, explanation)
                .quoting(PodEvents.warningsSince(deployment.uid(), seen.since(), context))
                .about(List.of(), deployment.desired() - deployment.made())
                .passingIf(failing.isEmpty());
        boolean neverMadeOne = deployment.made() == 0 && conditions.stream().noneMatch(Condition::isTrue);
        return unmet.map(Condition::changed)
                .map(verdict::began)
                .or(() -> Optional.of(neverMadeOne ? verdict : MissingRules.undated(verdict, true, seen, context)));
    }
}
