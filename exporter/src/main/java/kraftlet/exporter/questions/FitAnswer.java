package kraftlet.exporter.questions;

import java.util.List;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * Whether some copies of a pod would be admitted and placed.
 *
 * @param subject what was asked about, such as "Deployment shop/web" or "unikraft instance of size d1-standard-2"
 * @param replicas how many copies were asked for
 * @param copies how many would run, with those that do already, beside the manifest's other workloads
 * @param estimate whether the order in which the scheduler picks nodes could change the count
 * @param cause what stops the next copy; null if capped
 * @param words for the cause; if capped, an explanation alone
 * @param bound for a runtime that is sized by limits, which of its two bounds stops the next copy
 * @param nodes every node, those that take the most copies first
 * @param notes what could not be checked
 * @param needed for a no, what would make the whole question a yes; null if more nodes would not
 */
public record FitAnswer(
        String subject,
        Outcome outcome,
        boolean stale,
        int replicas,
        int copies,
        boolean estimate,
        @Nullable Cause cause,
        Words words,
        @Nullable Bound bound,
        List<NodeVerdict> nodes,
        List<String> notes,
        @Nullable MoreNodes needed) {
    public static final int MOST_COPIES = 10_000;

    /** The scheduler's filters, or the runtime's cap on the sum of limits. */
    public enum Bound implements Labelled {
        SCHEDULER,
        OVERCOMMIT
    }

    /** How many of the copies one node takes, and what stops the next there; null if the count was capped first. */
    public record NodeVerdict(
            String name, int copies, @Nullable Cause cause) {}

    /** So many more nodes like the one of that name. */
    public record MoreNodes(int count, String like) {}

    /** False also where the answer is not known. */
    public boolean fits() {
        return outcome == Outcome.YES;
    }

    /** Whether counting stopped at {@link #MOST_COPIES}. */
    public boolean capped() {
        return copies >= MOST_COPIES;
    }
}
