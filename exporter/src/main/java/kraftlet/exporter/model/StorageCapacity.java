package kraftlet.exporter.model;

/**
 * A CSIStorageCapacity.
 *
 * @param nodes the nodes that can reach the storage
 * @param largestVolume in bytes: maximumVolumeSize, else capacity, else -1
 */
public record StorageCapacity(Key key, String className, Selector nodes, long largestVolume) implements ClusterObject {}
