package kraftlet.exporter.questions;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.testkit.Manifests;

/** A seeded namespace with quotas, LimitRanges and Pod Security, and pods that may or may not get past them. */
public final class RandomNamespace {
    /** What the pods may name. No pod preempts another. */
    public static final String CLASSES = """
            {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}, value: 1, globalDefault: true, preemptionPolicy: Never}
            ---
            {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 9, preemptionPolicy: Never}
            ---
            {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: sandbox}, handler: sandbox,
             overhead: {podFixed: {cpu: 250m, memory: 128Mi}}, scheduling: {nodeSelector: {zone: z0}}}
            """;

    private static final String RESTRICTED =
            "runAsNonRoot: true, allowPrivilegeEscalation: false, seccompProfile: {type: RuntimeDefault}, capabilities: {drop: [ALL]}";

    private final Random random;
    private final String name;
    private final String level;

    /** In a mild namespace the pods seldom have what is refused outright, so that room and quota decide. */
    private final boolean mild;

    public RandomNamespace(Random random, String name) {
        this.random = random;
        this.name = name;
        mild = random.nextInt(3) > 0;
        level = oneOf("privileged", "privileged", "privileged", "baseline", "restricted");
    }

    public String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** One of the choices, that often in a hundred; otherwise nothing. */
    public String maybe(int percent, String... choices) {
        return random.nextInt(100) < percent ? oneOf(choices) : "";
    }

    private String risky(int percent, String... choices) {
        return maybe(mild ? percent / 5 : percent, choices);
    }

    public static String fields(String... fields) {
        return Stream.of(fields).filter(field -> !field.isEmpty()).collect(Collectors.joining(", "));
    }

    public String object(String apiVersion, String kind, String objectName, String body) {
        return "{%s}\n---\n"
                .formatted(fields(
                        "apiVersion: " + apiVersion,
                        "kind: " + kind,
                        "metadata: {name: " + objectName + ", namespace: " + name + "}",
                        body));
    }

    /** With no policy, and the ServiceAccount that pods may name. */
    public String bare() {
        return Manifests.namespace(name) + "\n---\n" + object("v1", "ServiceAccount", "builder", "");
    }

    /** Documents to apply once its first pods run, so that some of those would not be admitted again. */
    public String policies() {
        StringBuilder all =
                new StringBuilder("{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {%s}}}\n---\n"
                        .formatted(
                                name,
                                fields(
                                        "pod-security.kubernetes.io/enforce: " + level,
                                        maybe(
                                                20,
                                                "pod-security.kubernetes.io/enforce-version: "
                                                        + oneOf("v1.21", "v1.28", "v1.33")))));
        if (random.nextInt(mild ? 5 : 2) == 0) {
            all.append(object(
                    "v1",
                    "LimitRange",
                    "limits",
                    "spec: {limits: [%s]}"
                            .formatted(fields(
                                    "{type: Container, %s}"
                                            .formatted(
                                                    oneOf(
                                                            "default: {cpu: 1, memory: 1Gi}",
                                                            "max: {cpu: 2}",
                                                            "defaultRequest: {cpu: 500m, memory: 512Mi}",
                                                            "min: {cpu: 500m}",
                                                            "default: {cpu: 2}, defaultRequest: {cpu: 1}, maxLimitRequestRatio: {cpu: 2}")),
                                    maybe(20, "{type: Pod, max: {cpu: 2}}", "{type: Pod, min: {memory: 512Mi}}")))));
        }
        for (int i = random.nextInt(mild ? 2 : 3); i > 0; i--) {
            String pods = "pods: " + (3 + random.nextInt(8));
            String cpu = oneOf("cpu", "requests.cpu", "limits.cpu") + ": " + (2 + random.nextInt(7));
            all.append(object(
                    "v1",
                    "ResourceQuota",
                    "quota-" + i,
                    "spec: {%s}"
                            .formatted(oneOf(
                                    "hard: {" + pods + "}",
                                    "hard: {" + cpu + "}",
                                    "hard: {count/" + pods + ", requests.memory: 6Gi}",
                                    "hard: {count/deployments.apps: 2, count/replicasets.apps: 2}",
                                    "hard: {" + pods + "}, scopes: ["
                                            + oneOf("BestEffort", "NotBestEffort", "Terminating", "NotTerminating")
                                            + "]",
                                    "hard: {" + cpu
                                            + "}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: "
                                            + oneOf("In", "NotIn") + ", values: [" + oneOf("usual", "high")
                                            + "]}]}"))));
        }
        return all.toString();
    }

    /** The fields of a pod's spec that admission reads. */
    public String podSpec() {
        return fields(
                "containers: [" + fields(container("app"), maybe(15, container("helper"))) + "]",
                maybe(15, "initContainers: [" + initContainer() + "]"),
                risky(12, "resources: {limits: {cpu: 8, memory: 8Gi}}", "resources: {requests: {cpu: 4}}"),
                risky(18, "serviceAccountName: builder", "serviceAccountName: builder", "serviceAccountName: absent"),
                risky(22, "priorityClassName: high", "priorityClassName: high", "priorityClassName: absent"),
                risky(18, "runtimeClassName: sandbox", "runtimeClassName: sandbox", "runtimeClassName: absent"),
                maybe(
                        15,
                        "hostPID: true",
                        "volumes: [{name: v, hostPath: {path: /v}}]",
                        "volumes: [{name: v, nfs: {server: s, path: /v}}]",
                        "volumes: [{name: v}]",
                        "securityContext: {runAsUser: 0}",
                        "securityContext: {sysctls: [{name: net.ipv4.tcp_keepalive_time, value: '9'}]}",
                        "securityContext: {seLinuxOptions: {type: " + oneOf("spc_t", "container_engine_t") + "}}",
                        "securityContext: {appArmorProfile: {type: Unconfined}}"));
    }

    private String initContainer() {
        String container = container("first");
        // Only a sidecar may have a probe or a hook.
        return container.contains("port:") || random.nextBoolean()
                ? container.replace("{name:", "{restartPolicy: Always, name:")
                : container;
    }

    private String container(String containerName) {
        String resources = oneOf(
                "",
                "requests: {cpu: 250m, memory: 256Mi}",
                "requests: {cpu: 500m, memory: 512Mi}",
                "requests: {cpu: 1500m, memory: 1Gi}",
                "limits: {cpu: 1, memory: 1Gi}",
                "limits: {cpu: 500m, memory: 2Gi}",
                "requests: {cpu: 500m}, limits: {cpu: 2, memory: 512Mi}");
        String security = level.equals("restricted") && (mild || random.nextInt(6) > 0)
                ? RESTRICTED
                : maybe(
                        12,
                        "privileged: true",
                        "capabilities: {add: [" + oneOf("CHOWN", "NET_ADMIN") + "]}",
                        "seccompProfile: {type: Unconfined}");
        return "{name: %s, image: v1, resources: {%s}, securityContext: {%s}%s}"
                .formatted(
                        containerName,
                        resources,
                        security,
                        maybe(
                                5,
                                ", readinessProbe: {tcpSocket: {host: h, port: 1}}",
                                ", lifecycle: {preStop: {httpGet: {host: h, port: 1}}}"));
    }
}
