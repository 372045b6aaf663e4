package kraftlet.exporter.model;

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

    @Override
    public String toString() {
        return namespace.isEmpty() ? name : namespace + "/" + name;
    }
}
