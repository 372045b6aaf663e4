package kraftlet.exporter.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Live pods are read as protobuf and dumps as text. A field that only one reader knows would split their answers. */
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
              runtimeClassName: heavy
              resources: {requests: {memory: 3Gi}}
              nodeSelector: {disk: ssd}
              schedulingGates: [{name: example.com/gate}]
              tolerations: [{key: a, operator: Equal, value: b, effect: NoSchedule}]
              volumes:
              - {name: data, persistentVolumeClaim: {claimName: data}}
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
            initContainerStatuses: [{name: init, state: {running: {}}, lastState: {terminated: {exitCode: -1, reason: OOMKilled}}}]
            containerStatuses:
            - {name: app, state: {waiting: {reason: PodInitializing}}, allocatedResources: {ephemeral-storage: 2Gi}, resources: {requests: {example.com/gpu: 5}}}
            """;

    private static List<Pod> dumped(ControlPlane cluster) {
        String dump = "{\"kind\": \"Node\", \"metadata\": {\"name\": \"n\"}}"
                + cluster.api().get("/api/v1/pods");
        return Dumps.read(dump.getBytes(UTF_8)).inventory().pods();
    }

    @Test
    void listedAndWatchedPodsEqualTheirJson() {
        Vertx vertx = Vertx.vertx();
        try (ControlPlane cluster = ControlPlane.start();
                ApiSource source = new ApiSource(
                        vertx, new ClusterConfig(cluster.kubeconfig(), null), "test", Clock.systemUTC())) {
            cluster.api()
                    .post(
                            "/apis/node.k8s.io/v1/runtimeclasses",
                            Json.yaml("{metadata: {name: heavy}, handler: heavy, overhead: {podFixed: {cpu: 10m}}}"));
            cluster.api().patchStatus(cluster.api().create(POD.formatted("listed")), STATUS);
            source.follow();
            Wait.patiently().until(() -> source.snapshot(Instant.now()).isReady());

            JsonNode watched = cluster.api().create(POD.formatted("watched"));
            cluster.api().patchStatus(watched, STATUS);
            cluster.api().beginDeleting(watched);
            cluster.api()
                    .create(
                            "{apiVersion: v1, kind: Pod, metadata: {name: static, namespace: default, annotations: {kubernetes.io/config.mirror: x}},"
                                    + " spec: {nodeName: n, containers: [{name: app, image: i}]}}");

            List<Pod> expected = dumped(cluster);
            assertThat(expected)
                    .hasSize(3)
                    .anyMatch(pod -> pod.deletion() != null)
                    .anyMatch(Pod::isStatic)
                    .anyMatch(pod -> pod.constraints()
                            .requests()
                            .equals(new Resources(
                                    1260, 3L << 30, 1, Map.of("ephemeral-storage", 2L << 30, "example.com/gpu", 5L))));
            Wait.patiently()
                    .untilAsserted(() -> assertThat(
                                    source.snapshot(Instant.now()).inventory().pods())
                            .containsExactlyInAnyOrderElementsOf(expected));
        } finally {
            vertx.close().await();
        }
    }
}
