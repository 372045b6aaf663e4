package kraftlet.exporter.differential;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Puts cases before the real scheduler.
 *
 * @param objects what the API server held before the scheduler started
 * @param verdicts by the name of the case
 */
record Trial(List<ObjectNode> objects, Map<String, Verdict> verdicts) {
    private static final List<String> COLLECTIONS = List.of(
            "/api/v1/nodes",
            "/api/v1/namespaces",
            "/api/v1/pods",
            "/api/v1/persistentvolumeclaims",
            "/api/v1/persistentvolumes",
            "/apis/storage.k8s.io/v1/storageclasses",
            "/apis/storage.k8s.io/v1/csinodes",
            "/apis/storage.k8s.io/v1/csidrivers",
            "/apis/storage.k8s.io/v1/csistoragecapacities",
            "/apis/resource.k8s.io/v1/deviceclasses",
            "/apis/resource.k8s.io/v1/resourceslices",
            "/apis/resource.k8s.io/v1/resourceclaims");

    // On by default from Kubernetes 1.36.
    private static final String GATES = "--feature-gates=DRAExtendedResource=true";

    // Every filter is the default one. The scheduler only does not wait for a volume controller, since none runs.
    private static final String SCHEDULER_CONFIG = """
            apiVersion: kubescheduler.config.k8s.io/v1
            kind: KubeSchedulerConfiguration
            clientConnection: {kubeconfig: "%s", qps: 1000, burst: 1000}
            profiles:
              - plugins:
                  preBind: {disabled: [{name: VolumeBinding}]}
            """;

    /** The node that the pod was bound to, or why it was not. */
    record Verdict(boolean bound, String words) {}

    static Trial of(List<Case> cases) {
        try (ControlPlane plane = ControlPlane.builder().apiServerFlags(GATES).start()) {
            KubeApi api = plane.api();
            cases.parallelStream().forEach(one -> create(api, one));
            List<ObjectNode> objects = COLLECTIONS.stream()
                    .flatMap(path -> list(api, path).stream())
                    .toList();
            // A scheduler lists everything before its first decision. One that ran all along could see a pod before
            // its nodes.
            Path config = Scratch.file("scheduler.yaml", SCHEDULER_CONFIG.formatted(plane.kubeconfig()));
            plane.startScheduler("--config=" + config, GATES);
            return new Trial(objects, Wait.patiently().until(() -> verdicts(api), all -> all.size() == cases.size()));
        }
    }

    private static void create(KubeApi api, Case one) {
        String subjectUid = "";
        for (ObjectNode object : one.objects()) {
            for (JsonNode owner : object.at("/metadata/ownerReferences")) {
                ((ObjectNode) owner).put("uid", subjectUid);
            }
            JsonNode stored = api.create(object);
            if (object.equals(one.subject)) {
                subjectUid = stored.at("/metadata/uid").asString();
            }
            if (object.has("status") && !one.nodes.contains(object)) {
                api.patch(KubeApi.path(object) + "/status", Case.object("status", object.get("status")));
            }
            if (object.get("metadata").has("deletionTimestamp")) {
                api.beginDeleting(object);
            }
        }
    }

    /** The items as kubectl prints them, each with its kind. */
    static List<ObjectNode> list(KubeApi api, String path) {
        JsonNode list = api.get(path);
        return list.required("items")
                .valueStream()
                .map(item -> ((ObjectNode) item)
                        .put("apiVersion", list.required("apiVersion").asString())
                        .put("kind", list.required("kind").asString().replaceFirst("List$", "")))
                .toList();
    }

    /** An error of the scheduler's own, such as a write that timed out, is no verdict: it tries again. */
    private static Map<String, Verdict> verdicts(KubeApi api) {
        Map<String, Verdict> verdicts = new HashMap<>();
        for (JsonNode pod : list(api, "/api/v1/pods?fieldSelector=metadata.name%3D" + Case.SUBJECT)) {
            String name = pod.at("/metadata/namespace").asString();
            JsonNode condition = pod.at("/status/conditions/0");
            if (pod.get("spec").has("nodeName")) {
                verdicts.put(name, new Verdict(true, "bound to " + pod.at("/spec/nodeName")));
            } else if (condition.path("reason").asString("").equals("Unschedulable")) {
                verdicts.put(name, new Verdict(false, condition.path("message").asString()));
            }
        }
        return verdicts;
    }
}
