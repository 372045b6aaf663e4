package kraftlet.exporter.model;

/** One object, told by its uid from an earlier one of the same name. Owner references and Events point to objects so. */
public record ObjectId(ObjectRef ref, Uid uid) {
    public ObjectId(String kind, Key key, Uid uid) {
        this(new ObjectRef(kind, key), uid);
    }

    public String kind() {
        return ref.kind();
    }

    public Key key() {
        return ref.key();
    }

    public String name() {
        return ref.name();
    }
}
