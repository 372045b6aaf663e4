package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.Map;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Words;

/** A gated Instance whose ConfigMap or Secret cannot be delivered. */
final class MissingReference implements Rule<Candidate> {
    private static final Map<String, Fault> FAULTS = Map.of(
            "SourceNotFound", Fault.TENANT, "SourceTooLarge", Fault.TENANT, "SourceUnauthorized", Fault.PLATFORM);

    @Override
    public Optional<Verdict> apply(Candidate candidate) {
        return GateConditions.unmet(candidate.instance(), GateConditions.REFERENCES)
                .flatMap(condition -> Optional.ofNullable(FAULTS.get(condition.reason()))
                        .map(fault -> Verdict.of(Cause.MISSING_REFERENCE, () -> words(condition, fault))
                                .withFault(fault)));
    }

    private static Words words(Condition condition, Fault fault) {
        return new Words(
                "ReferencedData",
                "The Instance is gated, and " + GateConditions.describe(condition),
                fault == Fault.TENANT
                        ? "The project's owner must create, share or shrink the ConfigMap or Secret that the Instance refers to."
                        : "Give the platform's identity the right to read the project's ConfigMaps and Secrets. No change"
                                + " to the Instance will help.");
    }
}
