package kraftlet.exporter.faults;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import tools.jackson.databind.node.ObjectNode;

/** Random changes to a small cluster. Names are few, so that objects are often deleted and made again. */
final class Churn {
    private static final List<String> NAMESPACES = List.of("north", "south");
    private static final int NODES = 3;
    private static final int NAMES = 6;

    private final KubeApi api;
    private final Random random;

    Churn(KubeApi api, Random random) {
        this.api = api;
        this.random = random;
        NAMESPACES.forEach(name -> api.create(Manifests.namespace(name, name)));
        for (int i = 0; i < NODES; i++) {
            api.create(Manifests.node("node-" + i));
        }
    }

    void change() {
        String namespace = NAMESPACES.get(random.nextInt(NAMESPACES.size()));
        String name = "app-" + random.nextInt(NAMES);
        String node = "node-" + random.nextInt(NODES);
        switch (random.nextInt(10)) {
            case 0, 1, 2 -> addWaitingPod(namespace, name);
            case 3 -> addBoundPod(namespace, name, node);
            case 4 -> remove(Manifests.pod(namespace, name));
            case 5 -> toggle(Manifests.instance(namespace, name));
            case 6 -> toggle(claim(namespace));
            case 7 -> api.patch(KubeApi.path(Manifests.namespace(namespace)), Manifests.namespace(namespace, name));
            default -> changeNode(node);
        }
    }

    private void addWaitingPod(String namespace, String name) {
        ObjectNode pod = random.nextBoolean() ? Manifests.instancePod(namespace, name) : Manifests.pod(namespace, name);
        pod.withObject("/spec/containers/0/resources/requests").put("cpu", 1 + random.nextInt(9));
        if (random.nextInt(3) == 0) {
            pod.withArray("/spec/volumes").add(Json.yaml("{name: data, persistentVolumeClaim: {claimName: data}}"));
        }
        remove(pod);
        api.patchStatus(api.create(pod), Manifests.rejectedSince(past(), "no node fits"));
    }

    private void addBoundPod(String namespace, String name, String node) {
        ObjectNode pod = Manifests.instancePod(namespace, name);
        pod.withObject("/spec").put("nodeName", node);
        pod.withObject("/spec/containers/0/resources/requests").put("cpu", "4");
        remove(pod);
        api.patchStatus(api.create(pod), random.nextBoolean() ? "phase: Running" : "phase: Pending");
    }

    /** Nodes are never deleted: the loss of one is dated from first sight, on which two exporters differ. */
    private void changeNode(String name) {
        ObjectNode node = Manifests.node(name);
        String kraftlet = random.nextBoolean() ? "'true'" : "null";
        api.patch(
                node,
                "{metadata: {labels: {unikraft.com/virtual-kubelet: %s}}, spec: {unschedulable: %s}}"
                        .formatted(kraftlet, random.nextInt(3) == 0));
        api.patchStatus(
                node,
                "conditions: [{type: Ready, status: '%s', lastTransitionTime: '%s'}]"
                        .formatted(random.nextInt(4) == 0 ? "Unknown" : "True", past()));
    }

    private static ObjectNode claim(String namespace) {
        return Json.yaml("""
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {namespace: %s, name: data}
                spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                """.formatted(namespace));
    }

    private void toggle(ObjectNode object) {
        if (!remove(object)) {
            api.create(object);
        }
    }

    private boolean remove(ObjectNode object) {
        boolean exists = api.send("GET", KubeApi.path(object), "").statusCode() == 200;
        if (exists) {
            api.delete(object);
        }
        return exists;
    }

    private Instant past() {
        return Instant.now().minusSeconds(600 + random.nextInt(3_600)).truncatedTo(ChronoUnit.SECONDS);
    }
}
