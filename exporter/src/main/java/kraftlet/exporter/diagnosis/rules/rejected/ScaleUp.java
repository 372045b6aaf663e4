package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.Locale;
import java.util.regex.Pattern;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Autoscaler;
import org.jspecify.annotations.Nullable;

/**
 * Reads one Event as a node autoscaler's word. The reasons of cluster-autoscaler, GKE and Karpenter follow from the
 * same few patterns that serve for an autoscaler that is not known here.
 */
public final class ScaleUp {
    private static final Pattern REPORTER = pattern("autoscal|karpenter|scaler|node.?provision");
    private static final Pattern REASON =
            pattern("scal(e|ing).?(up|out)|node.?(provision|claim|launch)|(provision|launch)\\w*node");
    private static final Pattern OTHER_BUSINESS =
            pattern("vertical|horizontal|pod.?autoscal|scal(e|ing).?down|evict|consolidat|disrupt");
    private static final Pattern DECLINED = Pattern.compile(
            "^No[A-Z]|Not[A-Z]|Cannot|Unable|Refus|Skip|Declin|Reject|Denied|Block|Incompatible|Unsupported|Limit|Max|Scheduling$");
    private static final Pattern FAILED = pattern("fail|error|timeout|timedout|back.?off");
    private static final Pattern BACKING_OFF = pattern("back.?off|backing off");
    private static final Pattern UNDER_WAY = pattern("trigger|nominat|scal|provision|launch|request|creat|add");

    private static final Pattern BUDGET = pattern("limit|quota|budget");
    private static final Pattern FULL_GROUP = pattern("max(imum)? (node|total|cluster|size)|(its|the) maximum");
    private static final Pattern MISMATCH = pattern("incompatible|n.t match|insufficient");

    private ScaleUp() {}

    /** Null for an Event that is not an autoscaler's, or that says nothing of a node for the pod. */
    static @Nullable Autoscaler of(Event event, Pod pod) {
        String reason = event.reason();
        boolean autoscalers = has(REPORTER, event.from())
                || has(REASON, reason)
                || ((reason.equals("FailedScheduling") || reason.equals("Nominated")) && !isFromScheduler(event, pod));
        if (!autoscalers || has(OTHER_BUSINESS, event.from() + " " + reason)) {
            return null;
        }
        if (has(DECLINED, reason)) {
            return has(BACKING_OFF, event.message()) ? Autoscaler.FAILED : Autoscaler.REFUSED;
        }
        if (event.warning() || has(FAILED, reason)) {
            return Autoscaler.FAILED;
        }
        return has(UNDER_WAY, reason) ? Autoscaler.SCALING : null;
    }

    /** Autoscalers use the scheduler's reason too, so the reporter decides. */
    public static boolean isFromScheduler(Event event, Pod pod) {
        String from = event.from().toLowerCase(Locale.ROOT);
        String scheduler = pod.constraints().schedulerName().toLowerCase(Locale.ROOT);
        if (from.isEmpty()) {
            return event.reason().equals("FailedScheduling");
        }
        return from.contains(scheduler)
                || scheduler.contains(from)
                || (from.contains("scheduler") && !from.contains("descheduler"));
    }

    /** Whether a refusal is, at least for some node group, about a limit that can be raised. */
    static boolean namesALimit(Event refusal) {
        return has(BUDGET, refusal.message()) || has(FULL_GROUP, refusal.message());
    }

    /** Whether it has a kind of node for the pod and may not spend more. A full group is passed over before it is tried. */
    static boolean namesOnlyABudget(Event refusal) {
        return has(BUDGET, refusal.message()) && !has(MISMATCH, refusal.message());
    }

    private static boolean has(Pattern pattern, String text) {
        return pattern.matcher(text).find();
    }

    private static Pattern pattern(String alternatives) {
        return Pattern.compile(alternatives, Pattern.CASE_INSENSITIVE);
    }
}
