package kraftlet.exporter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** Lists and watches that break off, expire, or hold something unreadable. */
class BrokenStreamIT {
    private static final Predicate<Call> PODS = call -> call.resource().equals("pods");

    @AutoClose
    private static ControlPlane plane;

    @AutoClose
    private final FaultProxy proxy = new FaultProxy(plane);

    private final AtomicBoolean stalled = new AtomicBoolean();

    @BeforeAll
    static void startControlPlane() {
        // Without its cache the API server reads history from etcd, so a compaction expires it for real and at once.
        plane = ControlPlane.builder().apiServerFlags("--watch-cache=false").start();
    }

    @Test
    void listsAgainWhenAWatchHasExpired() {
        Tenant tenant = Tenant.with(plane, "kept", "gone");
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("kept", "gone");

            CompletableFuture<Void> compacted = holdPodRequests();
            tenant.replace("gone", "new");
            compact();
            compacted.complete(null);
            proxy.await(1, PODS.and(call -> call.isWatch() && call.status() == 410));
            observed.assertRecovers();

            // The same, said with the status of the answer rather than with an event.
            AtomicBoolean listed = new AtomicBoolean();
            proxy.inject(PODS, call -> {
                if (call.isList()) {
                    listed.set(true);
                }
                if (call.isWatch() && !listed.get()) {
                    call.refuse(410);
                } else {
                    call.forward();
                }
            });
            tenant.replace("new", "newer");
            Wait.patiently().untilTrue(listed);
            observed.assertRecovers();
        }
    }

    @Test
    void neverShowsHalfAListAndStartsOverWhenItsTokenExpires() {
        Tenant tenant = Tenant.with(plane, "a", "b", "c", "d", "e");
        CompletableFuture<Void> firstList = stallAfter(tenant, "a");
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            awaitStall();
            Wait.throughout(Duration.ofMillis(500), observed::assertShowsNothing);
            tenant.remove("a");
            expire(firstList, 1);
            observed.assertRecovers();
            assertThat(observed.stuck()).containsExactlyInAnyOrder("b", "c", "d", "e");

            CompletableFuture<Void> compacted = holdPodRequests();
            tenant.add("f");
            compact();
            CompletableFuture<Void> secondList = stallAfter(tenant, "b");
            compacted.complete(null);
            awaitStall();
            Wait.throughout(
                    Duration.ofMillis(500),
                    () -> assertThat(observed.stuck()).containsExactlyInAnyOrder("b", "c", "d", "e"));
            // One that the list has already passed, and one that it has yet to reach.
            tenant.remove("b");
            tenant.remove("e");
            expire(secondList, 2);
            observed.assertRecovers();
            assertThat(observed.stuck()).containsExactlyInAnyOrder("c", "d", "f");
        }
    }

    @ParameterizedTest(name = "the body ends cleanly: {0}")
    @ValueSource(booleans = {true, false})
    void losesNothingWhenAStreamIsCutInMidObject(boolean cleanly) {
        Tenant tenant = Tenant.with(plane, "a", "b-cut", "c");
        String uid = tenant.uidOf("b-cut");
        proxy.inject(PODS, call -> call.cuttingAt(uid, cleanly).forward());
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            proxy.await(2, Call::wasCut);
            observed.assertShowsNothing();
            proxy.heal();
            observed.assertRecovers();

            Instant since = Instant.now();
            proxy.inject(PODS, call -> call.cuttingAt("d-cut", cleanly).forward());
            proxy.await(1, PODS.and(call -> call.isWatch() && call.time().isAfter(since)));
            tenant.add("d-cut");
            tenant.remove("a");
            proxy.await(2, call -> call.wasCut() && call.time().isAfter(since));
            observed.awaitState("stale", List.of("pods"));
            assertThat(observed.stuck()).containsExactlyInAnyOrder("a", "b-cut", "c");

            proxy.heal();
            observed.assertRecovers();
            assertThat(observed.undecodable("pods"))
                    .as("a cut is no fault of the object's")
                    .isZero();
        }
    }

    @Test
    void skipsAndCountsAnObjectThatDoesNotDecode() {
        Tenant tenant = Tenant.with(plane, "a", "c");
        addWithMarkedRequest(tenant, "b-listed");
        proxy.inject(PODS, call -> call.replacing("123456m", "plenty!").forward());
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("a", "c");
            assertThat(observed.undecodable("pods")).isOne();

            addWithMarkedRequest(tenant, "d-watched");
            tenant.add("e");
            observed.awaitStuck("a", "c", "e");
            assertThat(observed.undecodable("pods")).isGreaterThan(1);
            assertThat(observed.state("pods")).isEqualTo("live");
            assertThat(observed.log()).contains("b-listed");

            // An object that cannot be read can still be deleted, and one that is fixed comes back.
            tenant.remove("d-watched");
            tenant.remove("e");
            observed.awaitStuck("a", "c");
            proxy.heal();
            Instant healed = Instant.now();
            proxy.endWatches(PODS);
            proxy.await(1, PODS.and(call -> call.isWatch() && call.time().isAfter(healed)));
            plane.api().patch(Manifests.pod(tenant.namespace(), "b-listed"), "metadata: {labels: {mended: x}}");
            observed.assertRecovers();
            assertThat(observed.stuck()).contains("b-listed");
        }
    }

    @Test
    void takesAPodMadeAgainUnderItsNameForANewOne() {
        Tenant tenant = Tenant.with(plane, "web");
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("web");

            Instant watched = remake(tenant, Duration.ofMinutes(10));
            observed.assertRecovers();
            assertThat(waitingSince(observed, tenant)).containsExactly(watched);

            // Again, with no event to tell of it: the next list has the same name and another pod.
            CompletableFuture<Void> compacted = holdPodRequests();
            Instant unwatched = remake(tenant, Duration.ofMinutes(5));
            compact();
            compacted.complete(null);
            observed.assertRecovers();
            assertThat(waitingSince(observed, tenant)).containsExactly(unwatched);
        }
    }

    private static Instant remake(Tenant tenant, Duration age) {
        Instant since = Instant.now().minus(age).truncatedTo(ChronoUnit.SECONDS);
        tenant.remove("web");
        tenant.addRejected(Manifests.instancePod(tenant.namespace(), "web"), since);
        return since;
    }

    private static void addWithMarkedRequest(Tenant tenant, String name) {
        ObjectNode pod = Manifests.instancePod(tenant.namespace(), name);
        pod.withObject("/spec/containers/0/resources/requests").put("cpu", "123456m");
        tenant.addRejected(pod, Instant.now().minusSeconds(600));
    }

    private static List<Instant> waitingSince(Observed observed, Tenant tenant) {
        return observed.inventory().pods().stream()
                .filter(pod -> pod.namespace().equals(tenant.namespace()))
                .map(Pod::schedulingChanged)
                .toList();
    }

    /** Ends the watch of pods and holds up the next one, until the result is completed. */
    private CompletableFuture<Void> holdPodRequests() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        Instant since = Instant.now();
        proxy.inject(PODS.and(Call::isWatch), call -> call.forwardAfter(release));
        proxy.await(1, PODS.and(call -> call.isWatch() && call.time().isAfter(since)));
        return release;
    }

    /** Serves pods two to a page, and holds up the page after this pod's until the result is completed. */
    private CompletableFuture<Void> stallAfter(Tenant tenant, String name) {
        CompletableFuture<Void> release = new CompletableFuture<>();
        String uid = tenant.uidOf(name);
        Instant since = Instant.now();
        Predicate<Call> pageOfPod = call -> call.time().isAfter(since) && call.isList() && call.carried(uid);
        stalled.set(false);
        proxy.inject(PODS.and(Call::isList), call -> {
            call.withParam("limit", "2");
            if (call.isLaterPage() && !proxy.calls(pageOfPod).isEmpty()) {
                stalled.set(true);
                call.forwardAfter(release);
            } else {
                call.forward();
            }
        });
        return release;
    }

    private void awaitStall() {
        Wait.patiently().untilTrue(stalled);
    }

    private void expire(CompletableFuture<Void> stalledList, int expiriesSoFar) {
        compact();
        stalledList.complete(null);
        proxy.await(expiriesSoFar, call -> call.isLaterPage() && call.status() == 410);
    }

    /** Makes etcd forget all history. */
    private static void compact() {
        String revision = plane.api()
                .get("/api/v1/nodes?limit=1")
                .at("/metadata/resourceVersion")
                .asString();
        Http.body(Http.post(
                plane.etcdUrl() + "/v3/kv/compaction", "application/json", "{\"revision\": " + revision + "}"));
    }
}
