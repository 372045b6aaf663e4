package kraftlet.exporter.model;

/** What is kept of one API object. Two are equal when nothing that matters here has changed. */
public interface ClusterObject {
    Key key();

    default String name() {
        return key().name();
    }
}
