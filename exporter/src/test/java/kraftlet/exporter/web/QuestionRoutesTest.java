package kraftlet.exporter.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.junit5.VertxExtension;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import kraftlet.exporter.web.security.Visitor;
import kraftlet.exporter.web.security.WebSecurity;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(VertxExtension.class)
class QuestionRoutesTest {
    /** Each node has 4 cpu and 8Gi. */
    private static final Snapshot CLUSTER = snapshot(
            node("host"),
            node("kraftlet-host").labels(KRAFTLET),
            running("up", "kraftlet-host")
                    .labels(MANAGED)
                    .spec("nodeSelector: {" + KRAFTLET + "}")
                    .requests("cpu: 1, memory: 2Gi"));

    private static final String POD = """
            apiVersion: v1
            kind: Pod
            metadata: {name: %s}
            spec:
              nodeSelector: {kubernetes.io/hostname: host}
              containers:
              - {name: app, image: app, env: [{name: TOKEN, value: hunter2}], resources: {limits: {cpu: %s}}}
            ---
            """;
    private static final String HALF_SENT = "POST /api/v1/fit HTTP/1.1\r\nHost: x\r\nContent-Length: 100\r\n\r\nkind";

    private Served served;

    @BeforeEach
    void start(Vertx vertx) {
        served = new Served(vertx, 5000, CLUSTER);
    }

    private JsonNode get(String path) {
        return Json.parse(Http.body(Http.get(served.url("/api/v1/" + path))));
    }

    /** With the content type that curl sends unless told otherwise. */
    private HttpResponse<String> post(String query, String manifest) {
        return Http.post(served.url("/api/v1/fit" + query), "application/x-www-form-urlencoded", manifest);
    }

    private static void assertRefused(HttpResponse<String> response, int status, String cause) {
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(Json.parse(response.body()).get("error").asString())
                .contains(cause)
                .doesNotContain("\n", "hunter2");
    }

    @Test
    void aPlacementServiceLearnsHowManyFitAndWhatStopsTheNext() {
        JsonNode answer = get("fit?size=d1-standard-2&replicas=3");

        assertThat(answer.get("cluster").asString()).isEqualTo(Served.CLUSTER);
        assertThat(answer.get("fits").asBoolean()).isTrue();
        assertThat(answer.get("nodes").valueStream())
                .containsExactly(
                        Json.yaml("{name: kraftlet-host, copies: 3, cause: insufficient_capacity}"),
                        Json.yaml("{name: host, copies: 0, cause: no_matching_node}"));
        assertThat(get("fit?size=d1-standard-2&replicas=4").get("fits").asBoolean())
                .isFalse();
        assertThat(get("fit?runtime=&cpu=500m&memory=1Gi&size=&replicas=")
                        .get("copies")
                        .asInt())
                .isEqualTo(6);
        assertThat(get("runtimes").at("/runtimes/0/headroom/d1-standard-2").asInt())
                .isEqualTo(3);
    }

    @Test
    void drainingAHostStrandsTheInstancesOfItsKraftlet() {
        JsonNode answer = get("drain-check?node=host");

        assertThat(answer.get("safe").asBoolean()).isFalse();
        assertThat(answer.get("stranded"))
                .extracting(pod -> pod.get("name").asString())
                .containsExactly("up");
        assertThat(get("drain-check?node=host&node=kraftlet-host").get("nodes")).hasSize(2);
    }

    @Test
    void staleDataNeverAnswersYesAndNoDataIsNoAnswer() {
        served.show(degraded(CLUSTER, ApiResource.PODS, SourceHealth.State.STALE, true, NOW.minusSeconds(60)));
        JsonNode answer = get("fit?size=d1-standard-2");
        assertThat(List.of("fits", "known", "stale"))
                .extracting(field -> answer.get(field).asBoolean())
                .containsExactly(false, false, true);

        served.show(degraded(CLUSTER, ApiResource.PODS, SourceHealth.State.SYNCING, false, NOW));
        assertRefused(Http.get(served.url("/api/v1/drain-check?node=host")), 503, "not been listed");
        assertRefused(post("", POD.formatted("a", 1)), 503, "not been listed");
    }

    @ParameterizedTest
    @CsvSource({
        "fit, size",
        "fit?cpu=lots&memory=1Gi, lots",
        "fit?cpu=1%0a2&memory=1Gi, cpu",
        "fit?size=huge, huge",
        "fit?runtime=kata&size=d1-standard-2, kata",
        "fit?size=d1-standard-2&replicas=0, replicas",
        "fit?size=d1-standard-2&replicas=10001, replicas",
        "fit?size=d1-standard-2&replica=2, 'replica'",
        "drain-check, node",
        "drain-check?node=hots, hots",
        "drain-check?nodes=host, nodes"
    })
    void aBadQuestionGetsOneLine(String path, String cause) {
        assertRefused(Http.get(served.url("/api/v1/" + path)), 400, cause);
    }

