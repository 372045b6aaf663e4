package kraftlet.exporter.source.live;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.source.kinds.Contents;
import kraftlet.exporter.source.kinds.InventoryBuilder;
import org.jspecify.annotations.Nullable;

/** Copies the stores into snapshots, and keeps the same inventory while nothing that a diagnosis reads has changed. */
final class Snapshots {
    private final List<Store> stores;
    private final InventoryBuilder builder = new InventoryBuilder();
    private final Map<ApiResource, Contents> contents = new EnumMap<>(ApiResource.class);
    private final Map<ApiResource, Long> versions = new EnumMap<>(ApiResource.class);

    private final ShownEvents events = new ShownEvents();
    private List<ClusterObject> allEvents = List.of();
    private Set<ApiResource> wasLive = Set.of();
    private @Nullable Inventory inventory;

    Snapshots(List<Store> stores) {
        this.stores = stores;
    }

    Snapshot take(Instant now) {
        // Health is read before the objects, so that "live" is never said of objects from before the recovery.
        Map<ApiResource, SourceHealth> sources = new EnumMap<>(ApiResource.class);
        Set<ApiResource> live = EnumSet.noneOf(ApiResource.class);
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
            if (store.resource() == ApiResource.EVENTS) {
                allEvents = store.contents().objects();
                eventsChanged = true;
            } else {
                Contents present = store.contents();
                Contents earlier = requireNonNullElse(contents.put(store.resource(), present), Contents.EMPTY);
                events.objectsChanged(store.resource(), earlier.objects(), present.objects());
                changed = true;
            }
        }
        if ((changed || eventsChanged) && events.choose(allEvents)) {
            contents.put(ApiResource.EVENTS, new Contents(events.shown(), Set.of()));
            changed = true;
        }
        if (changed || inventory == null) {
            inventory = builder.take(contents, live, now);
        }
        return new Snapshot(inventory, sources, Coverage.WHOLE);
    }
}
