package kraftlet.exporter.admission;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.Quota;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import org.jspecify.annotations.Nullable;

/** The objects that admission reads: the cluster's, with those of a manifest in their place. */
final class Policies {
    private final Snapshot snapshot;
    private final Map<ApiResource, List<ClusterObject>> applied;
    private final Map<ApiResource, Map<String, Map<String, ClusterObject>>> indexed = new EnumMap<>(ApiResource.class);

    private final Map<ApiResource, Set<Key>> existing = new EnumMap<>(ApiResource.class);

    Policies(Snapshot snapshot, Map<ApiResource, List<ClusterObject>> applied) {
        this.snapshot = snapshot;
        this.applied = applied;
    }

    private Map<String, ClusterObject> byName(ApiResource resource, String namespace) {
        return indexed.computeIfAbsent(resource, this::index)
                .getOrDefault(resource.isNamespaced() ? namespace : "", Map.of());
    }

    private Map<String, Map<String, ClusterObject>> index(ApiResource resource) {
        Map<String, Map<String, ClusterObject>> index = new HashMap<>();
        Stream.concat(snapshot.inventory().all(resource).stream(), applied.getOrDefault(resource, List.of()).stream())
                .forEach(object -> index.computeIfAbsent(object.key().namespace(), unused -> new TreeMap<>())
                        .merge(object.name(), object, Policies::afterApply));
        return index;
    }

    /** kubectl keeps a quota's status, and the labels of a namespace that the manifest does not name. */
    private static ClusterObject afterApply(ClusterObject present, ClusterObject written) {
        if (present instanceof Quota old && written instanceof Quota quota) {
            return new Quota(quota.key(), quota.hard(), old.used(), quota.scopes());
        }
        if (present instanceof Namespace old && written instanceof Namespace namespace) {
            Map<String, String> labels = new HashMap<>(old.labels());
            labels.putAll(namespace.labels());
            return new Namespace(old.key(), labels, old.terminating());
        }
        return written;
    }

    /** In the order of their names. The namespace is ignored for a resource that has none. */
    <T> List<T> all(ApiResource resource, String namespace, Class<T> type) {
        return byName(resource, namespace).values().stream().map(type::cast).toList();
    }

    @Nullable
    ClusterObject find(ApiResource resource, String namespace, String name) {
        return byName(resource, namespace).get(name);
    }

    int count(ApiResource resource, String namespace) {
        return byName(resource, namespace).size();
    }

    /** Whether the cluster has the object before the manifest is applied. */
    boolean exists(ApiResource resource, Key key) {
        return existing.computeIfAbsent(
                        resource,
                        unused -> inventory().all(resource).stream()
                                .map(ClusterObject::key)
                                .collect(Collectors.toSet()))
                .contains(resource.isNamespaced() ? key : Key.of(key.name()));
    }

    boolean isApplied(ApiResource resource) {
        return applied.containsKey(resource);
    }

    boolean isListed(ApiResource resource) {
        return snapshot.health(resource).isLive() && snapshot.health(resource).listed();
    }

    /** Whether it is a dump that lacks the kind, which is then taken to have none. */
    boolean isNotDumped(ApiResource resource) {
        SourceHealth health = snapshot.health(resource);
        return health.isLive() && !health.listed();
    }

    /** Why the view of that resource may lack an object of this namespace; empty if it is whole. */
    Optional<String> doubt(ApiResource resource, String namespace) {
        SourceHealth health = snapshot.health(resource);
        if (!health.isCurrent()) {
            return Optional.of("The answer depends on " + resource.plural() + ", which cannot be read ("
                    + health.state().label() + ").");
        }
        return snapshot.inventory().unreadable().getOrDefault(resource, Set.of()).stream()
                .filter(key -> resource.isNamespaced()
                        ? key.namespace().equals(namespace)
                        : resource != ApiResource.NAMESPACES || key.name().equals(namespace))
                .min(Comparator.naturalOrder())
                .map(key -> "The answer depends on " + resource.kind() + " " + key + ", which does not decode.");
    }

    Inventory inventory() {
        return snapshot.inventory();
    }
}