    @Test
    void aManifestIsAnsweredForEachWorkloadAndItsEnvIsNotEchoed() {
        String one = Http.body(post("?replicas=2", POD.formatted("small", 2)));
        JsonNode two = Json.parse(Http.body(post("", POD.formatted("small", 1) + POD.formatted("large", 5))));

        assertThat(one).doesNotContain("hunter2", "workloads");
        assertThat(Json.parse(one).get("fits").asBoolean()).isTrue();
        assertThat(Json.parse(one).get("replicas").asInt()).isEqualTo(2);
        assertThat(two.get("fits").asBoolean()).isFalse();
        assertThat(two.get("cause").asString()).isEqualTo("exceeds_node_size");
        assertThat(two.get("workloads"))
                .extracting(each -> each.get("copies").asInt())
                .containsExactly(4, 0);
    }

    @Test
    void aBadManifestGetsOneLine() {
        assertRefused(post("", ""), 400, "");
        assertRefused(
                post("", "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {a: hunter2}"), 400, "od");
        assertRefused(post("", POD.formatted("a", "lots")), 400, "lots");
        assertRefused(post("", "env: [{value: \"hunter2"), 400, "line 1");
        assertRefused(post("?size=d1-standard-2", POD.formatted("a", 1)), 400, "'size'");
        assertRefused(
                post(
                        "",
                        String.join(
                                "",
                                IntStream.range(0, 101)
                                        .mapToObj(i -> POD.formatted("p" + i, 1))
                                        .toList())),
                400,
                "at most 100");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLimitOnABodyIsExactWhetherItsLengthIsDeclaredOrNot(boolean chunked) throws Exception {
        String pod = POD.formatted("a", 1);
        String largest = pod + "#".repeat((1 << 20) - pod.length());

        assertThat(send(served, largest, chunked, "Accept", "*/*").statusCode()).isEqualTo(200);
        assertRefused(send(served, largest + "#", chunked, "Accept", "*/*"), 413, "1 MiB");
    }

    @Test
    void aBodyWaitsForItsPasswordToBeChecked(Vertx vertx) throws Exception {
        WebSecurity security =
                WebSecurity.load(Scratch.file("web.yml", "basic_auth_users: {a: '" + Visitor.hash("right") + "'}"));
        Served guarded = new Served(vertx, 5000, CLUSTER, security);
        String manifest = POD.formatted("a", 1) + "# padding\n".repeat(30_000);

        assertThat(send(guarded, manifest, false, "Authorization", Visitor.basic("a", "wrong"))
                        .statusCode())
                .isEqualTo(401);
        assertThat(send(guarded, manifest, false, "Authorization", Visitor.basic("a", "right"))
                        .body())
                .contains("\"fits\": true");
    }

    @Test
    void stalledUploadsHoldUpOnlyOtherUploadsAndOnlyWhileTheyLast() throws IOException {
        List<Socket> stalled = new ArrayList<>();
        Wait.patiently()
                .until(() -> stalled.add(halfSend(URI.create(served.url("/")).getPort()))
                        && post("", POD.formatted("a", 1)).statusCode() == 503);
        assertThat(get("fit?size=d1-standard-2").get("fits").asBoolean()).isTrue();

        for (Socket socket : stalled) {
            socket.close();
        }
        Wait.patiently().until(() -> post("", POD.formatted("a", 1)).statusCode() == 200);
    }

    @Test
    void anUploadHasADeadline(Vertx vertx) throws IOException {
        Uploads uploads = new Uploads(Duration.ofMillis(100));
        Router router = Router.router(vertx);
        router.post().handler(Uploads::hold).handler(context -> uploads.receive(context, body -> context.end()));
        int port = vertx.createHttpServer()
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();

        try (Socket socket = halfSend(port)) {
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 408");
        }
    }

    private static Socket halfSend(int port) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout((int) Wait.PATIENCE.toMillis());
        socket.getOutputStream().write(HALF_SENT.getBytes(UTF_8));
        return socket;
    }

    private static HttpResponse<String> send(Served to, String body, boolean chunked, String... headers)
            throws Exception {
        byte[] bytes = body.getBytes(UTF_8);
        HttpRequest request = HttpRequest.newBuilder(URI.create(to.url("/api/v1/fit")))
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(Wait.PATIENCE)
                .headers(headers)
                .expectContinue(chunked)
                .POST(
                        chunked
                                ? HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(bytes))
                                : HttpRequest.BodyPublishers.ofByteArray(bytes))
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }
}
