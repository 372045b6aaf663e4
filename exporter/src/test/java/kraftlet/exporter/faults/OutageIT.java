package kraftlet.exporter.faults;

import static kraftlet.exporter.faults.Observed.IMPATIENT;
import static kraftlet.exporter.faults.Observed.REQUIRED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.source.live.Timeouts;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Scrape;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

/** Faults of the control plane and of the network. Each takes a deadline to notice, so they run side by side. */
@Execution(CONCURRENT)
class OutageIT {
    private static final Timeouts QUICK_PULSE =
            Observed.timeouts(Observed.LONG_WATCH, Wait.PATIENCE, IMPATIENT.answer());

    /** For the tests that leave the control plane itself alone. */
    @AutoClose
    private static ControlPlane shared;

    @BeforeAll
    static void startControlPlane() {
        shared = ControlPlane.start();
    }

    @Test
    void waitsForAnApiServerThatIsDownAtStartAndFollowsItThroughARestart() {
        try (ControlPlane plane = ControlPlane.start()) {
            Tenant tenant = Tenant.with(plane, "kept", "gone");
            plane.apiServer().kill();
            try (Observed observed = Observed.through(plane.url(), tenant)) {
                Instant started = Instant.now();
                Wait.patiently().until(() -> observed.dataAge("pods") > 3);
                observed.assertShowsNothing();
                observed.assertNoNewsSince(started, REQUIRED);
                REQUIRED.forEach(
                        resource -> assertThat(observed.state(resource)).isIn("syncing", "stale"));

                plane.apiServer().start();
                observed.assertRecovers();

                int earlier = observed.complaints().size();
                plane.apiServer().kill();
                Instant killed = Instant.now();
                observed.awaitState("stale", REQUIRED);
                // Long enough for any backoff to reach its cap.
                Wait.throughout(
                        Observed.QUICK.backoff().multipliedBy(4),
                        () -> observed.assertAdmitsBlindness(killed, REQUIRED));
                assertThat(observed.stuck()).containsExactlyInAnyOrder("kept", "gone");
                assertThat(observed.complaints().stream().skip(earlier))
                        .as("a lasting fault logs once")
                        .filteredOn(line -> line.contains("pods"))
                        .hasSize(1);

                plane.apiServer().start();
                tenant.replace("gone", "new");
                observed.assertRecovers();
            }
        }
    }

    @Test
    void noticesThatEtcdDiedUnderAnApiServerThatStillAnswersWatches() {
        try (ControlPlane plane = ControlPlane.start()) {
            Tenant tenant = Tenant.with(plane, "kept", "gone");
            try (Observed observed = Observed.through(plane.url(), tenant, IMPATIENT)) {
                observed.awaitStuck("kept", "gone");

                plane.etcd().kill();
                Instant killed = Instant.now();
                observed.awaitState("stale", REQUIRED);
                assertThat(plane.api()
                                .send("GET", "/api/v1/pods?watch=true&resourceVersion=0&timeoutSeconds=1", "")
                                .statusCode())
                        .as("the API server's answer to a watch")
                        .isEqualTo(200);
                Wait.throughout(Duration.ofSeconds(2), () -> observed.assertAdmitsBlindness(killed, REQUIRED));
                assertThat(observed.stuck()).containsExactlyInAnyOrder("kept", "gone");

                plane.etcd().start();
                plane.awaitStorage();
                tenant.replace("gone", "new");
                observed.assertRecovers();
            }
        }
    }

    /** Its watches outlast the test, so only the pulse can tell. */
    @Test
    void noticesAHungServerWhoseWatchesAreStillOpen() {
        Tenant tenant = Tenant.with(shared, "kept", "gone");
        try (Wire wire = new Wire(shared);
                Observed observed = Observed.through(wire.url(), tenant, QUICK_PULSE)) {
            observed.awaitStuck("kept", "gone");
            wire.partition();
            assertUnreachable(observed);

            tenant.replace("gone", "new");
            wire.heal();
            observed.assertRecovers();
            Wait.patiently().until(() -> !observed.health(ApiResource.PODS).isUnreachable());
        }
    }

