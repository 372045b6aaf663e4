package kraftlet.exporter.history;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.SubjectType;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * A problem from its opening to its end. One that comes back has the same id, and a new occurrence.
 *
 * @param since when the first of its findings began to wait
 * @param resolved null while it is open
 * @param changes the oldest first
 * @param continuedAs the problems that its findings had when it ended, so that an end is not taken for a recovery
 */
public record Occurrence(
        String id,
        Description description,
        Instant since,
        Instant faultSince,
        @Nullable Instant resolved,
        Impact impact,
        List<Change> changes,
        List<String> continuedAs) {

    /**
     * What the report last said of it.
     *
     * @param runtime empty for workloads
     * @param summary the report's sentence from when it had the most findings
     */
    public record Description(
            SubjectType subject,
            String runtime,
            InstanceState state,
            Cause cause,
            Fault fault,
            String faultReason,
            String summary,
            Words words) {}

    /**
     * Who was hit, and how hard.
     *
     * @param findings the most that it had at once, and likewise {@code pods}
     * @param tenants every project that it touched, or for workloads every namespace, in the order that they were hit
     * @param moreTenants whether it touched more than there was room to keep
     * @param workloads the first few, by the names that their owners know
     */
    public record Impact(
            int findings,
            int pods,
            long instanceSecondsLost,
            List<Share> tenants,
            boolean moreTenants,
            List<String> workloads) {}

    /** One tenant's part: the most findings that it had at once, and what it lost. */
    public record Share(String tenant, int findings, long instanceSecondsLost) {}

    /** Of its changes to nodes and agents, the one to show where there is room for one. */
    public Optional<Change> mostTellingChange() {
        Change.Type blocking = description.cause == Cause.NODES_CORDONED
                ? Change.Type.CORDON
                : description.cause == Cause.UNTOLERATED_TAINT ? Change.Type.TAINT : Change.Type.AGENT_IMAGE;
        return changes.stream()
                .filter(change -> change.type() != Change.Type.IMAGE)
                .min(Comparator.comparing((Change change) -> change.type() != blocking)
                        .thenComparing(Change.MOST_TELLING_FIRST));
    }

    public boolean isOpen() {
        return resolved == null;
    }

    public long durationSeconds(Instant now) {
        return Times.secondsBetween(since, resolved == null ? now : resolved);
    }
}
