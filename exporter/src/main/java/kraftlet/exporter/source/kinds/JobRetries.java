package kraftlet.exporter.source.kinds;

import java.util.List;
import kraftlet.exporter.model.PodController.Eviction;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;

/** Reads from a Job's spec what the eviction of one of its pods would do to it. */
final class JobRetries {
    private static final int DEFAULT_BACKOFF_LIMIT = 6;

    /** What a container exits with when SIGKILL or SIGTERM ends it. */
    private static final List<String> STOPPED = List.of("137", "143");

    private static final Schema RULE = Schema.EMPTY
            .text(1, "action")
            .object(2, "onExitCodes", Schema.EMPTY.text(2, "operator").integers(3, "values"))
            .objects(3, "onPodConditions", Schema.EMPTY.text(1, "type").text(2, "status"));

    private JobRetries() {}

    static Schema inSpec(Schema spec) {
        return spec.integer(7, "backoffLimit")
                .object(11, "podFailurePolicy", Schema.EMPTY.objects(1, "rules", RULE))
                .integer(12, "backoffLimitPerIndex");
    }

    static int retries(Fields spec) {
        return spec.integer("backoffLimitPerIndex", spec.integer("backoffLimit", DEFAULT_BACKOFF_LIMIT));
    }

    /** The first rule that matches decides. A rule that spares an exit code is not relied on. */
    static Eviction eviction(Fields spec) {
        for (Fields rule : spec.object("podFailurePolicy").objects("rules")) {
            String action = rule.text("action");
            if (matchesDisruption(rule) && !action.equals("Count")) {
                return action.equals("Ignore") ? Eviction.HARMLESS : Eviction.FATAL;
            }
            if (matchesDisruption(rule) || (matchesStop(rule) && action.equals("Count"))) {
                break;
            }
            if (matchesStop(rule) && !action.equals("Ignore")) {
                return Eviction.FATAL_BY_EXIT_CODE;
            }
        }
        return spec.has("backoffLimitPerIndex") ? Eviction.COUNTED_BY_INDEX : Eviction.COUNTED;
    }

    private static boolean matchesDisruption(Fields rule) {
        return rule.objects("onPodConditions").stream()
                .anyMatch(condition -> condition.text("type").equals("DisruptionTarget")
                        && condition.text("status", "True").equalsIgnoreCase("True"));
    }

    private static boolean matchesStop(Fields rule) {
        Fields codes = rule.object("onExitCodes");
        boolean in = codes.text("operator").equals("In");
        return rule.has("onExitCodes")
                && STOPPED.stream().anyMatch(code -> codes.texts("values").contains(code) == in);
    }
}
