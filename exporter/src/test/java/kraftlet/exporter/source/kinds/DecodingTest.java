package kraftlet.exporter.source.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.PodStatus;
import kraftlet.exporter.model.ResourceClaim;
import kraftlet.exporter.model.ResourceSlice;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.source.Dump;
import kraftlet.exporter.source.DumpReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecodingTest {
    private static final String ON_POD = "involvedObject: {kind: Pod, namespace: apps, name: p, uid: u}";

    private static Inventory inventory(Object... items) {
        return snapshot(Stream.concat(Stream.of(node("a")), Stream.of(items)).toArray())
                .inventory();
    }

    private static Pod decoded(Item pod) {
        return inventory(pod).pods().get(0);
    }

    private static String event(String fields) {
        return "{apiVersion: v1, kind: Event, metadata: {name: e, namespace: apps}, " + fields + "}";
    }

    @Test
    void anEventIsTheSameInBothGroups() {
        Event expected = new Event(
                new Key("apps", "e"),
                new ObjectId("Pod", new Key("apps", "p"), Uid.of("u")),
                "",
                true,
                "FailedMount",
                "no secret",
                "kubelet",
                7,
                NOW.minusSeconds(60),
                NOW.minusSeconds(5));

        assertThat(inventory(event(ON_POD + ", type: Warning, reason: FailedMount, count: 7, reportingComponent: '',"
                                + " message: '(combined from similar events): no secret', source: {component: kubelet},"
                                + " eventTime: null, firstTimestamp: " + ago(60) + ", lastTimestamp: " + ago(5)))
                        .events())
                .containsExactly(expected);
        assertThat(inventory("{apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: e, namespace: apps},"
                                + " regarding: {kind: Pod, namespace: apps, name: p, uid: u}, type: Warning, reason: FailedMount,"
                                + " note: no secret, reportingController: kubelet, eventTime: '2026-09-14T18:59:00.123456Z',"
                                + " series: {count: 7, lastObservedTime: " + ago(5) + "}}")
                        .events())
                .containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ON_POD + ", type: Warning, reason: Unhealthy",
                ON_POD + ", type: Warning, reason: FailedPreStopHook",
                ON_POD + ", type: Normal, reason: Killing, message: Stopping container app",
                ON_POD + ", type: Warning, reason: Stuck, reportingComponent: kraftlet-exporter",
                ON_POD + ", type: Normal, reason: Pulled",
                "involvedObject: {kind: Node, name: a}, type: Normal, reason: NodeReady",
                "involvedObject: {kind: Ingress, name: a}, type: Warning, reason: Sync"
            })
    void anEventThatCanExplainNothingIsNotKept(String fields) {
        assertThat(inventory(event(fields)).events()).isEmpty();
    }

    @Test
    void anEventOfAnUnknownAutoscalerIsKeptAndClipped() {
        assertThat(inventory(event(ON_POD + ", type: Normal, reason: Growing, message: " + "x".repeat(5000)))
                        .events())
                .singleElement()
                .satisfies(event -> assertThat(event.message()).hasSize(1024));
    }

    @Test
    void aSupplementaryObjectThatDoesNotDecodeIsSkippedAndCounted() {
        Dump dump = DumpReader.read(
                new ByteArrayInputStream(yaml(
                                node("a"),
                                object("Deployment", "web").spec("replicas: many"),
                                event(ON_POD + ", count: []"))
                        .getBytes(UTF_8)),
                "dump");
        Snapshot snapshot = dump.snapshot(NOW);

        assertThat(snapshot.inventory().isUnreadable(ApiResource.DEPLOYMENTS, new Key("apps", "web")))
                .isTrue();
        assertThat(snapshot.health(ApiResource.EVENTS).undecodable()).isEqualTo(1);
        assertThat(dump.warnings()).singleElement().asString().contains("2 objects", "line 3", "spec.replicas");
    }

    private static Item probed(String ready, int restarts) {
        return running("p", "a")
                .status("conditions: [{type: Ready, status: '" + ready + "', lastTransitionTime: " + ago(ready.length())
                        + "}]")
                .status("containerStatuses: [{name: app, ready: " + ready + ", restartCount: " + restarts
                        + ", state: {running: {startedAt: " + ago(90) + "}}}]");
    }

    @Test
    void aHealthyPodsStatusIsKeptSmallAndLosesNoTime() {
        String container = "{name: %s, ready: true, started: true, state: {running: {startedAt: %s}}}";
        PodStatus status = decoded(running("p", "a")
                        .status("conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: " + ago(100)
                                + "}]")
                        .status("containerStatuses: [" + container.formatted("app", ago(90)) + ", "
                                + container.formatted("log", ago(95)) + "]"))
                .status();

        assertThat(status).isInstanceOf(PodStatus.Untroubled.class);
        assertThat(status.scheduled()).isEqualTo(new Pod.Scheduled(true, "", "", NOW.minusSeconds(100)));
        assertThat(status.containers())
                .extracting(ContainerStatus::name, one -> one.running().since())
                .containsExactly(tuple("app", NOW.minusSeconds(90)), tuple("log", NOW.minusSeconds(95)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dial postgres://app:hun@ter2@db/shop failed | dial postgres://…@db/shop failed
            proxy http://:hunter2@proxy:3128 refused    | proxy http://…@proxy:3128 refused
            Head https://r.example:5000/app@sha256:ab   | Head https://r.example:5000/app@sha256:ab
            """)
    void theLoginInAUrlIsNotKept(String message, String kept) {
        Item pod = running("p", "a")
                .status("containerStatuses: [{name: app, state: {terminated: {exitCode: 1, message: '" + message
                        + "'}}}]");

        assertThat(decoded(pod).status().containers().get(0).terminated().message())
                .isEqualTo(kept);
    }

    @Test
    void aPodThatFailsItsProbeIsNotReady() {
        assertThat(decoded(probed("True", 0)).isSettled()).isTrue();
        assertThat(decoded(probed("False", 0)).isReady()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Unhealthy | Liveness probe failed: password=hunter2 | Liveness probe failed",
                "Unhealthy | (combined from similar events): Readiness probe errored and resulted in unknown state: hunter2 | Readiness probe errored",
                "Killing | Container app failed startup probe, will be restarted | Container app failed startup probe",
                "FailedPostStartHook | Exec lifecycle hook ([login hunter2]) for Container app failed | ''"
            })
    void whatAProbeOrAHookPrintedIsNeverKept(String reason, String message, String kept) {
        assertThat(inventory(event(ON_POD + ", type: Warning, reason: " + reason + ", message: '" + message + "'"))
                        .events())
                .map(Event::message)
                .containsExactly(kept);
    }

    @Test
    void aLeasesRenewalsWithinAMinuteAreNoChange() {
        IntFunction<Inventory> at = second -> inventory(
                node("a"),
                object("Lease", "kube-scheduler")
                        .metadata("namespace: kube-system")
                        .spec("renewTime: " + ago(second)));

        assertThat(at.apply(2).all(ApiResource.LEASES))
                .hasSize(1)
                .isEqualTo(at.apply(40).all(ApiResource.LEASES));
    }

    @Test
    void aHeartbeatIsNoChange() {
        IntFunction<Inventory> at = second -> inventory(node("a")
                .status("conditions: [{type: Ready, status: 'True', message: m" + second + ", lastHeartbeatTime: "
                        + ago(second) + "}]"));

        assertThat(at.apply(1)).isEqualTo(at.apply(2));
    }

    @Test
    void limitsAndCommitmentAreSummedAsRequestsAre() {
        Pod pod = decoded(pod("p").spec("""
                initContainers: [{name: side, restartPolicy: Always, resources: {requests: {cpu: 1}}}, \
                {name: init, resources: {limits: {memory: 5}}}], \
                containers: [{name: app, resources: {requests: {cpu: 0, memory: 0}, limits: {cpu: 2, memory: 3}}}]"""));

        assertThat(pod.constraints().requests()).isEqualTo(new Resources(1000, 5, 1, Map.of()));
        assertThat(pod.spec().limits()).isEqualTo(new Resources(2000, 5, 0, Map.of()));
        assertThat(pod.spec().committed()).isEqualTo(new Resources(3000, 5, 0, Map.of()));
    }

    @Test
    void aDeviceClaimHasTheNameThatTheStatusGivesIt() {
        Pod pod = decoded(pod("p").spec(
                        "resourceClaims: [{name: a, resourceClaimName: mine}, {name: b, resourceClaimTemplateName: t},"
                                + " {name: c, resourceClaimTemplateName: t}, {name: unneeded, resourceClaimTemplateName: t}]")
                .status("resourceClaimStatuses: [{name: b, resourceClaimName: p-b}, {name: unneeded}]"));

        assertThat(pod.spec().deviceClaims())
                .map(PodSpec.DeviceClaim::claimName)
                .containsExactly("mine", "p-b", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Deployment  | replicas: 3.0                  | replicas: 1                                          | 2
            ReplicaSet  | x: y                           | x: y                                                 | 1
            StatefulSet | replicas: 0                    | replicas: 1                                          | 0
            DaemonSet   | x: y                           | desiredNumberScheduled: 5, currentNumberScheduled: 2 | 3
            Job         | parallelism: 4, completions: 5 | succeeded: 3, active: 1                              | 1
            Job         | parallelism: 4                 | succeeded: 1, active: 1                              | 0
            Job         | suspend: true                  | x: y                                                 | 0
            Job         | managedBy: example.com/other   | x: y                                                 | 0
            Job         | x: y                           | conditions: [{type: Failed, status: True}]           | 0
            """)
    void aControllerMissesThePodsThatItIsTryingToMake(String kind, String spec, String status, int missing) {
        assertThat(inventory(object(kind, "c").spec(spec).status(status)).controllers())
                .map(PodController::missing)
                .containsExactly(missing);
    }

    private static Inventory devices(String version, String request, String device) {
        String head = "{apiVersion: resource.k8s.io/" + version + ", metadata: {name: x}, kind: ";
        return inventory(
                head + "ResourceClaim, spec: {devices: {requests: [{name: r, " + request + "}]}}}",
                head + "ResourceSlice, spec: {driver: d, pool: {name: p}, nodeName: a, devices: [{name: g, " + device
                        + "}]}}");
    }

    @Test
    void devicesAreTheSameInEveryVersion() {
        String request = "deviceClassName: gpu, count: 2, selectors: [{cel: {expression: e}}]";
        String device = "attributes: {model: {string: a100}, index: {int: 3}, mig: {bool: true}}";
        Inventory stable = devices("v1", "exactly: {" + request + "}", device);

        assertThat(devices("v1beta1", request, "basic: {" + device + "}")).isEqualTo(stable);
        assertThat(stable.all(ApiResource.RESOURCE_CLAIMS, ResourceClaim.class)
                        .get(0)
                        .requests()
                        .get(0)
                        .options())
                .containsExactly(new ResourceClaim.Option("gpu", false, 2, List.of("e"), List.of(), false, false));
        ResourceSlice.Device read = stable.all(ApiResource.RESOURCE_SLICES, ResourceSlice.class)
                .get(0)
                .devices()
                .get(0);
        assertThat(read.attributes()).isEqualTo(Map.of("model", "a100", "index", 3L, "mig", true));
        assertThat(read.nodes().matches(stable.nodes().get(0))).isTrue();
    }

    @Test
    void anInstanceOfAnyVersionIsRead() {
        assertThat(inventory(
                                "{apiVersion: compute.datumapis.com/v2, kind: Instance, metadata: {name: i, labels:"
                                        + " {compute.datumapis.com/location: west}}, status: {conditions: [{type: QuotaGranted,"
                                        + " status: Unknown, reason: QuotaNoBudget, lastTransitionTime: '1970-01-01T00:00:00Z'}]}}")
                        .instances())
                .singleElement()
                .satisfies(instance -> assertThat(instance.spec().location()).isEqualTo("west"))
                .extracting(Instance::conditions)
                .isEqualTo(List.of(new Condition("QuotaGranted", Condition.Status.UNKNOWN, "QuotaNoBudget", "", null)));
    }

    @Test
    void aBoundClaimsBindingIsCompleteOnlyWithItsAnnotation() {
        Supplier<Item> claim =
                () -> object("PersistentVolumeClaim", "c").spec("volumeName: v").status("phase: Bound");

        assertThat(inventory(claim.get()).claims()).map(Claim::bindCompleted).containsExactly(false);
        assertThat(inventory(claim.get().metadata("annotations: {pv.kubernetes.io/bind-completed: 'yes'}"))
                        .claims())
                .map(Claim::bindCompleted)
                .containsExactly(true);
    }
}
