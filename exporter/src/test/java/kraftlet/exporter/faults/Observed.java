package kraftlet.exporter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Sample;
import kraftlet.exporter.testkit.Scrape;
import kraftlet.exporter.testkit.Wait;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The exporter under test, and the promises that it keeps through every fault. It is judged on one namespace, so
 * that tests can share a control plane.
 */
final class Observed implements AutoCloseable {
    static final Duration TO_NOTICE = Duration.ofSeconds(90);
    static final Duration TO_RECOVER = Duration.ofSeconds(15);
    static final List<String> REQUIRED = List.of("nodes", "pods", "namespaces");

    // Several of these wait side by side for a minute, and must leave the machine to the programs under test.
    static final Duration POLL = Duration.ofMillis(500);

    private static final String DATA_AGE = "kraftlet_exporter_data_age_seconds";

    private final ControlPlane plane;
    private final String namespace;
    private final Exporter exporter;

    /** An empty namespace stands for the whole cluster. */
    Observed(ControlPlane plane, String namespace, Exporter.Builder builder) {
        this.plane = plane;
        this.namespace = namespace;
        exporter = builder.start();
    }

    /** With no grace period, a report depends on the cluster alone, and not on when it is asked for. */
    static Exporter.Builder options(Object... source) {
        return Exporter.with(source).args("--grace", "0s");
    }

    /** One that reaches the control plane at this address. */
    static Observed through(String url, Tenant tenant) {
        ControlPlane plane = tenant.plane();
        return new Observed(
                plane,
                tenant.namespace(),
                options("--kubeconfig", plane.kubeconfig(url, "token: " + ControlPlane.ADMIN_TOKEN)));
    }

    Exporter exporter() {
        return exporter;
    }

    /** The names of what it finds stuck. */
    List<String> stuck() {
        return report().required("findings")
                .valueStream()
                .map(finding -> finding.required("name").asString())
                .toList();
    }

    void awaitStuck(String... names) {
        exporter.awaitReady();
        Wait.patiently().untilAsserted(() -> assertThat(stuck()).containsExactlyInAnyOrder(names));
    }

    String state(String resource) {
        return state(exporter.scrape(), resource);
    }

    private static String state(Scrape scrape, String resource) {
        List<Sample> states = scrape.series("kraftlet_exporter_source", "resource", resource);
        assertThat(states).extracting(Sample::value).containsExactly(1.0);
        return states.get(0).label("state");
    }

    void awaitState(Duration limit, String state, List<String> resources) {
        Wait.atMost(limit).pollInterval(POLL).untilAsserted(() -> {
            Scrape scrape = exporter.scrape();
            resources.forEach(
                    resource -> assertThat(state(scrape, resource)).as(resource).isEqualTo(state));
        });
    }

    double dataAge(String resource) {
        return exporter.scrape().value(DATA_AGE, "resource", resource);
    }

    /** It is up, says that it cannot see, and claims no news from after the fault began. */
    void assertAdmitsBlindness(Instant since, List<String> resources) {
        assertThat(exporter.get("/-/healthy").statusCode()).isEqualTo(200);
        assertThat(report().required("stale").asBoolean()).as("stale").isTrue();
        assertNoNewsSince(since, resources);
    }

    void assertNoNewsSince(Instant since, List<String> resources) {
        // An answer that was on its way when the fault began may still have counted, and ages are in whole seconds.
        double least = secondsSince(since) - 2;
        Scrape scrape = exporter.scrape();
        for (String resource : resources) {
            assertThat(scrape.value(DATA_AGE, "resource", resource))
                    .as("data age of " + resource)
                    .isGreaterThanOrEqualTo(least);
        }
    }

    /** Not ready, and no figure that could be taken for a healthy cluster's. */
    void assertShowsNothing() {
        assertThat(exporter.get("/-/ready").statusCode()).isEqualTo(503);
        assertThat(exporter.get("/api/v1/report").statusCode()).isEqualTo(503);
        assertThat(exporter.scrape().samples())
                .extracting(Sample::name)
                .allMatch(name -> name.matches("(kraftlet_exporter|process|jvm)_.*"));
    }

    /** Call it as the fault ends, and change nothing until it returns. */
    void assertRecovers() {
        Instant deadline = Instant.now().plus(TO_RECOVER);
        // On a busy machine the fresh exporter may take longer than the limit, so it runs alongside.
        CompletableFuture<JsonNode> fresh =
                CompletableFuture.supplyAsync(this::freshReport, task -> new Thread(task).start());
        JsonNode last = Wait.patiently()
                .pollInterval(POLL)
                .until(
                        () -> comparable(exporter.get("/-/ready").statusCode() == 200 ? report() : Json.parse("{}")),
                        seen -> Instant.now().isAfter(deadline) || seen.equals(fresh.getNow(null)));
        assertThat(last.toPrettyString())
                .as("the report within %s, against a fresh exporter's. Its log:%n%s", TO_RECOVER, log())
                .isEqualTo(fresh.join().toPrettyString());
        awaitState(TO_RECOVER, "live", REQUIRED);
        REQUIRED.forEach(resource -> assertThat(dataAge(resource)).isLessThan((double) TO_NOTICE.toSeconds()));
    }

    String log() {
        return exporter.program().log();
    }

    /** The lines of its log that report trouble. */
    List<String> complaints() {
        return log().lines()
                .filter(line -> line.matches("(?i).*\\b(warn|warning|error|severe)\\b.*"))
                .toList();
    }

    static double secondsSince(Instant start) {
        return Duration.between(start, Instant.now()).toMillis() / 1000.0;
    }

    private String reportPath() {
        return "/api/v1/report" + (namespace.isEmpty() ? "" : "?namespace=" + namespace);
    }

    JsonNode report() {
        return Json.parse(Http.body(exporter.get(reportPath())));
    }

    private JsonNode freshReport() {
        Command explain =
                Exporter.command("explain", "-o", "json", "--grace", "0s", "--kubeconfig", plane.kubeconfig());
        Command.Result result = (namespace.isEmpty() ? explain : explain.args(namespace)).run();
        assertThat(result.exitCode()).as(result.stderr()).isIn(0, 1);
        JsonNode report = Json.parse(result.stdout());
        assertThat(report.required("stale").asBoolean())
                .as("a fresh report is stale")
                .isFalse();
        return comparable(report);
    }

    /** The report without what depends on when it was made. */
    private static JsonNode comparable(JsonNode report) {
        ObjectNode stable = ((ObjectNode) report).retain("stale", "omitted", "runtimes", "findings");
        List<JsonNode> findings = report.path("findings")
                .valueStream()
                .<JsonNode>map(finding -> ((ObjectNode) finding).without("durationSeconds"))
                .sorted(Comparator.comparing(JsonNode::toString))
                .toList();
        stable.putArray("findings").addAll(findings);
        return stable;
    }

    @Override
    public void close() {
        exporter.close();
    }
}
