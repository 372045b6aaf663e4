package kraftlet.exporter.history;

import static kraftlet.exporter.fixtures.Dumps.*;
import static kraftlet.exporter.history.Replay.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.history.Occurrence.Share;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private static final History.Loss NO_RUNTIME = new History.Loss("unikraft", Cause.RUNTIME_MISSING, Fault.PLATFORM);

    private final Replay replay = new Replay();
    private final Item host = node("host");

    @Test
    void aResolvedProblemKeepsItsPeakEveryProjectAndTheTimeLost() {
        Item web = waiting("orchard", "web", 0);
        Item db = waiting("orchard", "db", 0);
        Item shop = waiting("harbor", "shop", 200);
        replay.at(0, host, web, db);
        replay.at(60, host, web, db);
        replay.at(260, host, web, shop, recovered("orchard", "db"));
        replay.at(300, host, shop, recovered("orchard", "web"));
        History history = replay.at(400, host, recovered("harbor", "shop"));

        assertThat(history.since()).isEqualTo(time(0));
        assertThat(history.open()).isEmpty();
        assertThat(replay.opened).hasSize(1);
        assertThat(history.resolved()).isEqualTo(replay.closed).singleElement().satisfies(past -> {
            assertThat(past.since()).isEqualTo(time(0));
            assertThat(past.resolved()).isEqualTo(time(400));
            assertThat(past.continuedAs()).isEmpty();
            assertThat(past.impact().findings()).isEqualTo(2);
            assertThat(past.impact().tenants())
                    .containsExactly(new Share("orchard", 2, 560), new Share("harbor", 1, 200));
            assertThat(past.impact().instanceSecondsLost()).isEqualTo(760);
        });
        assertThat(history.lostSeconds())
                .as("less the minute before shop was seen")
                .isEqualTo(Map.of(NO_RUNTIME, 700.0));
        assertThat(history.wantedSeconds()).isEqualTo(Map.of("unikraft", 840.0));
    }

    @Test
    void aRestartKnowsHowLongAnOwnerHasWaitedAndItsCountersStartAtZero() {
        History history = replay.at(0, host, waiting("orchard", "web", -3000));

        assertThat(history.all()).singleElement().matches(open -> open.impact().instanceSecondsLost() == 3000);
        assertThat(history.lostSeconds()).isEqualTo(Map.of(NO_RUNTIME, 0.0));
    }

    @Test
    void aProblemThatTurnsIntoAnotherIsNoRecoveryAndNoSecondCountsTwice() {
        Item web = waiting("orchard", "web", -100);
        Item cordoned = kraftlet("k").spec("unschedulable: true");
        replay.at(0, host, web);
        replay.at(100, host, cordoned, web);
        History history = replay.at(300, host, cordoned, web);

        assertThat(history.resolved())
                .singleElement()
                .matches(past ->
                        past.continuedAs().equals(List.copyOf(history.open().keySet())));
        assertThat(history.all()
                        .mapToLong(one -> one.impact().instanceSecondsLost())
                        .sum())
                .isEqualTo(400);
    }

    @Test
    void anInstanceThatIsReplacedUnderANewNameIsCountedOnce() {
        replay.at(0, host, waiting("orchard", "web-a", -500).ownedBy("WorkloadDeployment", "web"));
        History history = replay.at(100, host, waiting("orchard", "web-b", -500).ownedBy("WorkloadDeployment", "web"));

        assertThat(history.all()).singleElement().matches(open -> open.impact().instanceSecondsLost() == 600);
    }

    @Test
    void staleDataEndsNothingAndCountsNoTime() {
        Item web = waiting("orchard", "web", -100);
        replay.at(0, host, web);
        replay.at(10, degraded(snapshot(host), ApiResource.PODS, SourceHealth.State.STALE, true, time(5)));
        assertThat(replay.closed).isEmpty();

        replay.at(1000, host, web);
        History history = replay.at(1010, host, web);

        assertThat(replay.opened).hasSize(1);
        assertThat(history.lostSeconds()).isEqualTo(Map.of(NO_RUNTIME, 10.0));
        assertThat(history.wantedSeconds()).isEqualTo(Map.of("unikraft", 10.0));
    }

    @Test
    void oneTenantsFloodIsBoundedAndPushesOutNobodyElse() {
        replay.at(0, host, waiting("orchard", "web", -100), mistyped("quiet", "typo"));
        History history = History.NONE;
        for (int round = 1; round <= 3; round++) {
            String prefix = "r" + round + "-";
            Stream<Item> flood = IntStream.range(0, 1100).mapToObj(i -> mistyped("flood", prefix + i));
            history = replay.at(
                    round * 1000L,
                    Stream.concat(flood, Stream.of(host, mistyped("late", prefix)))
                            .toArray());
            assertThat(history.open().values()).hasSize(1000).anyMatch(open -> isOf(open, "late"));
        }

        assertThat(history.resolved())
                .hasSizeBetween(500, 1000)
                .anyMatch(past -> isOf(past, "orchard"))
                .anyMatch(past -> isOf(past, "quiet"));
        assertThat(history.forgottenUntil()).isNotNull();
    }

    private static Item mistyped(String namespace, String pool) {
        return rejected("p-" + pool + "x")
                .metadata("namespace: " + namespace)
                .spec("nodeSelector: {pool: " + pool + "x}");
    }

    private static boolean isOf(Occurrence occurrence, String tenant) {
        return occurrence.impact().tenants().get(0).tenant().equals(tenant);
    }

    @Test
    void aQuerySelectsByTheEndTheProjectOrTheId() {
        replay.at(0, host, waiting("orchard", "web", -100));
        replay.at(100, host, recovered("orchard", "web"));
        History history = replay.at(3700, host, mistyped("apps", "typo"));
        Occurrence past = history.resolved().get(0);

        assertThat(HistoryQuery.of("1h", null, null).select(history, time(3700)))
                .hasSize(2);
        assertThat(HistoryQuery.of("59m", null, null).select(history, time(3700)))
                .singleElement()
                .matches(Occurrence::isOpen);
        assertThat(HistoryQuery.of(time(101).toString(), "orchard", null).select(history, time(3700)))
                .isEmpty();
        assertThat(HistoryQuery.of("", "Orchard", null).select(history, time(3700)))
                .containsExactly(past);
        assertThat(HistoryQuery.of("", null, past.id()).select(history, time(3700)))
                .containsExactly(past);
        assertThatThrownBy(() -> HistoryQuery.of("yesterday", null, null)).hasMessageContaining("such as 2h");
        assertThatThrownBy(() -> HistoryQuery.of("", "", null)).hasMessage("the project is empty");
    }

    @Test
    void aTenantsOldMistakeOnANodeThatDiesDoesNotDateTheOutage() {
        Item looping = recovered("orchard", "web")
                .status("conditions: [{type: Ready, status: 'False', lastTransitionTime: " + ago(3000) + "}]")
                .status(
                        "containerStatuses: [{name: app, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}}]");
        replay.at(0, host, looping);

        History history = replay.at(110, lostNode("host", -100), looping, recovered("harbor", "shop"));

        assertThat(history.open().values())
                .singleElement()
                .extracting(Occurrence::since)
                .isEqualTo(time(100));
    }

    @Test
    void anOffsetWhosePlusWasNotEscapedInTheUrlIsRead() {
        replay.at(0, host, waiting("orchard", "web", -100));
        History history = replay.at(100, host, recovered("orchard", "web"));

        assertThat(HistoryQuery.of("2026-09-14T21:01:00 02:00", null, null).select(history, time(200)))
                .hasSize(1);
    }
}
