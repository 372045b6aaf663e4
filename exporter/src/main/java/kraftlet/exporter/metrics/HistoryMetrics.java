package kraftlet.exporter.metrics;

import static kraftlet.exporter.metrics.MetricReader.counter;
import static kraftlet.exporter.metrics.MetricReader.gauge;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.history.Occurrence;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.SubjectType;

/** The time that instances have lost, and what changed before they did. */
final class HistoryMetrics {
    static final List<MetricReader> ALL = List.of(
            counter(
                    "kraftlet_stuck_instance_seconds_total",
                    "Instance-seconds that wanted instances have spent as findings.",
                    List.of("runtime", "cause", "fault"),
                    (reading, series) -> reading.history()
                            .lostSeconds()
                            .forEach((loss, seconds) -> series.add(
                                    seconds,
                                    loss.runtime(),
                                    loss.cause().label(),
                                    loss.fault().label()))),
            counter(
                    "kraftlet_wanted_instance_seconds_total",
                    "Instance-seconds for which instances have been wanted, running or not.",
                    List.of("runtime"),
                    (reading, series) -> reading.history()
                            .wantedSeconds()
                            .forEach((runtime, seconds) -> series.add(seconds, runtime))),
            gauge(
                    "kraftlet_stuck_instances_change_timestamp_seconds",
                    "When a node or the agent changed, shortly before instances were stuck. It may be a coincidence.",
                    List.of("runtime", "cause", "change"),
                    HistoryMetrics::changes));

    private HistoryMetrics() {}

    /** One for each runtime and cause, from its worst problem. A workload's image is a tenant's text, and stays out. */
    private static void changes(Reading reading, MetricReader.Series series) {
        Set<List<Object>> shown = new HashSet<>();
        for (Occurrence problem : reading.history().open().values()) {
            Occurrence.Description said = problem.description();
            if (said.subject() == SubjectType.INSTANCE && said.fault() != Fault.TENANT) {
                problem.mostTellingChange()
                        .filter(change -> shown.add(List.of(said.runtime(), said.cause())))
                        .ifPresent(change -> series.add(
                                (double) change.time().getEpochSecond(),
                                said.runtime(),
                                said.cause().label(),
                                change.summary()));
            }
        }
    }
}
