package kraftlet.exporter.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A claim on devices.
 *
 * @param constrained whether it has constraints across its devices
 * @param reservedFor the uids of the pods that may use it
 */
public record ResourceClaim(
        Key key,
        Uid uid,
        @Nullable ObjectId owner,
        boolean deleting,
        List<Request> requests,
        boolean constrained,
        @Nullable Allocation allocation,
        List<Uid> reservedFor)
        implements ClusterObject {
    /** A request, with its options in order of preference: one unless it uses firstAvailable. */
    public record Request(String name, List<Option> options) {}

    /**
     * One way to meet a request.
     *
     * @param all whether it takes every matching device, whatever the count
     * @param selectors CEL expressions, besides those of the class
     * @param partial whether it asks for a share of a device's capacity
     */
    public record Option(
            String className,
            boolean all,
            int count,
            List<String> selectors,
            List<Toleration> tolerations,
            boolean adminAccess,
            boolean partial) {}

    /** The devices that it was given, and the nodes where they can be used. */
    public record Allocation(List<AllocatedDevice> devices, NodeAffinity nodes) {}

    /** A device that it was given. Admin access and a share are not exclusive: they leave the device to others too. */
    public record AllocatedDevice(String driver, String pool, String name, boolean exclusive) {}
}
