package kraftlet.exporter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import kraftlet.exporter.source.live.Timeouts;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The Instance resource comes, changes its version and goes under a running exporter. */
class InstanceResourceIT {
    private static final String CRD =
            "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/instances.compute.datumapis.com";
    private static final List<String> INSTANCES = List.of("instances");

    /** Any absence that a test brings about is brief to it, however slow the machine. */
    private static final Timeouts SLOW_TO_DROP =
            Observed.timeouts(Observed.LONG_WATCH, Wait.PATIENCE, Wait.PATIENCE, Wait.PATIENCE);

    @AutoClose
    private static ControlPlane plane;

    @AutoClose
    private final FaultProxy proxy = new FaultProxy(plane);

    private final Tenant tenant = Tenant.with(plane, "kept");

    @BeforeAll
    static void startControlPlane() {
        plane = ControlPlane.start();
    }

    @Test
    void picksUpTheInstanceResourceAndLetsItGo() {
        try (Observed observed = Observed.through(plane.url(), tenant)) {
            observed.awaitStuck("kept");
            assertThat(observed.state("instances")).isEqualTo("absent");

            install();
            observed.assertRecovers();
            assertThat(observed.stuck()).containsExactlyInAnyOrder("kept", "podless");
            observed.awaitState("live", INSTANCES);

            plane.removeInstanceCrd();
            observed.awaitState("absent", INSTANCES);
            observed.assertRecovers();
            assertThat(observed.stuck()).containsExactly("kept");
        }
    }

    @Test
    void tellsInstancesThatAreForbiddenFromAClusterThatHasNone() {
        Predicate<Call> instances = call -> call.resource().equals("instances");
        proxy.inject(instances, call -> call.refuse(403));
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitReady();
            assertThat(observed.state("instances")).isEqualTo("absent");

            install();
            observed.awaitState("forbidden", INSTANCES);
        } finally {
            plane.removeInstanceCrd();
        }
    }

    @Test
    void aForbiddenDiscoveryShowsNoAbsence() {
        proxy.inject(call -> call.path().contains("compute.datumapis.com"), call -> call.refuse(403));
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitReady();
            assertThat(observed.state("instances")).isEqualTo("forbidden");
        }
    }

    @Test
    void dropsNothingOnA404ThatDiscoveryDoesNotConfirm() {
        install();
        try (Observed observed = Observed.through(proxy.url(), tenant)) {
            observed.awaitStuck("kept", "podless");

            proxy.inject(call -> call.resource().equals("instances"), call -> call.refuse(404));
            observed.awaitState("stale", INSTANCES);
            Wait.throughout(Observed.QUICK.absence().multipliedBy(2), () -> {
                assertThat(observed.stuck()).contains("podless");
                assertThat(observed.state("instances")).isEqualTo("stale");
            });

            proxy.heal();
            observed.assertRecovers();
            assertThat(proxy.calls(call -> call.resource().equals("instances") && call.isList()))
                    .hasSize(1);
        } finally {
            plane.removeInstanceCrd();
        }
    }

    /** As from an API server that has started, and does not serve its custom resources yet. */
    @Test
    void dropsNothingOnABrief404OfTheWholeGroup() {
        install();
        try (Observed observed = Observed.through(proxy.url(), tenant, SLOW_TO_DROP)) {
            observed.awaitStuck("kept", "podless");

            Instant since = Instant.now();
            Predicate<Call> group = call -> call.path().contains("compute.datumapis.com");
            proxy.inject(group, call -> call.refuse(404));
            proxy.await(
                    2,
                    call -> call.resource().equals("compute.datumapis.com")
                            && call.time().isAfter(since));
            proxy.heal();

            observed.assertRecovers();
            assertThat(observed.log()).doesNotContain("has no instances");
        } finally {
            plane.removeInstanceCrd();
        }
    }

    @Test
    void readsInstancesInWhateverVersionIsServed() {
        install();
        try (Observed running = Observed.through(plane.url(), tenant, SLOW_TO_DROP)) {
            running.awaitStuck("kept", "podless");

            plane.api().patch(CRD, Json.yaml("""
                    spec:
                      versions:
                        - {name: v1alpha, served: false, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                        - {name: v7, served: true, storage: false, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                    """));
            Wait.patiently()
                    .until(() ->
                            status(ControlPlane.INSTANCES) == 404 && status("/apis/compute.datumapis.com/v7") == 200);
            plane.api()
                    .create(Manifests.instance(tenant.namespace(), "newer")
                            .put("apiVersion", "compute.datumapis.com/v7"));

            running.awaitStuck("kept", "podless", "newer");
            running.assertRecovers();
            assertThat(running.log()).doesNotContain("has no instances");
        } finally {
            plane.removeInstanceCrd();
        }
    }

    private static int status(String path) {
        return plane.api().send("GET", path, "").statusCode();
    }

    private void install() {
        plane.installInstanceCrd();
        plane.api().create(Manifests.instance(tenant.namespace(), "podless"));
    }
}
