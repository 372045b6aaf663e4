package kraftlet.exporter.incident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.ControllerManager;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the real controllers do when they are refused, and when they are not. The tests play the kubelet, and the
 * exporter has no grace, so that nothing is hidden only because it is young.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ControllersIT {
    @AutoClose
    private final ControlPlane plane = ControlPlane.builder().withScheduler().start();

    @AutoClose
    private final ControllerManager controllers = ControllerManager.forWorkloads(plane);

    @AutoClose
    private final Exporter exporter = Exporter.start("--kubeconfig", plane.kubeconfig(), "--grace", "0s");

    private final KubeApi api = plane.api();

    @BeforeAll
    void addNodesAndAwaitTheControllers() {
        api.create(Manifests.node("worker-0"));
        api.create(Manifests.node("worker-1"));
        JsonNode probe = api.create(workload("default", "Deployment", "replicas: 0"));
        controllers
                .program()
                .await(
                        "it reconciles",
                        () -> api.get(KubeApi.path(probe)).path("status").has("observedGeneration"));
    }

    @Test
    void eachKindOfControllerShowsItsRefusedPodsUntilTheyAreAdmitted() {
        JsonNode namespace = api.create(restricted("refused"));
        api.create(workload("refused", "Deployment", "replicas: 3"));
        api.create(workload("refused", "StatefulSet", "replicas: 2, podManagementPolicy: Parallel"));
        api.create(workload("refused", "DaemonSet", ""));
        api.create(workload("refused", "Job", "parallelism: 4, completions: 9"));

        Wait.patiently()
                .untilAsserted(() -> assertThat(findings("refused"))
                        .allSatisfy(finding -> {
                            assertThat(finding.path("cause").asString()).isEqualTo("pod_refused");
                            assertThat(finding.path("fault").asString()).isEqualTo("tenant");
                            assertThat(finding.path("explanation").asString()).contains("runAsNonRoot");
                        })
                        .extracting(
                                finding -> finding.path("kind").asString(),
                                finding -> finding.path("pods").asInt())
                        .containsExactlyInAnyOrder(
                                tuple("Deployment", 3),
                                tuple("StatefulSet", 2),
                                tuple("DaemonSet", 2),
                                tuple("Job", 4)));

        api.patch(namespace, "metadata: {labels: {pod-security.kubernetes.io/enforce: privileged}}");
        awaitHealthy("refused", 11, true);
    }

    @Test
    void aQuotaIsTheOwnersFaultAndAMissingPriorityClassMayBe() {
        api.create(Manifests.namespace("quota"));
        JsonNode quota = api.create("""
                {apiVersion: v1, kind: ResourceQuota, metadata: {namespace: quota, name: budget}, spec: {hard: {pods: 1}}}
                """);
        Wait.patiently().until(() -> api.get(KubeApi.path(quota)).path("status").has("used"));
        api.create(workload("quota", "Deployment", "replicas: 3"));
        ObjectNode classless = workload("quota", "StatefulSet", "replicas: 1");
        classless.withObject("/spec/template/spec").put("priorityClassName", "gold");
        api.create(classless);
        awaitRunning("quota", 1, true);

        Wait.patiently()
                .untilAsserted(() -> assertThat(findings("quota"))
                        .extracting(
                                finding -> finding.path("kind").asString(),
                                finding -> finding.path("pods").asInt(),
                                finding -> finding.path("fault").asString())
                        .containsExactlyInAnyOrder(
                                tuple("Deployment", 2, "tenant"), tuple("StatefulSet", 1, "unknown")));
    }

    @Test
    void anOrdinaryRolloutIsNoFindingAtAnyStep() {
        api.create(Manifests.namespace("rollout"));
        JsonNode deployment = api.create(workload(
                "rollout", "Deployment", "replicas: 2, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}"));
        awaitHealthy("rollout", 2, true);

        api.patch(deployment, "spec: {template: {metadata: {labels: {version: two}}}}");
        for (int updated = 1; updated <= 2; updated++) {
            long expected = updated;
            Wait.patiently()
                    .until(() -> pods("rollout").stream()
                                    .filter(pod -> pod.at("/metadata/labels").has("version"))
                                    .count()
                            == expected);
            awaitHealthy("rollout", 3, false);
            pods("rollout").forEach(pod -> run(pod, true));
        }
        awaitHealthy("rollout", 2, true);
    }

    @Test
    void anOrderedStartIsNoFindingEvenAfterARefusal() {
        JsonNode namespace = api.create(restricted("ordered"));
        api.create(workload("ordered", "StatefulSet", "replicas: 3"));
        Wait.patiently().until(() -> !findings("ordered").isEmpty());
        api.patch(namespace, "metadata: {labels: {pod-security.kubernetes.io/enforce: privileged}}");

        for (int started = 1; started <= 3; started++) {
            awaitHealthy("ordered", started, false);
            pods("ordered").forEach(pod -> run(pod, true));
        }
    }

    @Test
    void aJobBetweenTwoTriesIsNoFinding() {
        api.create(Manifests.namespace("retry"));
        JsonNode job = api.create(workload("retry", "Job", ""));
        awaitHealthy("retry", 1, true);

        api.patchStatus(pods("retry").get(0), """
                phase: Failed
                containerStatuses:
                  - {name: app, image: app, state: {terminated: {exitCode: 1, reason: Error, finishedAt: "%s"}}}
                """.formatted(Instant.now().truncatedTo(ChronoUnit.SECONDS)));
        Wait.patiently()
                .until(() -> api.get(KubeApi.path(job)).at("/status/failed").asInt(0) == 1);
        Wait.patiently().until(() -> {
            assertThat(findings("retry"))
                    .extracting(finding -> finding.path("cause").asString())
                    .as("only the next try's own start may show")
                    .isSubsetOf("scheduler_silent", "not_starting");
            return pods("retry").size() == 1;
        });
        awaitHealthy("retry", 1, true);
    }

    /** The controllers are at rest here, so any finding that stays is wrong, but for that of a pod which is not Ready. */
    private void awaitHealthy(String namespace, int count, boolean ready) {
        awaitRunning(namespace, count, ready);
        // A finding that is made after those pods ran proves that the exporter has seen them.
        String name = "marker-" + namespace;
        ObjectNode gated = Manifests.pod("default", name);
        gated.withObject("/spec").set("schedulingGates", Json.parse("[{\"name\": \"example.com/marker\"}]"));
        JsonNode marker = api.create(gated);
        Wait.patiently()
                .until(() -> isReported(name)
                        && findings(namespace).stream()
                                .allMatch(finding -> !ready
                                        && finding.path("state").asString().equals("stranded")));
        api.delete(marker);
        Wait.patiently().until(() -> !isReported(name));
    }

    private boolean isReported(String name) {
        return findings("default").stream()
                .anyMatch(finding -> finding.path("name").asString().equals(name));
    }

    private void awaitRunning(String namespace, int count, boolean ready) {
        Wait.patiently().until(() -> {
            List<JsonNode> pods = pods(namespace);
            pods.stream()
                    .filter(pod -> pod.get("spec").has("nodeName") && !isRunning(pod))
                    .forEach(pod -> run(pod, ready));
            return pods.size() == count && pods.stream().allMatch(ControllersIT::isRunning);
        });
    }

    private static boolean isRunning(JsonNode pod) {
        return pod.at("/status/phase").asString().equals("Running");
    }

    private void run(JsonNode pod, boolean ready) {
        String status = """
                status:
                  phase: Running
                  conditions: [{type: Ready, status: "%s", lastTransitionTime: "%s"}]
                """.formatted(ready ? "True" : "False", Instant.now().truncatedTo(ChronoUnit.SECONDS));
        // Its controller may have deleted the pod since it was listed.
        assertThat(api.send(
                                "PATCH",
                                KubeApi.path(pod) + "/status",
                                Json.yaml(status).toString())
                        .statusCode())
                .isIn(200, 404);
    }

    /** The pods that have not ended. Those being deleted are finished off, as a kubelet would. */
    private List<JsonNode> pods(String namespace) {
        List<JsonNode> all = api.get("/api/v1/namespaces/" + namespace + "/pods")
                .required("items")
                .valueStream()
                .<JsonNode>map(pod -> ((ObjectNode) pod).put("apiVersion", "v1").put("kind", "Pod"))
                .toList();
        all.stream()
                .filter(pod -> pod.get("metadata").has("deletionTimestamp"))
                .forEach(pod -> api.send("DELETE", KubeApi.path(pod), "{\"gracePeriodSeconds\": 0}"));
        return all.stream()
                .filter(pod -> !pod.get("metadata").has("deletionTimestamp"))
                .filter(pod -> !pod.at("/status/phase").asString().equals("Failed"))
                .toList();
    }

    private List<JsonNode> findings(String namespace) {
        return exporter.report()
                .required("findings")
                .valueStream()
                .filter(finding -> finding.path("namespace").asString().equals(namespace))
                .toList();
    }

    private static ObjectNode restricted(String name) {
        ObjectNode namespace = Manifests.namespace(name);
        namespace.withObject("/metadata/labels").put("pod-security.kubernetes.io/enforce", "restricted");
        return namespace;
    }

    static ObjectNode workload(String namespace, String kind, String spec) {
        boolean job = kind.equals("Job");
        ObjectNode workload = Json.yaml("""
                apiVersion: %s
                kind: %s
                metadata: {namespace: %s, name: %s}
                spec:
                  template:
                    metadata: {labels: {app: %2$s}}
                    spec: {containers: [{name: app, image: app}], restartPolicy: %s}
                """.formatted(
                        job ? "batch/v1" : "apps/v1",
                        kind,
                        namespace,
                        kind.toLowerCase(Locale.ROOT),
                        job ? "Never" : "Always"));
        workload.withObject("/spec").setAll(Json.yaml("{" + spec + "}"));
        if (!job) {
            workload.withObject("/spec/selector/matchLabels").put("app", kind);
        }
        return workload;
    }
}
