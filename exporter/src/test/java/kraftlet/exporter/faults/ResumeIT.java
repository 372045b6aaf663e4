package kraftlet.exporter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.source.live.Timeouts;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** After a fault the exporter goes on from where it was, and lists again only where nothing else can be right. */
class ResumeIT {
    private static final Predicate<Call> PODS = call -> call.resource().equals("pods");
    private static final Predicate<Call> FIRST_PAGES = PODS.and(call -> call.isList() && !call.isLaterPage());
    private static final String[] NAMES =
            IntStream.range(0, 8).mapToObj(i -> "web-" + i).toArray(String[]::new);

    @AutoClose
    private static ControlPlane plane;

    private static Tenant crowd;

    @AutoClose
    private final FaultProxy proxy = new FaultProxy(plane);

    @BeforeAll
    static void startControlPlane() {
        plane = ControlPlane.start();
        crowd = Tenant.with(plane, NAMES);
    }

    @Test
    void resumesTheWatchAfterEveryKindOfFault() {
        Map<String, Consumer<Call>> faults = Map.of(
                "throttled", call -> call.refuse(429, "Retry-After", "1"),
                "unavailable", call -> call.refuse(503),
                "unauthorized", call -> call.withToken("expired").forward(),
                "closed", Call::hangUp,
                "hanging", call -> call.refuseAndHang(500));
        Tenant tenant = Tenant.with(plane, "kept");
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("kept");
            faults.forEach((name, fault) -> {
                Instant since = Instant.now();
                proxy.inject(PODS, fault);
                proxy.await(1, PODS.and(call -> call.time().isAfter(since)));
                observed.awaitState("stale", List.of("pods"));
                tenant.add(name);
                proxy.heal();
                observed.assertRecovers();
            });
            assertThat(observed.stuck()).containsAll(faults.keySet());
            assertThat(proxy.calls(FIRST_PAGES)).hasSize(1);
        }
    }

    @Test
    void probesAndRenewedWatchesOpenNoConnection() {
        // A watch outlasts the time for which an idle connection is kept.
        Duration watch = Duration.ofSeconds(4);
        Duration second = Duration.ofSeconds(1);
        Timeouts timeouts = new Timeouts(
                watch, Wait.PATIENCE, Wait.PATIENCE, second.multipliedBy(3), second, second, second, second);
        // Nothing is absent, since that is asked for again on a timer.
        proxy.inject(call -> call.resource().equals("instances"), call -> {});
        try (Observed observed = Observed.through(proxy.url(), crowd, timeouts)) {
            Wait.patiently().untilAsserted(() -> {
                Instant start = Instant.now().minus(watch);
                Predicate<Call> lately = call -> call.time().isAfter(start);
                assertThat(proxy.calls(lately.and(PODS)))
                        .anyMatch(Call::isWatch)
                        .anyMatch(call -> !call.isWatch() && !call.isList());
                assertThat(proxy.calls(lately))
                        .map(Call::clientPort)
                        .isSubsetOf(proxy.calls(lately.negate().and(Call::isWatch)).stream()
                                .map(Call::clientPort)
                                .toList());
            });
            assertThat(observed.complaints()).isEmpty();
        }
    }

    @Test
    void finishesAListOfWhichEveryThirdPageIsThrottled() {
        throttleEveryThirdPage();
        try (Observed observed = Observed.through(proxy.url(), crowd)) {
            observed.awaitStuck(NAMES);
            observed.assertRecovers();
            assertThat(proxy.calls(call -> call.status() == 429)).hasSizeGreaterThan(2);
            assertThat(proxy.calls(FIRST_PAGES)).hasSize(1);
            assertThat(observed.complaints()).isEmpty();
        }
    }

    @Test
    void explainFinishesSuchAListToo() {
        throttleEveryThirdPage();
        Command.Result result = Exporter.command("explain", crowd.namespace(), "-o", "json", "--kubeconfig")
                .args(plane.kubeconfig(proxy.url(), "token: " + ControlPlane.ADMIN_TOKEN))
                .run();

        assertThat(result.exitCode()).as(result.stderr()).isOne();
        assertThat(Json.parse(result.stdout()).required("findings")).hasSize(NAMES.length);
    }

    private void throttleEveryThirdPage() {
        AtomicInteger requests = new AtomicInteger();
        proxy.inject(PODS.and(Call::isList), call -> {
            if (requests.incrementAndGet() % 3 == 0) {
                call.refuse(429);
            } else {
                call.withParam("limit", "1").forward();
            }
        });
    }

    @Test
    void goesOnFromTheSamePageAfterAnOutageInMidList() {
        proxy.inject(PODS.and(Call::isList), call -> {
            if (call.isLaterPage()) {
                call.refuse(503);
            } else {
                call.withParam("limit", "2").forward();
            }
        });
        try (Observed observed = Observed.through(proxy.url(), crowd)) {
            observed.awaitState("stale", List.of("pods"));
            observed.assertShowsNothing();
            crowd.add("late");

            proxy.heal();
            observed.assertRecovers();
            assertThat(observed.stuck()).contains("late");
            assertThat(proxy.calls(FIRST_PAGES)).hasSize(1);
        } finally {
            crowd.remove("late");
        }
    }

    /** As after etcd was restored from a backup: a watch from the old version would be accepted, and stay silent. */
    @Test
    void listsAgainWhenTheServerIsBehindWhatItOnceSaid() {
        Tenant tenant = Tenant.with(plane, "kept");
        Predicate<Call> nodes = call -> call.resource().equals("nodes");
        proxy.inject(nodes.and(Call::isList), call -> call.answer("""
                {"kind": "NodeList", "metadata": {"resourceVersion": "99999999"}, "items": [{"metadata": {"name": "lost"}}]}"""));
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitReady();
            assertThat(observed.inventory().nodes()).map(Node::name).containsExactly("lost");

            proxy.inject(nodes, Call::hangUp);
            observed.awaitState("stale", List.of("nodes"));
            proxy.heal();
            observed.assertRecovers();
            assertThat(observed.inventory().nodes())
                    .map(Node::name)
                    .isNotEmpty()
                    .doesNotContain("lost");
        }
    }

    @Test
    void fallsBackOnListsWhereEveryWatchIsUnreadable() {
        Tenant tenant = Tenant.with(plane, "kept", "gone");
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("kept", "gone");

            proxy.inject(PODS.and(Call::isWatch), call -> call.answer("<html>Please log in</html>"));
            observed.awaitState("stale", List.of("pods"));
            tenant.replace("gone", "new");
            observed.awaitStuck("kept", "new");
            assertThat(observed.state("pods")).isEqualTo("stale");

            proxy.heal();
            observed.assertRecovers();
        }
    }
}
