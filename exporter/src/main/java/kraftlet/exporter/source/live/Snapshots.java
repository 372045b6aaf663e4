package kraftlet.exporter.source.live;

import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.source.kinds.Contents;
import kraftlet.exporter.source.kinds.InventoryBuilder;
import org.jspecify.annotations.Nullable;

/** Copies the stores into snapshots, and keeps the same inventory while nothing that a diagnosis reads has changed. */
final class Snapshots {
    private final List<Store> stores;
    private final InventoryBuilder builder = new InventoryBuilder();
    private final Map<Resource, Contents> contents = new EnumMap<>(Resource.class);
    private final Map<Resource, Long> versions = new EnumMap<>(Resource.class);

    private final Map<Resource, Store> byResource = new EnumMap<>(Resource.class);

    private List<ClusterObject> allEvents = List.of();
    private Set<ClusterObject> shownEvents = Set.of();
    private Set<Resource> wasLive = Set.of();
    private @Nullable Inventory inventory;

    Snapshots(List<Store> stores) {
        this.stores = stores;
        stores.forEach(store -> byResource.put(store.resource(), store));
    }

    Snapshot take(Instant now) {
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
        boolean eventsChanged = false;
        for (Store store : stores) {
            Long version = store.version();
            if (version.equals(versions.put(store.resource(), version))) {
                continue;
            }
            if (store.resource() == Resource.EVENTS) {
                allEvents = store.contents().objects();
                eventsChanged = true;
            } else {
                contents.put(store.resource(), store.contents());
                changed = true;
            }
        }
        if (changed || eventsChanged) {
            changed |= chooseEvents();
        }
        if (changed || inventory == null) {
            inventory = builder.take(contents, live, now);
        }
        return new Snapshot(inventory, sources);
    }

    /** Says whether the Events that a diagnosis sees have changed. */
    private boolean chooseEvents() {
        List<ClusterObject> chosen =
                allEvents.stream().filter(event -> isNeeded((Event) event)).toList();
        if (chosen.size() == shownEvents.size() && shownEvents.containsAll(chosen)) {
            return false;
        }
        // By identity: the store keeps an Event's object until it changes, and hashing each would cost far more.
        shownEvents = Collections.newSetFromMap(new IdentityHashMap<>(chosen.size()));
        shownEvents.addAll(chosen);
        contents.put(Resource.EVENTS, new Contents(chosen, Set.of()));
        return true;
    }

    /** The store may be a change ahead of the copy. That change then causes another snapshot, which chooses again. */
    private boolean isNeeded(Event event) {
        Store store = byResource.get(EventTargets.BY_KIND.get(event.target().kind()));
        return EventTargets.isAlwaysNeeded(event) || (store != null && EventTargets.isAboutUnhealthy(event, store));
    }
}
