package kraftlet.exporter.source;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.source.decode.Decoder;
import kraftlet.exporter.source.kinds.Contents;
import kraftlet.exporter.source.kinds.InventoryBuilder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A live cluster. All reading happens on one event loop of the application's Vertx. */
public final class ApiSource implements Source {
    private static final Logger LOG = LoggerFactory.getLogger(ApiSource.class);

    private final ApiClient client;
    private final Context context;
    private final List<Store> stores = new ArrayList<>();
    private final List<Follower> followers = new ArrayList<>();
    private final InventoryBuilder inventories = new InventoryBuilder();
    private final Map<Resource, Contents> contents = new EnumMap<>(Resource.class);
    private final Map<Resource, Long> versions = new EnumMap<>(Resource.class);
    private Set<Resource> wasLive = Set.of();
    private @Nullable Inventory inventory;

    /**
     * Sends nothing yet.
     *
     * @throws BadInputException if no cluster is configured, or its configuration is unusable
     */
    public ApiSource(Vertx vertx, ClusterConfig cluster, String userAgent, Clock clock) {
        client = new ApiClient(vertx, cluster, userAgent);
        context = vertx.getOrCreateContext();
        Decoder decoder = new Decoder();
        for (Resource resource : Resource.primary()) {
            Store store = new Store(resource, decoder, clock.instant());
            stores.add(store);
            followers.add(new Follower(vertx, client, store, clock));
        }
    }

    /** The API server's address. */
    public String server() {
        return client.server();
    }

    /** Lists, then watches, and retries for ever. */
    @Override
    public void follow() {
        LOG.info("Reading the cluster at {}", server());
        context.runOnContext(unused -> followers.forEach(Follower::start));
    }

    /** Lists each resource once. A failure shows in the snapshot and is not retried. */
    public void listOnce() {
        context.runOnContext(unused -> followers.forEach(Follower::listOnce));
    }

    /** Stops following, so that closing the connections is not taken for a fault. */
    @Override
    public void close() {
        context.runOnContext(unused -> followers.forEach(Follower::stop));
    }

    /** How many objects have been listed so far, finished lists or not. */
    public long objectsRead() {
        return stores.stream().mapToLong(Store::objectsRead).sum();
    }

    @Override
    public Snapshot snapshot(Instant now) {
        // Health is read before the objects, so that "live" is never said of objects from before the recovery.
        Map<Resource, SourceHealth> sources = new EnumMap<>(Resource.class);
        Set<Resource> live = EnumSet.noneOf(Resource.class);
        for (Store store : stores) {
            SourceHealth health = store.health();
            sources.put(store.resource(), health);
            if (health.isLive()) {
                live.add(store.resource());
            }
        }
        boolean changed = !live.equals(wasLive);
        wasLive = live;
        for (Store store : stores) {
            Long version = store.version();
            if (!version.equals(versions.put(store.resource(), version))) {
                contents.put(store.resource(), store.contents());
                changed = true;
            }
        }
        if (changed || inventory == null) {
            inventory = inventories.take(contents, live, now);
        }
        return new Snapshot(inventory, sources);
    }
}
