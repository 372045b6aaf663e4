package kraftlet.exporter.model;

/**
 * A CSIDriver.
 *
 * @param publishesCapacity whether the scheduler must find room in a {@link StorageCapacity} before it provisions
 * @param mustBeOnNode its preventPodSchedulingIfMissing
 */
public record CsiDriver(Key key, boolean publishesCapacity, boolean mustBeOnNode) implements ClusterObject {}
