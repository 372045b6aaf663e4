package kraftlet.exporter.source.live;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth.State;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.kinds.KindReader;
import kraftlet.exporter.source.kinds.Kinds;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A store and a reflector for every kind. The supplementary ones start once the required ones have answered: they then
 * take nothing from the time to readiness, and the Events' store knows which pods are healthy.
 */
public final class Reflectors {
    private static final Logger LOG = LoggerFactory.getLogger(Reflectors.class);

    private final ApiClient client;
    private final Clock clock;
    private final Map<ApiResource, Store> stores = new EnumMap<>(ApiResource.class);
    private final Map<ApiResource, Reflector> reflectors = new EnumMap<>(ApiResource.class);
    private final Map<ApiResource, Discovery> discoveries = new EnumMap<>(ApiResource.class);
    private final Snapshots snapshots;
    private final Pulse pulse;
    private boolean once;
    private boolean supplementaryStarted;
    private boolean closed;
    private volatile boolean allAnswered;
    private volatile @Nullable Instant primaryAnswered;

    public Reflectors(ApiClient client, Clock clock) {
        this.client = client;
        this.clock = clock;
        Pool pool = new Pool();
        for (KindReader kind : Kinds.ALL) {
            Supplier<Table> tables = kind.resource() == ApiResource.EVENTS
                    ? () -> new EventTable(EventTable.BUDGET_BYTES, this::mayBeNeeded)
                    : () -> new ObjectTable(kind.resource());
            Store store = new Store(kind, pool, tables, clock.instant());
            store.onStateChange(() -> stateChanged(store));
            stores.put(kind.resource(), store);
            Discovery discovery = new Discovery(client, kind);
            discoveries.put(kind.resource(), discovery);
            reflectors.put(kind.resource(), new Reflector(client, store, discovery, clock));
        }
        snapshots = new Snapshots(List.copyOf(stores.values()));
        pulse = new Pulse(
                client,
                clock,
                (failure, since) -> reflectors.values().forEach(reflector -> reflector.serverLost(failure, since)));
    }

    /** Lists each resource and then, unless told to list only, watches it. */
    public void start(boolean listOnly) {
        client.context().runOnContext(unused -> {
            once = listOnly;
            startAll(resource -> !resource.isSupplementary());
        });
    }

    private void startAll(Predicate<ApiResource> which) {
        reflectors.forEach((resource, reflector) -> {
            if (which.test(resource) && !closed) {
                reflector.start(once);
            }
        });
    }

    private void stateChanged(Store changed) {
        if (!once && changed.health().isLive()) {
            pulse.heard();
        }
        if (!supplementaryStarted && haveAnswered(ApiResource::isRequired)) {
            supplementaryStarted = true;
            startAll(ApiResource::isSupplementary);
        }
        if (primaryAnswered == null && haveAnswered(resource -> !resource.isSupplementary())) {
            primaryAnswered = clock.instant();
        }
        if (!allAnswered && haveAnswered(resource -> true)) {
            allAnswered = true;
            logForbidden();
        }
    }

    private boolean haveAnswered(Predicate<ApiResource> which) {
        return stores.values().stream()
                .noneMatch(
                        store -> which.test(store.resource()) && store.health().state() == State.SYNCING);
    }

    private void logForbidden() {
        List<String> forbidden = stores.values().stream()
                .filter(store ->
                        store.resource().isSupplementary() && store.health().state() == State.FORBIDDEN)
                .map(store -> store.resource().plural())
                .toList();
        if (!forbidden.isEmpty()) {
            LOG.info(
                    "Findings will lack some detail until the role may list and watch {}",
                    String.join(", ", forbidden));
        }
    }

    /** While the view of an Event's object is incomplete, the Event gets the benefit of the doubt. */
    private boolean mayBeNeeded(Event event) {
        ApiResource resource = EventTargets.BY_KIND.get(event.about().kind());
        boolean always = EventTargets.isAlwaysNeeded(event);
        if (always || resource == null) {
            return always;
        }
        Store store = requireNonNull(stores.get(resource));
        return store.health().state() == State.SYNCING
                || store.health().state() == State.STALE
                || EventTargets.isAboutUnhealthy(event, store);
    }

    /** Whether every resource has answered, or the supplementary ones have had their time since the others did. */
    public boolean isListed() {
        Instant since = primaryAnswered;
        return allAnswered
                || (since != null
                        && clock.instant().isAfter(since.plus(client.timeouts().supplementary())));
    }

    public long objectsRead() {
        return stores.values().stream().mapToLong(Store::objectsRead).sum();
    }

    /** The version in which the resource is being read. */
    public String version(ApiResource resource) {
        return requireNonNull(discoveries.get(resource)).version();
    }

    /** Only one thread may call this. */
    public Snapshot snapshot(Instant now) {
        return snapshots.take(now);
    }

    /** Stops first, so that closing the connections is not taken for a fault. */
    public void close() {
        client.context().runOnContext(unused -> {
            closed = true;
            pulse.stop();
            reflectors.values().forEach(Reflector::stop);
            client.close();
        });
    }
}
