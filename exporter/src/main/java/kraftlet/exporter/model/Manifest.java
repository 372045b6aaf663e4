package kraftlet.exporter.model;

import java.util.List;
import java.util.Map;

/**
 * What a manifest would make. It has at least one workload, of either sort.
 *
 * @param instances the platform's own Workloads
 * @param policies the objects in it that admission reads, such as its namespaces and quotas
 * @param objects every object in it, for the quotas that count objects
 * @param notes what it held that cannot be asked about, and why
 */
public record Manifest(
        List<PodTemplate> workloads,
        List<InstanceTemplate> instances,
        List<Claim> claims,
        Map<ApiResource, List<ClusterObject>> policies,
        List<Item> objects,
        List<String> notes) {
    /** An object, and what it takes of a quota besides its own count, such as a Service's node ports. */
    public record Item(String apiVersion, String kind, Key key, Map<String, Integer> takes) {}

    /**
     * A Workload of the platform.
     *
     * @param runtimeClass empty for the default class
     * @param replicas those of its largest placement
     */
    public record InstanceTemplate(Key key, String runtimeClass, String size, int replicas) {}

    public int size() {
        return workloads.size() + instances.size();
    }
}
