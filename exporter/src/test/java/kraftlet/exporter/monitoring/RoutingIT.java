package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.testkit.Alertmanager;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Wait;
import kraftlet.exporter.testkit.WebhookReceiver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The example Alertmanager configuration. */
@Execution(ExecutionMode.CONCURRENT)
class RoutingIT {
    @Test
    void amtoolAcceptsIt() {
        assertThat(Command.of("amtool", "check-config", Routing.FILE).run().output())
                .contains("SUCCESS");
    }

    @ParameterizedTest
    @MethodSource("kraftlet.exporter.monitoring.Rule#alerts")
    void anAlertReachesOneReceiver(Rule alert) {
        String unlessPaged = Map.of("KraftletInstanceStuck", "project-notices", "KraftletOwnerNotice", "owner-webhook")
                .getOrDefault(alert.name(), "tickets");

        String receivers = Command.of("amtool", "config", "routes", "test", "--config.file=" + Routing.FILE)
                .args("alertname=" + alert.name(), "severity=" + alert.severity(), "cluster=us-west-1-alice")
                .run()
                .output();

        assertThat(receivers.strip()).isEqualTo(alert.severity().equals("critical") ? "pager" : unlessPaged);
    }

    /** An alert is written as its name less "Kraftlet", then its cluster and its cause where it has them. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            every node died | InstancesStranded:a:node_lost | InstancesUnschedulable:a:nodes_not_ready RuntimeLost:a NodeUnusable:a
            every node was deleted | RuntimeMissing:a | InstancesStranded:a:node_lost RuntimeLost:a
            every node is cordoned | InstancesUnschedulable:a:nodes_cordoned | RuntimeLost:a
            the nodes are full | InstancesUnschedulable:a:insufficient_capacity | RuntimeNearlyFull:a RuntimeFull:a StartBudgetBurn:a
            there is no room | RuntimeFull:a | RuntimeNearlyFull:a
            the cause has changed | InstancesStuck:a InstancesUnschedulable:a:no_pod OwnerNotice | StartBudgetBurn:a
            a blind exporter went | ClusterSilent:a ExporterBlind:b RuntimeMissing:a | ExporterBlind:a
            the unlabelled exporter went | ClusterSilent:unlabelled ClusterSilent:a ExporterBlind:b ExporterBlind:c | ExporterBlind:a
            a node died under load | Outage:a InstancesStranded:b:node_lost InstancesUnexplained:a:volume AdvertisedNotServing:a | InstancesStranded:a:node_lost InstancesStuck:a RuntimeLost:a StartBudgetBurn:a
            every exporter went | ClusterSilent | ClusterSilent:a ExporterBlind:b
            other faults and other clusters | RuntimeMissing:a InstancesUnschedulable:a:scheduling_gated InstanceStuck:a InstancesStranded:b:node_lost InstancesUnschedulable:c:nodes_not_ready | RuntimeLost:a
            """)
    void oneFaultIsToldOnce(String fault, String told, String inhibited) {
        List<Map<String, ?>> alerts = new ArrayList<>();
        for (String alert : (told + " " + inhibited).split(" ", -1)) {
            alerts.add(Map.of("labels", labels(alert), "annotations", Map.of("written", alert)));
        }

        try (WebhookReceiver receiver = WebhookReceiver.start();
                Alertmanager alertmanager = Alertmanager.start(Routing.impatient(receiver))) {
            Http.body(Http.post(
                    alertmanager.url() + "/api/v2/alerts",
                    "application/json",
                    Json.tree(alerts).toString()));

            Wait.patiently()
                    .untilAsserted(() -> assertThat(alertmanager.alerts())
                            .hasSameSizeAs(alerts)
                            .filteredOn(alert -> alert.at("/status/inhibitedBy").isEmpty())
                            .extracting(
                                    alert -> alert.at("/annotations/written").asString())
                            .as(fault)
                            .containsExactlyInAnyOrder(told.split(" ", -1)));
        }
    }

    @Test
    void aFloodMakesSmallNotificationsThatCountWhatTheyLeaveOut() {
        int flood = 2000;
        List<Map<String, ?>> alerts = new ArrayList<>();
        for (String name : List.of("KraftletWorkloadStuck", "KraftletInstanceStuck", "KraftletOwnerNotice")) {
            for (int i = 0; i < flood; i++) {
                Map<String, String> labels =
                        Map.of("alertname", name, "cluster", "a", "project", "p", "workload", "w" + i);
                alerts.add(Map.of("labels", labels, "annotations", Map.of("description", "x".repeat(400))));
            }
        }

        try (WebhookReceiver receiver = WebhookReceiver.start();
                Alertmanager alertmanager = Alertmanager.start(Routing.impatient(receiver))) {
            Http.body(Http.post(
                    alertmanager.url() + "/api/v2/alerts",
                    "application/json",
                    Json.tree(alerts).toString()));

            Wait.patiently()
                    .untilAsserted(() -> assertThat(receiver.notifications())
                            .filteredOn(sent -> sent.required("alerts").size()
                                            + sent.required("truncatedAlerts").asInt()
                                    == flood)
                            .extracting(sent -> sent.required("receiver").asString())
                            .contains("tickets", "project-notices", "owner-webhook"));
            assertThat(receiver.notifications())
                    .allSatisfy(sent -> assertThat(sent.toString().length()).isLessThan(64_000));
        }
    }

    private static Map<String, String> labels(String alert) {
        String[] parts = ("Kraftlet" + alert).split(":", -1);
        List<String> names = List.of("alertname", "cluster", "cause");
        Map<String, String> labels = new HashMap<>(Map.of("runtime", "unikraft"));
        for (int i = 0; i < parts.length; i++) {
            labels.put(names.get(i), parts[i]);
        }
        return labels;
    }
}
