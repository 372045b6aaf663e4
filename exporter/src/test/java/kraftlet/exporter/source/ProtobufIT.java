package kraftlet.exporter.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.vertx.core.Vertx;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.kinds.Body;
import kraftlet.exporter.source.kinds.KindReader;
import kraftlet.exporter.source.kinds.Kinds;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Live objects are read as protobuf and dumps as text. A wrong field number would split their answers. */
@Execution(ExecutionMode.CONCURRENT)
class ProtobufIT {
    private static final String POD = """
            apiVersion: v1
            kind: Pod
            metadata:
              name: %s
              namespace: default
              labels: {app: web, pod-template-hash: h1, empty: ""}
              annotations: {note: é}
              finalizers: [example.com/hold]
              ownerReferences:
              - {apiVersion: v1, kind: ConfigMap, name: other, uid: u1}
              - {apiVersion: apps/v1, kind: ReplicaSet, name: web-h1, uid: u2, controller: true}
            spec:
              schedulerName: packing
              hostNetwork: true
              restartPolicy: OnFailure
              priorityClassName: patient
              resourceClaims: [{name: made, resourceClaimTemplateName: card}, {name: named, resourceClaimName: mine}]
              runtimeClassName: heavy
              resources: {requests: {memory: 3Gi}}
              nodeSelector: {disk: ssd}
              schedulingGates: [{name: example.com/gate}]
              tolerations: [{key: a, operator: Equal, value: b, effect: NoSchedule}]
              volumes:
              - {name: data, persistentVolumeClaim: {claimName: data}}
              - {name: aws, awsElasticBlockStore: {volumeID: vol-1}}
              - {name: gce, gcePersistentDisk: {pdName: pd-1}}
              - {name: azure, azureDisk: {diskName: d, diskURI: "https://disks.example/d"}}
              - {name: cinder, cinder: {volumeID: c-1}}
              - {name: portworx, portworxVolume: {volumeID: p-1}}
              - name: tmp
                ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
              initContainers:
              - {name: side, image: i, restartPolicy: Always, resources: {limits: {cpu: 250m}}, ports: [{containerPort: 53, protocol: UDP}]}
              - {name: init, image: i, resources: {requests: {ephemeral-storage: 1Gi}}}
              containers:
              - {name: app, image: i, resources: {limits: {cpu: 1, example.com/gpu: 2}}, ports: [{containerPort: 80, hostIP: 127.0.0.1}]}
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                    - matchExpressions: [{key: zone, operator: In, values: [a, b]}]
                      matchFields: [{key: metadata.name, operator: NotIn, values: [n]}]
                podAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                  - {labelSelector: {}, namespaces: [x], namespaceSelector: {matchLabels: {t: u}}, topologyKey: zone, matchLabelKeys: [app]}
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                  - {labelSelector: {matchExpressions: [{key: k, operator: Exists}]}, topologyKey: rack, mismatchLabelKeys: [app]}
                  - {namespaceSelector: {}, topologyKey: row}
              topologySpreadConstraints:
              - {maxSkew: 2, minDomains: 3, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: b}},
                 nodeAffinityPolicy: Ignore, nodeTaintsPolicy: Honor, matchLabelKeys: [app]}
              - {maxSkew: 1, topologyKey: rack, whenUnsatisfiable: ScheduleAnyway}
            """;
    private static final String STATUS = """
            conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: full, lastTransitionTime: "2026-09-14T18:00:00Z"}]
            reason: ProviderFailed
            message: refused
            nominatedNodeName: far
            resourceClaimStatuses: [{name: made, resourceClaimName: card-1}]
            initContainerStatuses:
            - {name: init, started: false, restartCount: 4, state: {running: {startedAt: "2026-09-14T18:03:00Z"}},
               lastState: {terminated: {exitCode: -1, reason: StartError, message: no shell, startedAt: "2026-09-14T18:01:00Z", finishedAt: "2026-09-14T18:02:00Z"}}}
            containerStatuses:
            - {name: app, state: {waiting: {reason: PodInitializing, message: soon}}, allocatedResources: {ephemeral-storage: 2Gi}, resources: {requests: {example.com/gpu: 5}}}
            """;

    private static final String CONTROLLER = """
            {apiVersion: %s, kind: %s, metadata: {name: web, namespace: default, ownerReferences: [{apiVersion: v1, kind: Other, name: o, uid: u, controller: true}]},
             spec: {%s, template: {metadata: {labels: {app: web}}, spec: {restartPolicy: %s, containers: [{name: app, image: i}]}}}}
            """;
    private static final String SELECTOR = "selector: {matchLabels: {app: web}}";
    private static final String FAILURE =
            "conditions: [{type: ReplicaFailure, status: 'True', reason: FailedCreate, message: quota, lastTransitionTime: '2026-09-14T18:00:00Z'}]";
    private static final String EVENT = """
            {apiVersion: v1, kind: Event, metadata: {name: %s, namespace: default}, type: Warning, message: why,
             involvedObject: {kind: Pod, namespace: default, name: web, uid: u}, %s}
            """;

