package kraftlet.exporter.model;

/**
 * A PersistentVolumeClaim.
 *
 * @param selectedNode the node that the scheduler asked a volume to be provisioned for, or empty
 */
public record Claim(
        Key key, String uid, State state, String volumeName, String selectedNode, Selector selector, Storage wanted)
        implements ClusterObject {
    public enum State {
        UNBOUND,
        BOUND,
        LOST,
        DELETING
    }
}
