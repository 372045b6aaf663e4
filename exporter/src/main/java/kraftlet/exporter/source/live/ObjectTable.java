package kraftlet.exporter.source.live;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.source.kinds.Contents;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every object by its key, in the order in which they were decoded. That is roughly their order in memory, and a
 * diagnosis spends most of its time waiting for memory as it passes over all pods.
 */
final class ObjectTable implements Table {
    private final Map<Key, ClusterObject> objects = new LinkedHashMap<>();
    private final Set<Key> unreadable = new HashSet<>();

    @Override
    public synchronized @Nullable ClusterObject get(Key key) {
        return objects.get(key);
    }

    @Override
    public synchronized boolean put(ClusterObject object) {
        unreadable.remove(object.key());
        if (object.equals(objects.get(object.key()))) {
            return false;
        }
        objects.remove(object.key());
        objects.put(object.key(), object);
        return true;
    }

    @Override
    public synchronized boolean putUnreadable(Key key) {
        boolean changed = unreadable.add(key);
        objects.remove(key);
        return changed;
    }

    @Override
    public synchronized boolean remove(Key key) {
        boolean wasUnreadable = unreadable.remove(key);
        return objects.remove(key) != null || wasUnreadable;
    }

    @Override
    public synchronized int size() {
        return objects.size();
    }

    @Override
    public synchronized Contents contents() {
        return new Contents(List.copyOf(objects.values()), Immutable.set(unreadable));
    }
}
