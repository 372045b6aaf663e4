package kraftlet.exporter.metrics;

import static kraftlet.exporter.metrics.MetricReader.counter;
import static kraftlet.exporter.metrics.MetricReader.gauge;
import static kraftlet.exporter.metrics.MetricReader.histogram;

import java.util.List;
import java.util.function.BiConsumer;
import kraftlet.exporter.metrics.MetricReader.Series;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.RuntimeStatus;
import kraftlet.exporter.report.Serving;
import kraftlet.exporter.report.Starts;

/** The runtimes' nodes, instances, room and starts. */
final class RuntimeMetrics {
    private static final List<String> RESOURCES = List.of(Resources.CPU, Resources.MEMORY, Resources.PODS);

    static final List<MetricReader> ALL = List.of(
            gauge(
                    "kraftlet_nodes",
                    "Nodes of the runtime, by state.",
                    List.of("runtime", "state"),
                    eachRuntime((runtime, series) -> {
                        for (NodeState state : NodeState.values()) {
                            series.add((double) runtime.count(state), runtime.name(), state.label());
                        }
                    })),
            gauge(
                    "kraftlet_node_info",
                    "1 for each node of the runtime.",
                    List.of("runtime", "node_name", "state"),
                    eachRuntime((runtime, series) -> runtime.nodes()
                            .forEach(node -> series.add(
                                    1,
                                    runtime.name(),
                                    node.name(),
                                    runtime.state(node).label())))),
            gauge(
                    "kraftlet_runtime_available",
                    "1 if the runtime has a usable node whose taints it tolerates, else 0.",
                    List.of("runtime"),
                    eachRuntime((runtime, series) -> series.add(runtime.isAvailable() ? 1 : 0, runtime.name()))),
            gauge(
                    "kraftlet_runtime_serving",
                    "1 if an instance of the smallest size could start now, else 0; left out on stale data.",
                    List.of("runtime"),
                    RuntimeMetrics::serving),
            gauge(
                    "kraftlet_runtime_advertised",
                    "On a Karmada hub, 1 for each runtime that it offers in a member cluster.",
                    List.of("member", "runtime"),
                    (reading, series) -> reading.report()
                            .census()
                            .advertised()
                            .forEach(offer -> series.add(1, offer.member(), offer.runtime()))),
            gauge(
                    "kraftlet_runtime_requested_ratio",
                    "Requested over allocatable on the runtime's usable nodes; left out with none.",
                    List.of("runtime", "resource"),
                    eachRuntime((runtime, series) -> {
                        for (String resource : RESOURCES) {
                            if (runtime.advertises(resource)) {
                                series.add(runtime.requestedRatio(resource), runtime.name(), resource);
                            }
                        }
                    })),
            gauge(
                    "kraftlet_instances",
                    "Instances of the runtime, by state.",
                    List.of("runtime", "state"),
                    eachRuntime((runtime, series) -> {
                        for (InstanceState state : InstanceState.values()) {
                            series.add(runtime.count(state), runtime.name(), state.label());
                        }
                    })),
            gauge(
                    "kraftlet_runtime_committed_ratio",
                    "Limits, or requests where there is none, over allocatable on the runtime's usable nodes.",
                    List.of("runtime", "resource"),
                    eachRuntime((runtime, series) -> RESOURCES.forEach(resource -> runtime.committedRatio(resource)
                            .ifPresent(ratio -> series.add(ratio, runtime.name(), resource))))),
            gauge(
                    "kraftlet_runtime_headroom_instances",
                    "How many more instances of the size the scheduler would place; 0 with no node.",
                    List.of("runtime", "size"),
                    eachRuntime((runtime, series) -> {
                        if (runtime.headroom() != null) {
                            runtime.headroom()
                                    .instances()
                                    .forEach((size, room) -> series.add(room, runtime.name(), size));
                        }
                    })),
            gauge(
                    "kraftlet_runtime_instances_at_risk",
                    "Instances of the fullest node that would find no other.",
                    List.of("runtime"),
                    eachRuntime((runtime, series) -> {
                        if (runtime.headroom() != null) {
                            series.add(runtime.headroom().atRisk(), runtime.name());
                        }
                    })),
            histogram(
                    "kraftlet_instance_start_duration_seconds",
                    "Time from an instance's creation, or from the end of a tenant's fault, to its first run.",
                    List.of("runtime"),
                    eachRuntime((runtime, series) -> series.add(
                            Starts.BOUNDS,
                            runtime.starts().buckets(),
                            runtime.starts().seconds(),
                            runtime.name()))),
            counter(
                    "kraftlet_instance_starts_total",
                    "Starts of instances, each counted once, by how it met the start objective.",
                    List.of("runtime", "result"),
                    eachRuntime((runtime, series) -> {
                        for (Starts.Result result : Starts.Result.values()) {
                            series.add((double) runtime.starts().count(result), runtime.name(), result.label());
                        }
                    })));

    private RuntimeMetrics() {}

    private static void serving(Reading reading, Series series) {
        for (RuntimeStatus runtime : reading.report().runtimes()) {
            Serving serving = reading.report().serving(runtime);
            if (serving != Serving.UNKNOWN) {
                series.add(serving == Serving.YES ? 1 : 0, runtime.name());
            }
        }
    }

    private static BiConsumer<Reading, Series> eachRuntime(BiConsumer<RuntimeStatus, Series> values) {
        return (reading, series) -> reading.report().runtimes().forEach(runtime -> values.accept(runtime, series));
    }
}
