package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The objects of a cluster.
 *
 * @param unreadable objects that exist but did not decode, and so must not be taken for missing
 * @param firstMissed for a node that pods name and for an Instance's pod, when it was first seen to be missing
 */
public record Inventory(
        List<Node> nodes,
        List<Pod> pods,
        List<Namespace> namespaces,
        List<Instance> instances,
        List<Claim> claims,
        List<Volume> volumes,
        List<StorageClass> storageClasses,
        Map<Resource, Set<Key>> unreadable,
        Map<Key, Instant> firstMissed) {

    public boolean isUnreadable(Resource resource, Key key) {
        return unreadable.getOrDefault(resource, Set.of()).contains(key);
    }
}
