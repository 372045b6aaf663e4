package kraftlet.exporter.scheduling.steps;

import java.util.Map;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.result.ClaimLimit;
import org.jspecify.annotations.Nullable;

/** What one of a pod's claims needs of a node, as far as the claim's own state settles it. */
public sealed interface Mount {
    String name();

    /** It is not bound and no provisioner will make it a volume, so only one that exists could serve. */
    record Unmatched(String name, Claim claim, ClaimLimit limit) implements Mount {}

    /** What is needed to tell cannot be seen. */
    record Unseen(String name) implements Mount {}

    /** No node will do. */
    record Refused(String name, ClaimLimit limit) implements Mount {}

    record Bound(String name, Volume volume, Map<String, String> zones) implements Mount {}

    record Provisioning(String name, Provisioner provisioner, String node) implements Mount {}

    /** It will be bound or provisioned wherever the pod goes. */
    record OnFirstUse(String name, Claim claim, Provisioner provisioner) implements Mount {}

    /**
     * How a claim would get a new volume.
     *
     * @param checksCapacity whether the driver must have reported room for it
     * @param unseen the source that would have said, if it cannot be seen
     */
    record Provisioner(
            StorageClass storageClass,
            long bytes,
            boolean checksCapacity,
            @Nullable ApiResource unseen) {}
}
