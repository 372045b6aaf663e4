package kraftlet.exporter.model;

/** A PriorityClass. */
public record PriorityClass(Key key, int value, boolean globalDefault) implements ClusterObject {}
