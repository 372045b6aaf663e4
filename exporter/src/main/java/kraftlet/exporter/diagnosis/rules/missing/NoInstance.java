package kraftlet.exporter.diagnosis.rules.missing;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Unexplained;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.stranded.PodEvents;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.WorkloadDeployment;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;

/** A WorkloadDeployment has made fewer Instances than it wants. */
record NoInstance(Context context) implements Rule<Observation.Unmade> {
    @Override
    public Optional<Verdict> apply(Observation.Unmade seen) {
        WorkloadDeployment deployment = seen.deployment();
        Optional<Condition> unmet = deployment.conditions().stream()
                .filter(condition -> !condition.isTrue())
                .min(Comparator.comparing(condition -> !condition.type().equals("Available")));
        Optional<Condition> failing = unmet.filter(condition ->
                Quotes.isReason(condition.reason()) && !condition.reason().endsWith("Provisioning"));
        List<Event> warnings = PodEvents.warningsSince(deployment.uid(), seen.since(), context);
        Verdict verdict = Verdict.of(
                        Cause.NO_INSTANCE,
                        failing.map(InstanceReasons::obstacle).orElse(Obstacle.CONTROLLER),
                        () -> new Words(
                                unmet.map(Condition::reason)
                                        .filter(Quotes::isReason)
                                        .orElse("no reason"),
                                "The WorkloadDeployment has made " + deployment.made() + " of its "
                                        + Text.count(deployment.desired(), "Instance") + "."
                                        + (deployment.observed()
                                                ? ""
                                                : " Its controller has not observed it as it is now.")
                                        + Unexplained.unmet("WorkloadDeployment", deployment.conditions())
                                        + Quotes.first(warnings),
                                failing.map(InstanceReasons::remedy)
                                        .orElse(
                                                "Check that the controller of WorkloadDeployments is running, and read its log.")))
                .about(List.of(), deployment.desired() - deployment.made())
                .citing(warnings)
                .passingIf(failing.isEmpty());
        Optional<Instant> dated = unmet.map(Condition::changed)
                .or(() -> deployment.made() == 0
                                && deployment.conditions().stream().noneMatch(Condition::isTrue)
                        ? Optional.of(seen.since())
                        : Optional.empty());
        return Optional.of(
                dated.map(verdict::began).orElseGet(() -> MissingRules.undated(verdict, true, seen, context)));
    }
}
