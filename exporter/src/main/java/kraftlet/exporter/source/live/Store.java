package kraftlet.exporter.source.live;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.model.SourceHealth.State;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.kinds.Contents;
import kraftlet.exporter.source.kinds.KindReader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The view of one resource, of any kind, and its health. The event loop writes it; any thread may read it. */
final class Store {
    private static final Logger LOG = LoggerFactory.getLogger(Store.class);

    private final KindReader kind;
    private final ApiResource resource;
    private final Pool pool;
    private final Supplier<Table> tables;
    private final AtomicLong version = new AtomicLong();
    private final AtomicLong objectsRead = new AtomicLong();
    private volatile Table table;
    private volatile SourceHealth health;
    private Runnable onStateChange = () -> {};

    /** The statuses that this outage has logged. */
    private final Set<Integer> logged = new HashSet<>();

    private boolean skipLogged;

    Store(KindReader kind, Pool pool, Supplier<Table> tables, Instant start) {
        this.kind = kind;
        this.resource = kind.resource();
        this.pool = pool;
        this.tables = tables;
        table = tables.get();
        health = new SourceHealth(State.SYNCING, false, start, start, 0, "");
    }

    KindReader kind() {
        return kind;
    }

    ApiResource resource() {
        return resource;
    }

    SourceHealth health() {
        return health;
    }

    void onStateChange(Runnable listener) {
        onStateChange = listener;
    }

    /** Grows when an object changes in a field that is kept, and only then. */
    long version() {
        return version.get();
    }

    long objectsRead() {
        return objectsRead.get();
    }

    Contents contents() {
        return table.contents();
    }

    @Nullable
    ClusterObject get(Key key) {
        return table.get(key);
    }

    /** A list fills a table of its own, so that a half-finished one is never shown. */
    Table newTable() {
        return tables.get();
    }

    void update(Fields object) {
        if (put(table, object)) {
            version.incrementAndGet();
        }
    }

    /** Decodes an object into the table, and says whether that changed it. */
    boolean put(Table into, Fields object) {
        objectsRead.incrementAndGet();
        Key key = null;
        try {
            key = kind.key(object);
            if (!kind.isWanted(object)) {
                return into.remove(key);
            }
            ClusterObject decoded = kind.decode(key, object, pool);
            ClusterObject known = table.get(key);
            // Keeping the known copy lets a new list share nearly all its memory with the old one.
            return into.put(known != null && known.equals(decoded) ? known : decoded);
        } catch (BadInputException e) {
            skipped((key == null ? "" : key + ": ") + e.getMessage());
            return key != null && into.putUnreadable(key);
        }
    }

    void delete(Fields object) {
        if (table.remove(kind.key(object))) {
            version.incrementAndGet();
        }
    }

    void skipped(String problem) {
        LOG.atLevel(skipLogged ? Level.DEBUG : Level.WARN)
                .log(
                        "Skipped one of the {} that does not decode (more are logged at debug level): {}",
                        resource.plural(),
                        problem);
        skipLogged = true;
        SourceHealth was = health;
        health = new SourceHealth(
                was.state(),
                was.listed(),
                was.confirmed(),
                was.lost(),
                was.undecodable() + 1,
                was.problem(),
                was.isUnreachable());
    }

    /** Shows a finished list, which was true at the given time. */
    void replace(Table listed, Instant asOf, boolean live) {
        table = listed;
        version.incrementAndGet();
        confirmed(asOf, live, true);
    }

    /** Sets when the view was last known to be true, and whether it now follows the cluster again. */
    void confirmed(Instant time, boolean live) {
        confirmed(time, live, health.listed());
    }

    private void confirmed(Instant time, boolean live, boolean listed) {
        SourceHealth was = health;
        if (!live) {
            health = new SourceHealth(
                    was.state(), listed, time, was.lost(), was.undecodable(), was.problem(), was.isUnreachable());
            return;
        }
        logged.clear();
        if (!was.isLive()) {
            LOG.atLevel(was.state() == State.SYNCING ? Level.DEBUG : Level.INFO)
                    .log("Reading {}: {} listed", resource.plural(), table.size());
        }
        change(new SourceHealth(State.LIVE, listed, time, null, was.undecodable(), ""));
    }

    void absent(Instant now) {
        logged.clear();
        if (health.state() != State.ABSENT) {
            LOG.atLevel(isOptedOut() ? Level.DEBUG : Level.INFO)
                    .log("This cluster has no {}; they are picked up if the resource is installed", resource.plural());
            table = newTable();
            version.incrementAndGet();
        }
        change(new SourceHealth(State.ABSENT, false, now, null, health.undecodable(), ""));
    }

    /** Keeps the objects. An outage logs its first failure, and the first 401 and 403, which a person must fix. */
    void failed(ApiFailure failure, Instant now) {
        SourceHealth was = health;
        State state = failure.status() == 403 ? State.FORBIDDEN : State.STALE;
        String problem = failure.problem();
        boolean refusal = failure.status() == 401 || failure.status() == 403;
        boolean news = (refusal || logged.isEmpty()) && logged.add(failure.status());
        LOG.atLevel(news && !(state == State.FORBIDDEN && isOptedOut()) ? Level.WARN : Level.DEBUG)
                .log("Cannot read {} ({}), retrying: {}", resource.plural(), state.label(), problem);
        change(new SourceHealth(
                state,
                was.listed(),
                was.confirmed(),
                requireNonNullElse(was.lost(), now),
                was.undecodable(),
                problem,
                failure.isUnreachable()));
    }

    /** Many clusters lack a supplementary resource, or were never asked to grant it. That is no news. */
    private boolean isOptedOut() {
        return resource.isSupplementary() && !health.listed();
    }

    private void change(SourceHealth next) {
        State was = health.state();
        health = next;
        if (next.state() != was) {
            onStateChange.run();
        }
    }
}
