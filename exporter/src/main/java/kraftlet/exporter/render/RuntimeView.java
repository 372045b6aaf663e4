package kraftlet.exporter.render;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A runtime in one cluster.
 *
 * @param nodes counts by state, zeros included
 * @param instances counts by state, zeros included
 * @param headroom by size, how many more instances the scheduler would place
 * @param instancesAtRisk instances of the fullest node that would find no other
 * @param committed by resource, limits over allocatable on the usable nodes
 */
public record RuntimeView(
        String name,
        boolean available,
        Map<String, Integer> nodes,
        @JsonInclude(Include.NON_EMPTY) Map<String, Integer> instances,
        @JsonInclude(Include.NON_EMPTY) Map<String, Integer> headroom,
        @Nullable Integer instancesAtRisk,
        @JsonInclude(Include.NON_EMPTY) Map<String, Double> committed,
        @JsonInclude(Include.NON_EMPTY) List<NodeLoad> load) {

    /**
     * One of the runtime's nodes.
     *
     * @param requested by resource, requests over allocatable, for those that the node advertises
     * @param committed the same for limits
     */
    public record NodeLoad(
            String name, String state, int pods, Map<String, Double> requested, Map<String, Double> committed) {}

    public RuntimeView {
        instances = requireNonNullElse(instances, Map.of());
        headroom = requireNonNullElse(headroom, Map.of());
        committed = requireNonNullElse(committed, Map.of());
        load = requireNonNullElse(load, List.of());
    }

    public int nodeCount() {
        return nodes.values().stream().mapToInt(Integer::intValue).sum();
    }
}
