package kraftlet.exporter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.app.Application;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Shown;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.source.Source;
import kraftlet.exporter.source.live.Timeouts;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Logged;
import kraftlet.exporter.testkit.Sample;
import kraftlet.exporter.testkit.Scrape;
import kraftlet.exporter.testkit.Wait;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The exporter under test, in this JVM, and the promises that it keeps through every fault. It is judged on one
 * namespace, so that tests can share a control plane.
 */
final class Observed implements AutoCloseable {
    /** Outlasts any wait of a test, so that nothing is noticed or mended merely because a watch has run out. */
    static final Duration LONG_WATCH = Wait.PATIENCE.multipliedBy(5);

    /** Its pauses are a fifth of the shipped ones, and a busy machine misses none of its deadlines. */
    static final Timeouts QUICK = timeouts(LONG_WATCH, Wait.PATIENCE, Wait.PATIENCE);

    /** For faults that only a deadline reveals. */
    static final Timeouts IMPATIENT = timeouts(Duration.ofSeconds(3), Duration.ofSeconds(3), Duration.ofSeconds(5));

    static final List<String> REQUIRED = List.of("nodes", "pods", "namespaces");

    /** The resources that a control plane with no custom resource and no alpha feature lacks. */
    static final Set<ApiResource> NOT_SERVED = Set.of(
            ApiResource.INSTANCES,
            ApiResource.WORKLOAD_DEPLOYMENTS,
            ApiResource.MEMBER_CLUSTERS,
            ApiResource.DEVICE_TAINT_RULES);

    // With no grace period, a report depends on the cluster alone, and not on when it is asked for.
    private static final Diagnosis DIAGNOSIS = new Diagnosis(Diagnosis.DEFAULT.runtimes(), Duration.ZERO);
    private static final String DATA_AGE = "kraftlet_exporter_data_age_seconds";

    private final ControlPlane plane;
    private final String namespace;
    private final Logged log = new Logged();
    private final Application application;
    private Vertx vertx;
    private volatile Snapshot snapshot;

    /** An empty namespace stands for the whole cluster. */
    Observed(ControlPlane plane, String namespace, Path kubeconfig, Timeouts timeouts) {
        this.plane = plane;
        this.namespace = namespace;
        application = Application.reading(loops -> {
                    vertx = log.of(loops);
                    return tapped(source(kubeconfig, timeouts));
                })
                .diagnosis(DIAGNOSIS)
                .minPause(Duration.ofMillis(50))
                .start();
    }

    static Timeouts timeouts(Duration watch, Duration overrun, Duration answer) {
        return timeouts(watch, overrun, answer, Duration.ofSeconds(1));
    }

    static Timeouts timeouts(Duration watch, Duration overrun, Duration answer, Duration absence) {
        Duration second = Duration.ofSeconds(1);
        return new Timeouts(
                watch, overrun, answer, second.dividedBy(4), second, absence, second, Timeouts.DEFAULT.plugin());
    }

    /** One that reaches the control plane at this address. */
    static Observed through(String url, Tenant tenant) {
        return through(url, tenant, QUICK);
    }

    static Observed through(String url, Tenant tenant, Timeouts timeouts) {
        ControlPlane plane = tenant.plane();
        return new Observed(
                plane, tenant.namespace(), plane.kubeconfig(url, "token: " + ControlPlane.ADMIN_TOKEN), timeouts);
    }

    private ApiSource source(Path kubeconfig, Timeouts limits) {
        return new ApiSource(vertx, new ClusterConfig(kubeconfig, null), "test", Clock.systemUTC(), limits);
    }

    private Source tapped(ApiSource source) {
        return new Source() {
            @Override
            public void follow() {
                source.follow();
            }

            @Override
            public Snapshot snapshot(Instant now) {
                snapshot = source.snapshot(now);
                return snapshot;
            }

            @Override
            public void close() {
                source.close();
            }
        };
    }

    /** The objects that the last diagnosis was offered. */
    Inventory inventory() {
        return snapshot.inventory();
    }

    SourceHealth health(ApiResource resource) {
        return snapshot.health(resource);
    }

    HttpResponse<String> get(String path) {
        return Http.get(application.url() + path);
    }

    Scrape scrape() {
        return Scrape.parse(Http.body(get("/metrics")));
    }

    /** The names of what it finds stuck. */
    List<String> stuck() {
        return report().required("findings")
                .valueStream()
                .map(finding -> finding.required("name").asString())
                .toList();
    }

    void awaitReady() {
        Wait.patiently().until(() -> get("/-/ready").statusCode() == 200);
    }

    void awaitStuck(String... names) {
        awaitReady();
        Wait.patiently().untilAsserted(() -> assertThat(stuck()).containsExactlyInAnyOrder(names));
    }

    String state(String resource) {
        return state(scrape(), resource);
    }

    private static String state(Scrape scrape, String resource) {
        List<Sample> states = scrape.series("kraftlet_exporter_source", "resource", resource);
        assertThat(states).extracting(Sample::value).containsExactly(1.0);
        return states.get(0).label("state");
    }

