package kraftlet.exporter.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(VertxExtension.class)
class WebServerTest {
    private static final Snapshot CLUSTER = snapshot(
            node("a"),
            object("Namespace", "apps").labels("resourcemanager.miloapis.com/project-name: orchard"),
            rejected("newer", 100).labels(MANAGED),
            rejected("older", 200).labels(MANAGED),
            rejected("foreign", 50).labels(MANAGED).metadata("namespace: harbor"),
            pod("job").spec("schedulerName: \"<script>alert(1)</script>\\e\""));

    private Served served;
    private String url;

    @BeforeEach
    void start(Vertx vertx) {
        served = new Served(vertx, 3, CLUSTER);
        url = served.url("");
    }

    private String body(String path) {
        return Http.body(Http.get(url + path));
    }

    private int status(String path) {
        return Http.get(url + path).statusCode();
    }

    private List<String> names(String query) {
        return Json.parse(body("/api/v1/report" + query))
                .get("findings")
                .valueStream()
                .map(finding -> finding.get("name").asString())
                .toList();
    }

    @Test
    void theReportIsOldestFirstAndFilters() {
        assertThat(names("")).containsExactly("job", "older", "newer", "foreign");
        assertThat(names("?namespace=&limit=")).hasSize(4);
        assertThat(names("?project=")).isEmpty();
        assertThat(names("?project=orchard")).containsExactly("older", "newer");
        assertThat(names("?namespace=harbor")).containsExactly("foreign");
        assertThat(names("?project=nobody")).isEmpty();
        assertThat(Json.parse(body("/api/v1/report?project=orchard&limit=1"))
                        .get("omitted")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void onlyAnInstanceHasAnOwnersFields() {
        JsonNode findings = Json.parse(body("/api/v1/report")).get("findings");

        assertThat(findings.get(0).propertyNames()).doesNotContain("runtime", "project", "consumerMessage");
        assertThat(findings.get(1).propertyNames())
                .containsExactly(
                        "subject",
                        "kind",
                        "namespace",
                        "name",
                        "pods",
                        "runtime",
                        "project",
                        "state",
                        "cause",
                        "fault",
                        "faultReason",
                        "detail",
                        "since",
                        "durationSeconds",
                        "faultSince",
                        "wanted",
                        "ready",
                        "explanation",
                        "remedy",
                        "consumerMessage",
                        "schedulerMessage",
                        "steps",
                        "problem");
    }

    @Test
    void aPlacementServiceCanReadTheRuntimes() {
        assertThat(Json.parse(body("/api/v1/runtimes"))).isEqualTo(Json.yaml("""
                cluster: us-west-1-alice
                origin: live
                time: '2026-09-14T19:00:00Z'
                stale: false
                runtimes:
                - name: unikraft
                  available: false
                  serving: 'no'
                  nodes: {usable: 0, not_ready: 0, cordoned: 0, no_capacity: 0}
                  instances: {running: 0, starting: 0, unschedulable: 3, stranded: 0, inactive: 0}
                  headroom: {d1-standard-2: 0}
                  instancesAtRisk: 0
                """));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "limit=-1",
                "limit=ten",
                "limit=99999999999",
                "projct=orchard",
                "project=a&project=b",
                "Project=a",
                "cause=full",
                "fault="
            })
    void aBadQueryIsRefusedWithItsCause(String query) {
        HttpResponse<String> response = Http.get(url + "/api/v1/report?" + query);

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(Json.parse(response.body()).get("error").asString())
                .contains(query.substring(0, query.indexOf('=')));
    }

    @Test
    void nothingReadsAsHealthBeforeTheFirstList() {
        served.show(degraded(CLUSTER, ApiResource.NODES, SourceHealth.State.FORBIDDEN, false, NOW));

        assertThat(Stream.of("/-/ready", "/api/v1/report", "/api/v1/runtimes").map(this::status))
                .containsOnly(503);
        assertThat(status("/-/healthy")).isEqualTo(200);
        assertThat(body("/"))
                .contains("has not been listed", "cannot read nodes: HTTP 500")
                .doesNotContain("Nothing is stuck");
    }

    @Test
    void staleDataIsServedAndSaidToBeStale() {
        served.show(degraded(
                snapshot(node("k").labels(KRAFTLET)),
                ApiResource.PODS,
                SourceHealth.State.STALE,
                true,
                NOW.minusSeconds(120)));

        assertThat(status("/-/ready")).isEqualTo(200);
        assertThat(Json.parse(body("/api/v1/runtimes")).get("stale").asBoolean())
                .isTrue();
        assertThat(body("/"))
                .contains("This data is stale", "cannot read pods: HTTP 500; last confirmed 2m ago")
                .doesNotContain("Nothing is stuck", "class=\"good\"");
    }

    @Test
    void thePageEscapesTheClustersTextAndTheFilters() {
        assertThat(body("/")).contains("&lt;script&gt;").doesNotContain("<script>", "\033", "http:", "https:");
        assertThat(body("/?q=" + Http.encode("\"><img src=x>")))
                .contains("No finding matches")
                .doesNotContain("<img");
    }

    @Test
    void thePageFiltersOnEveryWord() {
        assertThat(body("/?q=ORCHARD+old")).contains("apps/older", "1 of 4").doesNotContain("apps/newer");
    }

    @Test
    void theReportSaysWhenItIsCutShortAndItsProblemsStayExact() {
        served.show(
                snapshot(node("a"), rejected("p1"), rejected("p2"), rejected("p3"), rejected("p4"), rejected("p5")));

        JsonNode report = Json.parse(body("/api/v1/report"));

        assertThat(report.get("omitted").asInt()).isEqualTo(2);
        assertThat(report.at("/problems/0/findings").asInt()).isEqualTo(5);
        assertThat(Json.parse(body("/api/v1/report?limit=0")).get("problems")).isEqualTo(report.get("problems"));
        assertThat(Json.parse(body("/api/v1/report?name=p2"))
                        .at("/problems/0/findings")
                        .asInt())
                .isEqualTo(1);
        assertThat(body("/")).contains("apps/p1", "apps/p5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"projct=harbor", "page=0", "project=harbor", "cause=foo", "fault=%3Cb%3E", "%3Cb%3E=1"})
    void thePageLeavesOutWhatItCannotUseAndSaysSo(String query) {
        assertThat(body("/?project=orchard&" + query))
                .contains("Part of this link was ignored", "apps/older")
                .doesNotContain("harbor/foreign", "'<b>");
    }

    @Test
    void aDumpAndTheDemoSayWhatTheyAre() {
        served.show(() -> Served.views(CLUSTER, Provenance.Origin.FILE));
        assertThat(body("/")).contains("a dump", "not a live cluster", "judged for 2026-09-14 19:00:00 UTC");

        served.show(() -> Served.views(CLUSTER, Provenance.Origin.DEMO));
        assertThat(body("/")).contains("demo, not a live cluster");
    }

    @Test
    void aSourceThatWasNeverListedIsNotCalledStale() {
        served.show(degraded(CLUSTER, ApiResource.PODS, SourceHealth.State.STALE, false, NOW.minusSeconds(120)));

        assertThat(body("/")).contains("cannot read pods: HTTP 500").doesNotContain("stale", "2m<", "as of");
    }

    @Test
    void scrapesAndProbesAreAnsweredWhileReportsAndQuestionsWait() throws Exception {
        Views views = Served.views(CLUSTER, Provenance.Origin.LIVE);
        CompletableFuture<Void> gate = new CompletableFuture<>();
        served.show(() -> {
            if (Thread.currentThread().getName().matches("(reports|questions).*")) {
                gate.join();
            }
            return views;
        });
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        List<CompletableFuture<HttpResponse<String>>> waiting = IntStream.rangeClosed(1, 30)
                .mapToObj(i -> URI.create(url + "/api/v1/report?limit=" + i))
                .map(uri -> client.sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString()))
                .toList();
        try {
            Wait.patiently().until(() -> waiting.stream().anyMatch(CompletableFuture::isDone));

            assertThat(Stream.of("/metrics", "/-/ready", "/-/healthy", "/api/v1/runtimes")
                            .map(this::status))
                    .containsOnly(200);
        } finally {
            gate.complete(null);
        }
        assertThat(waiting).extracting(answer -> answer.join().statusCode()).containsOnly(200, 503);
    }

    @Test
    void metricsSpeakOpenMetricsAndGzipWhenAsked() throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/metrics"))
                .header("Accept", "application/openmetrics-text;version=1.0.0,text/plain;q=0.5")
                .header("Accept-Encoding", "gzip")
                .build();
        HttpResponse<InputStream> response =
                HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofInputStream());

        assertThat(response.headers().firstValue("Content-Type").orElseThrow())
                .startsWith("application/openmetrics-text");
        assertThat(new String(new GZIPInputStream(response.body()).readAllBytes(), UTF_8))
                .contains("kraftlet_nodes{")
                .endsWith("# EOF\n");
        assertThat(Http.body(Http.get(url + "/metrics", "Accept-Encoding", "gzip;q=0")))
                .startsWith("# HELP")
                .doesNotContain("# EOF");
    }

    @Test
    void requestsPastTheLimitsAreRefused() {
        assertThat(status("/?q=" + "x".repeat(9000))).isEqualTo(414);
        assertThat(Http.get(url + "/", "X-Padding", "x".repeat(40_000)).statusCode())
                .isEqualTo(431);
        assertThat(Http.post(url + "/metrics", "text/plain", "x".repeat(10_000)).statusCode())
                .isEqualTo(413);
        assertThat(Http.post(url + "/metrics", "text/plain", "x").statusCode()).isEqualTo(405);
        assertThat(status("/nothing")).isEqualTo(404);
    }
}