    @Test
    void noticesAServerThatIsShuttingDownAndKeepsItsWatchesOpen() {
        try (ControlPlane plane = ControlPlane.start();
                Observed observed = Observed.through(plane.url(), Tenant.with(plane, "kept"), QUICK_PULSE)) {
            observed.awaitStuck("kept");
            observed.awaitState("live", REQUIRED);
            ProcessHandle.of(plane.apiServer().pid()).orElseThrow().destroy();
            assertUnreachable(observed);
            plane.apiServer().kill();
        }
    }

    private static void assertUnreachable(Observed observed) {
        Instant since = Instant.now();
        observed.awaitState("stale", REQUIRED);
        observed.assertAdmitsBlindness(since, REQUIRED);
        Wait.patiently().until(() -> observed.health(ApiResource.PODS).isUnreachable());
    }

    @Test
    void replacesConnectionsThatWentSilent() {
        Tenant tenant = Tenant.with(shared, "kept", "gone");
        try (Wire wire = new Wire(shared);
                Observed observed = Observed.through(wire.url(), tenant, IMPATIENT)) {
            observed.awaitStuck("kept", "gone");

            wire.silenceOpenConnections();
            Instant silenced = Instant.now();
            tenant.replace("gone", "new");
            // A new connection works, but what it says does not vouch for a view that the old one should have fed.
            Wait.patiently().until(() -> {
                double least = Observed.secondsSince(silenced) - 2;
                boolean looksFresh = observed.dataAge("pods") < least;
                boolean caughtUp = !observed.stuck().contains("gone");
                assertThat(looksFresh && !caughtUp)
                        .as("a young data age on a view that misses a change")
                        .isFalse();
                return caughtUp || observed.state("pods").equals("stale");
            });
            observed.assertRecovers();
        }
    }

    @Test
    void noticesASilentNetworkAndRecoversWhenItCarriesAgain() {
        Tenant tenant = Tenant.with(shared, "kept", "gone");
        try (Wire wire = new Wire(shared);
                Observed observed = Observed.through(wire.url(), tenant, IMPATIENT)) {
            observed.awaitStuck("kept", "gone");

            wire.partition();
            Instant silenced = Instant.now();
            tenant.replace("gone", "new");
            observed.awaitState("stale", REQUIRED);
            observed.assertAdmitsBlindness(silenced, REQUIRED);
            assertThat(observed.stuck()).containsExactlyInAnyOrder("kept", "gone");

            wire.heal();
            observed.assertRecovers();
            Wait.patiently().until(() -> observed.dataAge("pods") < Observed.secondsSince(silenced) - 2);
        }
    }

    @Test
    void neverTakesAQuietClusterForAStaleOne() {
        // Only the watches are short: a busy machine may be slow to answer, and that is not under test.
        Timeouts timeouts = Observed.timeouts(IMPATIENT.watch(), Duration.ofSeconds(20), Wait.PATIENCE);
        Duration deadline = timeouts.watch().plus(timeouts.overrun());
        try (Observed observed = Observed.through(shared.url(), Tenant.with(shared, "kept"), timeouts)) {
            observed.awaitStuck("kept");
            observed.assertRecovers();
            observed.awaitState(
                    "live",
                    Stream.of(ApiResource.values())
                            .filter(resource -> !Observed.NOT_SERVED.contains(resource))
                            .map(ApiResource::plural)
                            .toList());
            // Several lifetimes of a watch, and well past the time in which a silent one is given up.
            Wait.throughout(deadline.plus(timeouts.watch()), () -> {
                Scrape scrape = observed.scrape();
                assertThat(scrape.series("kraftlet_exporter_source"))
                        .hasSize(ApiResource.values().length)
                        .allMatch(source -> source.has("state", "absent") || source.has("state", "live"));
                assertThat(scrape.series("kraftlet_exporter_data_age_seconds"))
                        .hasSize(ApiResource.values().length)
                        .allMatch(age -> age.value() < deadline.toSeconds());
            });
            assertThat(observed.complaints()).isEmpty();
        }
    }
}
