package kraftlet.exporter.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An Event that may explain a finding. What a probe or a hook printed is never kept, and the exporter's own Events are
 * never read.
 *
 * @param container the container that it is about, or empty
 * @param message clipped, and without the prefix that marks combined Events
 * @param from the reporting component, or empty
 */
public record Event(
        Key key,
        ObjectId about,
        String container,
        boolean warning,
        String reason,
        String message,
        String from,
        int count,
        @Nullable Instant firstSeen,
        @Nullable Instant lastSeen)
        implements ClusterObject {
    /** The reporting component of the Events that the exporter publishes. */
    public static final String EXPORTER = "kraftlet-exporter";

    public static final String FAILED_CREATE = "FailedCreate";

    /** Whether it was last seen before that time; false if either is not known. */
    public boolean isBefore(@Nullable Instant time) {
        return lastSeen != null && time != null && lastSeen.isBefore(time);
    }
}
