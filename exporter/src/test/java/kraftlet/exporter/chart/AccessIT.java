package kraftlet.exporter.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.chart.Chart.NAME;
import static kraftlet.exporter.chart.Chart.NAMESPACE;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import java.util.Base64;
import java.util.List;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Incident;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Program;
import kraftlet.exporter.testkit.Prometheus;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import kraftlet.exporter.web.security.Visitor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** The chart's default guard, on a real API server whose own controller issues the monitor's token. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AccessIT {
    private static final List<String> ROUTES =
            List.of("/metrics", "/", "/api/v1/report", "/api/v1/runtimes", "/api/v1/history");
    private static final String ADDRESS = Loopback.freeAddress();

    private static ControlPlane cluster;
    private static Exporter exporter;
    private static Vertx vertx;
    private static Visitor visitor;
    private static JsonNode endpoint;
    private static String token;

    @BeforeAll
    static void install() {
        cluster = ControlPlane.builder().user("tenant", "tenant-token").start();
        cluster.api().create(Manifests.namespace(NAMESPACE));
        Incident.staged(cluster.api());
        Chart.Render chart = Chart.render("serviceMonitor: {enabled: true}");
        JsonNode monitor = chart.one("ServiceMonitor");
        chart.objects().stream().filter(object -> !object.equals(monitor)).forEach(cluster.api()::create);
        endpoint = monitor.at("/spec/endpoints/0");
        exporter = Kubelet.prepare(cluster, chart.pod().get("spec"))
                .guardedAt(ADDRESS)
                .start();
        token = issuedToken(endpoint.at("/authorization/credentials"));
        exporter.awaitReady();
        vertx = Vertx.vertx();
        visitor = new Visitor(
                vertx,
                ADDRESS,
                new HttpClientOptions().setSsl(true).setTrustAll(true).setVerifyHost(false));
    }

    private static String issuedToken(JsonNode secret) {
        String path = "/api/v1/namespaces/" + NAMESPACE + "/secrets/"
                + secret.get("name").asString();
        String field = "/data/" + secret.get("key").asString();
        try (Program controller = Command.of("kube-controller-manager", "--kubeconfig=" + cluster.kubeconfig())
                .args("--controllers=serviceaccount-token", "--leader-elect=false", "--secure-port=0")
                .args("--service-account-private-key-file=" + cluster.identity().key())
                .start()) {
            controller.await("a token", () -> cluster.api().get(path).at(field).isString());
        }
        return new String(
                Base64.getDecoder().decode(cluster.api().get(path).at(field).asString()), UTF_8);
    }

    @AfterAll
    static void stop() {
        vertx.close().await();
        exporter.close();
        cluster.close();
    }

    @Test
    void prometheusScrapesItAsTheMonitorSays() {
        try (Prometheus prometheus = Prometheus.start("""
                scrape_configs:
                  - job_name: monitor
                    scrape_interval: 1s
                    scheme: %s
                    metrics_path: %s
                    authorization: {type: %s, credentials: %s}
                    tls_config: {insecure_skip_verify: %s}
                    static_configs: [{targets: ["%s"]}]
                """.formatted(
                        endpoint.get("scheme"),
                        endpoint.get("path"),
                        endpoint.at("/authorization/type"),
                        token,
                        endpoint.at("/tlsConfig/insecureSkipVerify"),
                        ADDRESS))) {
            Wait.patiently()
                    .until(() -> !prometheus
                            .query("kraftlet_stuck_instances{cause='runtime_missing'} == 3")
                            .isEmpty());
        }
    }

    @Test
    void oneRightOpensEveryRouteAndNothingElseNamesATenant() {
        String exportersOwn = cluster.serviceAccountToken(NAMESPACE, NAME);
        for (String route : ROUTES) {
            assertThat(visitor.get(route, "Bearer " + token).status()).as(route).isEqualTo(200);
            assertRefused(visitor.get(route), 401);
            assertRefused(visitor.get(route, "Bearer false"), 401);
            assertRefused(visitor.get(route, Visitor.basic("admin", token)), 401);
            assertRefused(visitor.get(route, "Bearer tenant-token"), 403);
            assertRefused(visitor.get(route, "Bearer " + exportersOwn), 403);
        }
        assertThat(visitor.get("/api/v1/report", "Bearer " + token).body()).contains("orchard");
        assertThat(visitor.get("/runbooks/KraftletExporterBlind.md").body()).startsWith("# KraftletExporterBlind");
        assertThat(visitor.get("/runbooks/..%2Fapi%2Fv1%2Freport").status()).isEqualTo(404);
        assertThat(visitor.get("/-/healthy").status()).isEqualTo(200);
        assertThat(visitor.get("/-/ready").status()).isEqualTo(200);
        assertThat(exporter.program().log()).doesNotContain(token, "tenant-token", "Cannot check");
    }

    private static void assertRefused(Visitor.Answer answer, int status) {
        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.body()).doesNotContain("orchard");
    }

    @Test
    void theMonitorsTokenReadsNothingOfTheCluster() {
        for (String path : List.of("/api/v1/pods", "/api/v1/nodes", "/api/v1/namespaces/monitoring/secrets")) {
            assertThat(cluster.api().as(token).send("GET", path, "").statusCode())
                    .isEqualTo(403);
        }
    }

    @Test
    void thePluginGetsInWithATokenOrThroughTheForwardedPortAndIsToldWhatItLacks() {
        String url = "https://" + ADDRESS;
        String unverified = "--server.insecure-skip-verify";

        assertThat(plugin("--server", exporter.url()).run().stdout()).contains("runtime_missing");
        assertThat(plugin("--server", url, unverified, "--server.token-file", Scratch.file("token", token + "\n"))
                        .run()
                        .stdout())
                .contains("runtime_missing");
        assertThat(plugin("--server", url).run().stderr()).contains(unverified);
        assertThat(plugin("--server", url, unverified).run().stderr()).contains("HTTP 401", "--server.token-file");
        assertThat(plugin("history", "--server", url, unverified)
                        .env("KRAFTLET_EXPORTER_TOKEN", "tenant-token")
                        .run()
                        .stderr())
                .contains("HTTP 403", "/metrics");
    }

    private static Command plugin(Object... args) {
        return Command.of("kubectl", "kraftlet")
                .args(args)
                .env("JAVA_HOME", System.getProperty("java.home"))
                .env("PATH", Repository.path("exporter") + ":" + System.getenv("PATH"));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void withTheApiServerGoneTheScraperStaysInAndNobodyElseGetsIn() {
        assertThat(visitor.get("/metrics", "Bearer " + token).status()).isEqualTo(200);
        cluster.apiServer().kill();

        assertThat(visitor.get("/metrics", "Bearer " + token).status()).isEqualTo(200);
        assertRefused(visitor.get("/metrics", "Bearer " + ControlPlane.ADMIN_TOKEN), 503);
    }
}
