package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Words;

/** A gated Instance whose project has used up its quota. */
final class QuotaExceeded implements Rule<Candidate> {
    @Override
    public Optional<Verdict> apply(Candidate candidate) {
        return GateConditions.unmet(candidate.instance(), GateConditions.QUOTA)
                .filter(condition -> condition.reason().equals("QuotaExceeded"))
                .map(condition -> Verdict.of(
                                Cause.QUOTA_EXCEEDED,
                                () -> new Words(
                                        "Quota",
                                        "The Instance is gated, and " + GateConditions.describe(condition),
                                        "The project's owner must free some quota or be granted more."))
                        .withFault(Fault.TENANT));
    }
}
