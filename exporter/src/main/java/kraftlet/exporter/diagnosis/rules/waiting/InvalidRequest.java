package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Words;

/** An Instance whose gate stays because what it asks for was rejected as invalid. */
final class InvalidRequest implements Rule<Candidate> {
    @Override
    public Optional<Verdict> apply(Candidate candidate) {
        Instance instance = candidate.instance();
        if (instance == null) {
            return Optional.empty();
        }
        return instance.spec().gates().stream()
                .flatMap(gate -> GateConditions.failing(instance, gate)
                        .filter(condition -> condition.reason().equals("ValidationFailed"))
                        .map(condition -> Verdict.of(Cause.SCHEDULING_GATED, () -> words(gate, condition)))
                        .stream())
                .findFirst()
                .map(verdict -> verdict.withFault(Fault.TENANT));
    }

    private static Words words(String gate, Condition condition) {
        return new Words(
                gate,
                "The Instance is held by the scheduling gate " + gate + ", and " + GateConditions.describe(condition),
                "The project's owner must correct what the Instance asks for, such as its cpu and memory.");
    }
}
