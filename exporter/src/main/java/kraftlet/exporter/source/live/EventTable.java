package kraftlet.exporter.source.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Predicate;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.source.kinds.Contents;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a few Events per object, within a budget of memory. Events about an object that needs no explaining are kept
 * only for a short while, since an Event can arrive before the change that it explains.
 */
final class EventTable implements Table {
    static final long BUDGET_BYTES = 32 << 20;

    // The records, their strings' headers, two times, and the entries in both maps.
    private static final int BYTES_PER_EVENT = 480;

    private final long budget;
    private final Predicate<Event> isWanted;
    private final Map<ObjectId, List<Event>> byTarget = new HashMap<>();

    /** Least recently written first. */
    private final Map<Key, Event> byKey = new LinkedHashMap<>();

    private long bytes;
    private long sweepAt;

    /** @param isWanted whether an Event may be needed; it is asked on the event loop */
    EventTable(long budget, Predicate<Event> isWanted) {
        this.budget = budget;
        this.isWanted = isWanted;
        sweepAt = slack();
    }

    /** What Events about healthy objects may take up. Twice as much comes in between two sweeps. */
    private long spare() {
        return budget / 32;
    }

    private long slack() {
        return 2 * spare();
    }

    @Override
    public synchronized @Nullable ClusterObject get(Key key) {
        return byKey.get(key);
    }

    @Override
    public synchronized boolean put(ClusterObject object) {
        Event event = (Event) object;
        Event old = byKey.get(event.key());
        if (event.equals(old)) {
            return false;
        }
        // Whoever may write Events in one namespace must not speak for the objects of another.
        boolean isLocal = event.about().key().namespace().equals(event.key().namespace());
        if (old != null && !old.about().equals(event.about())) {
            remove(old.key());
        }
        if (!isLocal || event.about().uid().isEmpty()) {
            return old != null;
        }
        List<Event> events = new ArrayList<>(byTarget.getOrDefault(event.about(), List.of()));
        events.removeIf(one -> one.key().equals(event.key()));
        events.add(event);
        forget(event.key());
        byKey.put(event.key(), event);
        bytes += weight(event);
        if (events.size() > EventChoice.PER_OBJECT) {
            Event least = EventChoice.leastUseful(events);
            events.remove(least);
            forget(least.key());
        }
        byTarget.put(event.about(), List.copyOf(events));
        if (bytes > sweepAt) {
            sweep();
        }
        return true;
    }

    /** No finding rests on an Event being missing, so one that does not decode need not be remembered. */
    @Override
    public boolean putUnreadable(Key key) {
        return remove(key);
    }

    @Override
    public synchronized boolean remove(Key key) {
        Event gone = forget(key);
        if (gone != null) {
            byTarget.computeIfPresent(
                    gone.about(),
                    (target, events) -> events.size() == 1
                            ? null
                            : events.stream()
                                    .filter(one -> !one.key().equals(key))
                                    .toList());
        }
        return gone != null;
    }

    private @Nullable Event forget(Key key) {
        Event gone = byKey.remove(key);
        bytes -= gone == null ? 0 : weight(gone);
        return gone;
    }

    private void sweep() {
        Share unwanted = new Share();
        Map<String, Share> namespaces = new HashMap<>();
        for (Event event : byKey.values()) {
            if (isWanted.test(event)) {
                namespaces
                        .computeIfAbsent(event.key().namespace(), name -> new Share())
                        .add(event, EventChoice.canDecide(event));
            } else {
                unwanted.add(event, false);
            }
        }
        while (unwanted.bytes > spare()) {
            remove(unwanted.take().key());
        }
        // The namespace that holds the most gives way, so that one tenant's flood costs no other its Events.
        PriorityQueue<Share> largest = new PriorityQueue<>(Comparator.comparingLong(share -> -share.bytes));
        largest.addAll(namespaces.values());
        while (bytes > budget - slack()) {
            Share share = largest.remove();
            remove(share.take().key());
            largest.add(share);
        }
        sweepAt = bytes + slack();
    }

    /** Some Events, in the order in which they are given up: the least recently written first, but decisive ones last. */
    private static final class Share {
        private final Deque<Event> others = new ArrayDeque<>();
        private final Deque<Event> decisive = new ArrayDeque<>();
        private long bytes;

        void add(Event event, boolean isDecisive) {
            (isDecisive ? decisive : others).add(event);
            bytes += weight(event);
        }

        Event take() {
            Event next = (others.isEmpty() ? decisive : others).remove();
            bytes -= weight(next);
            return next;
        }
    }

    /** An upper bound: a string with any character beyond Latin-1 takes two bytes for each. */
    private static long weight(Event event) {
        ObjectId target = event.about();
        return BYTES_PER_EVENT
                + 2L
                        * (event.key().name().length()
                                + event.reason().length()
                                + event.message().length()
                                + event.from().length()
                                + target.kind().length()
                                + target.key().name().length()
                                + target.uid().other().length());
    }

    long bytes() {
        return bytes;
    }

    @Override
    public synchronized int size() {
        return byKey.size();
    }

    @Override
    public synchronized Contents contents() {
        return new Contents(List.copyOf(byKey.values()), Set.of());
    }
}
