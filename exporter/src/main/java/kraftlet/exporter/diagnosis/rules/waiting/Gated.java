package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Pulls;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.stranded.PodEvents;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PullError;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;

/** An Instance or a pod with a scheduling gate that nobody lifts. */
record Gated(Context context) implements Rule<Observation> {
    /** The reasons of a check that is still under way. Any other reason, even one that is new, reports a failure. */
    private static final Pattern UNDER_WAY =
            Pattern.compile("|Unknown|.*(Pending|Waiting|Awaiting|Progress).*|\\w+ing");

    private static final Pattern FAILURE = Pattern.compile(".*(Fail|Error|Missing|Crash).*");

    /** A gated Instance whose condition says that its quota is used up, its data cannot be had, or its request is not valid. */
    static Optional<Verdict> forItsOwner(Observation seen) {
        Instance instance = seen.instance();
        if (instance == null || instance.spec().gates().isEmpty()) {
            return Optional.empty();
        }
        // A failing reason may come with status Unknown.
        Condition quota = instance.condition("QuotaGranted");
        if (quota != null && !quota.isTrue() && quota.reason().equals("QuotaExceeded")) {
            return Optional.of(heldFor(Cause.QUOTA_EXCEEDED, "Quota", quota));
        }
        Condition data = instance.condition("ReferencedDataReady");
        if (data != null && !data.isTrue() && data.reason().startsWith("Source")) {
            Verdict verdict = heldFor(Cause.MISSING_REFERENCE, "ReferencedData", data);
            if (data.reason().equals("SourceUnauthorized")) {
                return Optional.of(
                        verdict.advising(
                                "Give the platform's identity the right to read the project's ConfigMaps and Secrets. No change to the Instance will help."));
            }
            // The list of these reasons grows, and a new one may be either side's.
            return Optional.of(verdict.obstacle() == Obstacle.DATA ? verdict : verdict.blockedBy(Obstacle.UNCLEAR));
        }
        return instance.spec().gates().stream()
                .flatMap(gate -> failing(instance, gate)
                        .filter(condition -> condition.reason().equals("ValidationFailed"))
                        .map(condition -> heldFor(Cause.SCHEDULING_GATED, gate, condition))
                        .stream())
                .findFirst();
    }

    private static Verdict heldFor(Cause cause, String gate, Condition condition) {
        Supplier<String> explanation = () ->
                "The Instance is held by the scheduling gate " + gate + "." + Phrases.sentence(condition.quoted());
        return Verdict.of(cause, InstanceReasons.hint(condition), gate, explanation);
    }

    @Override
    public Optional<Verdict> apply(Observation seen) {
        Instance instance = seen.instance();
        if (instance != null && !instance.spec().gates().isEmpty()) {
            List<String> gates = instance.spec().gates();
            Optional<String> failed = gates.stream()
                    .filter(gate -> failing(instance, gate).isPresent())
                    .findFirst();
            Supplier<Words> words = () -> words(failed.orElse(gates.get(0)), "Instance", gates, instance.conditions());
            return Optional.of(
                    verdict(Obstacle.CONTROLLER, words, instance.uid(), seen).passingIf(failed.isEmpty()));
        }
        Pod pod = seen instanceof Observation.OfPod live ? live.pod() : null;
        return pod == null || pod.constraints().gates().isEmpty() ? Optional.empty() : Optional.of(ofPod(pod, seen));
    }

    private Verdict ofPod(Pod pod, Observation seen) {
        List<String> gates = pod.constraints().gates();
        List<Condition> conditions = pod.status().conditions();
        Verdict verdict =
                verdict(Obstacle.DEMAND, () -> words(gates.get(0), "pod", gates, conditions), pod.uid(), seen);
        Obstacle named = InstanceReasons.naming(seen.instance())
                .map(condition -> InstanceReasons.hint(condition).obstacle())
                .orElse(Obstacle.UNCLEAR);
        // A provider gates a pod while it converts the image, and says in a condition why it cannot pull it.
        return conditions.stream()
                .filter(condition -> condition.reason().contains("Pull"))
                .findFirst()
                .map(condition -> verdict.following(Pulls.hint(PullError.of(condition.message()), named)))
                .orElse(verdict.passingIf(conditions.stream().noneMatch(Gated::reportsFailure)));
    }

    /** The failing condition that is named after the gate, as QuotaGranted is after Quota. */
    private static Optional<Condition> failing(Instance instance, String gate) {
        String stem = gate.substring(gate.lastIndexOf('/') + 1).replace("-", "");
        return instance.conditions().stream()
                .filter(one -> one.type().regionMatches(true, 0, stem, 0, stem.length()) && reportsFailure(one))
                .findFirst();
    }

    private static boolean reportsFailure(Condition condition) {
        String reason = condition.reason();
        return !condition.isTrue()
                && (FAILURE.matcher(reason).matches()
                        || !UNDER_WAY.matcher(reason).matches());
    }

    /** A Warning from before the present wait tells of another gate. */
    private Verdict verdict(Obstacle obstacle, Supplier<Words> words, Uid uid, Observation seen) {
        return Verdict.of(Cause.SCHEDULING_GATED, obstacle, words)
                .quoting(PodEvents.warningsSince(uid, seen.since(), context));
    }

    private static Words words(String gate, String kind, List<String> gates, List<Condition> conditions) {
        List<Condition> failing = conditions.stream()
                .filter(one -> one.isFalse() || reportsFailure(one))
                .toList();
        return new Words(
                gate,
                "The " + kind + " is held by the scheduling " + (gates.size() == 1 ? "gate " : "gates ")
                        + Phrases.some(gates) + "." + Quotes.unmet(kind, failing),
                "Check the controller that should lift the gate " + gate
                        + ". The scheduler will not look until it is gone.");
    }
}
