package kraftlet.exporter.model;

/** What is kept of one API object. Two are equal when nothing that matters here has changed. */
public sealed interface ClusterObject permits Node, Pod, Namespace, Instance, Claim, Volume, StorageClass {
    Key key();

    default String name() {
        return key().name();
    }
}
