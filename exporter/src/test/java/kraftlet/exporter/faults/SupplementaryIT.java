package kraftlet.exporter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth.State;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The sources that only sharpen findings, on a server that has the device kinds in an older version only. */
class SupplementaryIT {
    private static final List<String> NAMES = Stream.of(ApiResource.values())
            .filter(resource -> resource.isSupplementary() && !Observed.NOT_SERVED.contains(resource))
            .map(ApiResource::plural)
            .toList();

    @AutoClose
    private static ControlPlane plane;

    @AutoClose
    private final FaultProxy proxy = new FaultProxy(plane);

    private final Tenant tenant = Tenant.with(plane, "kept");

    @BeforeAll
    static void startControlPlane() {
        plane = ControlPlane.builder()
                .user("stranger", "no-rights")
                .apiServerFlags("--runtime-config=resource.k8s.io/v1=false,resource.k8s.io/v1beta1=true")
                .start();
    }

    @Test
    void runsWithoutTheRightToThemAndSaysSoOnce() {
        proxy.inject(
                SupplementaryIT::isSupplementary,
                call -> call.withToken("no-rights").forward());
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("kept");
            observed.awaitState("forbidden", NAMES);
            proxy.await(2 * NAMES.size(), SupplementaryIT::isSupplementary);

            assertThat(observed.report().required("stale").asBoolean()).isFalse();
            assertThat(observed.complaints()).isEmpty();
            assertThat(observed.log().lines())
                    .filteredOn(line -> line.contains("events"))
                    .singleElement()
                    .asString()
                    .contains(NAMES);

            proxy.heal();
            observed.awaitState("live", NAMES);
        }
    }

    @Test
    void isReadyAndFreshWhileTheyHangOrFail() {
        proxy.inject(SupplementaryIT::isSupplementary, call -> {});
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("kept");
            observed.awaitState("syncing", NAMES);
            assertThat(observed.report().required("stale").asBoolean()).isFalse();

            proxy.inject(SupplementaryIT::isSupplementary, call -> call.refuse(500));
            proxy.calls(SupplementaryIT::isSupplementary).forEach(Call::hangUp);
            observed.awaitState("stale", NAMES);
            assertThat(observed.report().required("stale").asBoolean()).isFalse();
        }
    }

    @Test
    void aSingleListWaitsForThemButNotForEver() {
        proxy.inject(call -> call.resource().equals("jobs"), call -> {});
        Vertx vertx = Vertx.vertx();
        ClusterConfig config =
                new ClusterConfig(plane.kubeconfig(proxy.url(), "token: " + ControlPlane.ADMIN_TOKEN), null);
        try (ApiSource source = new ApiSource(vertx, config, "test", Clock.systemUTC(), Observed.QUICK)) {
            Instant start = Instant.now();
            source.listOnce();
            Wait.patiently().until(source::isListed);

            Snapshot snapshot = source.snapshot(Instant.now());
            assertThat(Instant.now()).isAfter(start.plus(Observed.QUICK.supplementary()));
            assertThat(snapshot.isReady()).isTrue();
            assertThat(snapshot.health(ApiResource.JOBS).state()).isEqualTo(State.SYNCING);
        } finally {
            vertx.close().await();
        }
    }

    @Test
    void readsTheDeviceKindsInTheVersionThatIsServed() {
        plane.api().create("{apiVersion: resource.k8s.io/v1beta1, kind: DeviceClass, metadata: {name: gpu}, spec: {}}");
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitState("live", NAMES);

            assertThat(observed.inventory().all(ApiResource.DEVICE_CLASSES))
                    .singleElement()
                    .matches(one -> one.name().equals("gpu"));
            assertThat(observed.complaints()).isEmpty();
        }
    }

    @Test
    void skipsAndCountsOneThatDoesNotDecode() {
        for (String name : List.of("odd", "fine")) {
            plane.api().create("""
                    apiVersion: storage.k8s.io/v1
                    kind: CSIStorageCapacity
                    metadata: {namespace: %s, name: %s}
                    storageClassName: fast
                    capacity: %s
                    """.formatted(tenant.namespace(), name, name.equals("odd") ? "12345Mi" : "1Gi"));
        }
        proxy.inject(
                SupplementaryIT::isSupplementary,
                call -> call.replacing("12345Mi", "plenty!").forward());
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitState("live", NAMES);

            assertThat(observed.undecodable("csistoragecapacities")).isOne();
            assertThat(observed.inventory().all(ApiResource.STORAGE_CAPACITIES)).hasSize(1);
        }
    }

    @Test
    void showsAnEventOnlyWhileItsObjectIsUnhealthy() {
        ObjectNode manifest = Manifests.pod(tenant.namespace(), "app");
        manifest.withObject("/spec").put("nodeName", tenant.namespace() + "-worker");
        JsonNode pod = plane.api().patchStatus(plane.api().create(manifest), "phase: Running");
        JsonNode waiting = plane.api().get(KubeApi.path(Manifests.pod(tenant.namespace(), "kept")));
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitState("live", NAMES);

            record(pod, "Warning", "FailedMount");
            record(waiting, "Normal", "Pulled");
            record(waiting, "Warning", "Unhealthy");
            JsonNode verdict = record(waiting, "Normal", "NotTriggerScaleUp");
            awaitReasons(observed, "NotTriggerScaleUp");

            plane.api()
                    .patchStatus(
                            pod, "containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]");
            awaitReasons(observed, "NotTriggerScaleUp", "FailedMount");
            observed.assertRecovers();

            plane.api().delete(verdict);
            awaitReasons(observed, "FailedMount");
        }
    }

    @Test
    void aWatchOfEventsMovesOnPastThoseThatItsSelectorLeavesOut() {
        JsonNode waiting = plane.api().get(KubeApi.path(Manifests.pod(tenant.namespace(), "kept")));
        Duration second = Duration.ofSeconds(1);
        try (Observed observed =
                Observed.through(proxy.url(), tenant, Observed.timeouts(second, Wait.PATIENCE, Wait.PATIENCE))) {
            observed.awaitState("live", NAMES);

            long leftOut = record(waiting, "Normal", "Pulled")
                    .at("/metadata/resourceVersion")
                    .asLong();

            proxy.await(
                    1,
                    call -> call.resource().equals("events")
                            && call.isWatch()
                            && Long.parseLong(call.param("resourceVersion")) >= leftOut);
        }
    }

    private static boolean isSupplementary(Call call) {
        return NAMES.contains(call.resource());
    }

    private static void awaitReasons(Observed observed, String... reasons) {
        Wait.patiently()
                .untilAsserted(() -> assertThat(observed.inventory().events())
                        .map(Event::reason)
                        .containsExactlyInAnyOrder(reasons));
    }

    private JsonNode record(JsonNode pod, String type, String reason) {
        return plane.api().create("""
                apiVersion: v1
                kind: Event
                metadata: {namespace: %1$s, generateName: e-}
                involvedObject: {apiVersion: v1, kind: Pod, namespace: %1$s, name: %2$s, uid: %3$s}
                type: %4$s
                reason: %5$s
                message: something happened
                """.formatted(
                        tenant.namespace(),
                        pod.at("/metadata/name").asString(),
                        pod.at("/metadata/uid").asString(),
                        type,
                        reason));
    }
}
