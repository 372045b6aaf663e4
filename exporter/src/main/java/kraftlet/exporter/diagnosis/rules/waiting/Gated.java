package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Pulls;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Unexplained;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PullError;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;

/** An Instance or a pod with a scheduling gate that nobody lifts. */
record Gated(Context context) implements Rule<Observation> {
    /** The reasons of a check that is still under way. Any other reason, even one that is new, reports a failure. */
    private static final Pattern UNDER_WAY =
            Pattern.compile("|Unknown|.*(Pending|Waiting|Awaiting|Progress).*|\\w+ing");

    private static final Pattern FAILURE = Pattern.compile(".*(Fail|Error|Missing|Crash).*");

    @Override
    public Optional<Verdict> apply(Observation seen) {
        Instance instance = seen.instance();
        if (instance != null && !instance.spec().gates().isEmpty()) {
            List<String> gates = instance.spec().gates();
            Optional<String> failed = gates.stream()
                    .filter(gate -> failing(instance, gate).isPresent())
                    .findFirst();
            Verdict verdict = Verdict.of(
                    Cause.SCHEDULING_GATED,
                    Obstacle.CONTROLLER,
                    () -> words(failed.orElse(gates.get(0)), "Instance", gates, instance.conditions()));
            return Optional.of(cited(verdict, instance.uid(), seen).passingIf(failed.isEmpty()));
        }
        Pod pod = seen instanceof Observation.OfPod live ? live.pod() : null;
        return pod == null || pod.constraints().gates().isEmpty() ? Optional.empty() : Optional.of(ofPod(pod, seen));
    }

    private Verdict ofPod(Pod pod, Observation seen) {
        List<String> gates = pod.constraints().gates();
        List<Condition> conditions = pod.status().conditions();
        Verdict verdict = cited(
                Verdict.of(
                        Cause.SCHEDULING_GATED, Obstacle.DEMAND, () -> words(gates.get(0), "pod", gates, conditions)),
                pod.uid(),
                seen);
        // A provider gates a pod while it converts the image, and says in a condition why it cannot pull it.
        PullError error = conditions.stream()
                .filter(condition -> condition.reason().contains("Pull"))
                .map(condition -> PullError.of(condition.message()))
                .findFirst()
                .orElse(null);
        if (error == null) {
            return verdict.passingIf(conditions.stream().noneMatch(Gated::reportsFailure));
        }
        Obstacle named = InstanceReasons.naming(seen.instance())
                .map(InstanceReasons::obstacle)
                .orElse(Obstacle.UNCLEAR);
        return verdict.blockedBy(Pulls.obstacle(error, named))
                .reworded(words -> new Words(words.detail(), words.explanation(), Pulls.remedy(error)));
    }

    /** The failing condition that is named after the gate, as QuotaGranted is after Quota. */
    static Optional<Condition> failing(Instance instance, String gate) {
        String stem = gate.substring(gate.lastIndexOf('/') + 1).replace("-", "");
        return instance.conditions().stream()
                .filter(condition ->
                        condition.type().regionMatches(true, 0, stem, 0, stem.length()) && reportsFailure(condition))
                .findFirst();
    }

    private static boolean reportsFailure(Condition condition) {
        return !condition.isTrue()
                && (FAILURE.matcher(condition.reason()).matches()
                        || !UNDER_WAY.matcher(condition.reason()).matches());
    }

    /** A Warning from before the present wait tells of another gate. */
    private Verdict cited(Verdict verdict, String uid, Observation seen) {
        return Quotes.citing(
                verdict,
                context.events(uid).stream()
                        .filter(event -> event.warning()
                                && (event.lastSeen() == null
                                        || !event.lastSeen().isBefore(seen.since())))
                        .toList());
    }

    private static Words words(String gate, String kind, List<String> gates, List<Condition> conditions) {
        return new Words(
                gate,
                "The " + kind + " is held by the scheduling " + (gates.size() == 1 ? "gate " : "gates ")
                        + Phrases.some(gates) + "."
                        + Unexplained.unmet(
                                kind,
                                conditions.stream()
                                        .filter(condition -> condition.isFalse() || reportsFailure(condition))
                                        .toList()),
                "Check the controller that should lift the gate " + gate
                        + ". The scheduler will not look until it is gone.");
    }
}
