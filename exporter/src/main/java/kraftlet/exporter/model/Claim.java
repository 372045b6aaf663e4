package kraftlet.exporter.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A PersistentVolumeClaim.
 *
 * @param selectedNode the node that the scheduler asked a volume to be provisioned for, or empty
 * @param bindCompleted whether the volume controller has marked the binding as done, which the scheduler waits for
 * @param provisioner the provisioner that the volume controller has handed it to, or empty
 */
public record Claim(
        Key key,
        Uid uid,
        State state,
        String volumeName,
        String selectedNode,
        Selector selector,
        Storage wanted,
        boolean bindCompleted,
        String provisioner,
        @Nullable Instant created,
        @Nullable ObjectId owner)
        implements ClusterObject {
    public enum State {
        UNBOUND,
        BOUND,
        LOST,
        DELETING
    }
}
