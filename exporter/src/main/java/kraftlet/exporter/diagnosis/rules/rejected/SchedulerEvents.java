package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.List;
import java.util.Locale;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Refusal;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.result.ClaimLimit;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.Phrases;

/** Where the narrowing finds no cause, quotes the scheduler and whoever else has warned about the pod. */
public final class SchedulerEvents implements Refinement {
    private final Context context;

    SchedulerEvents(Context context) {
        this.context = context;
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

    @Override
    public Verdict refine(Verdict verdict, Observation.OfPod seen, Fit fit) {
        Pod pod = seen.pod();
        // Only an Event says why the claim of an ephemeral volume is not made.
        if (fit instanceof Fit.Blocked blocked
                && blocked.culprit() instanceof Culprit.ClaimUnusable culprit
                && culprit.limit() instanceof ClaimLimit.Missing
                && pod.ephemeralClaims().contains(culprit.claim())) {
            List<Event> warnings = otherWarnings(pod);
            return warnings.stream()
                    .flatMap(event -> Refusal.in(event.message()).stream())
                    .findFirst()
                    .map(refusal -> Quotes.citing(verdict, warnings)
                            .blockedBy(refusal.obstacle())
                            .reworded(words -> new Words(words.detail(), words.explanation(), refusal.remedy())))
                    .orElseGet(() -> Quotes.citing(verdict, warnings));
        }
        return verdict.cause() == Cause.UNKNOWN ? quote(verdict, pod) : verdict;
    }

    Verdict quote(Verdict verdict, Pod pod) {
        String said = pod.scheduled() == null ? "" : pod.scheduled().message();
        return Quotes.citing(
                said.isEmpty()
                        ? verdict
                        : verdict.reworded(words -> Phrases.plus(words, "The scheduler says: " + said)),
                otherWarnings(pod));
    }

    /** The condition has the scheduler's latest word. Its Events repeat that, or tell of what is over. */
    private List<Event> otherWarnings(Pod pod) {
        boolean hasWord = pod.scheduled() != null && !pod.scheduled().message().isEmpty();
        return context.events(pod.eventUid()).stream()
                .filter(event -> event.warning() && ScaleUp.of(event, pod) == null)
                .filter(event -> !hasWord || !event.reason().equals("FailedScheduling"))
                .toList();
    }
}
