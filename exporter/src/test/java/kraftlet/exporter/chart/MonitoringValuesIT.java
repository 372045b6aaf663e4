package kraftlet.exporter.chart;

import static kraftlet.exporter.chart.Chart.render;
import static kraftlet.exporter.testkit.Json.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.chart.Chart.Render;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class MonitoringValuesIT {
    private static final String HUB = """
            exporter: {enabled: false}
            vmServiceScrape: {enabled: true}
            vmRule: {enabled: true}
            dashboards: {grafanaDashboard: {enabled: true}}
            """;

    @ParameterizedTest
    @CsvSource({
        "serviceMonitor, ServiceMonitor, monitoring.coreos.com/v1, relabelings, metricRelabelings",
        "vmServiceScrape, VMServiceScrape, operator.victoriametrics.com/v1beta1, relabelConfigs, metricRelabelConfigs"
    })
    void eachStackScrapesWithClusterAndRegionAsTargetLabels(
            String key, String kind, String apiVersion, String targets, String metrics) {
        JsonNode scrape = render("""
                cluster: us-west-1-alice
                region: us-west-1
                web: {existingSecret: passwords}
                %s:
                  enabled: true
                  namespace: elsewhere
                  labels: {release: stack}
                  scrapeTimeout: 10s
                  basicAuth: {password: {name: s, key: k}}
                  relabelings: [{action: labeldrop, regex: container}]
                  metricRelabelings: [{action: drop, sourceLabels: [__name__], regex: jvm_.*}]
                """.formatted(key)).one(kind);

        assertThat(scrape.get("apiVersion").asString()).isEqualTo(apiVersion);
        assertThat(scrape.at("/metadata/namespace").asString()).isEqualTo("elsewhere");
        assertThat(scrape.at("/metadata/labels/release").asString()).isEqualTo("stack");
        assertThat(scrape.at("/spec/namespaceSelector")).isEqualTo(yaml("matchNames: [monitoring]"));
        assertThat(scrape.at("/spec/endpoints")).containsExactly(yaml("""
                port: metrics
                path: /metrics
                scheme: http
                interval: 30s
                scrapeTimeout: 10s
                basicAuth: {password: {name: s, key: k}}
                %s:
                  - {action: replace, targetLabel: cluster, replacement: us-west-1-alice}
                  - {action: replace, targetLabel: region, replacement: us-west-1}
                  - {action: labeldrop, regex: container}
                %s: [{action: drop, sourceLabels: [__name__], regex: jvm_.*}]
                """.formatted(targets, metrics)));
    }

    @ParameterizedTest
    @CsvSource({"serviceMonitor, ServiceMonitor", "vmServiceScrape, VMServiceScrape"})
    void aMonitorSendsOnlyTheTokenOfAnAccountInItsOwnNamespace(String key, String kind) {
        Chart.Render render = render(key + ": {enabled: true, namespace: elsewhere}");
        JsonNode endpoint = render.one(kind).at("/spec/endpoints/0");
        JsonNode secret = render.one("Secret").get("metadata");

        assertThat(endpoint.propertyNames())
                .containsExactlyInAnyOrder("port", "path", "scheme", "interval", "authorization", "tlsConfig");
        assertThat(endpoint.at("/authorization/credentials/name")).isEqualTo(secret.get("name"));
        assertThat(secret.get("namespace").asString()).isEqualTo("elsewhere");
        assertThat(render.all("ClusterRoleBinding"))
                .map(binding -> binding.get("subjects"))
                .contains(yaml("all: [{kind: ServiceAccount, name: kraftlet-exporter-scraper, namespace: elsewhere}]")
                        .get("all"));
    }

    @Test
    void aMonitorVerifiesACertificateThatItIsToldHowTo() {
        JsonNode scrape = render("web: {tlsSecret: tls}\nserviceMonitor: {enabled: true, tlsConfig: {serverName: a}}")
                .one("ServiceMonitor");

        assertThat(scrape.at("/spec/endpoints/0/tlsConfig")).isEqualTo(yaml("serverName: a"));
    }

    @Test
    void withNoClusterValueTheAgentsOwnLabelsStand() {
        JsonNode scrape = render("serviceMonitor: {enabled: true}").one("ServiceMonitor");

        assertThat(scrape.at("/spec/endpoints/0").propertyNames()).doesNotContain("relabelings");
    }

    @Test
    void aHubGetsRulesAndDashboardsAlone() {
        assertThat(render(HUB).kinds()).containsExactlyInAnyOrder("VMRule", "GrafanaDashboard", "GrafanaDashboard");
    }

    @Test
    void bothKindsOfDashboardAreEveryFileInDashboards() throws IOException {
        Render render = render("""
                dashboards:
                  configMap: {enabled: true, annotations: {grafana_folder: Kraftlet}}
                  grafanaDashboard: {enabled: true, folder: Kraftlet, instanceSelector: {matchLabels: {a: b}}}
                """);
        List<JsonNode> sources;
        try (Stream<Path> files = Files.list(Repository.path("dashboards"))) {
            sources = files.filter(file -> file.toString().endsWith(".json"))
                    .map(file -> Json.parse(Scratch.read(file)))
                    .filter(json -> json.has("panels"))
                    .toList();
        }

        assertThat(render.all("ConfigMap"))
                .allMatch(map ->
                        map.at("/metadata/labels/grafana_dashboard").asString().equals("1"))
                .allMatch(map -> map.at("/metadata/annotations/grafana_folder")
                        .asString()
                        .equals("Kraftlet"))
                .map(map -> Json.parse(map.get("data").iterator().next().asString()))
                .containsExactlyInAnyOrderElementsOf(sources);
        assertThat(render.all("GrafanaDashboard"))
                .allMatch(dashboard -> dashboard.at("/spec/instanceSelector").equals(yaml("matchLabels: {a: b}")))
                .allMatch(dashboard -> dashboard.at("/spec/folder").asString().equals("Kraftlet"))
                .map(dashboard -> Json.parse(dashboard.at("/spec/json").asString()))
                .containsExactlyInAnyOrderElementsOf(sources);
    }

    @Test
    void aGrafanaDashboardAlwaysHasTheSelectorThatItsCrdRequires() {
        assertThat(render(HUB).all("GrafanaDashboard"))
                .allMatch(dashboard -> dashboard.at("/spec/instanceSelector").isObject());
    }

    @ParameterizedTest
    @CsvSource({
        "files/kraftlet.rules.yaml, ../../alerts/kraftlet.rules.yaml",
        "files/kraftlet.rules.yaml, ''",
        "files/dashboards/fleet.json, ../../../dashboards/fleet.json",
        "files/dashboards/cluster.json, ''"
    })
    void aCheckoutThatLostItsLinksFailsTheRender(String file, String leftOver) {
        Path folder = Scratch.folder("unpacked");
        Command.of(Path.of("tar"), "-xzf", Chart.PACKAGE, "-C", folder).run().output();
        Path chart = folder.resolve(Chart.NAME);
        Scratch.write(chart.resolve(file), leftOver);

        Command.Result result =
                Chart.helm("template", chart, "--values", Chart.values(HUB)).run();

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.stderr()).contains(file + " is missing or damaged");
    }
}
