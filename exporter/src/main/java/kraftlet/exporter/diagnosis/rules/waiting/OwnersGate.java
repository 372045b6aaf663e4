package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;

/** A gated Instance whose condition says that its quota is used up, its data cannot be had, or its request is not valid. */
final class OwnersGate implements Rule<Observation> {
    @Override
    public Optional<Verdict> apply(Observation seen) {
        Instance instance = seen.instance();
        if (instance == null || instance.spec().gates().isEmpty()) {
            return Optional.empty();
        }
        return unmet(instance, "QuotaGranted")
                .filter(condition -> condition.reason().equals("QuotaExceeded"))
                .map(condition -> verdict(Cause.QUOTA_EXCEEDED, "Quota", condition))
                .or(() -> unmet(instance, "ReferencedDataReady")
                        .filter(condition -> condition.reason().startsWith("Source"))
                        .map(OwnersGate::missingReference))
                .or(() -> instance.spec().gates().stream()
                        .flatMap(gate -> Gated.failing(instance, gate)
                                .filter(condition -> condition.reason().equals("ValidationFailed"))
                                .map(condition -> verdict(Cause.SCHEDULING_GATED, gate, condition))
                                .stream())
                        .findFirst());
    }

    /** A failing reason may come with status Unknown. */
    private static Optional<Condition> unmet(Instance instance, String type) {
        return Optional.ofNullable(instance.condition(type)).filter(condition -> !condition.isTrue());
    }

    private static Verdict missingReference(Condition condition) {
        Verdict verdict = verdict(Cause.MISSING_REFERENCE, "ReferencedData", condition);
        if (condition.reason().equals("SourceUnauthorized")) {
            return verdict.reworded(
                    words -> new Words(
                            words.detail(),
                            words.explanation(),
                            "Give the platform's identity the right to read the project's ConfigMaps and Secrets. No change to the Instance will help."));
        }
        // The list of these reasons grows, and a new one may be either side's.
        return verdict.obstacle() == Obstacle.DATA ? verdict : verdict.blockedBy(Obstacle.UNCLEAR);
    }

    private static Verdict verdict(Cause cause, String gate, Condition condition) {
        return Verdict.of(
                cause,
                InstanceReasons.obstacle(condition),
                () -> new Words(
                        gate,
                        "The Instance is held by the scheduling gate " + gate + "."
                                + Phrases.sentence(condition.quoted()),
                        InstanceReasons.remedy(condition)));
    }
}
