package kraftlet.exporter.render;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.RuntimeStatus;
import kraftlet.exporter.report.Serving;
import org.jspecify.annotations.Nullable;

/**
 * A runtime in one cluster.
 *
 * @param serving {@code yes}, {@code no} or {@code unknown}; an older exporter does not say, and so reads as unknown
 * @param nodes counts by state, zeros included
 * @param instances counts by state, zeros included
 * @param headroom by size, how many more instances the scheduler would place
 * @param instancesAtRisk instances of the fullest node that would find no other
 * @param committed by resource, limits over allocatable on the usable nodes
 */
public record RuntimeView(
        String name,
        boolean available,
        String serving,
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
            String name, String state, int instances, Map<String, Double> requested, Map<String, Double> committed) {}

    public RuntimeView {
        serving = requireNonNullElse(serving, Serving.UNKNOWN.label());
        instances = requireNonNullElse(instances, Map.of());
        headroom = requireNonNullElse(headroom, Map.of());
        committed = requireNonNullElse(committed, Map.of());
        load = requireNonNullElse(load, List.of());
    }

    /** With {@code load} or, since that grows with the cluster, without. */
    static RuntimeView of(RuntimeStatus runtime, Serving serving, boolean withLoad) {
        RuntimeStatus.Headroom headroom = runtime.headroom();
        return new RuntimeView(
                runtime.name(),
                runtime.isAvailable(),
                serving.label(),
                counts(NodeState.values(), runtime::count),
                counts(InstanceState.values(), runtime::count),
                headroom == null ? Map.of() : headroom.instances(),
                headroom == null ? null : headroom.atRisk(),
                ratios(runtime.committed(), runtime.allocatable()),
                withLoad ? runtime.loads().stream().map(RuntimeView::load).toList() : List.of());
    }

    private static NodeLoad load(RuntimeStatus.NodeLoad load) {
        Resources allocatable = load.node().allocatable();
        return new NodeLoad(
                load.node().name(),
                load.state().label(),
                load.instances(),
                ratios(load.requested(), allocatable),
                ratios(load.committed(), allocatable));
    }

    static Map<String, Double> ratios(Resources used, Resources allocatable) {
        Map<String, Double> ratios = new LinkedHashMap<>();
        for (String resource : List.of(Resources.CPU, Resources.MEMORY, Resources.PODS)) {
            if (allocatable.get(resource) > 0) {
                double ratio = (double) used.get(resource) / (double) allocatable.get(resource);
                ratios.put(resource, Math.rint(ratio * 10_000) / 10_000);
            }
        }
        return ratios;
    }

    private static <T extends Labelled> Map<String, Integer> counts(T[] states, ToLongFunction<T> count) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (T state : states) {
            counts.put(state.label(), (int) count.applyAsLong(state));
        }
        return counts;
    }

    /** Whether it has a usable node, and no room for an instance of any size. */
    public boolean full() {
        return available && !headroom.isEmpty() && headroom.values().stream().allMatch(room -> room == 0);
    }

    /** Whether it has nodes and can start nothing. Having no node at all is ordinary: most clusters do not offer every runtime. */
    public boolean blocked() {
        return nodeCount() > 0 && (!available || full() || serving.equals(Serving.NO.label()));
    }

    /** Why it does not serve, to follow its name. */
    public String obstacle() {
        if (!available) {
            boolean tainted = nodes.getOrDefault(NodeState.USABLE.label(), 0) > 0;
            return nodeCount() == 0
                    ? "has no node in this cluster"
                    : tainted ? "has a taint on every usable node" : "has no usable node";
        }
        return full() ? "has no room for another instance" : "cannot start an instance";
    }

    public int nodeCount() {
        return nodes.values().stream().mapToInt(Integer::intValue).sum();
    }
}
