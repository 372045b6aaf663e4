package kraftlet.exporter.model;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;

/** Events that can be found by their object's uid. A source that keeps the hash code of each one's need read none again. */
public final class EventList extends AbstractList<Event> implements RandomAccess {
    private final List<? extends ClusterObject> events;
    private final List<Event> ofControllers;

    // A hash table of chains. Each entry is a position plus one, so that zero ends a chain.
    private final int[] first;
    private final int[] next;

    /** Takes Events, the hashes of their uids by position, and those among them that pass {@link #isOfController}. */
    public EventList(List<? extends ClusterObject> events, int[] hashes, List<Event> ofControllers) {
        this.ofControllers = ofControllers;
        this.events = events;
        first = new int[events.size() + 1];
        next = new int[events.size()];
        for (int i = next.length - 1; i >= 0; i--) {
            int slot = Math.floorMod(hashes[i], first.length);
            next[i] = first[slot];
            first[slot] = i + 1;
        }
    }

    public static EventList of(List<Event> events) {
        return events instanceof EventList list
                ? list
                : new EventList(
                        List.copyOf(events),
                        events.stream()
                                .mapToInt(event -> event.about().uid().hashCode())
                                .toArray(),
                        events.stream().filter(EventList::isOfController).toList());
    }

    /** Whether it may tell of a pod that was not made, or was made again. Few Events do. */
    public static boolean isOfController(Event event) {
        return event.reason().equals(Event.FAILED_CREATE) || event.about().ref().is(ApiResource.STATEFUL_SETS);
    }

    public List<Event> ofControllers() {
        return ofControllers;
    }

    /** A new list. */
    public List<Event> about(Uid uid) {
        List<Event> found = new ArrayList<>();
        for (int at = first[Math.floorMod(uid.hashCode(), first.length)]; at > 0; at = next[at - 1]) {
            if (get(at - 1).about().uid().equals(uid)) {
                found.add(get(at - 1));
            }
        }
        return found;
    }

    @Override
    public int size() {
        return next.length;
    }

    @Override
    public Event get(int i) {
        return (Event) events.get(i);
    }
}
