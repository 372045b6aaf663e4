package kraftlet.exporter.metrics;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Finding;
import kraftlet.exporter.diagnosis.InstanceState;
import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.diagnosis.RuntimeStatus;
import kraftlet.exporter.metrics.Metric.Family;
import kraftlet.exporter.metrics.Metric.Sample;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Resources;

/**
 * Every metric: its name, help, labels and values, side by side. No label is one that a scrape adds (instance, job,
 * namespace, pod, node, cluster, region), so no scrape setting can rename ours.
 *
 * @param maxSeries how many findings of each subject get series of their own
 */
public record Catalogue(int maxSeries) {
    private interface Series {
        void add(double value, String... labelValues);
    }

    private record Entry(Metric metric, BiConsumer<Reading, Series> values) {}

    private static final List<String> INSTANCE =
            List.of("runtime", "project", "instance_namespace", "instance_name", "cause", "fault", "detail");
    private static final List<String> STUCK = List.of("runtime", "state", "cause", "fault");
    private static final List<String> WORKLOAD =
            List.of("workload_namespace", "workload_kind", "workload_name", "state", "cause", "detail");

    /** Served only once the cluster has been listed: not knowing must never look like zero. */
    private static final List<Entry> CLUSTER = List.of(
            entry(
                    "kraftlet_nodes",
                    "Nodes of the runtime, by state.",
                    List.of("runtime", "state"),
                    eachRuntime((runtime, series) -> {
                        for (NodeState state : NodeState.values()) {
                            series.add((double) runtime.count(state), runtime.name(), state.label());
                        }
                    })),
            entry(
                    "kraftlet_node_info",
                    "1 for each node of the runtime.",
                    List.of("runtime", "node_name", "state"),
                    eachRuntime((runtime, series) -> runtime.nodes()
                            .forEach(node -> series.add(
                                    1, runtime.name(), node.name(), node.state().label())))),
            entry(
                    "kraftlet_runtime_available",
                    "1 if the runtime has a usable node, else 0.",
                    List.of("runtime"),
                    eachRuntime((runtime, series) -> series.add(runtime.isAvailable() ? 1 : 0, runtime.name()))),
            entry(
                    "kraftlet_runtime_requested_ratio",
                    "Requested over allocatable on the runtime's usable nodes; left out with none.",
                    List.of("runtime", "resource"),
                    eachRuntime((runtime, series) -> {
                        if (runtime.isAvailable()) {
                            for (String resource : List.of(Resources.CPU, Resources.MEMORY, Resources.PODS)) {
                                series.add(runtime.requestedRatio(resource), runtime.name(), resource);
                            }
                        }
                    })),
            entry(
                    "kraftlet_instances",
                    "Instances of the runtime, by state.",
                    List.of("runtime", "state"),
                    eachRuntime((runtime, series) -> {
                        for (InstanceState state : InstanceState.values()) {
                            series.add(runtime.count(state), runtime.name(), state.label());
                        }
                    })),
            entry(
                    "kraftlet_instance_unschedulable_duration_seconds",
                    "How long the instance has had no node, and why.",
                    INSTANCE,
                    instanceDurations(InstanceState.UNSCHEDULABLE)),
            entry(
                    "kraftlet_instance_stranded_duration_seconds",
                    "How long the instance has been on a node without running or leaving, and why.",
                    INSTANCE,
                    instanceDurations(InstanceState.STRANDED)),
            entry(
                    "kraftlet_stuck_instances",
                    "Stuck instances by cause, where there are any; never capped.",
                    STUCK,
                    eachStuck(Reading.Stuck::count)),
            entry(
                    "kraftlet_stuck_instances_max_duration_seconds",
                    "How long the oldest instance of the cause has been stuck; never capped.",
                    STUCK,
                    eachStuck(Reading.Stuck::longestSeconds)),
            entry(
                    "kraftlet_workload_stuck_pods",
                    "Pods of the workload that are stuck for the cause.",
                    WORKLOAD,
                    eachWorkload((finding, now) -> (long) finding.pods().size())),
            entry(
                    "kraftlet_workload_stuck_duration_seconds",
                    "How long the oldest of those pods has been stuck.",
                    WORKLOAD,
                    eachWorkload(Finding::durationSeconds)),
            entry(
                    "kraftlet_cluster_cpu_cores",
                    "Allocatable cores on physical and on virtual nodes.",
                    List.of("node_type"),
                    (reading, series) -> {
                        series.add(reading.report().cores().physical(), "physical");
                        series.add(reading.report().cores().virtual(), "virtual");
                    }));

