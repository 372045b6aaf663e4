package kraftlet.exporter.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An Event that may explain a finding. Probe and hook output and the exporter's own Events are never read.
 *
 * @param message clipped, and without the prefix that marks combined Events
 * @param from the reporting component, or empty
 */
public record Event(
        Key key,
        Target target,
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

    /** The object that an Event is about. */
    public record Target(String kind, Key key, String uid) {}
}