    private static ControlPlane cluster;
    private static Inventory dumped;

    @BeforeAll
    static void fillACluster() {
        cluster = ControlPlane.start();
        cluster.api()
                .post(
                        "/apis/node.k8s.io/v1/runtimeclasses",
                        Json.yaml("{metadata: {name: heavy}, handler: heavy, overhead: {podFixed: {cpu: 10m}}}"));
        cluster.api()
                .create(
                        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: patient}, value: -7, preemptionPolicy: Never}");
        cluster.api().create("{apiVersion: v1, kind: Node, metadata: {name: far}}");
        cluster.api().patchStatus(cluster.api().create(POD.formatted("waiting")), STATUS);
        cluster.api().beginDeleting(cluster.api().create(POD.formatted("leaving")));
        cluster.api()
                .create(
                        "{apiVersion: v1, kind: Pod, metadata: {name: static, namespace: default, annotations: {kubernetes.io/config.mirror: x}},"
                                + " spec: {nodeName: n, containers: [{name: app, image: i}]}}");
        controller("Deployment", "replicas: 5, " + SELECTOR, "replicas: 3, updatedReplicas: 2, " + FAILURE);
        controller("ReplicaSet", "replicas: 5, " + SELECTOR, "replicas: 3, " + FAILURE);
        controller(
                "StatefulSet",
                "replicas: 5, podManagementPolicy: Parallel, " + SELECTOR,
                "replicas: 3, updatedReplicas: 2");
        controller(
                "DaemonSet",
                SELECTOR,
                "desiredNumberScheduled: 5, currentNumberScheduled: 3, updatedNumberScheduled: 2");
        controller("Job", "parallelism: 9, completions: 6, suspend: true", "active: 3, succeeded: 1");
        cluster.api()
                .create(EVENT.formatted(
                        "old",
                        "reason: FailedMount, source: {component: kubelet}, count: 3,"
                                + " firstTimestamp: '2026-09-14T18:00:00Z', lastTimestamp: '2026-09-14T18:01:00Z'"));
        cluster.api()
                .create(
                        EVENT.formatted(
                                "new",
                                "reason: FailedScheduling, reportingComponent: default-scheduler, reportingInstance: i, action: a,"
                                        + " eventTime: '2026-09-14T18:00:00.500000Z', series: {count: 2, lastObservedTime: '2026-09-14T18:05:00.500000Z'}"));
        cluster.api().create(EVENT.formatted("probe", "reason: Unhealthy"));

        cluster.api().create("{apiVersion: v1, kind: ServiceAccount, metadata: {name: builder, namespace: default}}");
        cluster.api()
                .create(
                        "{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: kube-controller-manager, namespace: kube-system},"
                                + " spec: {holderIdentity: a, leaseDurationSeconds: 20, renewTime: '2026-09-14T18:00:00.500000Z'}}");

