package kraftlet.exporter.source.live;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.source.kinds.Contents;
import org.jspecify.annotations.Nullable;

/** Keeps every object, by its key. */
final class ObjectTable implements Table {
    private final Map<Key, ClusterObject> objects = new ConcurrentHashMap<>();
    private final Set<Key> unreadable = ConcurrentHashMap.newKeySet();

    @Override
    public @Nullable ClusterObject get(Key key) {
        return objects.get(key);
    }

    @Override
    public boolean put(ClusterObject object) {
        boolean changed = !object.equals(objects.put(object.key(), object));
        unreadable.remove(object.key());
        return changed;
    }

    @Override
    public boolean putUnreadable(Key key) {
        boolean changed = unreadable.add(key);
        objects.remove(key);
        return changed;
    }

    @Override
    public boolean remove(Key key) {
        boolean wasUnreadable = unreadable.remove(key);
        return objects.remove(key) != null || wasUnreadable;
    }

    @Override
    public int size() {
        return objects.size();
    }

    @Override
    public Contents contents() {
        return new Contents(List.copyOf(objects.values()), Immutable.set(unreadable));
    }
}
