package kraftlet.exporter.model;

/**
 * A CSIDriver.
 *
 * @param publishesCapacity whether the scheduler must find room in a {@link StorageCapacity} before it provisions
 */
public record CsiDriver(Key key, boolean publishesCapacity) implements ClusterObject {}
