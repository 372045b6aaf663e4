package kraftlet.exporter.admission;

/**
 * Why the API server would not make an object.
 *
 * @param detail the one thing at fault
 */
public record Denial(Reason reason, String detail, String explanation, String remedy) {
    public enum Reason {
        /** Something that the pod names does not exist. */
        MISSING,
        /** A LimitRange or Pod Security forbids it, or it changes what cannot be changed. */
        FORBIDDEN,
        QUOTA
    }

    /** For an object that exists, and differs from the manifest in those fields. */
    public static Denial immutable(String object, String fields) {
        return new Denial(
                Reason.FORBIDDEN,
                "immutable field",
                object + " exists with another " + fields + ", which cannot be changed.",
                "Keep what it has, or delete it first.");
    }
}
