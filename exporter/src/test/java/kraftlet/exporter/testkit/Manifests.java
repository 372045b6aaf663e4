package kraftlet.exporter.testkit;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import tools.jackson.databind.node.ObjectNode;

/** The platform's objects, for {@link KubeApi#create}. Each call gives a new tree that a test may change. */
public final class Manifests {
    private Manifests() {}

    public static ObjectNode namespace(String name) {
        return Json.yaml("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(name));
    }

    public static ObjectNode namespace(String name, String project) {
        ObjectNode namespace = namespace(name);
        namespace.withObject("/metadata/labels").put("resourcemanager.miloapis.com/project-name", project);
        return namespace;
    }

    /** A Ready node with 8 cores. */
    public static ObjectNode node(String name) {
        return Json.yaml("""
                apiVersion: v1
                kind: Node
                metadata:
                  name: %1$s
                  labels: {kubernetes.io/hostname: %1$s, kubernetes.io/os: linux}
                status:
                  capacity: {cpu: "8", memory: 32Gi, pods: "110"}
                  allocatable: {cpu: "8", memory: 32Gi, pods: "110"}
                  conditions: [{type: Ready, status: "True", lastTransitionTime: "%2$s"}]
                """.formatted(name, Instant.now().truncatedTo(ChronoUnit.SECONDS)));
    }

    public static ObjectNode kraftletNode(String name) {
        ObjectNode node = node(name);
        node.withObject("/metadata/labels").put("unikraft.com/virtual-kubelet", "true");
        node.withArray("/spec/taints")
                .add(Json.yaml("{key: virtual-kubelet.io/provider, value: ukc, effect: NoSchedule}"));
        return node;
    }

    /** A pod that any node suits. */
    public static ObjectNode pod(String namespace, String name) {
        return Json.yaml("""
                apiVersion: v1
                kind: Pod
                metadata: {namespace: %s, name: %s}
                spec:
                  containers: [{name: app, image: app}]
                """.formatted(namespace, name));
    }

    /** An instance's pod, which needs a kraftlet node. */
    public static ObjectNode instancePod(String namespace, String name) {
        ObjectNode pod = pod(namespace, name);
        pod.withObject("/metadata/labels")
                .put("managed-by", "infra-provider-unikraft")
                .put("upstream.instance", name);
        pod.withObject("/spec").setAll(Json.yaml("""
                nodeSelector: {unikraft.com/virtual-kubelet: "true"}
                tolerations: [{key: virtual-kubelet.io/provider, value: ukc, effect: NoSchedule}]
                """));
        pod.withObject("/spec/containers/0/resources").set("requests", Json.yaml("{cpu: 100m, memory: 128Mi}"));
        return pod;
    }

    /** An Instance object that expects a pod. See {@link ControlPlane#installInstanceCrd}. */
    public static ObjectNode instance(String namespace, String name) {
        return Json.yaml("""
                apiVersion: compute.datumapis.com/v1alpha
                kind: Instance
                metadata: {namespace: %s, name: %s}
                spec:
                  runtime: {class: unikernel, sandbox: {containers: [{name: app, image: app}]}}
                """.formatted(namespace, name));
    }

    /** The status of a pod that the scheduler has rejected, for {@link KubeApi#patchStatus}. */
    public static String rejectedSince(Instant since, String message) {
        return """
                conditions:
                  - {type: PodScheduled, status: "False", reason: Unschedulable, lastTransitionTime: "%s", message: %s}
                """.formatted(since.truncatedTo(ChronoUnit.SECONDS), Json.tree(message));
    }
}
