package kraftlet.exporter.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far the view of one resource can be trusted.
 *
 * @param listed whether the view holds a complete list, however old
 * @param confirmed when the API server last confirmed the view; the exporter's start if never
 * @param lost when the view stopped following the cluster; null while it does
 * @param problem the last failure, or empty
 * @param isUnreachable whether that failure was no answer from the API server at all
 */
public record SourceHealth(
        State state,
        boolean listed,
        Instant confirmed,
        @Nullable Instant lost,
        long undecodable,
        String problem,
        boolean isUnreachable) {
    public enum State implements Labelled {
        SYNCING,
        LIVE,
        STALE,
        FORBIDDEN,
        ABSENT
    }

    /** Of a resource whose API server answers. */
    public SourceHealth(
            State state, boolean listed, Instant confirmed, @Nullable Instant lost, long undecodable, String problem) {
        this(state, listed, confirmed, lost, undecodable, problem, false);
    }

    public boolean isLive() {
        return state == State.LIVE;
    }

    /** Whether the API server's last answer still stands: the objects, or that there is no such resource. */
    public boolean isCurrent() {
        return state == State.LIVE || state == State.ABSENT;
    }
}
