package kraftlet.exporter.faults;

import static kraftlet.exporter.faults.Observed.REQUIRED;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An API server that is there, and says no. */
class RefusalIT {
    private static final String READER = "reader";
    private static final Predicate<Call> PODS = call -> call.resource().equals("pods");

    @AutoClose
    private static ControlPlane plane;

    @AutoClose
    private final FaultProxy proxy = new FaultProxy(plane);

    private final Tenant tenant = Tenant.with(plane, "kept", "gone");

    @BeforeAll
    static void startControlPlane() {
        plane = ControlPlane.builder()
                .user(READER, "reader-token")
                .user("stranger", "no-rights")
                .start();
        plane.installInstanceCrd();
        plane.api().create("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: reader}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
                subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: reader}]
                """);
    }

    @Test
    void outlasts401And403And5xxAndLogsEachOnce() {
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("kept", "gone");
            // The first two come from the real server, which is shown another token.
            outlast(observed, 401, "stale", call -> call.withToken("unknown").forward());
            outlast(
                    observed,
                    403,
                    "forbidden",
                    call -> call.withToken("no-rights").forward());
            outlast(observed, 500, "stale", call -> call.refuse(500));
        }
    }

    private void outlast(Observed observed, int status, String state, Consumer<Call> refusal) {
        List<String> known = observed.stuck();
        awaitSettledWatch();
        int earlier = observed.complaints().size();
        proxy.inject(PODS, refusal);
        Predicate<Call> refused = PODS.and(call -> call.status() == status);
        Instant since = proxy.await(1, refused).get(0).time();
        observed.awaitState(state, List.of("pods"));
        tenant.add("during-" + status);

        proxy.await(4, refused);
        observed.assertAdmitsBlindness(since, List.of("pods"));
        assertThat(observed.stuck()).isEqualTo(known);
        assertThat(observed.state("nodes")).isEqualTo("live");
        assertThat(observed.complaints().stream().skip(earlier))
                .singleElement()
                .asString()
                .contains("pods", "" + status);
        assertThat(proxy.calls(refused))
                .as("retries back off")
                .hasSizeLessThan(10 + (int) (7 * Observed.secondsSince(since)));

        proxy.heal();
        observed.assertRecovers();
    }

    @Test
    void waitsAsLongAsRetryAfterAsks() {
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("kept", "gone");

            proxy.inject(PODS, call -> call.refuse(429, "Retry-After", "2"));
            // The first is the watch. The next may overlap if one is slow to be answered, so find the pause after them.
            Predicate<Call> throttled = PODS.and(call -> call.status() == 429);
            List<Call> refused = proxy.await(3, throttled);
            while (pauseBeforeLast(refused).toMillis() < 1_900) {
                assertThat(refused).as("requests with no pause of 2 s").hasSizeLessThan(6);
                refused = proxy.await(refused.size() + 1, throttled);
            }
            observed.awaitState("stale", List.of("pods"));
            observed.assertAdmitsBlindness(refused.get(0).time(), List.of("pods"));
            tenant.replace("gone", "new");
            assertThat(observed.stuck()).containsExactlyInAnyOrder("kept", "gone");

            proxy.heal();
            observed.assertRecovers();
        }
    }

    /** Injecting ends the open watch. One that ends as soon as it began is a fault of its own, with its own line. */
    private void awaitSettledWatch() {
        Wait.patiently()
                .until(() -> !proxy.calls(PODS.and(call ->
                                call.hasWatchedFor(Observed.QUICK.settle().multipliedBy(2))))
                        .isEmpty());
    }

    private static Duration pauseBeforeLast(List<Call> calls) {
        return Duration.between(
                calls.get(calls.size() - 2).time(), calls.get(calls.size() - 1).time());
    }

    @Test
    void doesNotCallItselfLiveWhileItMayListButNotWatch() {
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("kept", "gone");
            awaitSettledWatch();
            int earlier = observed.complaints().size();

            Instant since = Instant.now();
            proxy.inject(
                    PODS.and(Call::isWatch), call -> call.withToken("no-rights").forward());
            observed.awaitState("forbidden", List.of("pods"));
            Wait.throughout(
                    Duration.ofSeconds(2),
                    () -> assertThat(observed.state("pods")).isEqualTo("forbidden"));
            assertThat(proxy.await(2, call -> call.status() == 403))
                    .hasSizeLessThan(10 + (int) (7 * Observed.secondsSince(since)));
            assertThat(observed.complaints()).hasSize(earlier + 1);

            proxy.heal();
            tenant.replace("gone", "new");
            observed.assertRecovers();
        }
    }

    @Test
    void showsNothingWhilePodsAreForbiddenButDoesWithoutTheOptionalResources() {
        Consumer<Call> forbid = call -> call.withToken("no-rights").forward();
        proxy.inject(call -> true, forbid);
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitState("forbidden", REQUIRED);
            observed.assertShowsNothing();

            List<String> optional =
                    List.of("instances", "persistentvolumeclaims", "persistentvolumes", "storageclasses");
            proxy.inject(call -> optional.contains(call.resource()), forbid);
            observed.awaitState("live", REQUIRED);
            observed.awaitStuck("kept", "gone");
            observed.awaitState("forbidden", optional);

            proxy.heal();
            observed.awaitState("live", optional);
            observed.assertRecovers();
        }
    }

    @Test
    void startsNoFindingFromWhatAStaleViewLacks() {
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("kept", "gone");
            String namespace = tenant.namespace();

            // A pod runs on a node that joined unseen: the node is not lost.
            proxy.inject(call -> call.resource().equals("nodes"), call -> call.refuse(503));
            observed.awaitState("stale", List.of("nodes"));
            plane.api().create(Manifests.node(namespace + "-joined"));
            ObjectNode pod = Manifests.pod(namespace, "on-unseen-node");
            pod.withObject("/spec").put("nodeName", namespace + "-joined");
            plane.api().patchStatus(plane.api().create(pod), "phase: Running");
            // Pods arrive in order, so once this one is gone the one above has been seen.
            tenant.remove("gone");
            Wait.patiently().until(() -> !observed.stuck().contains("gone"));
            Wait.throughout(
                    Duration.ofSeconds(1), () -> assertThat(observed.stuck()).containsExactly("kept"));

            proxy.heal();
            observed.assertRecovers();
        }
    }

    @Test
    void followsATokenFileThatRotates() {
        Path file = Scratch.file("token", ControlPlane.ADMIN_TOKEN);
        Path kubeconfig = plane.kubeconfig(proxy.url(), "tokenFile: " + file);
        try (Observed observed = new Observed(plane, tenant.namespace(), kubeconfig, Observed.QUICK)) {
            observed.awaitStuck("kept", "gone");

            expireAdminToken();
            observed.awaitState("stale", REQUIRED);
            tenant.replace("gone", "new");
            assertThat(observed.stuck()).containsExactlyInAnyOrder("kept", "gone");

            Scratch.write(file, "reader-token\n");
            observed.assertRecovers();
            assertThat(observed.log()).doesNotContain(ControlPlane.ADMIN_TOKEN, "reader-token");
        }
    }

    /** As a process, since a pod's cluster is found in the environment. */
    @Test
    void followsAServiceAccountTokenThatRotates() {
        Path file = Scratch.file("token", ControlPlane.ADMIN_TOKEN);
        try (Exporter exporter = Exporter.with("--grace", "0s")
                .env("KUBERNETES_SERVICE_HOST", Loopback.HOST)
                .env("KUBERNETES_SERVICE_PORT", proxy.securePort())
                .env("KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN", file)
                .env("KUBERNETES_CERTS_CA_FILE", plane.identity().certificate())
                .start()
                .awaitReady()) {
            expireAdminToken();
            Wait.patiently().untilAsserted(() -> assertShows(exporter, true, "kept", "gone"));
            tenant.replace("gone", "new");

            Scratch.write(file, "reader-token\n");
            Wait.patiently().untilAsserted(() -> assertShows(exporter, false, "kept", "new"));
            assertThat(exporter.program().log()).doesNotContain(ControlPlane.ADMIN_TOKEN, "reader-token");
        }
    }

    private void assertShows(Exporter exporter, boolean stale, String... names) {
        JsonNode report = Json.parse(Http.body(exporter.get("/api/v1/report?namespace=" + tenant.namespace())));
        assertThat(report.required("stale").asBoolean()).isEqualTo(stale);
        assertThat(report.required("findings").valueStream())
                .map(finding -> finding.required("name").asString())
                .containsExactlyInAnyOrder(names);
    }

    private void expireAdminToken() {
        proxy.inject(
                call -> call.token().equals(ControlPlane.ADMIN_TOKEN),
                call -> call.withToken("expired").forward());
    }
}
