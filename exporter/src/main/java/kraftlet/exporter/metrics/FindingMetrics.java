package kraftlet.exporter.metrics;

import static kraftlet.exporter.metrics.MetricReader.gauge;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import kraftlet.exporter.metrics.MetricReader.Series;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Tenancy;

/** What is stuck: per finding up to the cap, and in totals. */
final class FindingMetrics {
    private static final List<String> INSTANCE =
            List.of("runtime", "project", "instance_namespace", "instance_name", "cause", "fault", "detail");
    private static final List<String> STUCK = List.of("runtime", "state", "cause", "fault");
    private static final List<String> WORKLOAD =
            List.of("workload_namespace", "workload_kind", "workload_name", "state", "cause", "detail");
    private static final List<String> PROBLEM = List.of("subject", "runtime", "state", "cause", "fault", "detail");

    /** An Instance and its pod are made a moment apart, which should not double the size of a scrape. */
    private static final long SAME_CLOCK_SECONDS = 30;

    static final List<MetricReader> ALL = List.of(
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
                    "kraftlet_instance_fault_duration_seconds",
                    "How long the instance's present fault has held; left out where that is about its whole wait.",
                    INSTANCE,
                    FindingMetrics::faultDurations),
            gauge(
                    "kraftlet_stuck_instances",
                    "Stuck instances by cause, where there are any; never capped.",
                    STUCK,
                    eachStuck(Reading.Stuck::count)),
            gauge(
                    "kraftlet_stuck_instances_max_duration_seconds",
                    "The longest that an instance of the cause has had its present fault; never capped.",
                    STUCK,
                    eachStuck(Reading.Stuck::longestSeconds)),
            gauge(
                    "kraftlet_outage_duration_seconds",
                    "How long one platform problem has kept down %d instances that ran, or those of %d projects."
                            .formatted(Reach.INSTANCES, Reach.PROJECTS),
                    List.of("runtime", "state", "cause"),
                    Reach::outages),
            gauge(
                    "kraftlet_shared_unexplained_duration_seconds",
                    "How long %d projects have shared one problem whose fault is unknown.".formatted(Reach.PROJECTS),
                    List.of("runtime", "state", "cause"),
                    Reach::unexplained),
            gauge(
                    "kraftlet_workload_stuck_pods",
                    "Pods of the workload that are stuck for the cause.",
                    WORKLOAD,
                    (reading, series) ->
                            reading.workloads().forEach(finding -> series.count(finding.podCount(), labels(finding)))),
            gauge(
                    "kraftlet_workload_stuck_duration_seconds",
                    "How long the oldest of those pods has been stuck.",
                    WORKLOAD,
                    (reading, series) -> reading.workloads()
                            .forEach(finding ->
                                    series.add((double) finding.durationSeconds(reading.now()), labels(finding)))),
            gauge(
                    "kraftlet_problem_findings",
                    "Findings that share the culprit.",
                    PROBLEM,
                    (reading, series) -> reading.problems()
                            .forEach(problem -> series.count(problem.findings().size(), labels(problem)))),
            gauge(
                    "kraftlet_problem_duration_seconds",
                    "How long the oldest of those findings has lasted.",
                    PROBLEM,
                    (reading, series) -> reading.problems()
                            .forEach(problem ->
                                    series.add((double) problem.durationSeconds(reading.now()), labels(problem)))),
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
                    FindingMetrics::ownerNames),
            gauge(
                    "kraftlet_stuck_instances_autoscaler",
                    "Instances stuck through the platform's fault, by what a node autoscaler has said of them.",
                    List.of("runtime", "cause", "autoscaler"),
                    Culprits::autoscaler),
            gauge(
                    "kraftlet_stuck_instances_caused_by",
                    "The same, by the object at fault one level down; the three largest per runtime and cause.",
                    List.of("runtime", "cause", "culprit_namespace", "culprit_kind", "culprit_name", "culprit_cause"),
                    Culprits::causedBy));

    private FindingMetrics() {}

    private static BiConsumer<Reading, Series> instanceDurations(InstanceState state) {
        return (reading, series) -> {
            for (Finding finding : reading.shown()) {
                Tenancy owner = finding.tenancy();
                if (owner != null && finding.state() == state) {
                    series.add((double) finding.durationSeconds(reading.now()), labels(finding, owner));
                }
            }
        };
    }

    private static void faultDurations(Reading reading, Series series) {
        for (Finding finding : reading.shown()) {
            Finding.Clocks clocks = finding.clocks();
            if (finding.tenancy() != null
                    && Math.abs(clocks.faultSince().getEpochSecond()
                                    - clocks.since().getEpochSecond())
                            > SAME_CLOCK_SECONDS) {
                series.add((double) finding.faultSeconds(reading.now()), labels(finding, finding.tenancy()));
            }
        }
    }

    private static String[] labels(Finding instance, Tenancy owner) {
        return new String[] {
            owner.runtime(),
            owner.project(),
            instance.key().namespace(),
            instance.key().name(),
            instance.cause().label(),
            instance.fault().label(),
            instance.words().detail()
        };
    }

    private static BiConsumer<Reading, Series> eachStuck(ToLongFunction<Reading.Stuck> value) {
        return (reading, series) -> reading.stuck()
                .forEach(stuck -> series.add(
                        (double) value.applyAsLong(stuck),
                        stuck.runtime(),
                        stuck.state().label(),
                        stuck.cause().label(),
                        stuck.fault().label()));
    }

    private static String[] labels(Finding workload) {
        return new String[] {
            workload.key().namespace(), workload.kind(), workload.key().name(),
            workload.state().label(), workload.cause().label(), workload.words().detail()
        };
    }

    private static String[] labels(Problem problem) {
        return new String[] {
            problem.subject().label(), problem.runtime(), problem.state().label(),
            problem.cause().label(), problem.fault().label(), problem.detail()
        };
    }

    private static void ownerNames(Reading reading, Series series) {
        for (Finding finding : reading.shown()) {
            Tenancy owner = finding.tenancy();
            if (owner != null && owner.hasNamesBeyondProject()) {
                series.add(
                        1,
                        finding.key().namespace(),
                        finding.key().name(),
                        owner.project(),
                        owner.location(),
                        owner.workload(),
                        owner.upstreamNamespace());
            }
        }
    }
}
