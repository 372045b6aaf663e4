package kraftlet.exporter.model;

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

    @Override
    public String toString() {
        return kind + " " + key;
    }
}