    void awaitState(String state, List<String> resources) {
        Wait.patiently().untilAsserted(() -> {
            Scrape scrape = scrape();
            resources.forEach(
                    resource -> assertThat(state(scrape, resource)).as(resource).isEqualTo(state));
        });
    }

    double dataAge(String resource) {
        return scrape().value(DATA_AGE, "resource", resource);
    }

    double undecodable(String resource) {
        return scrape().value("kraftlet_exporter_undecodable_objects_total", "resource", resource);
    }

    /** It is up, says that it cannot see, and claims no news from after the fault began. */
    void assertAdmitsBlindness(Instant since, List<String> resources) {
        assertThat(get("/-/healthy").statusCode()).isEqualTo(200);
        assertThat(report().required("stale").asBoolean()).as("stale").isTrue();
        assertNoNewsSince(since, resources);
    }

    void assertNoNewsSince(Instant since, List<String> resources) {
        // An answer that was on its way when the fault began may still have counted, and ages are in whole seconds.
        double least = secondsSince(since) - 2;
        Scrape scrape = scrape();
        for (String resource : resources) {
            assertThat(scrape.value(DATA_AGE, "resource", resource))
                    .as("data age of " + resource)
                    .isGreaterThanOrEqualTo(least);
        }
    }

    /** Not ready, and no figure that could be taken for a healthy cluster's. */
    void assertShowsNothing() {
        assertThat(get("/-/ready").statusCode()).isEqualTo(503);
        assertThat(get("/api/v1/report").statusCode()).isEqualTo(503);
        assertThat(scrape().samples())
                .extracting(Sample::name)
                .allMatch(name -> name.matches("(kraftlet_exporter|process|jvm)_.*"));
    }

    /** Call it as the fault ends, and change nothing until it returns. It must come to agree with a fresh exporter. */
    void assertRecovers() {
        // A server that is still coming back can fail the fresh list too, so that is made again now and then.
        Wait.patiently().untilAsserted(this::awaitAgreement);

        awaitState("live", REQUIRED);
    }

    private void awaitAgreement() {
        Snapshot fresh = freshSnapshot();
        Report report = DIAGNOSIS.report(fresh, Instant.now());
        assertThat(report.isStale())
                .as("a fresh report is stale: %s", fresh.sources())
                .isFalse();
        Filter filter = namespace.isEmpty() ? Filter.ALL : Filter.ALL.with(Scope.Field.NAMESPACE, namespace);
        String expected = comparable(Shown.json(report, filter));

        try {
            Wait.atMost(Duration.ofSeconds(10)).untilAsserted(() -> {
                assertThat(get("/-/ready").statusCode()).as(this::log).isEqualTo(200);
                assertThat(objects(inventory())).as(this::log).isEqualTo(objects(fresh.inventory()));
                assertThat(comparable(report())).as(this::log).isEqualTo(expected);
            });
        } catch (ConditionTimeoutException notYet) {
            throw new AssertionError(notYet.getMessage(), notYet);
        }
    }

    private Snapshot freshSnapshot() {
        try (ApiSource source = source(plane.kubeconfig(), Timeouts.DEFAULT)) {
            source.listOnce();
            Wait.patiently().pollInterval(Duration.ofMillis(20)).until(source::isListed);
            return source.snapshot(Instant.now());
        }
    }

    private Set<ClusterObject> objects(Inventory inventory) {
        return Stream.of(ApiResource.values())
                .<ClusterObject>flatMap(resource -> inventory.all(resource).stream())
                .filter(object ->
                        namespace.isEmpty() || object.key().namespace().equals(namespace))
                .collect(Collectors.toSet());
    }

    /** Without the findings' clocks: an exporter that has seen earlier pods rightly remembers when they began. */
    private String comparable(JsonNode report) {
        ObjectNode stable = ((ObjectNode) report).retain("stale", "omitted", "runtimes", "findings");
        if (!namespace.isEmpty()) {
            // These count the instances of the other tests on the control plane too.
            stable.path("runtimes").forEach(runtime -> ((ObjectNode) runtime).remove("instances"));
        }
        List<JsonNode> findings = report.path("findings")
                .valueStream()
                .<JsonNode>map(
                        finding -> ((ObjectNode) finding).without(List.of("since", "faultSince", "durationSeconds")))
                .sorted(Comparator.comparing(JsonNode::toString))
                .toList();
        stable.putArray("findings").addAll(findings);
        return stable.toPrettyString();
    }

    String log() {
        return log.text();
    }

    List<String> complaints() {
        return log.complaints();
    }

    static double secondsSince(Instant start) {
        return Duration.between(start, Instant.now()).toMillis() / 1000.0;
    }

    JsonNode report() {
        return Json.parse(Http.body(get("/api/v1/report" + (namespace.isEmpty() ? "" : "?namespace=" + namespace))));
    }

    @Override
    public void close() {
        application.close();
        log.close();
    }
}
