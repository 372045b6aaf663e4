package kraftlet.exporter.differential;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Wait;
import tools.jackson.databind.node.ObjectNode;

/** A namespace with its own nodes, workloads and policies. Its first node is the one to drain. */
final class RandomDrain {

    final String name;
    final DrainRequest request;
    private final Random random;

    /** In half of the cases trouble is rarer, so that many drains are safe. */
    private final int calm;

    private final List<String> apps = new ArrayList<>();
    private final Set<String> jobs = new HashSet<>();

    RandomDrain(long seed, int number) {
        name = "d" + number;
        random = new Random(new SplittableRandom(seed * 1_000_003 + number).nextLong());
        calm = number % 2 == 0 ? 1 : 4;
        request = new DrainRequest(List.of(name + "-n0"), oneIn(2), oneIn(2));
    }

    /** The node to drain is the largest, so that it has room for any pod. */
    void create(KubeApi api) {
        api.create(Manifests.namespace(name));
        api.create("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, value: 0}"
                .formatted(name));
        for (String account : List.of("default", "own")) {
            api.create("{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %s, name: %s}}"
                    .formatted(name, account));
        }
        for (int i = 0; i < 3; i++) {
            ObjectNode node = Manifests.node(name + "-n" + i);
            node.withObject("/metadata/labels").put("case", name);
            node.withObject("/status/allocatable").put("cpu", i == 0 ? "64" : pick(calm == 1 ? "1" : "3", "2", "4"));
            api.create(node);
            // Admission taints a new node as not ready, and no node controller runs to lift that.
            api.patch(node, "spec: {taints: null}");
        }
        for (int i = 1 + random.nextInt(3); i > 0; i--) {
            apps.add("app" + i);
            ObjectNode workload = workload("app" + i);
            // Admission refuses a pod until it has heard of its PriorityClass.
            Wait.patiently().untilAsserted(() -> api.create(workload));
        }
    }

    private ObjectNode workload(String app) {
        String kind = pick(
                "Deployment",
                "Deployment",
                "Deployment",
                "Deployment",
                "StatefulSet",
                "StatefulSet",
                "Job",
                "Job",
                "DaemonSet",
                oneIn(calm) ? "Pod" : "Deployment");
        ObjectNode template = template(app);
        if (kind.equals("Pod")) {
            template.withObject("/metadata").put("name", app).put("namespace", name);
            return template.put("apiVersion", "v1").put("kind", kind);
        }
        ObjectNode workload = object(kind.equals("Job") ? "batch/v1" : "apps/v1", kind, app, "{}");
        ObjectNode spec = workload.withObject("/spec").set("template", template);
        if (kind.equals("Job")) {
            jobs.add(app);
            template.withObject("/spec").put("restartPolicy", "Never");
            spec.put("parallelism", 1 + random.nextInt(2)).put("backoffLimit", random.nextInt(4));
            spec.setAll(Json.yaml(pick(
                    "{}",
                    "{}",
                    failurePolicy("Ignore", "onPodConditions: [{type: DisruptionTarget, status: 'True'}]"),
                    failurePolicy("FailJob", "onExitCodes: {operator: In, values: [1, " + pick("42", "143") + "]}"))));
        } else {
            spec.withObject("/selector/matchLabels").put("app", app);
            if (!kind.equals("DaemonSet")) {
                spec.put("replicas", 1 + random.nextInt(3));
            }
        }
        return workload;
    }

    private static String failurePolicy(String action, String when) {
        return "podFailurePolicy: {rules: [{action: " + action + ", " + when + "}]}";
    }

    private ObjectNode template(String app) {
        ObjectNode pod = Json.yaml("""
                {metadata: {labels: {app: %s}},
                 spec: {nodeSelector: {case: %s}, containers: [{name: app, image: app, resources: {requests: {cpu: %s}}}]}}
                """.formatted(app, name, pick("100m", "300m", "700m", "1200m")));
        ObjectNode spec = pod.withObject("/spec");
        String term = "{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: " + app + "}}";
        Stream.of(
                        "volumes: [{name: scratch, emptyDir: {}}]",
                        "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [" + term
                                + "}]}}",
                        "topologySpreadConstraints: [" + term + ", maxSkew: 1, whenUnsatisfiable: DoNotSchedule}]",
                        oneIn(calm) ? pick("tolerations: [{operator: Exists}]", "nodeName: " + name + "-n0") : "{}",
                        pick("priorityClassName: " + name, "hostPID: true", "serviceAccountName: own"))
                .filter(unused -> oneIn(7))
                .forEach(more -> spec.setAll(Json.yaml(more)));
        if (oneIn(12)) {
            pod.withObject("/metadata/labels").put(Stage.UNREADY, "true");
        }
        return pod;
    }

    /** Policies that come after the pods, so that what runs need not meet them. */
    void addPolicies(KubeApi api, int pods) {
        for (String app : apps) {
            if (oneIn(2) && (oneIn(calm) || !jobs.contains(app))) {
                api.create(budget(app, "{matchLabels: {app: " + app + "}}"));
            }
        }
        if (oneIn(12 * calm)) {
            api.create(budget("all", "{}"));
        }
        if (oneIn(3)) {
            api.create(object(
                    "v1",
                    "ResourceQuota",
                    "quota",
                    "hard: {"
                            + pick(
                                    "pods: '" + (pods - 1) + "'",
                                    "pods: '" + pods + "'",
                                    "pods: '" + (pods + 1) + "'",
                                    "requests.cpu: '3'",
                                    "limits.memory: 9Gi")
                            + "}"));
        }
        if (oneIn(5)) {
            api.create(object(
                    "v1",
                    "LimitRange",
                    "range",
                    "limits: [{type: Container, "
                            + pick("default: {memory: 1Gi}", "default: {memory: 20Gi}", "max: {cpu: '1'}") + "}]"));
        }
        if (oneIn(4)) {
            api.patch(Manifests.namespace(name), "metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}");
        }
        if (oneIn(3)) {
            api.delete("/apis/scheduling.k8s.io/v1/priorityclasses/" + name);
            api.delete("/api/v1/namespaces/" + name + "/serviceaccounts/own");
        }
    }

    private ObjectNode budget(String budgetName, String selector) {
        return object(
                "policy/v1",
                "PodDisruptionBudget",
                budgetName,
                "{selector: %s, %s, unhealthyPodEvictionPolicy: %s}"
                        .formatted(
                                selector,
                                oneIn(calm)
                                        ? pick(
                                                "minAvailable: 1",
                                                "minAvailable: 50%",
                                                "maxUnavailable: 1",
                                                "maxUnavailable: 0")
                                        : "maxUnavailable: 1",
                                pick("IfHealthyBudget", "AlwaysAllow")));
    }

    private ObjectNode object(String version, String kind, String objectName, String spec) {
        return Json.yaml("{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s}}"
                        .formatted(version, kind, name, objectName))
                .set("spec", Json.yaml(spec));
    }

    private String pick(String... options) {
        return options[random.nextInt(options.length)];
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }
}
