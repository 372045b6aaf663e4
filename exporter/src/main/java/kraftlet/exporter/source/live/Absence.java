package kraftlet.exporter.source.live;

import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a refusal means that the cluster has no such resource. A proxy, or an API server that is still starting,
 * can answer 404 for one that exists, and dropping its objects would resolve their alerts.
 */
final class Absence {
    private final ApiClient client;
    private final Store store;
    private final Clock clock;
    private @Nullable Instant since;

    Absence(ApiClient client, Store store, Clock clock) {
        this.client = client;
        this.store = store;
        this.clock = clock;
    }

    /** A request was answered in a way that no absent resource is. */
    void refuted() {
        since = null;
    }

    /** Call it after a refusal. Objects are dropped only when discovery agrees, and both have said so for a while. */
    boolean isConfirmed(boolean discovered) {
        Instant now = clock.instant();
        since = discovered ? null : since == null ? now : since;
        return !store.health().listed()
                || (since != null && !now.isBefore(since.plus(client.timeouts().absence())));
    }
}
