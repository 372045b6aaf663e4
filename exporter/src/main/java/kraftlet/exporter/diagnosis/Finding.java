package kraftlet.exporter.diagnosis;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import org.jspecify.annotations.Nullable;

/**
 * One stuck instance, or the pods of one workload that are stuck for one cause.
 *
 * @param pods the names of the pods; none for an Instance that has no pod
 * @param owner null for a workload
 */
public record Finding(
        String kind,
        Key key,
        List<String> pods,
        @Nullable Owner owner,
        Cause cause,
        Instant since,
        Words words,
        String schedulerMessage,
        List<StepResult> steps) {

    static final Comparator<Finding> OLDEST_FIRST = Comparator.comparing(Finding::since)
            .thenComparing(Finding::key)
            .thenComparing(Finding::kind)
            .thenComparing(Finding::cause)
            .thenComparing(Finding::subject);

    public enum Subject implements Labelled {
        INSTANCE,
        WORKLOAD
    }

    /** Whose an instance is. */
    public record Owner(String runtime, String project) {}

    public Subject subject() {
        return owner == null ? Subject.WORKLOAD : Subject.INSTANCE;
    }

    /** What stands beside its name: "project orchard" for an instance, "3 pods" for a workload. */
    public String about() {
        return owner == null ? Text.count(pods.size(), "pod") : "project " + owner.project();
    }

    /** The sentence for an instance's owner; empty for a workload. */
    public String consumerMessage() {
        return owner == null ? "" : cause.consumerMessage();
    }

    /** The scheduler's words, to show beside the explanation; empty for an unknown cause, whose explanation quotes them. */
    public String schedulerAside() {
        return cause == Cause.UNKNOWN ? "" : schedulerMessage;
    }

    public long durationSeconds(Instant now) {
        return Times.secondsBetween(since, now);
    }
}
