package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** vmalert has templates of its own, and drops an alert whose template fails, which promtool cannot show. */
@Execution(ExecutionMode.CONCURRENT)
class VmalertIT {
    private static final String[][] TEXTS = {
        {
            "KraftletRuntimeMissing",
            "This cluster has no kata node (katacontainers.io/kata-runtime=true); 200 instances in at least 1 project are waiting, the oldest for 1h 6m. The autoscaler is adding a node. Caused by DaemonSet kata/agent (crash_looping). Affected: project orchard, workload shop."
        },
        {
            "KraftletInstancesUnschedulable",
            "This cluster cannot place unikraft instances: no_pod; 1 instance in 1 project is waiting, the oldest for 20m."
        },
        {
            "KraftletInstancesStranded",
            "This cluster has stranded unikraft instances: stuck_terminating ({{$value}}%d\" Next); 1 instance"
        },
        {"KraftletOutage", "Instances that were running are down: This cluster cannot place unikraft instances: no_pod;"
        },
        {
            "KraftletInstancesUnexplained",
            "Nothing shows whose fault this is: This cluster has stranded unikraft instances"
        },
        {"KraftletAdvertisedNotServing", "The hub advertises kata in this cluster, where no such instance could start."
        },
        {"KraftletNodeUnusable", "kraftlet-host-1 in this cluster is not Ready (not_ready)"},
        {"KraftletRuntimeNearlyFull", "This cluster has 95% of the memory on its usable unikraft nodes requested."},
        {"KraftletRuntimeFull", "This cluster has room for no more unikraft instances."},
        {"KraftletRuntimeOvercommitted", "This cluster has promised 250% of the cpu on its usable unikraft nodes."},
        {"KraftletSourceUnreadable", "The exporter in this cluster cannot read instances (forbidden)."},
        {"KraftletEvidenceLimited", "The exporter in this cluster cannot read events."},
        {"KraftletTenantFaultsWidespread", "This cluster has 3 projects with instances stuck on quota_exceeded."},
        {"KraftletTenantFaultsWidespread", "This cluster has 3 projects with instances stuck on crash_looping."},
        {"KraftletVirtualCapacityInflated", "Virtual nodes in this cluster advertise 20 times its physical cores."},
        {
            "KraftletPlatformWorkloadFailing",
            "This cluster has workloads that fail through the platform's fault: crash_looping (OOMKilled); the oldest for 20m."
        },
        {"KraftletWorkloadStuck", "Thing apps/a\"}\\$(id) in this cluster has had pods stuck for 2h 0m 0s."},
        {"KraftletInstanceStuck", "Instance vm-0 of project orchard in this cluster has been stuck for 1h 6m 40s."},
        {"KraftletOwnerNotice", "Project orchard, workload shop, location dfw: Your instance was placed in a location"},
        {"KraftletOwnerNotice", "Project harbor: Your instance cannot start because your project's quota"},
        {"KraftletStartBudgetBurn", "This cluster has had "},
    };

    private final Set<String> seen = new HashSet<>();

    @Test
    void everyAlertFiresAndReadsWellWithNoClusterLabel() {
        String impatient = Scratch.read(Rule.FILE)
                .replaceAll("(?m)^ +(for|interval): \\w+\n", "")
                .replace("h:1m]", "h:5s]")
                .replace("m:1m]", "m:5s]");

        try (Monitor monitor =
                Monitor.victoriaMetrics(Scratch.file("targets.json", "[]"), Scratch.file("rules.yaml", impatient))) {
            await(monitor, "KraftletClusterSilent", "No cluster is being watched: no exporter reports from anywhere.");

            monitor.push("""
                    kraftlet_exporter_build_info{version="1"} 1
                    kraftlet_exporter_source{resource="pods",state="forbidden"} 1
                    """);
            await(
                    monitor,
                    "KraftletExporterBlind",
                    "This cluster is not being watched: its exporter has no fresh data (pods forbidden).");

            monitor.push(Scratch.read(Fleet.RESOURCES.resolve("every-finding.prom")));
            monitor.push("""
                    kraftlet_instance_starts_total{runtime="unikraft",result="late"} 0 %d
                    kraftlet_instance_starts_total{runtime="unikraft",result="late"} 5
                    """.formatted(Instant.now().minusSeconds(90).toEpochMilli()));
            for (String[] text : TEXTS) {
                await(monitor, text[0], text[1]);
            }

            monitor.push("kraftlet_runtime_available{runtime=\"unikraft\"} 0\n");
            await(monitor, "KraftletRuntimeLost", "This cluster has lost its last usable kraftlet node (1 not_ready).");
        }

        // That one needs the others' `for`, and HeldPagesIT has vmalert send it.
        assertThat(Rule.alerts())
                .extracting(Rule::name)
                .filteredOn(name -> !seen.contains(name))
                .containsExactly("KraftletInstancesStuck");
    }

    private void await(Monitor monitor, String name, String start) {
        Wait.patiently()
                .untilAsserted(() -> assertThat(monitor.alerts())
                        .filteredOn(alert ->
                                alert.at("/labels/alertname").asString().equals(name))
                        .as(name)
                        .map(alert -> alert.required("annotations"))
                        .allSatisfy(texts -> assertThat(texts.toString()).doesNotContain("<no value>", "<nil>", "%!"))
                        .map(texts -> texts.path("consumer_message")
                                .asString(texts.required("description").asString()))
                        .satisfiesOnlyOnce(text -> assertThat(text).startsWith(start)));
        seen.add(name);
    }
}
