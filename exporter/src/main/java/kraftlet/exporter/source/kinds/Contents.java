package kraftlet.exporter.source.kinds;

import java.util.List;
import java.util.Set;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Key;

/** The objects of one resource at one moment, and the keys of those that did not decode. */
public record Contents(List<ClusterObject> objects, Set<Key> unreadable) {
    public static final Contents EMPTY = new Contents(List.of(), Set.of());
}
