package kraftlet.exporter.source.kinds;

import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.PodList;

/** Builds inventories, and notes when a node or a pod was first missed: no object holds that time. */
public final class InventoryBuilder {
    private Map<Key, Instant> firstMissed = Map.of();
    private PodList pods = PodList.EMPTY;

    /** Only the resources in {@code live}, whose views follow the cluster, can show that something is missing. */
    public Inventory take(Map<ApiResource, Contents> contents, Set<ApiResource> live, Instant now) {
        List<Node> nodes = objects(contents, ApiResource.NODES);
        pods = pods.next(objects(contents, ApiResource.PODS));
        List<Instance> instances = objects(contents, ApiResource.INSTANCES);
        Map<ApiResource, Set<Key>> unreadable = new EnumMap<>(ApiResource.class);
        Map<ApiResource, List<ClusterObject>> supplementary = new EnumMap<>(ApiResource.class);
        contents.forEach((resource, held) -> {
            unreadable.put(resource, held.unreadable());
            if (resource.isSupplementary()) {
                supplementary.put(resource, held.objects());
            }
        });

        Set<String> present = new HashSet<>();
        nodes.forEach(node -> present.add(node.name()));
        Set<Key> missingNodes = new HashSet<>();
        Set<Key> missingPods = new HashSet<>();
        instances.stream().filter(Instance::expectsPod).forEach(instance -> missingPods.add(instance.key()));
        Set<String> namespaces = missingPods.stream().map(Key::namespace).collect(Collectors.toSet());
        for (int i = 0; i < pods.size(); i++) {
            if (!pods.nodeName(i).isEmpty() && !present.contains(pods.nodeName(i))) {
                missingNodes.add(Key.of(pods.nodeName(i)));
            }
            if (namespaces.contains(pods.namespace(i)) && !pods.isFinished(i)) {
                missingPods.remove(pods.get(i).key());
            }
        }
        missingNodes.removeAll(unreadable.getOrDefault(ApiResource.NODES, Set.of()));
        missingPods.removeAll(unreadable.getOrDefault(ApiResource.PODS, Set.of()));

        Map<Key, Instant> missed = new HashMap<>();
        note(missingNodes, live.containsAll(List.of(ApiResource.NODES, ApiResource.PODS)), now, missed);
        note(missingPods, live.containsAll(List.of(ApiResource.INSTANCES, ApiResource.PODS)), now, missed);
        firstMissed = missed;
        return new Inventory(
                nodes,
                pods,
                objects(contents, ApiResource.NAMESPACES),
                instances,
                objects(contents, ApiResource.CLAIMS),
                objects(contents, ApiResource.VOLUMES),
                objects(contents, ApiResource.STORAGE_CLASSES),
                unreadable,
                Collections.unmodifiableMap(missed),
                supplementary);
    }

    private void note(Set<Key> missing, boolean certain, Instant now, Map<Key, Instant> missed) {
        for (Key key : missing) {
            if (certain || firstMissed.containsKey(key)) {
                missed.put(key, firstMissed.getOrDefault(key, now));
            }
        }
    }

    @SuppressWarnings("unchecked") // The decoder gives each resource one type; a copy would only check that.
    private static <T> List<T> objects(Map<ApiResource, Contents> contents, ApiResource resource) {
        return (List<T>) contents.getOrDefault(resource, Contents.EMPTY).objects();
    }
}
