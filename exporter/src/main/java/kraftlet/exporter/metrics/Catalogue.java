package kraftlet.exporter.metrics;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kraftlet.exporter.history.History;
import kraftlet.exporter.metrics.Metric.Family;
import kraftlet.exporter.report.Report;

/**
 * Every metric: its name, type, labels and values, for a scrape and a push alike. No label is one that a scrape adds (instance, job,
 * namespace, pod, node, cluster, region), so no scrape setting can rename ours.
 *
 * @param maxSeries how many findings of each subject get series of their own, and how many problems
 * @param lastDiagnosis how long the last diagnosis took, once there has been one
 */
public record Catalogue(int maxSeries, Supplier<Optional<Duration>> lastDiagnosis, Supplier<History> history) {
    private static final MetricReader CORES = MetricReader.gauge(
            "kraftlet_cluster_cpu_cores",
            "Allocatable cores on physical and on virtual nodes.",
            List.of("node_type"),
            (reading, series) -> {
                series.add(reading.report().cores().physical(), "physical");
                series.add(reading.report().cores().virtual(), "virtual");
            });

    private static final List<MetricReader> ALL = Stream.of(
                    RuntimeMetrics.ALL, FindingMetrics.ALL, HistoryMetrics.ALL, List.of(CORES), ExporterMetrics.ALL)
            .flatMap(List::stream)
            .toList();

    public Catalogue(int maxSeries) {
        this(maxSeries, Optional::empty, () -> History.NONE);
    }

    /** Every metric that can be served. */
    public static List<Metric> metrics() {
        return ALL.stream().map(MetricReader::metric).toList();
    }

    /** The metrics that have series now. Until the cluster has been listed, only the exporter's own: not knowing must never look like zero. */
    public List<Family> collect(Report report) {
        Reading reading = new Reading(report, maxSeries, lastDiagnosis.get(), history.get());
        return (report.ready() ? ALL : ExporterMetrics.ALL)
                .stream()
                        .map(entry -> entry.read(reading))
                        .filter(family -> !family.samples().isEmpty()
                                || !family.distributions().isEmpty())
                        .toList();
    }
}
