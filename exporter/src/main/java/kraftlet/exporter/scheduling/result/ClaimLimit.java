package kraftlet.exporter.scheduling.result;

import java.util.Map;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Sample;

/** What a volume claim does to the choice of nodes. */
public sealed interface ClaimLimit {
    /** It allows some places and not others. Every other limit allows no node at all. */
    sealed interface Place extends ClaimLimit {}

    record Missing(String namespace) implements ClaimLimit {}

    /** It is ReadWriteOncePod, and another pod has it. */
    record InUse(Key pod) implements ClaimLimit {}

    record Lost(String volume) implements ClaimLimit {}

    record Deleting() implements ClaimLimit {}

    record VolumeMissing(String volume) implements ClaimLimit {}

    /** It names a volume, and is not bound to it. */
    record AwaitsVolume(String volume) implements ClaimLimit {}

    /** Its phase is Bound, but the volume controller has not marked the binding as complete. */
    record BindingIncomplete(String volume) implements ClaimLimit {}

    record NoClass() implements ClaimLimit {}

    record ClassMissing(String className) implements ClaimLimit {}

    /** Its class binds at once, and has not. The provisioner is empty where the class cannot be seen. */
    record NotBound(String className, String provisioner) implements ClaimLimit {}

    record NoFreeVolume(String className, long bytes) implements ClaimLimit {}

    /** The zones are the volume's zone and region labels. */
    record BoundAt(Volume volume, Map<String, String> zones) implements Place {}

    record ProvisioningFor(String node) implements Place {}

    record ProvisionsOnlyAt(StorageClass storageClass) implements Place {}

    /**
     * Its CSI driver reports too little room on some nodes.
     *
     * @param largest the largest volume that it can make anywhere; negative if it reports none
     * @param roomy the nodes where it can make this one
     */
    record NeedsCapacity(String className, long bytes, long largest, NodeSet roomy) implements Place {}

    record NeedsFreeVolume(String className, Sample<Volume> free) implements Place {}
}
