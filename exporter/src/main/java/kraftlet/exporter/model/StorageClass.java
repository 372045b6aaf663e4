package kraftlet.exporter.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A storage class.
 *
 * @param isDefault whether a new claim that names no class gets it; of several such, the newest
 */
public record StorageClass(
        Key key,
        String provisioner,
        boolean waitsForConsumer,
        NodeAffinity allowedTopologies,
        boolean isDefault,
        @Nullable Instant created)
        implements ClusterObject {
    public boolean provisions() {
        return !provisioner.isEmpty() && !provisioner.equals("kubernetes.io/no-provisioner");
    }
}