    private static final List<Entry> EXPORTER = List.of(
            entry(
                    "kraftlet_exporter_source",
                    "1 for the present state of the exporter's view of the resource.",
                    List.of("resource", "state"),
                    (reading, series) -> reading.report()
                            .sources()
                            .forEach((resource, source) -> series.add(
                                    1, resource.plural(), source.state().label()))),
            entry(
                    "kraftlet_exporter_data_age_seconds",
                    "Time since the API server last confirmed the view; since the start if never.",
                    List.of("resource"),
                    (reading, series) -> reading.report()
                            .sources()
                            .forEach((resource, source) ->
                                    series.add((double) reading.report().ageSeconds(source), resource.plural()))),
            entry(
                    "kraftlet_exporter_series_dropped",
                    "Findings that have no series of their own because of --max-series.",
                    List.of("subject"),
                    (reading, series) -> {
                        for (Finding.Subject subject : Finding.Subject.values()) {
                            series.add((double) reading.dropped(subject), subject.label());
                        }
                    }),
            entry(
                    "kraftlet_exporter_undecodable_objects_total",
                    "Objects that were skipped because they did not decode.",
                    List.of("resource"),
                    (reading, series) -> reading.report()
                            .sources()
                            .forEach((resource, source) ->
                                    series.add((double) source.undecodable(), resource.plural()))),
            entry(
                    "kraftlet_exporter_build_info",
                    "1, with the exporter's version.",
                    List.of("version"),
                    (reading, series) -> series.add(1, Build.VERSION)));

    /** Every metric that can be served. */
    public static List<Metric> metrics() {
        return Stream.concat(CLUSTER.stream(), EXPORTER.stream())
                .map(Entry::metric)
                .toList();
    }

    /** The metrics that have series now. */
    public List<Family> collect(Report report) {
        Reading reading = new Reading(report, maxSeries);
        List<Family> families = new ArrayList<>();
        for (List<Entry> entries : report.ready() ? List.of(CLUSTER, EXPORTER) : List.of(EXPORTER)) {
            for (Entry entry : entries) {
                List<Sample> samples = new ArrayList<>();
                entry.values.accept(
                        reading, (value, labelValues) -> samples.add(new Sample(List.of(labelValues), value)));
                if (!samples.isEmpty()) {
                    families.add(new Family(entry.metric, samples));
                }
            }
        }
        return families;
    }

    private static Entry entry(String name, String help, List<String> labels, BiConsumer<Reading, Series> values) {
        return new Entry(new Metric(name, help, labels), values);
    }

    private static BiConsumer<Reading, Series> eachRuntime(BiConsumer<RuntimeStatus, Series> values) {
        return (reading, series) -> reading.report().runtimes().forEach(runtime -> values.accept(runtime, series));
    }

    private static BiConsumer<Reading, Series> instanceDurations(InstanceState state) {
        return (reading, series) -> {
            for (Finding finding : reading.shown()) {
                Finding.Owner owner = finding.owner();
                if (owner != null && finding.cause().state() == state) {
                    series.add(
                            (double) finding.durationSeconds(reading.report().time()),
                            owner.runtime(),
                            owner.project(),
                            finding.key().namespace(),
                            finding.key().name(),
                            finding.cause().label(),
                            finding.cause().fault(),
                            finding.words().detail());
                }
            }
        };
    }

    private static BiConsumer<Reading, Series> eachStuck(ToLongFunction<Reading.Stuck> value) {
        return (reading, series) -> reading.stuck()
                .forEach(stuck -> series.add(
                        (double) value.applyAsLong(stuck),
                        stuck.runtime(),
                        stuck.cause().state().label(),
                        stuck.cause().label(),
                        stuck.cause().fault()));
    }

    private static BiConsumer<Reading, Series> eachWorkload(BiFunction<Finding, Instant, Long> value) {
        return (reading, series) -> {
            for (Finding finding : reading.shown()) {
                if (finding.owner() == null) {
                    series.add(
                            value.apply(finding, reading.report().time()).doubleValue(),
                            finding.key().namespace(),
                            finding.kind(),
                            finding.key().name(),
                            finding.cause().state().label(),
                            finding.cause().label(),
                            finding.words().detail());
                }
            }
        };
    }
}
