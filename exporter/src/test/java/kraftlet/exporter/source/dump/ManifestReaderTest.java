package kraftlet.exporter.source.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.HostPort;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.source.manifest.Mistakes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestReaderTest {
    private static final String SPEC =
            "{containers: [{name: app, image: v1, env: [{name: KEY, value: hunter2}], resources: {limits: {cpu: 500m}}}]}";
    private static final String TEMPLATE = "template: {metadata: {labels: {app: web}}, spec: " + SPEC + "}";

    private static Manifest read(String text) {
        return ManifestReader.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "m.yaml", "default");
    }

    private static String object(String apiVersion, String kind, String spec) {
        return "{apiVersion: " + apiVersion + ", kind: " + kind + ", metadata: {name: web}, spec: " + spec + "}\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            apps/v1        | Deployment            | {replicas: 3, %s}                                     | 3
            apps/v1        | ReplicaSet            | {%s}                                                  | 1
            apps/v1        | StatefulSet           | {replicas: 0, %s}                                     | 0
            apps/v1        | DaemonSet             | {%s}                                                  | 1
            v1             | ReplicationController | {replicas: 2, selector: {app: web}, %s}               | 2
            batch/v1       | Job                   | {parallelism: 5, completions: 4, %s}                  | 4
            batch/v1       | CronJob               | {schedule: '@daily', jobTemplate: {spec: {parallelism: 2, %s}}} | 2
            example.com/v1 | Rollout               | {replicas: 6, %s}                                     | 6
            """)
    void readsEachKindOfWorkloadWithTheApiServersDefaults(String apiVersion, String kind, String spec, int replicas) {
        Manifest manifest = read(object(
                apiVersion,
                kind,
                spec.formatted(
                        kind.endsWith("Job")
                                ? TEMPLATE.replace("{containers", "{restartPolicy: Never, containers")
                                : kind.equals("ReplicationController")
                                        ? TEMPLATE
                                        : "selector: {matchLabels: {app: web}}, " + TEMPLATE)));

        assertThat(manifest.workloads()).singleElement().satisfies(workload -> {
            assertThat(workload.kind()).isEqualTo(kind);
            assertThat(workload.scale().replicas(1)).isEqualTo(replicas);
            assertThat(workload.pod().key()).isEqualTo(new Key("default", "web"));
            assertThat(workload.pod().labels()).containsEntry("app", "web");
            assertThat(workload.pod().constraints().requests().cpu()).isEqualTo(500);
        });
        assertThat(manifest.toString()).doesNotContain("hunter2");
    }

    @Test
    void readsWhatHelmTemplatePrints() {
        Manifest manifest = read("""
                ---
                # Source: web/templates/empty.yaml
                ---
                # Source: web/templates/other.yaml
                apiVersion: example.com/v1
                kind: ExternalSecret
                metadata: {name: s}
                spec: {template: [1], replicas: {min: 1}}
                ---
                apiVersion: apps/v1
                kind: StatefulSet
                metadata: {name: db, namespace: shop}
                spec:
                  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 1Ki}}}}]
                  selector: {matchLabels: {app: db}}
                  template:
                    metadata: {labels: {app: db}}
                    spec:
                      hostNetwork: true
                      runtimeClassName: kata
                      containers: [{name: db, image: v1, ports: [{containerPort: 5432}]}]
                      volumes:
                      - {name: data, persistentVolumeClaim: {claimName: replaced}}
                      - {name: backup, persistentVolumeClaim: {claimName: backup}}
                      - {name: tmp, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], storageClassName: local, resources: {requests: {storage: 1Ki}}}}}}
                ---
                kind: List
                items:
                - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: backup, namespace: shop}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Ki}}}}
                - {apiVersion: v1, kind: Pod, metadata: {generateName: test-}, spec: {containers: [{name: t, image: v1}]}, status: {phase: Succeeded}}
                """);

        PodTemplate database = manifest.workloads().get(0);
        assertThat(database.pod().claims()).containsExactly("backup", "data-db", "db-tmp");
        assertThat(manifest.claims()).map(Claim::name).containsExactly("backup");
        assertThat(database.claimTemplates())
                .map(claim -> claim.wanted().className())
                .containsExactly("fast", "local");
        assertThat(database.pod().constraints().hostPorts()).map(HostPort::port).containsExactly(5432);
        assertThat(manifest.workloads().get(1).pod().phase()).isEqualTo(Pod.Phase.PENDING);
    }

    @Test
    void aPodLevelLimitIsTheRequestWhereThereIsNone() {
        Pod pod = read(object(
                        "v1",
                        "Pod",
                        "{resources: {limits: {cpu: 2, memory: 1Ki}}, containers: [{name: a, image: v1, resources: {requests: {cpu: 1}}}]}"))
                .workloads()
                .get(0)
                .pod();

        assertThat(pod.constraints().requests()).isEqualTo(new Resources(1000, 1024, 1, Map.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                  | m.yaml holds no pod; give a Pod
            {apiVersion: v1, kind: Secret, metadata: {name: s}} | m.yaml holds no pod; give a Pod
            {kind: Instance, metadata: {name: i}}               | m.yaml holds no pod; Instance default/i has no pod template
            {replicaCount: 1, password: hunter2}                | m.yaml holds no Kubernetes object
            hunter2                                             | m.yaml holds no Kubernetes object
            {kind: Deployment, metadata: {name: d}}             | line 1: Deployment default/d: spec.template.spec.containers: is missing
            {kind: Pod, spec: {containers: [{env: [hunter2: ]}  | line 1: not valid YAML
            {kind: Deployment, spec: {replicas: {{ .Values.n }}}}                                        | render it first
            {kind: Pod, spec: {containers: [{resources: {request: {cpu: 1}}}]}}                          | unknown field "spec.containers[0].resources.request"; did you mean "requests"?
            {apiVersion: apps/v1, kind: Deployment, spec: {replica: 3}}                                  | unknown field "spec.replica"
            {spec: {containers: [{}], nodeselector: {a: b}}, kind: Pod}                                    | unknown field "spec.nodeselector"; did you mean "nodeSelector"?
            {kind: Pod, spec: {containers: [{env: [{name: a, values: hunter2}]}]}}                       | unknown field "spec.containers[0].env[0].values"
            {apiVersion: v1, kind: Service, spec: {port: 80}}                                            | unknown field "spec.port"
            {apiVersion: a.example/v1, kind: Rollout, spec: {template: {spec: {containers: [{resource: {}}]}}}} | unknown field "spec.template.spec.containers[0].resource"
            {kind: Workload, spec: {template: {spec: {runtime: {resources: {instanceType: s}}}}}}        | spec.placements: is missing
            {kind: Job, spec: {parallelism: -1, template: {spec: {containers: [{}]}}}}                   | spec.parallelism: is negative
            {kind: Pod, spec: {containers: [{resources: {requests: {memory: 2GB}}}]}}                    | requests.memory: '2GB' is not a quantity
            {kind: Pod, spec: {containers: [{resources: {requests: {cpu: "1\\n2"}}}]}}                   | is not a quantity
            {kind: Pod, spec: {containers: [{resources: {requests: {cpu: -1}}}]}}                        | requests.cpu: is negative
            {kind: Pod, spec: {containers: [{resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]}}       | requests.cpu: is more than its limit
            """)
    void anErrorIsOneLineThatNamesTheCause(String manifest, String message) {
        assertThatThrownBy(() -> read(manifest))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContainingAny("\n", "hunter2");
    }

    @ParameterizedTest
    @MethodSource("kraftlet.exporter.source.manifest.Mistakes#all")
    void whatTheApiServerWouldRefuseIsRefusedByName(Mistakes.Mistake mistake) {
        anErrorIsOneLineThatNamesTheCause(mistake.object(), mistake.error());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {kind: Pod, spec: {containers: [{}, {}]}}                                                               | apiVersion
            {apiVersion: v1, kind: Pod, spec: %s}                                                                   | metadata
            {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a}]}}                       | spec.containers[0].image
            {apiVersion: apps/v1, kind: Deployment, metadata: {name: d}, spec: {template: {spec: %s}}}              | spec.selector
            {apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {spec: %s}}}                    | spec.template.spec.restartPolicy
            {kind: List, items: [{apiVersion: v1, kind: Service, metadata: {name: s}}, {kind: Pod, spec: %s}]}      | spec
            """)
    void aSketchIsAnsweredWithANoteOfWhatItLacks(String sketch, String lacking) {
        Manifest manifest = read(sketch.formatted(SPEC));

        assertThat(manifest.workloads())
                .singleElement()
                .matches(workload -> !workload.digests().isKnown());
        assertThat(manifest.notes())
                .singleElement()
                .asString()
                .contains("kubectl would refuse")
                .endsWith("has no " + lacking + ".");
    }

    @Test
    void aSoundManifestIsReadAndNoneOfItsSecretsKept() {
        assertThat(read(Mistakes.SOUND).notes()).isEmpty();
        assertThat(read(Mistakes.SOUND).toString()).contains("nightly").doesNotContain("8080", "aHVudGVyMg", "serve,");
    }

    @Test
    void fieldsOfNewerVersionsAndFreeMapsAreKnown() {
        assertThat(read(object("v1", "Pod", """
                {nodeSelector: {command: a, value: b}, volumes: [{name: v}], containers: [{name: a, image: v1, restartPolicyRules: [{action: RestartAllContainers}],
                 volumeMounts: [{name: v, mountPath: /v, bindMountOptions: [noexec]}], livenessProbe: {httpGet: {port: web}}}]}"""))
                        .workloads()
                        .get(0)
                        .pod()
                        .constraints()
                        .nodeAffinity())
                .hasToString("command=a,value=b");
    }

    @Test
    void aPodPastALimitIsRefusedByName() {
        String names = IntStream.range(0, 10_000)
                .mapToObj(i -> "a.example/r" + i + ": 1")
                .collect(Collectors.joining(", "));
        String terms = IntStream.range(0, 900)
                .mapToObj(i -> "{topologyKey: k" + i + ", labelSelector: {}}")
                .collect(Collectors.joining(", "));

        assertThatThrownBy(() -> read(object("v1", "Pod", "{containers: [{resources: {limits: {" + names + "}}}]}")))
                .hasMessageContaining("10000 resource names, more than the limit of 32");
        assertThatThrownBy(() -> read(object(
                        "v1",
                        "Pod",
                        "{containers: [{}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: ["
                                + terms + "]}}}")))
                .hasMessageContaining("900 affinity terms and spread constraints, more than the limit of 100");
        assertThatThrownBy(() ->
                        read(object("v1", "Pod", "{containers: [{}], tolerations: [" + "{}, ".repeat(60_000) + "]}")))
                .hasMessageContaining("limit of 50000 values");
        assertThatThrownBy(() -> read("{kind: Other}\n---\n".repeat(5001)))
                .hasMessageContaining("limit of 5000 objects");
    }
}
