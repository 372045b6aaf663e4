package kraftlet.exporter.questions;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Manifests;
import tools.jackson.databind.node.ObjectNode;

/** A few small nodes with pods on them. Its label and its namespace keep it apart from others on one control plane. */
final class RandomCluster {
    final String name;
    final List<ObjectNode> nodes = new ArrayList<>();
    final List<ObjectNode> residents = new ArrayList<>();

    /** The pod to ask about. */
    final ObjectNode subject;

    private final Random random;

    RandomCluster(long seed, int number) {
        name = "c" + number;
        random = new Random(new SplittableRandom(seed * 1_000_003 + number).nextLong());
        int count = 2 + random.nextInt(4);
        for (int i = 0; i < count; i++) {
            nodes.add(node(name + "-n" + i));
            for (int j = random.nextInt(i == 0 ? 5 : 3); j > 0; j--) {
                ObjectNode resident = pod("r" + i + "-" + j, 12);
                resident.withObject("/spec").put("nodeName", name + "-n" + i);
                resident.withArray("/metadata/ownerReferences")
                        .add(Json.yaml(
                                "{apiVersion: apps/v1, kind: ReplicaSet, name: owner, uid: u, controller: true}"));
                residents.add(resident);
            }
        }
        subject = pod("subject", 4);
    }

    /** The node to drain, which tends to have the most pods. */
    String firstNode() {
        return name + "-n0";
    }

    private ObjectNode node(String nodeName) {
        ObjectNode node = Manifests.node(nodeName);
        node.withObject("/metadata/labels")
                .put("cluster", name)
                .put("zone", name + pick("a", "b", "c"))
                .put("rack", name + pick("x", "y"));
        node.withObject("/status/allocatable")
                .put("cpu", pick("1", "1500m", "2", "4"))
                .put("memory", pick("2Gi", "3Gi", "8Gi"))
                .put("pods", pick("4", "6", "9"))
                .put("example.com/widget", pick("0", "2", "5"));
        if (oneIn(8)) {
            node.withArray("/spec/taints").add(Json.yaml("{key: reserved, effect: NoSchedule}"));
        } else if (oneIn(12)) {
            node.withObject("/spec").put("unschedulable", true);
        }
        return node;
    }

    /** It has each kind of constraint one time in {@code rarity}. */
    private ObjectNode pod(String podName, int rarity) {
        ObjectNode pod = Manifests.pod(name, podName);
        pod.withObject("/metadata/labels").put("app", app());
        pod.withObject("/spec/nodeSelector").put("cluster", name);
        pod.withObject("/spec/containers/0/resources/requests")
                .put("cpu", pick("0", "250m", "300m", "700m"))
                .put("memory", pick("0", "500Mi", "1Gi"));
        if (oneIn(2 * rarity)) {
            pod.withObject("/spec/containers/0/resources/limits").put("example.com/widget", "1");
        }
        if (oneIn(rarity)) {
            pod.withArray("/spec/tolerations").add(Json.yaml("{key: reserved, operator: Exists}"));
        }
        if (oneIn(2 * rarity)) {
            pod.withArray("/spec/containers/0/ports").add(Json.yaml("{containerPort: 80, hostPort: 80}"));
        }
        for (String kind : List.of("podAntiAffinity", "podAffinity")) {
            if (oneIn(kind.equals("podAffinity") ? 2 * rarity : rarity)) {
                pod.withArray("/spec/affinity/" + kind + "/requiredDuringSchedulingIgnoredDuringExecution")
                        .add(term(pick("kubernetes.io/hostname", "zone")));
            }
        }
        for (String key : List.of("kubernetes.io/hostname", "zone", "rack")) {
            if (oneIn(rarity + 1)) {
                pod.withArray("/spec/topologySpreadConstraints")
                        .add(term(key).put("maxSkew", 1 + random.nextInt(2)).put("whenUnsatisfiable", "DoNotSchedule"));
            }
        }
        return pod;
    }

    private ObjectNode term(String topologyKey) {
        return Json.yaml("{topologyKey: %s, labelSelector: {matchLabels: {app: %s}}}".formatted(topologyKey, app()));
    }

    private String app() {
        return pick("web", "web", "web", "db");
    }

    private String pick(String... options) {
        return options[random.nextInt(options.length)];
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }
}
