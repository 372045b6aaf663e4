package kraftlet.exporter.model;

/** A ServiceAccount, of which only the existence matters. */
public record ServiceAccount(Key key) implements ClusterObject {}
