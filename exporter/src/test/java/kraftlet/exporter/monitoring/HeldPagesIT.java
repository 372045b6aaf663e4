package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Consumer;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.JsonNode;

/** What the pager is sent by a real Prometheus, and by vmalert, which reads each recording an evaluation late. */
@Execution(ExecutionMode.CONCURRENT)
class HeldPagesIT {
    private static final String MISSING = "KraftletRuntimeMissing";
    private static final String UNSCHEDULABLE = "KraftletInstancesUnschedulable";

    private static Fleet fleet;
    private static List<Monitor> monitors;
    private static String stuck;

    @BeforeAll
    static void start() throws IOException {
        fleet = new Fleet();
        stuck = fleet.scrape(Fleet.WEST);
        fleet.serve(Fleet.WEST, "a", stuck);
        fleet.serve(Fleet.EAST, "a", stuck);
        monitors = Monitor.both(fleet.targetsFile());
        awaitEach(monitor -> List.of(Fleet.WEST, Fleet.EAST).forEach(cluster -> lastSent(monitor, cluster, MISSING)));
    }

    @AfterAll
    static void stop() {
        monitors.forEach(Monitor::close);
        fleet.close();
    }

    @Test
    void aPageHoldsWhileItsExporterIsGoneAndAfterItsClockStartsAgainUntilTheFix() {
        fleet.withdraw(Fleet.WEST);
        awaitHeld("this page holds");

        fleet.serve(Fleet.WEST, "a", stuck.replaceAll("(?m)(_duration_seconds\\{.*}) \\S+$", "$1 60"));
        awaitHeld("the oldest for 1m");

        fleet.serve(Fleet.WEST, "a", fleet.scrape("us-west-1-bob"));
        awaitEach(monitor -> assertThat(sent(monitor, Fleet.WEST))
                .extracting(page -> page.at("/labels/alertname").asString() + " "
                        + page.required("status").asString())
                .containsExactly(MISSING + " firing", MISSING + " resolved"));
    }

    @Test
    void aPageHasNoGapWhenItsCauseChanges() {
        // VictoriaMetrics finds a new series only after up to 10s, which is several of this test's evaluations and
        // less than one of a real interval. So the cause changes there and back first, until every series exists.
        changeCause("nodes_not_ready", UNSCHEDULABLE);
        changeCause("runtime_missing", MISSING);
        awaitEach(
                monitor -> assertThat(monitor.query("count_over_time(ALERTS{alertname='KraftletInstancesStuck'}[1h])"))
                        .isNotEmpty());

        Instant changed = changeCause("nodes_not_ready", UNSCHEDULABLE);

        awaitEach(monitor -> {
            JsonNode first = lastSent(monitor, Fleet.EAST, MISSING);
            JsonNode bridge = lastSent(monitor, Fleet.EAST, "KraftletInstancesStuck");
            JsonNode next = lastSent(monitor, Fleet.EAST, UNSCHEDULABLE);

            assertThat(List.of(first, bridge, next))
                    .extracting(page -> page.required("status").asString())
                    .containsExactly("resolved", "resolved", "firing");
            assertThat(time(bridge, "startsAt")).as("%s", monitor).isBetween(changed, time(first, "endsAt"));
            assertThat(time(next, "startsAt")).as("%s", monitor).isBeforeOrEqualTo(time(bridge, "endsAt"));
            assertThat(description(bridge)).contains("At present: us-east-1-alice cannot place unikraft instances");
        });
    }

    /** Waits until the cause's page is the only one, and returns the time of the change. */
    private static Instant changeCause(String cause, String page) {
        Instant now = Instant.now();
        fleet.serve(Fleet.EAST, "a", stuck.replace("runtime_missing", cause));
        awaitEach(
                monitor -> assertThat(monitor.query("ALERTS{cluster='%s', severity='critical'}".formatted(Fleet.EAST)))
                        .extracting(alert -> alert.labels().get("alertname") + " "
                                + alert.labels().get("alertstate"))
                        .containsExactly(page + " firing"));
        return now;
    }

    /** Alertmanager's copy is renewed at each evaluation, so three renewals show that the hold has taken over. */
    private static void awaitHeld(String text) {
        awaitEach(monitor -> assertThat(description(westPage(monitor))).contains(text));
        for (int i = 0; i < 3; i++) {
            List<JsonNode> before = monitors.stream().map(HeldPagesIT::westPage).toList();
            awaitEach(monitor -> assertThat(westPage(monitor).required("endsAt"))
                    .isNotEqualTo(before.get(monitors.indexOf(monitor)).required("endsAt")));
        }
    }

    private static JsonNode westPage(Monitor monitor) {
        return monitor.alerts()
                .valueStream()
                .filter(alert -> is(alert, Fleet.WEST, MISSING))
                .findAny()
                .orElseThrow(() -> new AssertionError(monitor + " has resolved the page"));
    }

    private static List<JsonNode> sent(Monitor monitor, String cluster) {
        return monitor.notifications("pager").stream()
                .filter(sent -> sent.at("/groupLabels/cluster").asString("").equals(cluster))
                .flatMap(sent -> sent.required("alerts").valueStream())
                .toList();
    }

    private static JsonNode lastSent(Monitor monitor, String cluster, String name) {
        return sent(monitor, cluster).stream()
                .filter(alert -> is(alert, cluster, name))
                .reduce((earlier, later) -> later)
                .orElseThrow(
                        () -> new AssertionError(monitor + " has not sent " + name + ": " + sent(monitor, cluster)));
    }

    private static boolean is(JsonNode alert, String cluster, String name) {
        return alert.at("/labels/alertname").asString().equals(name)
                && alert.at("/labels/cluster").asString("").equals(cluster);
    }

    private static String description(JsonNode alert) {
        return alert.at("/annotations/description").asString();
    }

    private static Instant time(JsonNode alert, String field) {
        return OffsetDateTime.parse(alert.required(field).asString()).toInstant();
    }

    private static void awaitEach(Consumer<Monitor> assertion) {
        monitors.forEach(monitor -> Wait.patiently().untilAsserted(() -> assertion.accept(monitor)));
    }
}