        Path folder = Scratch.folder("dump");
        Command.Result unused = Command.of("sh", "-c", String.join("\n", Dumps.documentedCommand()))
                .env("KUBECONFIG", cluster.kubeconfig())
                .env("KUBECACHEDIR", folder.resolve("cache"))
                .in(folder)
                .run();
        dumped =
                DumpReader.read(folder.resolve("dump.yaml")).snapshot(Dumps.NOW).inventory();
    }

    private static void controller(String kind, String spec, String status) {
        boolean job = kind.equals("Job");
        cluster.api()
                .patchStatus(
                        cluster.api()
                                .create(CONTROLLER.formatted(
                                        job ? "batch/v1" : "apps/v1", kind, spec, job ? "Never" : "Always")),
                        "{" + status + "}");
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    static Stream<ApiResource> protobufResources() {
        return Kinds.ALL.stream().filter(KindReader::hasProtobuf).map(KindReader::resource);
    }

    @Test
    void theManualsCommandDumpsWhatWasWritten() {
        assertThat(dumped.pods())
                .hasSize(3)
                .anyMatch(pod -> pod.deletion() != null)
                .anyMatch(Pod::isStatic)
                .anyMatch(pod -> pod.status().reason().equals("ProviderFailed")
                        && pod.spec().priority() == -7
                        && pod.spec().inlineVolumes().size() == 5)
                .anyMatch(pod -> pod.constraints()
                        .requests()
                        .equals(new Resources(
                                1260, 3L << 30, 1, Map.of("ephemeral-storage", 2L << 30, "example.com/gpu", 5L))));
        assertThat(dumped.controllers())
                .hasSize(5)
                .allMatch(controller -> controller.desired() == 5 && controller.existing() == 3);
        assertThat(dumped.events()).map(Event::count).containsExactlyInAnyOrder(2, 3);
    }

    @ParameterizedTest
    @MethodSource("protobufResources")
    void listedAndWatchedObjectsEqualTheirDump(ApiResource resource) throws IOException, InterruptedException {
        KindReader kind = Kinds.of(resource);
        Pool pool = new Pool();
        List<Object> read = new ArrayList<>();
        Consumer<Fields> decode = object -> {
            if (kind.isWanted(object)) {
                read.add(kind.decode(kind.key(object), object, pool));
            }
        };

        fetch(kind, "", Body.ofList(kind, decode, read::add));
        assertThat(read).isNotEmpty().containsExactlyInAnyOrderElementsOf(dumped.all(resource));

        // A busy server may end the watch before it has sent everything.
        Wait.patiently().untilAsserted(() -> {
            read.clear();
            fetch(
                    kind,
                    "&watch=true&resourceVersion=0&timeoutSeconds=1",
                    Body.ofWatch(kind, event -> decode.accept(event.object("object")), read::add));
            assertThat(read).containsExactlyInAnyOrderElementsOf(dumped.all(resource));
        });
    }

    private static void fetch(KindReader kind, String query, Body body) throws IOException, InterruptedException {
        HttpResponse<byte[]> answer = HttpClient.newBuilder()
                .sslContext(cluster.identity().trust())
                .build()
                .send(
                        HttpRequest.newBuilder(URI.create(
                                        cluster.url() + "/" + kind.resource().path() + "?fieldSelector="
                                                + Http.encode(kind.fieldSelector()) + query))
                                .header("Authorization", "Bearer " + ControlPlane.ADMIN_TOKEN)
                                .header("Accept", body.accept())
                                .build(),
                        HttpResponse.BodyHandlers.ofByteArray());
        String type = answer.headers().firstValue("Content-Type").orElseThrow();
        assertThat(type).startsWith("application/vnd.kubernetes.protobuf");
        body.begin(type);
        body.feed(answer.body(), 0, answer.body().length);
    }

    private static void follow(Path kubeconfig, Consumer<ApiSource> check) {
        Vertx vertx = Vertx.vertx();
        try (ApiSource source = new ApiSource(vertx, new ClusterConfig(kubeconfig, null), "test", Clock.systemUTC())) {
            source.follow();
            Wait.patiently().untilAsserted(() -> check.accept(source));
        } finally {
            vertx.close().await();
        }
    }

    @Test
    void theLiveSourceHasTheDumpsPods() {
        follow(
                cluster.kubeconfig(),
                source -> assertThat(source.snapshot(Instant.now()).inventory().pods())
                        .containsExactlyInAnyOrderElementsOf(dumped.pods()));
    }

    @Test
    void theLiveSourceAsksForProtobuf() throws IOException {
        Map<String, String> accepted = new ConcurrentHashMap<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            accepted.put(
                    exchange.getRequestURI().getPath(),
                    String.valueOf(exchange.getRequestHeaders().getFirst("Accept")));
            exchange.sendResponseHeaders(403, -1);
            exchange.close();
        });
        server.start();
        try {
            follow(
                    cluster.kubeconfig("http://127.0.0.1:" + server.getAddress().getPort(), "token: none"),
                    source ->
                            assertThat(accepted.get("/api/v1/pods")).startsWith("application/vnd.kubernetes.protobuf"));
        } finally {
            server.stop(0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "yaml"})
    void clusterInfoDumpGivesTheSamePods(String format) {
        Path folder = Scratch.folder("cluster-info");
        Command kubectl = Command.of(
                "kubectl",
                "--kubeconfig",
                cluster.kubeconfig(),
                "--cache-dir",
                Scratch.folder("cache"),
                "cluster-info",
                "dump",
                "-A",
                "-o",
                format);
        String printed = kubectl.run().output();
        String unused = kubectl.args("--output-directory", folder).run().output();

        assertThat(printed).contains("==== START logs");
        for (Dump dump : List.of(
                DumpReader.read(new ByteArrayInputStream(printed.getBytes(UTF_8)), "dump"), DumpReader.read(folder))) {
            assertThat(dump.snapshot(Dumps.NOW).inventory().pods()).containsExactlyInAnyOrderElementsOf(dumped.pods());
            assertThat(dump.warnings()).singleElement().asString().contains("cluster-info dump");
        }
    }
}
