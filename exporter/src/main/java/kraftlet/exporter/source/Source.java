package kraftlet.exporter.source;

import java.time.Instant;
import kraftlet.exporter.model.Snapshot;

/** Where the cluster's objects come from. */
public interface Source extends AutoCloseable {
    /** Starts to keep up with the cluster, if there is one to keep up with. */
    default void follow() {}

    /**
     * The cluster as last seen. Its inventory is the very same object for as long as nothing in it has changed. Only
     * one thread may call this.
     */
    Snapshot snapshot(Instant now);

    @Override
    default void close() {}
}
