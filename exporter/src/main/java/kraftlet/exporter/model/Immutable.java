package kraftlet.exporter.model;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Immutable copies of collections whose keys a tenant chooses. {@code Map.copyOf} is compact, but takes quadratic time
 * over keys with one hash code, which are easy to write. A {@code HashMap} puts those in a tree.
 */
public final class Immutable {
    private static final int MOST_IN_COMPACT_FORM = 32;

    private Immutable() {}

    public static <K extends Comparable<K>, V> Map<K, V> map(Map<K, V> map) {
        return map.size() <= MOST_IN_COMPACT_FORM ? Map.copyOf(map) : Collections.unmodifiableMap(new HashMap<>(map));
    }

    public static <T extends Comparable<T>> Set<T> set(Collection<T> elements) {
        return elements.size() <= MOST_IN_COMPACT_FORM
                ? Set.copyOf(elements)
                : Collections.unmodifiableSet(new HashSet<>(elements));
    }
}
