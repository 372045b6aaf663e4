package kraftlet.exporter.scheduling;

import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.storageClass;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import kraftlet.exporter.fixtures.Dumps.Item;

/** A small seeded cluster whose pods are drawn from so few values that many differ in just one thing. */
final class RandomCluster {
    private static final int NODES = 6;

    final List<Object> items = new ArrayList<>();
    private final Random random;

    RandomCluster(long seed) {
        random = new Random(seed);
        items.add(storageClass(
                "local", "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer"));
        items.add(storageClass("disk", "provisioner: csi.example, volumeBindingMode: WaitForFirstConsumer"));
        items.add(object("Namespace", "apps").labels("team: red"));
        items.add(object("Namespace", "other").labels("team: blue"));
        for (int i = 0; i < NODES; i++) {
            addNode("n" + i);
        }
        for (int i = 0; i < 12; i++) {
            Item pod = dress(running("r" + i, "n" + random.nextInt(NODES)), "r" + i, false);
            items.add(chance(10) ? pod.metadata("deletionTimestamp: " + ago(-3600)) : pod);
        }
        for (int i = 0; i < 30; i++) {
            items.add(dress(rejected("p" + i), "p" + i, true));
        }
    }

    private void addNode(String name) {
        Item node = node(name)
                .labels("kubernetes.io/hostname: " + name + ", pool: " + oneOf("a", "b")
                        + oneOf(", zone: x", ", zone: y", ", zone: z", ""));
        if (chance(30)) {
            node.spec("taints: [{key: "
                    + oneOf("dedicated", "node.kubernetes.io/not-ready", "node-role.kubernetes.io/control-plane")
                    + ", effect: NoSchedule}]");
        }
        items.add(node.spec("unschedulable: " + chance(10)));
        items.add(object("CSINode", name).spec("drivers: [{name: csi.example, allocatable: {count: 1}}]"));
        if (chance(50)) {
            items.add(object("PersistentVolume", "on-" + name)
                    .spec("storageClassName: local, capacity: {storage: " + oneOf("1Gi", "2Gi") + "}")
                    .spec(
                            "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: ["
                                    + name + "]}]}]}}")
                    .status("phase: Available"));
        }
    }

    private Item dress(Item pod, String name, boolean pending) {
        String namespace = oneOf("apps", "apps", "apps", "other");
        pod.metadata("namespace: " + namespace)
                .labels("app: " + oneOf("web", "db") + oneOf("", ", job: one", ", job: two"))
                .spec("containers: [{name: app, resources: {requests: {cpu: "
                        + (pending ? oneOf("1", "1", "1", "3", "5") : "1") + ", memory: " + oneOf("1Gi", "1Gi", "4Gi")
                        + "}}, ports: [" + (chance(20) ? "{hostPort: " + oneOf("80", "81") + "}" : "") + "]}]");
        if (chance(25)) {
            pod.spec("nodeSelector: {" + oneOf("pool: a", "pool: b", "zone: x", "pool: c", "zome: x") + "}");
        }
        if (chance(30)) {
            pod.spec("tolerations: [" + oneOf("{key: dedicated, operator: Exists}", "{operator: Exists}") + "]");
        }
        pod.spec("affinity: {podAffinity: " + terms(20) + ", podAntiAffinity: " + terms(35) + "}");
        if (chance(30)) {
            pod.spec("topologySpreadConstraints: [" + spread("zone")
                    + (chance(30) ? ", " + spread("kubernetes.io/hostname") : "") + "]");
        }
        if (chance(25)) {
            pod.spec("volumes: [{name: v, persistentVolumeClaim: {claimName: " + name + "}}]");
            items.add(object("PersistentVolumeClaim", name)
                    .metadata("namespace: " + namespace)
                    .spec("storageClassName: " + (pending ? oneOf("local", "disk") : "disk")
                            + ", resources: {requests: {storage: " + oneOf("1Gi", "2Gi") + "}}"));
        }
        return pod;
    }

    private String terms(int percent) {
        List<String> terms = new ArrayList<>();
        while (chance(percent)) {
            terms.add("{topologyKey: " + oneOf("zone", "kubernetes.io/hostname", "kubernetes.io/hostname")
                    + ", labelSelector: " + selector()
                    + oneOf(
                            "",
                            "",
                            ", namespaces: [other, apps]",
                            ", namespaceSelector: {}",
                            ", namespaceSelector: {matchLabels: {team: blue}}")
                    + "}");
        }
        return "{requiredDuringSchedulingIgnoredDuringExecution: " + terms + "}";
    }

    private String spread(String key) {
        return "{topologyKey: " + key + ", maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: " + selector()
                + oneOf("", "", ", minDomains: 3", ", nodeTaintsPolicy: Honor", ", nodeAffinityPolicy: Ignore") + "}";
    }

    private String selector() {
        List<String> requirements = new ArrayList<>();
        do {
            requirements.add(oneOf(
                    "{key: app, operator: In, values: [web]}",
                    "{key: app, operator: In, values: [web, db]}",
                    "{key: app, operator: NotIn, values: [web]}",
                    "{key: job, operator: In, values: [one]}",
                    "{key: job, operator: NotIn, values: [one]}",
                    "{key: job, operator: Exists}",
                    "{key: job, operator: DoesNotExist}"));
        } while (chance(40));
        return "{matchExpressions: " + requirements + "}";
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private String oneOf(String... values) {
        return values[random.nextInt(values.length)];
    }
}
