package kraftlet.exporter.diagnosis.rules.waiting;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.rejected.Quotes;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;

/** An Instance or a pod with a scheduling gate that nobody lifts. */
final class Gated implements Rule<Candidate> {
    private final Context context;

    Gated(Context context) {
        this.context = context;
    }

    @Override
    public Optional<Verdict> apply(Candidate candidate) {
        Instance instance = candidate.instance();
        if (instance != null && !instance.spec().gates().isEmpty()) {
            return Optional.of(verdict(() -> ofInstance(instance), instance.uid(), candidate.since()));
        }
        if (candidate instanceof Candidate.OfPod ofPod
                && !ofPod.pod().constraints().gates().isEmpty()) {
            List<String> gates = ofPod.pod().constraints().gates();
            return Optional.of(verdict(
                    () -> words(gates.get(0), held("pod", gates)), ofPod.pod().uid(), candidate.since()));
        }
        return Optional.empty();
    }

    /** A Warning from before the present wait tells of another gate. */
    private Verdict verdict(Supplier<Words> words, String uid, Instant since) {
        return Quotes.citing(
                Verdict.of(Cause.SCHEDULING_GATED, words),
                context.events(uid).stream()
                        .filter(event -> event.warning()
                                && (event.lastSeen() == null
                                        || !event.lastSeen().isBefore(since)))
                        .toList());
    }

    private static Words ofInstance(Instance instance) {
        String explanation = held("Instance", instance.spec().gates());
        List<Condition> refusals = instance.conditions().stream()
                .filter(Condition::isFalse)
                .sorted(Comparator.comparing(Condition::type))
                .toList();
        if (!refusals.isEmpty()) {
            explanation += " False conditions: "
                    + Phrases.some(refusals, refusal -> refusal.type() + " (" + refusal.reason() + ")") + ".";
        }
        for (String gate : instance.spec().gates()) {
            Condition failing = GateConditions.failing(instance, gate).orElse(null);
            if (failing != null) {
                boolean told = failing.message().isEmpty() && explanation.contains(failing.type() + " (");
                return words(gate, told ? explanation : explanation + " " + GateConditions.describe(failing));
            }
        }
        return words(instance.spec().gates().get(0), explanation);
    }

    private static String held(String kind, List<String> gates) {
        return "The " + kind + " is held by the scheduling " + (gates.size() == 1 ? "gate " : "gates ")
                + Phrases.some(gates) + ".";
    }

    private static Words words(String gate, String explanation) {
        return new Words(
                gate,
                explanation,
                "Check the controller that should lift the gate " + gate
                        + ". The scheduler will not look until it is gone.");
    }
}
