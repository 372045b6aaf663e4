package kraftlet.exporter.incident;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.testkit.Alertmanager;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Incident;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Prometheus;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Sample;
import kraftlet.exporter.testkit.Scrape;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import kraftlet.exporter.testkit.WebhookReceiver;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The incident from end to end, with nothing faked but the passing of four days. */
class IncidentIT {
    private static final String WAITING = "kraftlet_instance_unschedulable_duration_seconds";
    private static final String LABEL = "unikraft.com/virtual-kubelet=true";

    @AutoClose
    private final ControlPlane plane = ControlPlane.builder().withScheduler().start();

    @Test
    void pagesOnceWithTheCauseAndResolvesWhenAKraftletJoins() {
        Incident incident = Incident.rejectedByScheduler(plane.api());
        Exporter.Builder exporters = Exporter.with("--kubeconfig", plane.kubeconfig(), "--grace=5s");
        try (Exporter exporter = exporters.start().awaitReady();
                WebhookReceiver pager = WebhookReceiver.start();
                Alertmanager alertmanager = Alertmanager.start(routeTo(pager));
                Prometheus prometheus = Prometheus.start(monitor(exporter, alertmanager))) {
            assertShowsTheIncident(exporter, incident);
            assertPromtoolAccepts(exporter.scrape());

            Wait.patiently().until(() -> !pager.notifications().isEmpty());
            assertIsThePage(pager.notifications().get(0));

            exporter.program().terminate(Wait.PATIENCE);
            awaitEvaluationsWith(prometheus, "up == 0");
            try (Exporter restarted = exporters.start().awaitReady()) {
                assertShowsTheIncident(restarted, incident);
                awaitEvaluationsWith(prometheus, WAITING);
                assertThat(statuses(pager)).as("a restart resolves nothing").containsExactly("firing");

                plane.api().create(Manifests.kraftletNode("kraftlet-worker-0"));
                Wait.patiently().until(() -> allAreBound(incident));
                // A node is no cure until the instances run on it, so another page takes over the open incident.
                Wait.patiently().until(() -> statuses(pager).size() > 1);
                assertThat(statuses(pager)).containsOnly("firing");

                incident.pods().forEach(pod -> plane.api().patchStatus(pod, "phase: Running"));
                Wait.patiently().untilAsserted(() -> assertShowsTheCure(restarted.scrape()));

                Wait.patiently().until(() -> statuses(pager).contains("resolved"));
                assertThat(statuses(pager)).containsOnlyOnce("resolved").endsWith("resolved");
            }
        }
    }

    @Test
    void reportsNothingUntilItHasSyncedAndZerosForAClusterWithNoKraftlet() {
        plane.api().create(Manifests.node("worker-0"));
        plane.apiServer().kill();
        try (Exporter exporter =
                Exporter.with("--kubeconfig", plane.kubeconfig()).start()) {
            Scrape blind = exporter.scrape();
            assertThat(blind.samples())
                    .extracting(Sample::name)
                    .contains("kraftlet_exporter_build_info")
                    .allMatch(name -> name.matches("(kraftlet_exporter|process|jvm)_.*"));
            assertPromtoolAccepts(blind);

            plane.apiServer().start();
            Scrape synced = exporter.awaitReady().scrape();
            assertZeros(synced, "kraftlet_nodes", "usable", "not_ready", "cordoned", "no_capacity");
            assertZeros(synced, "kraftlet_instances", "running", "starting", "unschedulable", "stranded", "inactive");
            assertThat(synced.value("kraftlet_runtime_available", "runtime", "unikraft"))
                    .isZero();
            assertPromtoolAccepts(synced);
        }
    }

    private static void assertShowsTheIncident(Exporter exporter, Incident incident) {
        double least = secondsSince(incident.since()) - 1;
        Scrape scrape = exporter.scrape();
        double most = secondsSince(incident.since()) + 1;
        List<Sample> waiting = scrape.series(WAITING);
        assertThat(waiting)
                .extracting(sample -> sample.label("instance_name"))
                .containsExactlyInAnyOrder("web-0", "web-1", "web-2");
        assertThat(waiting).allSatisfy(sample -> {
            assertThat(sample.labels())
                    .containsAllEntriesOf(Map.of(
                            "project",
                            Incident.PROJECT,
                            "cause",
                            "runtime_missing",
                            "fault",
                            "platform",
                            "detail",
                            LABEL));
            assertThat(sample.value()).isBetween(least, most);
        });
    }

