package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** vmalert has templates of its own, and drops an alert whose template fails, which promtool cannot show. */
@Execution(ExecutionMode.CONCURRENT)
class VmalertIT {
    private final Set<String> seen = new HashSet<>();

    @Test
    void everyAlertFiresAndReadsWellWithNoClusterLabel() {
        Path impatient = Scratch.file("rules.yaml", Scratch.read(Rule.FILE).replaceAll("(?m)^ +for: \\w+\n", ""));

        try (Monitor monitor = Monitor.victoriaMetrics(Scratch.file("targets.json", "[]"), impatient)) {
            await(monitor, "KraftletClusterSilent", "No cluster is being watched: no exporter reports from anywhere.");

            push(monitor, """
                    kraftlet_exporter_build_info{version="1"} 1
                    kraftlet_exporter_source{resource="pods",state="forbidden"} 1
                    """);
            await(
                    monitor,
                    "KraftletExporterBlind",
                    "This cluster is not being watched: its exporter has no fresh data (pods forbidden).");

            push(monitor, Scratch.read(Fleet.RESOURCES.resolve("every-finding.prom")));
            Map.of(
                            "KraftletRuntimeMissing",
                            "This cluster has no kata node (katacontainers.io/kata-runtime=true); 200 instances in at least 1 project are waiting, the oldest for 1h 6m.",
                            "KraftletInstancesUnschedulable",
                            "This cluster cannot place unikraft instances: no_pod; 1 instance in 1 project is waiting, the oldest for 20m.",
                            "KraftletInstancesStranded",
                            "This cluster has stranded unikraft instances: stuck_terminating ({{$value}}%d\" Next); 1 instance",
                            "KraftletNodeUnusable",
                            "kraftlet-host-1 in this cluster is not Ready (not_ready)",
                            "KraftletRuntimeNearlyFull",
                            "This cluster has 95% of the memory on its usable unikraft nodes requested.",
                            "KraftletSourceUnreadable",
                            "The exporter in this cluster cannot read instances (forbidden).",
                            "KraftletTenantFaultsWidespread",
                            "This cluster has 3 projects with instances stuck on quota_exceeded.",
                            "KraftletVirtualCapacityInflated",
                            "Virtual nodes in this cluster advertise 20 times its physical cores.",
                            "KraftletWorkloadStuck",
                            "Thing apps/a\"}\\$(id) in this cluster is stuck: 2 pods on node_lost (worker-2); the oldest for 2h.",
                            "KraftletInstanceStuck",
                            "Instance vm-0 of project orchard in this cluster has been stuck for 1h 6m on runtime_missing.")
                    .forEach((alert, start) -> await(monitor, alert, start));

            push(monitor, "kraftlet_runtime_available{runtime=\"unikraft\"} 0\n");
            await(monitor, "KraftletRuntimeLost", "This cluster has lost its last usable kraftlet node (1 not_ready).");
        }

        assertThat(Rule.alerts()).extracting(Rule::name).isSubsetOf(seen);
    }

    private static void push(Monitor monitor, String samples) {
        Http.body(Http.post(monitor.url() + "/api/v1/import/prometheus", "text/plain", samples));
    }

    private void await(Monitor monitor, String name, String start) {
        Wait.patiently()
                .untilAsserted(() -> assertThat(monitor.alerts())
                        .filteredOn(alert ->
                                alert.at("/labels/alertname").asString().equals(name))
                        .as(name)
                        .singleElement()
                        .satisfies(alert -> {
                            assertThat(alert.at("/annotations/description").asString())
                                    .startsWith(start);
                            assertThat(alert.required("annotations").toString())
                                    .doesNotContain("<no value>", "<nil>", "%!");
                        }));
        seen.add(name);
    }
}
