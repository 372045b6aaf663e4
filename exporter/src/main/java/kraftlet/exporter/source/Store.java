package kraftlet.exporter.source;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.model.SourceHealth.State;
import kraftlet.exporter.source.decode.Decoder;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.kinds.Contents;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The view of one resource and its health. The event loop writes it; any thread may read it. */
final class Store {
    private static final Logger LOG = LoggerFactory.getLogger(Store.class);

    /** Objects by key. A list fills a table of its own, so that a half-finished one is never shown. */
    record Table(Map<Key, ClusterObject> objects, Set<Key> unreadable) {
        Table() {
            this(new ConcurrentHashMap<>(), ConcurrentHashMap.newKeySet());
        }
    }

    private final Resource resource;
    private final Decoder decoder;
    private final AtomicLong version = new AtomicLong();
    private final AtomicLong objectsRead = new AtomicLong();
    private volatile Table table = new Table();
    private volatile SourceHealth health;
    private final Set<Integer> logged = new HashSet<>();
    private boolean skipLogged;

    Store(Resource resource, Decoder decoder, Instant start) {
        this.resource = resource;
        this.decoder = decoder;
        this.health = new SourceHealth(State.SYNCING, false, start, start, 0, "");
    }

    Resource resource() {
        return resource;
    }

    SourceHealth health() {
        return health;
    }

    /** Grows when an object changes in a field that is kept, and only then. */
    long version() {
        return version.get();
    }

    long objectsRead() {
        return objectsRead.get();
    }

    Contents contents() {
        Table current = table;
        return new Contents(List.copyOf(current.objects.values()), Set.copyOf(current.unreadable));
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
            key = decoder.key(resource, object);
            ClusterObject decoded = decoder.decode(resource, key, object);
            ClusterObject known = table.objects.get(key);
            // Keeping the known copy lets a new list share nearly all its memory with the old one.
            ClusterObject kept = known != null && known.equals(decoded) ? known : decoded;
            boolean changed = !kept.equals(into.objects.put(kept.key(), kept));
            into.unreadable.remove(key);
            return changed;
        } catch (BadInputException e) {
            skipped((key == null ? "" : key + ": ") + e.getMessage());
            if (key == null) {
                return false;
            }
            into.unreadable.add(key);
            into.objects.remove(key);
            return true;
        }
    }

    void delete(Fields object) {
        Key key = decoder.key(resource, object);
        table.objects.remove(key);
        table.unreadable.remove(key);
        version.incrementAndGet();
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
                was.state(), was.listed(), was.confirmed(), was.lost(), was.undecodable() + 1, was.problem());
    }

    /** Shows a finished list, which was true at the given time. */
    void replace(Table listed, Instant asOf, boolean live) {
        table = listed;
        version.incrementAndGet();
        SourceHealth was = health;
        health = new SourceHealth(was.state(), true, asOf, was.lost(), was.undecodable(), was.problem());
        if (live) {
            live();
        }
    }

    void live() {
        logged.clear();
        SourceHealth was = health;
        if (!was.isLive()) {
            LOG.atLevel(was.state() == State.SYNCING ? Level.DEBUG : Level.INFO)
                    .log("Reading {}: {} listed", resource.plural(), table.objects.size());
            health = new SourceHealth(State.LIVE, true, was.confirmed(), null, was.undecodable(), "");
        }
    }

    /** Sets when the view was last known to be true. */
    void confirmed(Instant time) {
        SourceHealth was = health;
        health = new SourceHealth(was.state(), was.listed(), time, was.lost(), was.undecodable(), was.problem());
    }

    void absent(Instant now) {
        logged.clear();
        if (health.state() != State.ABSENT) {
            LOG.info("This cluster has no {}; they are picked up if the resource is installed", resource.plural());
            table = new Table();
            version.incrementAndGet();
        }
        health = new SourceHealth(State.ABSENT, false, now, null, health.undecodable(), "");
    }

    /** Keeps the objects. An outage logs its first failure, and the first refusal of each kind, which a person must mend. */
    void failed(ApiFailure failure, Instant now) {
        SourceHealth was = health;
        State state = failure.status() == 403 ? State.FORBIDDEN : State.STALE;
        String problem = failure.problem();
        boolean refusal = failure.status() == 401 || failure.status() == 403;
        boolean news = (refusal || logged.isEmpty()) && logged.add(failure.status());
        LOG.atLevel(news ? Level.WARN : Level.DEBUG)
                .log("Cannot read {} ({}), retrying: {}", resource.plural(), state.label(), problem);
        health = new SourceHealth(
                state, was.listed(), was.confirmed(), requireNonNullElse(was.lost(), now), was.undecodable(), problem);
    }
}
