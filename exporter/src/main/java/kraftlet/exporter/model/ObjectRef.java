package kraftlet.exporter.model;

import org.jspecify.annotations.Nullable;

/** Names a workload or any other object by its kind and key. */
public record ObjectRef(String kind, Key key) {
    public static ObjectRef of(ApiResource resource, Key key) {
        return new ObjectRef(resource.kind(), key);
    }

    public static ObjectRef node(String name) {
        return of(ApiResource.NODES, Key.of(name));
    }

    public String name() {
        return key.name();
    }

    public boolean is(ApiResource resource) {
        return kind.equals(resource.kind());
    }

    // Written out, since the quick compiler does not inline a record's own, and most tables have these keys.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ObjectRef ref && key.equals(ref.key) && kind.equals(ref.kind);
    }

    @Override
    public int hashCode() {
        return 31 * kind.hashCode() + key.hashCode();
    }

    @Override
    public String toString() {
        return kind + " " + key;
    }
}
