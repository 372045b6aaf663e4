package kraftlet.exporter.source.live;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.EventList;
import kraftlet.exporter.model.ListChanges;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.Uid;

/**
 * Chooses the Events that a diagnosis sees: those about an object that is not healthy. An Event is judged when it comes,
 * and again only when its object has changed.
 */
final class ShownEvents {
    private final Set<ObjectId> unhealthy = new HashSet<>();

    /** The bits of the targets that were or are unhealthy and have changed since the last choice. */
    private final BitSet changed = new BitSet();

    private List<ClusterObject> all = List.of();
    private List<ClusterObject> shown = List.of();
    private int[] shownHashes = new int[0];
    private List<Event> shownOfControllers = List.of();

    // By position among all Events.
    private int[] hashes = new int[0];
    private boolean[] needed = new boolean[0];
    private boolean[] ofController = new boolean[0];

    void objectsChanged(ApiResource resource, List<ClusterObject> before, List<ClusterObject> after) {
        if (EventTargets.BY_KIND.containsValue(resource)) {
            ListChanges<ClusterObject> changes = new ListChanges<>(before, after);
            forEachUnhealthy(resource, changes.removed(), unhealthy::remove);
            forEachUnhealthy(resource, changes.added(), unhealthy::add);
        }
    }

    private void forEachUnhealthy(
            ApiResource resource, List<? extends ClusterObject> objects, Consumer<ObjectId> action) {
        for (ClusterObject object : objects) {
            Uid uid = EventTargets.uidIfUnhealthy(object);
            if (uid != null) {
                ObjectId target = new ObjectId(resource.kind(), object.key(), uid);
                changed.set(bit(uid.hashCode()));
                action.accept(target);
            }
        }
    }

    /** Two targets with one bit cost only a needless look at the other's Events. */
    private static int bit(int hash) {
        return hash & 0xFFFF;
    }

    /** Takes all the Events there are now, and says whether {@link #shown} has changed. */
    boolean choose(List<ClusterObject> events) {
        ListChanges<ClusterObject> changes = new ListChanges<>(all, events);
        all = events;
        hashes = changes.carry(hashes, new int[events.size()]);
        needed = changes.carry(needed, new boolean[events.size()]);
        ofController = changes.carry(ofController, new boolean[events.size()]);
        shownOfControllers = new ArrayList<>();
        List<ClusterObject> chosen = new ArrayList<>(shown.size());
        shownHashes = new int[events.size()];
        for (int i = 0; i < events.size(); i++) {
            if (i >= changes.kept() || changed.get(bit(hashes[i]))) {
                Event event = (Event) events.get(i);
                hashes[i] = event.about().uid().hashCode();
                needed[i] = EventTargets.isAlwaysNeeded(event) || unhealthy.contains(event.about());
                ofController[i] = EventList.isOfController(event);
            }
            if (needed[i]) {
                shownHashes[chosen.size()] = hashes[i];
                chosen.add(events.get(i));
                if (ofController[i]) {
                    shownOfControllers.add((Event) events.get(i));
                }
            }
        }
        changed.clear();

        boolean differs = !chosen.equals(shown);
        shown = chosen;
        return differs;
    }

    @SuppressWarnings("unchecked") // The list cannot be changed.
    List<ClusterObject> shown() {
        return (List<ClusterObject>) (List<?>) new EventList(shown, shownHashes, shownOfControllers);
    }
}
