package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import kraftlet.exporter.testkit.Scratch;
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
        String rules = Scratch.read(Rule.FILE);
        monitors = Monitor.both(fleet.targetsFile(), rules.substring(0, rules.indexOf("  - name: kraftlet.warnings")));
        List.of(Fleet.WEST, Fleet.EAST).forEach(cluster -> awaitOnly(cluster, MISSING));
        // A page holds only once the rules can read that it fires.
        awaitEach(monitor -> assertThat(monitor.query("ALERTS{alertname='%s', alertstate='firing'}".formatted(MISSING)))
                .hasSize(2));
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
                .extracting(page -> name(page) + " " + page.required("status").asString())
                .containsExactly(MISSING + " firing", MISSING + " resolved"));
    }

    /**
     * Where the database lags by an evaluation, vmalert can miss the moment of a change. So the cause changes to and fro
     * until each has bridged one, which without the bridge neither ever would.
     */
    @Test
    void aPageHasNoGapWhenItsCauseChanges() {
        List<Monitor> unproven = new ArrayList<>(monitors);
        for (int change = 0; change < 6 && !unproven.isEmpty(); change++) {
            boolean there = change % 2 == 0;
            String from = there ? MISSING : UNSCHEDULABLE;
            String to = there ? UNSCHEDULABLE : MISSING;
            fleet.serve(Fleet.EAST, "a", there ? stuck.replace("runtime_missing", "nodes_not_ready") : stuck);
            awaitOnly(Fleet.EAST, to);
            unproven.removeIf(monitor -> isBridged(monitor, from, to, there ? "cannot place" : "has no kraftlet node"));
        }

        assertThat(unproven).isEmpty();
    }

    private static boolean isBridged(Monitor monitor, String from, String to, String words) {
        Map<String, JsonNode> last = new HashMap<>();
        sent(monitor, Fleet.EAST).forEach(alert -> last.put(name(alert), alert));
        JsonNode bridge = last.get("KraftletInstancesStuck");
        return bridge != null
                && !time(bridge, "startsAt").isAfter(time(last.get(from), "endsAt"))
                && !time(bridge, "endsAt").isBefore(time(last.get(to), "startsAt"))
                && description(bridge).contains("At present: us-east-1-alice " + words);
    }

    /** Waits until the pager has been told that this page fires, and that any other has ended. */
    private static void awaitOnly(String cluster, String page) {
        awaitEach(monitor -> {
            Map<String, String> statuses = new HashMap<>();
            sent(monitor, cluster)
                    .forEach(alert ->
                            statuses.put(name(alert), alert.required("status").asString()));
            statuses.values().removeIf("resolved"::equals);
            assertThat(statuses).as("%s", monitor).containsOnlyKeys(page);
        });
    }

    /** Alertmanager's copy is renewed after several evaluations, so a renewal shows that the hold has taken over. */
    private static void awaitHeld(String text) {
        Map<Monitor, JsonNode> first = new HashMap<>();
        Wait.patiently()
                .untilAsserted(() -> assertThat(monitors).allSatisfy(monitor -> {
                    JsonNode page = westPage(monitor);
                    assertThat(description(page)).contains(text);
                    assertThat(page.required("endsAt"))
                            .isNotEqualTo(first.computeIfAbsent(monitor, any -> page.required("endsAt")));
                }));
    }

    private static JsonNode westPage(Monitor monitor) {
        return monitor.alerts()
                .valueStream()
                .filter(alert -> name(alert).equals(MISSING)
                        && alert.at("/labels/cluster").asString("").equals(Fleet.WEST))
                .findAny()
                .orElseThrow(() -> new AssertionError(monitor + " has resolved the page"));
    }

    private static List<JsonNode> sent(Monitor monitor, String cluster) {
        return monitor.notifications("pager").stream()
                .filter(sent -> sent.at("/groupLabels/cluster").asString("").equals(cluster))
                .flatMap(sent -> sent.required("alerts").valueStream())
                .toList();
    }

    private static String name(JsonNode alert) {
        return alert.at("/labels/alertname").asString();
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
