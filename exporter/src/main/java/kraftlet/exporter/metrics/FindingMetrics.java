package kraftlet.exporter.metrics;

import static kraftlet.exporter.metrics.Entry.gauge;

import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import kraftlet.exporter.diagnosis.Finding;
import kraftlet.exporter.diagnosis.InstanceState;
import kraftlet.exporter.metrics.Entry.Series;

/** What is stuck: per finding up to the cap, and in totals. */
final class FindingMetrics {
    private static final List<String> INSTANCE =
            List.of("runtime", "project", "instance_namespace", "instance_name", "cause", "fault", "detail");
    private static final List<String> STUCK = List.of("runtime", "state", "cause", "fault");
    private static final List<String> WORKLOAD =
            List.of("workload_namespace", "workload_kind", "workload_name", "state", "cause", "detail");
    private static final List<String> PROBLEM = List.of("subject", "runtime", "state", "cause", "fault", "detail");

    static final List<Entry> ALL = List.of(
            gauge(
                    "kraftlet_instance_unschedulable_duration_seconds",
                    "How long the instance has had no node, and why.",
                    INSTANCE,
                    instanceDurations(InstanceState.UNSCHEDULABLE)),
            gauge(
                    "kraftlet_instance_stranded_duration_seconds",
                    "How long the instance has been on a node without running or leaving, and why.",
                    INSTANCE,
                    instanceDurations(InstanceState.STRANDED)),
            gauge(
                    "kraftlet_stuck_instances",
                    "Stuck instances by cause, where there are any; never capped.",
                    STUCK,
                    eachStuck(Reading.Stuck::count)),
            gauge(
                    "kraftlet_stuck_instances_max_duration_seconds",
                    "How long the oldest instance of the cause has been stuck; never capped.",
                    STUCK,
                    eachStuck(Reading.Stuck::longestSeconds)),
            gauge(
                    "kraftlet_workload_stuck_pods",
                    "Pods of the workload that are stuck for the cause.",
                    WORKLOAD,
                    eachWorkload((finding, now) -> (long) finding.pods().size())),
            gauge(
                    "kraftlet_workload_stuck_duration_seconds",
                    "How long the oldest of those pods has been stuck.",
                    WORKLOAD,
                    eachWorkload(Finding::durationSeconds)),
            gauge("kraftlet_problem_findings", "Findings that share the culprit.", PROBLEM, (reading, series) -> {}),
            gauge(
                    "kraftlet_problem_duration_seconds",
                    "How long the oldest of those findings has lasted.",
                    PROBLEM,
                    (reading, series) -> {}),
            gauge(
                    "kraftlet_stuck_instance_info",
                    "1, with the names that the owner of a stuck instance knows, where there are any beyond the project.",
                    List.of(
                            "instance_namespace",
                            "instance_name",
                            "project",
                            "location",
                            "workload",
                            "upstream_namespace"),
                    (reading, series) -> {}));

    private FindingMetrics() {}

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
