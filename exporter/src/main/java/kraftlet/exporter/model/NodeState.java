package kraftlet.exporter.model;

/** Whether a node can take an instance. */
public enum NodeState implements Labelled {
    USABLE,
    NOT_READY,
    CORDONED,
    NO_CAPACITY
}
