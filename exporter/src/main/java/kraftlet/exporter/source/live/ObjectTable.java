package kraftlet.exporter.source.live;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.source.budget.Budget;
import kraftlet.exporter.source.kinds.Contents;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every object by its key, in the order in which they were decoded. That is roughly their order in memory, and a
 * diagnosis spends most of its time waiting for memory as it passes over all pods.
 */
final class ObjectTable implements Table {
    private final Map<Key, ClusterObject> objects = new LinkedHashMap<>();
    private final Set<Key> unreadable = new HashSet<>();
    private final Budget budget;

    ObjectTable(ApiResource resource) {
        budget = new Budget(resource);
    }

    @Override
    public synchronized @Nullable ClusterObject get(Key key) {
        return objects.get(key);
    }

    @Override
    public synchronized boolean put(ClusterObject object) {
        if (object.equals(objects.get(object.key()))) {
            return false;
        }
        ClusterObject kept = budget.admit(object);
        budget.release(objects.remove(kept.key()));
        unreadable.remove(kept.key());
        objects.put(kept.key(), kept);
        return true;
    }

    @Override
    public synchronized boolean putUnreadable(Key key) {
        boolean changed = unreadable.add(key);
        budget.release(objects.remove(key));
        return changed;
    }

    @Override
    public synchronized boolean remove(Key key) {
        boolean wasUnreadable = unreadable.remove(key);
        ClusterObject gone = objects.remove(key);
        budget.release(gone);
        return gone != null || wasUnreadable;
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
