package kraftlet.exporter.model;

import org.jspecify.annotations.Nullable;

/** An object's namespace and name. The namespace is empty for cluster-scoped objects. */
public record Key(String namespace, String name) implements Comparable<Key> {
    public static Key of(String name) {
        return new Key("", name);
    }

    @Override
    public int compareTo(Key other) {
        int order = namespace.compareTo(other.namespace);
        return order != 0 ? order : name.compareTo(other.name);
    }

    // Written out, since the quick compiler does not inline a record's own, and most tables have these keys.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key && name.equals(key.name) && namespace.equals(key.namespace);
    }

    @Override
    public int hashCode() {
        return 31 * namespace.hashCode() + name.hashCode();
    }

    @Override
    public String toString() {
        return namespace.isEmpty() ? name : namespace + "/" + name;
    }
}
