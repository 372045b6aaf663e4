package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import org.jspecify.annotations.Nullable;

/** What an Instance's conditions say about its scheduling gates. */
final class GateConditions {
    static final String QUOTA = "QuotaGranted";
    static final String REFERENCES = "ReferencedDataReady";

    /** The reasons of a check that is still under way. Any other reason, even one that is new, reports a failure. */
    private static final Pattern UNDER_WAY =
            Pattern.compile("|Unknown|.*(Pending|Waiting|Awaiting|Progress).*|\\w+ing");

    private static final Pattern FAILURE = Pattern.compile(".*(Fail|Error|Missing|Crash).*");

    private GateConditions() {}

    /** The condition of a gated Instance, unless it is True. A failing reason may come with status Unknown. */
    static Optional<Condition> unmet(@Nullable Instance instance, String type) {
        return instance == null || instance.spec().gates().isEmpty()
                ? Optional.empty()
                : unmet(instance)
                        .filter(condition -> condition.type().equals(type))
                        .findFirst();
    }

    /** The failing condition that is named after the gate, as QuotaGranted is after Quota. */
    static Optional<Condition> failing(Instance instance, String gate) {
        String stem = gate.substring(gate.lastIndexOf('/') + 1).replace("-", "");
        return unmet(instance)
                .filter(condition -> condition.type().regionMatches(true, 0, stem, 0, stem.length()))
                .filter(condition -> FAILURE.matcher(condition.reason()).matches()
                        || !UNDER_WAY.matcher(condition.reason()).matches())
                .findFirst();
    }

    /** "QuotaGranted is False with reason QuotaExceeded.", and its message if it has one. */
    static String describe(Condition condition) {
        return condition.type() + " is " + (condition.isFalse() ? "False" : "Unknown") + " with reason "
                + condition.reason() + "." + (condition.message().isEmpty() ? "" : " It says: " + condition.message());
    }

    private static Stream<Condition> unmet(Instance instance) {
        return instance.conditions().stream().filter(condition -> !condition.isTrue());
    }
}
