package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The objects of a cluster. A list is the very same object for as long as nothing in it has changed.
 *
 * @param unreadable objects that exist but did not decode, and so must not be taken for missing
 * @param firstMissed for a node that pods name and for an Instance's pod, when it was first seen to be missing
 * @param supplementary the objects of every other resource
 */
public record Inventory(
        List<Node> nodes,
        List<Pod> pods,
        List<Namespace> namespaces,
        List<Instance> instances,
        List<Claim> claims,
        List<Volume> volumes,
        List<StorageClass> storageClasses,
        Map<ApiResource, Set<Key>> unreadable,
        Map<Key, Instant> firstMissed,
        Map<ApiResource, List<ClusterObject>> supplementary) {

    public Inventory {
        pods = PodList.of(pods);
    }

    /** The same as {@link #pods}, for a pass over all of them. */
    public PodList podList() {
        return (PodList) pods;
    }

    /** The objects of any resource, in no order. */
    public List<? extends ClusterObject> all(ApiResource resource) {
        return switch (resource) {
            case NODES -> nodes;
            case PODS -> pods;
            case NAMESPACES -> namespaces;
            case INSTANCES -> instances;
            case CLAIMS -> claims;
            case VOLUMES -> volumes;
            case STORAGE_CLASSES -> storageClasses;
            default -> supplementary.getOrDefault(resource, List.of());
        };
    }

    @SuppressWarnings("unchecked") // A resource has one type, so checking the first object checks all.
    public <T extends ClusterObject> List<T> all(ApiResource resource, Class<T> type) {
        List<? extends ClusterObject> objects = all(resource);
        if (!objects.isEmpty() && !type.isInstance(objects.get(0))) {
            throw new IllegalArgumentException(resource.plural() + " are not of " + type);
        }
        return (List<T>) objects;
    }

    public List<Event> events() {
        return all(ApiResource.EVENTS, Event.class);
    }

    /** The controllers of every kind, in a new list. */
    public List<PodController> controllers() {
        return PodController.RESOURCES.stream()
                .flatMap(resource -> all(resource, PodController.class).stream())
                .toList();
    }

    public boolean isUnreadable(ApiResource resource, Key key) {
        return unreadable.getOrDefault(resource, Set.of()).contains(key);
    }
}
