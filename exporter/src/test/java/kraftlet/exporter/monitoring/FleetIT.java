package kraftlet.exporter.monitoring;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Prometheus;
import kraftlet.exporter.testkit.Sample;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * The incident in a fleet of 17 clusters, seen through Prometheus and through VictoriaMetrics with the shipped rules.
 * The tests share the fleet, in order: the incident, then a wider fleet that holds each kind of finding.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FleetIT {
    private static final String WEST_PAGE = "us-west-1-alice has no kraftlet node (unikraft.com/virtual-kubelet=true);"
            + " 3 instances in 1 project are waiting, the oldest for 4d. Affected: project orchard."
            + " Next, in that cluster: kraftlet-exporter explain ns-a1/web-0";
    private static final String EAST_PAGE = "us-east-1-alice has no kraftlet node (unikraft.com/virtual-kubelet=true);"
            + " 1 instance in 1 project is waiting, the oldest for 3d 22h. Affected: project harbor."
            + " Next, in that cluster: kraftlet-exporter explain ns-b2/api-0";
    private static final String DEAD_NODE = "eu-west-2-dead";

    private static Fleet fleet;
    private static List<Monitor> monitors;
    private static Prometheus unlabelled;
    private static boolean isWide;

    @BeforeAll
    static void start() throws IOException {
        fleet = new Fleet();
        fleet.publish("incident");
        fleet.publish("others");
        fleet.addStaleReplica(Fleet.LAB, Fleet.EAST);
        monitors = Monitor.both(fleet.targetsFile(), Scratch.read(Rule.FILE));
        unlabelled = Prometheus.start("""
                global: {scrape_interval: 2s}
                scrape_configs:
                  - job_name: another-name
                    metrics_path: %2$s
                    static_configs: [{targets: ["%1$s"], labels: {instance: a}}, {targets: ["%1$s"], labels: {instance: b}}]
                """.formatted(fleet.address(), fleet.serveUnlisted(fleet.scrape(DEAD_NODE))));
    }

    @AfterAll
    static void stop() {
        unlabelled.close();
        monitors.forEach(Monitor::close);
        fleet.close();
    }

    static List<Monitor> monitors() {
        return monitors;
    }

    @Order(1)
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("monitors")
    void theIncidentIsExactlyTwoPages(Monitor monitor) {
        awaitCount(monitor, "cluster:kraftlet_exporter:fresh == 1", 17);
        Wait.patiently().until(() -> monitor.notifications("pager").size() >= 2);

        assertThat(monitor.notifications("pager"))
                .extracting(
                        page -> page.required("groupLabels"),
                        page -> page.required("alerts").size(),
                        page -> page.at("/commonLabels/region").asString(),
                        page -> page.at("/commonAnnotations/description").asString())
                .containsExactlyInAnyOrder(
                        tuple(Json.tree(Map.of("cluster", Fleet.WEST)), 1, "us-west-1", WEST_PAGE),
                        tuple(Json.tree(Map.of("cluster", Fleet.EAST)), 1, "us-east-1", EAST_PAGE));
        // No third is on its way.
        awaitCount(monitor, "ALERTS{severity='critical'}", 2);
    }

    @Order(2)
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("monitors")
    void eachProjectGetsOneNoticeAndTheRestAreTickets(Monitor monitor) {
        Wait.patiently().untilAsserted(() -> {
            Map<String, Integer> instances = new HashMap<>();
            monitor.notifications("project-notices")
                    .forEach(notice -> instances.put(
                            notice.at("/groupLabels/project").asString(),
                            notice.required("alerts").size()));
            assertThat(instances).isEqualTo(Map.of("orchard", 3, "harbor", 1));
        });
        Expected.await(
                "alerts.txt",
                () -> monitor.alerts()
                        .valueStream()
                        .map(alert -> alert.at("/labels/alertname").asString() + ": " + description(alert) + "\n")
                        .sorted()
                        .collect(joining()));
        Wait.patiently()
                .untilAsserted(() -> assertThat(monitor.notifications("tickets"))
                        .extracting(
                                ticket -> ticket.at("/groupLabels/alertname").asString())
                        .contains("KraftletWorkloadStuck", "KraftletVirtualCapacityInflated")
                        .isSubsetOf(
                                "KraftletWorkloadStuck",
                                "KraftletVirtualCapacityInflated",
                                "KraftletPlatformWorkloadFailing"));
        Wait.patiently()
                .untilAsserted(() -> assertThat(monitor.notifications("owner-webhook"))
                        .extracting(notice ->
                                notice.at("/commonAnnotations/consumer_message").asString())
                        .anyMatch(message -> message.startsWith("Project orchard"))
                        .anyMatch(message -> message.startsWith("Project harbor"))
                        .allMatch(message -> message.endsWith(Cause.RUNTIME_MISSING.consumerMessage(Fault.PLATFORM))));
    }

    @Order(3)
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("monitors")
    void theCookbookAnswersItsQuestionsAndEveryOtherQueryInTheDocsRuns(Monitor monitor) {
        widen();
        Expected.await(
                "cookbook.txt",
                () -> Page.at("docs/promql.md").blocks("promql").stream()
                        // What a subquery finds here depends on the clock. IncidentReplayIT has its answer.
                        .filter(block -> !block.code().contains(":1m]"))
                        .map(block -> block.heading() + "\n" + answer(monitor.query(block.code())))
                        .collect(joining()));

        Page.runbooks().stream()
                .flatMap(runbook -> runbook.queries().stream())
                .forEach(query -> Wait.patiently()
                        .alias(query)
                        .until(() -> !monitor.query(query).isEmpty()));
        Page.all().forEach(page -> page.queries().forEach(monitor::query));
    }

    @Order(4)
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("monitors")
    void theFleetDashboardHasARowForEveryCluster(Monitor monitor) {
        widen();
        Expected.await("fleet.txt", new Screen(monitor.url(), Dashboard.FLEET, Map.of())::text);
        Map<String, String> chosen = Map.of("cluster", "(us-.*|eu-west-2-capped)", "project", "harbor");
        Expected.await("fleet-one-project.txt", new Screen(monitor.url(), Dashboard.FLEET, chosen)::text);

        for (Dashboard dashboard : Dashboard.all()) {
            Wait.patiently()
                    .untilAsserted(() -> assertThat(new Screen(monitor.url(), dashboard, Map.of()).values("cluster"))
                            .hasSize(29)
                            .contains(Fleet.WEST, Fleet.BLIND, Fleet.SILENT));
        }
    }

    @Order(4)
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("monitors")
    void theClusterDashboardShowsEachKindOfCluster(Monitor monitor) {
        widen();
        for (String cluster : List.of(DEAD_NODE, "eu-west-2-capped", Fleet.LAB, Fleet.BLIND, Fleet.SILENT)) {
            Expected.await(
                    cluster + ".txt", new Screen(monitor.url(), Dashboard.CLUSTER, Map.of("cluster", cluster))::text);
        }
    }

    @Order(4)
    @Test
    void theDashboardsWorkWithNoClusterLabelAndNoRules() {
        Expected.await(DEAD_NODE + ".txt", new Screen(unlabelled.url(), Dashboard.CLUSTER, Map.of())::text);
        Expected.await("fleet-unlabelled.txt", new Screen(unlabelled.url(), Dashboard.FLEET, Map.of())::text);
    }

    /** Adds the clusters that would have paged, a blind one, a silent one, and what kube-state-metrics would say. */
    private static void widen() {
        if (isWide) {
            return;
        }
        isWide = true;
        fleet.serve(Fleet.WEST, "ksm", Scratch.read(Fleet.RESOURCES.resolve("kube-state-metrics.prom")));
        fleet.publish("findings");
        fleet.addBlindCluster();
        fleet.addSilentCluster();
        fleet.addStarts(Fleet.LAB, 995, 5);
        for (Monitor monitor : monitors) {
            awaitCount(monitor, "cluster:kraftlet_exporter:expected", 29);
            awaitCount(monitor, "cluster:kraftlet_exporter:fresh", 28);
        }
    }

    private static String description(JsonNode alert) {
        return alert.at("/annotations/description").asString();
    }

    private static String answer(List<Sample> samples) {
        return samples.stream()
                .map(sample -> "  %s %s\n"
                        .formatted(
                                new TreeMap<>(sample.labels()),
                                new BigDecimal(sample.value(), new MathContext(10))
                                        .stripTrailingZeros()
                                        .toPlainString()))
                .sorted()
                .collect(joining());
    }

    private static void awaitCount(Monitor monitor, String query, int series) {
        Wait.patiently()
                .untilAsserted(() -> assertThat(monitor.query(query)).as(query).hasSize(series));
    }
}
