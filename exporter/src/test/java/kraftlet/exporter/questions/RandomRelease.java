package kraftlet.exporter.questions;

import static kraftlet.exporter.questions.RandomNamespace.fields;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import kraftlet.exporter.testkit.Manifests;
import tools.jackson.databind.node.ObjectNode;

/** A few nodes and a namespace of their own, the workloads that run there, and a manifest that changes or adds to those. */
final class RandomRelease {
    private static final String STORAGE = "accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}";

    final String name;
    final List<ObjectNode> nodes = new ArrayList<>();
    final StringBuilder namespace;
    final String policies;
    final StringBuilder before = new StringBuilder();
    final StringBuilder manifest = new StringBuilder();

    /** What each workload of the manifest must come to; a DaemonSet's number is its controller's to say. */
    final Map<String, Integer> replicas = new LinkedHashMap<>();

    private final Random random;
    private final RandomNamespace dice;

    /** For volumes, Services, and changes that no pod shows. */
    private final RandomNamespace more;

    RandomRelease(long seed, int number) {
        name = "case-" + number;
        random = new Random((seed * 1000 + number) * 0x9E3779B97F4A7C15L);
        dice = new RandomNamespace(random, name);
        more = new RandomNamespace(new Random(~(seed * 1000 + number) * 0x9E3779B97F4A7C15L), name);
        namespace = new StringBuilder(dice.bare());
        policies = dice.policies()
                + more.maybe(
                        20,
                        more.object(
                                "v1",
                                "ResourceQuota",
                                "ports",
                                "spec: {hard: {services.nodeports: %s, services.loadbalancers: %s}}"
                                        .formatted(more.oneOf("0", "1", "2"), more.oneOf("0", "1"))));
        for (int i = random.nextInt(3); i >= 0; i--) {
            ObjectNode node = Manifests.node(name + "-" + i);
            node.withObject("/metadata/labels").put("case", name).put("zone", "z" + i % 2);
            node.withObject("/status/allocatable")
                    .put("cpu", dice.oneOf("3", "4", "6"))
                    .put("memory", "8Gi");
            nodes.add(node);
        }
        for (int i = random.nextInt(5) / 2; i >= 0; i--) {
            add(name + "-app" + i);
        }
        manifest.append(more.maybe(
                policies.contains("nodeports") ? 100 : 0,
                more.object(
                        "v1",
                        "Service",
                        name + "-front",
                        "spec: {type: %s, ports: [{name: a, port: 80}%s]}"
                                .formatted(
                                        more.oneOf("NodePort", "LoadBalancer"),
                                        more.maybe(50, ", {name: b, port: 81}")))));
    }

    private void add(String app) {
        String kind = dice.oneOf(
                "Deployment", "Deployment", "Deployment", "Deployment", "StatefulSet", "DaemonSet", "Job", "Pod");
        String placing = placing(app, kind);
        String spec = dice.podSpec();
        String claims = kind.equals("StatefulSet")
                ? more.maybe(50, "volumeClaimTemplates: [{metadata: {name: data}, spec: {" + STORAGE + "}}]")
                : "";
        for (int i = 0; i < 5 && !claims.isEmpty(); i++) {
            volume("data-" + app + "-" + i);
        }
        if (!spec.contains("volumes") && !more.maybe(20, "yes").isEmpty()) {
            volume(app);
            spec += ", volumes: [{name: disk, persistentVolumeClaim: {claimName: " + more.oneOf(app, app, app, "unmade")
                    + "}}]";
        }
        String strategy = !kind.equals("Deployment")
                ? claims
                : dice.maybe(
                        40,
                        "strategy: {type: Recreate}",
                        "strategy: {rollingUpdate: {maxUnavailable: 0}}",
                        "strategy: {rollingUpdate: {maxUnavailable: 1, maxSurge: 0}}");
        int count = kind.equals("Pod") ? 1 : 1 + random.nextInt(4);
        boolean relabelled = false;
        if (random.nextBoolean()) {
            before.append(workload(kind, app, count, strategy, fields(placing, spec)));
            if (kind.equals("Deployment") || kind.equals("StatefulSet")) {
                spec = dice.oneOf(
                        spec,
                        spec,
                        spec.replace("image: v1", "image: v2"),
                        kind.equals("Deployment") ? dice.podSpec() : spec);
                count = random.nextBoolean() ? count : 1 + random.nextInt(5);
            }
            String change = kind.equals("Pod") ? "" : more.maybe(50, "env: [{name: A, value: b}], ", "args: [again], ");
            spec = spec.replace("image:", change + "image:");
            relabelled = kind.equals("Deployment") && !more.maybe(10, "yes").isEmpty();
        }
        String workload = workload(kind, app, count, strategy, fields(placing, spec));
        manifest.append(relabelled ? workload.replace("{app: " + app, "{tier: front, app: " + app) : workload);
        if (kind.equals("Deployment") && random.nextInt(6) == 0) {
            count += 2;
            manifest.append(dice.object(
                    "autoscaling/v2",
                    "HorizontalPodAutoscaler",
                    app,
                    "spec: {minReplicas: %d, maxReplicas: 20, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %s}}"
                            .formatted(count, app)));
        }
        replicas.put(kind + " " + name + "/" + app, count);
    }

    /** A claim that is bound to a volume on one of the nodes. */
    private void volume(String claim) {
        namespace.append("""
        {apiVersion: v1, kind: PersistentVolume, metadata: {name: %s}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, local: {path: /v},
         nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%s-%s]}]}]}}}}
        ---
        """.formatted(claim, name, more.oneOf("0", "0", "" + (nodes.size() - 1))));
        namespace.append(
                more.object("v1", "PersistentVolumeClaim", claim, "spec: {volumeName: " + claim + ", " + STORAGE + "}")
                        .replace("metadata: {", "metadata: {annotations: {pv.kubernetes.io/bind-completed: 'yes'}, "));
    }

    private String placing(String app, String kind) {
        String own = "labelSelector: {matchLabels: {app: " + app + "}}";
        return fields(
                "nodeSelector: {case: " + name + "}",
                "terminationGracePeriodSeconds: 0",
                kind.equals("Job") ? fields("restartPolicy: Never", dice.maybe(50, "activeDeadlineSeconds: 9999")) : "",
                kind.equals("DaemonSet")
                        ? ""
                        : dice.maybe(
                                20,
                                "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, "
                                        + own + "}]}}",
                                "topologySpreadConstraints: [{topologyKey: zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, "
                                        + own + dice.maybe(50, ", matchLabelKeys: [pod-template-hash]") + "}]"));
    }

    private String workload(String kind, String app, int count, String strategy, String podSpec) {
        if (kind.equals("Pod")) {
            return dice.object("v1", kind, app, "spec: {" + podSpec + "}")
                    .replace("metadata: {", "metadata: {labels: {app: " + app + "}, ");
        }
        boolean job = kind.equals("Job");
        return dice.object(
                job ? "batch/v1" : "apps/v1",
                kind,
                app,
                "spec: {%s}"
                        .formatted(fields(
                                kind.equals("DaemonSet") ? "" : (job ? "parallelism: " : "replicas: ") + count,
                                job ? "" : "selector: {matchLabels: {app: " + app + "}}",
                                strategy,
                                "template: {metadata: {labels: {app: " + app + "}}, spec: {" + podSpec + "}}")));
    }
}
