package kraftlet.exporter.metrics;

import static kraftlet.exporter.metrics.MetricReader.counter;
import static kraftlet.exporter.metrics.MetricReader.gauge;

import java.util.List;
import java.util.function.BiConsumer;
import kraftlet.exporter.metrics.MetricReader.Series;
import kraftlet.exporter.report.SubjectType;

/** The exporter's own state. */
final class ExporterMetrics {
    static final List<MetricReader> ALL = List.of(
            gauge(
                    "kraftlet_exporter_source",
                    "1 for the present state of the exporter's view of the resource.",
                    List.of("resource", "state"),
                    (reading, series) -> reading.report()
                            .sources()
                            .forEach((resource, source) -> series.add(
                                    1, resource.plural(), source.state().label()))),
            gauge(
                    "kraftlet_exporter_data_age_seconds",
                    "Time since the API server last confirmed the view; since the start if never.",
                    List.of("resource"),
                    (reading, series) -> reading.report()
                            .sources()
                            .forEach((resource, source) ->
                                    series.add((double) reading.report().ageSeconds(source), resource.plural()))),
            gauge(
                    "kraftlet_exporter_series_dropped",
                    "Findings that have no series of their own because of --max-series.",
                    List.of("subject"),
                    (reading, series) -> {
                        for (SubjectType subject : SubjectType.values()) {
                            series.add((double) reading.dropped(subject), subject.label());
                        }
                    }),
            counter(
                    "kraftlet_exporter_undecodable_objects_total",
                    "Objects that were skipped because they did not decode.",
                    List.of("resource"),
                    (reading, series) -> reading.report()
                            .sources()
                            .forEach((resource, source) ->
                                    series.add((double) source.undecodable(), resource.plural()))),
            gauge(
                    "kraftlet_exporter_diagnosis_duration_seconds",
                    "How long the last diagnosis took.",
                    List.of(),
                    (reading, series) ->
                            reading.diagnosisTook().ifPresent(took -> series.add((double) took.toNanos() / 1e9))),
            gauge(
                    "kraftlet_exporter_backlog_pods",
                    "Pods that wait for a node and have not been diagnosed yet.",
                    List.of(),
                    whenReady((reading, series) ->
                            series.add(reading.report().backlog().pods()))),
            gauge(
                    "kraftlet_exporter_backlog_age_seconds",
                    "How long the first of those pods has waited for a diagnosis.",
                    List.of(),
                    whenReady((reading, series) ->
                            series.add((double) reading.report().backlog().ageSeconds(reading.now())))),
            gauge(
                    "kraftlet_exporter_problems_dropped",
                    "Problems that have no series because of --max-series.",
                    List.of(),
                    whenReady((reading, series) ->
                            series.add(reading.report().problems().size()
                                    - reading.problems().size()))),
            gauge(
                    "kraftlet_exporter_build_info",
                    "1, with the exporter's version.",
                    List.of("version"),
                    (reading, series) -> series.add(1, Build.VERSION)));

    private ExporterMetrics() {}

    private static BiConsumer<Reading, Series> whenReady(BiConsumer<Reading, Series> values) {
        return (reading, series) -> {
            if (reading.report().ready()) {
                values.accept(reading, series);
            }
        };
    }
}