    private static void assertIsThePage(JsonNode notification) {
        assertThat(notification.required("alerts")).hasSize(1);
        JsonNode alert = notification.at("/alerts/0");
        assertThat(Json.strings(alert.required("labels")))
                .containsAllEntriesOf(Map.of(
                        "alertname", "KraftletRuntimeMissing",
                        "severity", "critical",
                        "cluster", "us-west-1-alice",
                        "region", "us-west-1"));
        assertThat(alert.at("/annotations/description").asString())
                .startsWith("us-west-1-alice has no kraftlet node (" + LABEL
                        + "); 3 instances in 1 project are waiting, the oldest for 4d.");
    }

    private static void assertShowsTheCure(Scrape scrape) {
        assertThat(scrape.value("kraftlet_nodes", "state", "usable")).isOne();
        assertThat(scrape.value("kraftlet_instances", "state", "running")).isEqualTo(3);
        assertThat(scrape.series(WAITING)).isEmpty();
        assertThat(scrape.series("kraftlet_stuck_instances")).isEmpty();
    }

    private static void assertZeros(Scrape scrape, String metric, String... states) {
        List<Sample> series = scrape.series(metric, "runtime", "unikraft");
        assertThat(series).extracting(sample -> sample.label("state")).containsExactlyInAnyOrder(states);
        assertThat(series).extracting(Sample::value).containsOnly(0.0);
    }

    private static void assertPromtoolAccepts(Scrape scrape) {
        Command.Result check =
                Command.of("promtool", "check", "metrics").stdin(scrape.text()).run();
        assertThat(check.stdout() + check.stderr()).isEmpty();
        assertThat(check.exitCode()).isZero();
    }

    /** Waits until the condition holds, then until the rules have had time to act on it and to notify. */
    private static void awaitEvaluationsWith(Prometheus prometheus, String condition) {
        Wait.patiently().until(() -> !prometheus.query(condition).isEmpty());
        double since = Instant.now().getEpochSecond();
        String lastEvaluation = "timestamp(cluster:kraftlet_exporter:expected)";
        Wait.patiently().until(() -> prometheus.query(lastEvaluation).get(0).value() > since + 4);
    }

    private boolean allAreBound(Incident incident) {
        return incident.pods().stream()
                .allMatch(pod -> plane.api().get(KubeApi.path(pod)).get("spec").has("nodeName"));
    }

    private static List<String> statuses(WebhookReceiver pager) {
        return pager.notifications().stream()
                .map(notification -> notification.required("status").asString())
                .toList();
    }

    private static double secondsSince(Instant start) {
        return Duration.between(start, Instant.now()).toMillis() / 1000.0;
    }

    private static String routeTo(WebhookReceiver pager) {
        return """
                route:
                  receiver: nobody
                  group_by: [cluster]
                  group_wait: 1s
                  group_interval: 1s
                  routes: [{matchers: [severity = critical], receiver: pager}]
                receivers:
                  - name: nobody
                  - name: pager
                    webhook_configs: [{url: "%s"}]
                """.formatted(pager.url());
    }

    /** Prometheus with the shipped rules, of which only the pages' two minutes are shortened. */
    private static String monitor(Exporter exporter, Alertmanager alertmanager) {
        String shipped = Scratch.read(Repository.path("alerts/kraftlet.rules.yaml"));
        Path rules = Scratch.file("rules.yaml", shipped.replace("for: 2m", "for: 2s"));
        return """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: ["%s"]
                alerting:
                  alertmanagers: [{static_configs: [{targets: ["%s"]}]}]
                scrape_configs:
                  - job_name: kraftlet-exporter
                    static_configs:
                      - targets: ["%s"]
                        labels: {cluster: us-west-1-alice, region: us-west-1}
                """.formatted(rules, alertmanager.address(), exporter.address());
    }
}
