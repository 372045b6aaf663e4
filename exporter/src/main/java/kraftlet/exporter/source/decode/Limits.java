package kraftlet.exporter.source.decode;

/** The limits on input, all set above anything that Kubernetes stores, and the words for passing them. */
public final class Limits {
    /** The largest object, and so the longest value. etcd stores at most 1.5 MiB an object unless told otherwise. */
    public static final int OBJECT_SIZE = 16 << 20;

    /** The API server's own limit is 10,000. */
    public static final int DEPTH = 10_100;

    /** How many YAML nodes all anchors together may hold, and how many aliases may add beyond the text's own share. */
    static final int ALIASED_NODES = 1_000_000;

    public static final String TOO_LARGE = "an object is larger than the limit of 16 MiB";
    static final String TOO_DEEP = "nesting is deeper than the limit of " + DEPTH + " levels";
    static final String TOO_MANY_ALIASES =
            "YAML anchors and aliases expand past the limit of " + ALIASED_NODES + " nodes";

    private Limits() {}
}
