package kraftlet.exporter.model;

/** A storage class. */
public record StorageClass(Key key, String provisioner, boolean waitsForConsumer, NodeAffinity allowedTopologies)
        implements ClusterObject {
    public boolean provisions() {
        return !provisioner.isEmpty() && !provisioner.equals("kubernetes.io/no-provisioner");
    }
}
