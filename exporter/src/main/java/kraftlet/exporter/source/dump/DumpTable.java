package kraftlet.exporter.source.dump;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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

/** A dump's objects of one resource. Of two copies of an object, it keeps the newer. */
final class DumpTable {
    private final Budget budget;
    private final Map<Key, Copy> copies = new HashMap<>();

    /**
     * Orders the copies of an object.
     *
     * @param version its resourceVersion, which is etcd's revision; zero if it has none
     * @param newest its newest timestamp
     */
    record Revision(long version, Instant newest) {
        static Revision of(String resourceVersion, Instant newest) {
            try {
                return new Revision(resourceVersion.isEmpty() ? 0 : Long.parseLong(resourceVersion), newest);
            } catch (NumberFormatException opaque) {
                return new Revision(0, newest);
            }
        }

        boolean isBefore(Revision other) {
            boolean numbered = version > 0 && other.version > 0 && version != other.version;
            return numbered ? version < other.version : newest.isBefore(other.newest);
        }
    }

    /** The object is null if it cannot be read. */
    private record Copy(@Nullable ClusterObject object, Revision revision) {}

    DumpTable(ApiResource resource) {
        budget = new Budget(resource);
    }

    @Nullable
    Revision revision(Key key) {
        Copy held = copies.get(key);
        return held == null ? null : held.revision;
    }

    /** Throws a {@link BadInputException} for an object that is too large to keep. */
    void put(ClusterObject object, Revision revision) {
        replace(object.key(), new Copy(budget.admit(object), revision));
    }

    void putUnreadable(Key key, Revision revision) {
        replace(key, new Copy(null, revision));
    }

    private void replace(Key key, Copy copy) {
        Copy old = copies.put(key, copy);
        budget.release(old == null ? null : old.object);
    }

    Contents contents() {
        List<ClusterObject> objects = new ArrayList<>();
        Set<Key> unreadable = new HashSet<>();
        copies.forEach((key, copy) -> {
            if (copy.object == null) {
                unreadable.add(key);
            } else {
                objects.add(copy.object);
            }
        });
        return new Contents(List.copyOf(objects), Immutable.set(unreadable));
    }
}
