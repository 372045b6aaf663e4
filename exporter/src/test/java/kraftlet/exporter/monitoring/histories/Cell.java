package kraftlet.exporter.monitoring.histories;

import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;

/** A cluster's objects at one moment, as its controllers would have written them. Times are seconds into the history. */
final class Cell {
    static final Instant START = Instant.parse("2026-09-14T19:00:00Z");
    static final int LONG_AGO = -7200;

    private static final String IMAGE = "registry.example/app:1";
    private static final String SIZE = "{cpu: '1', memory: 2Gi}";

    private final Set<String> objects = new LinkedHashSet<>();
    private final Set<String> instances = new LinkedHashSet<>();

    /** The dump, with or without the Instances. */
    String yaml(boolean withInstances) {
        return "items:\n- " + String.join("\n- ", objects)
                + (withInstances && !instances.isEmpty() ? "\n- " + String.join("\n- ", instances) : "");
    }

    Cell() {
        objects.add(
                "{kind: Node, metadata: {name: host}, status: {allocatable: {cpu: '8', memory: 64Gi, pods: '110'}, conditions: [%s]}}"
                        .formatted(condition("Ready", "True", LONG_AGO)));
    }

    void kraftlet(String name, boolean isReady, int since, boolean isCordoned) {
        objects.add("""
                {kind: Node, metadata: {name: %s, creationTimestamp: %s, labels: {unikraft.com/virtual-kubelet: 'true'}}, \
                spec: {unschedulable: %s, taints: [{key: virtual-kubelet.io/provider, value: ukc, effect: NoSchedule}%s]}, \
                status: {allocatable: {cpu: '64', memory: 256Gi, pods: '110'}, conditions: [%s]}}""".formatted(
                        name,
                        time(LONG_AGO),
                        isCordoned,
                        isReady ? "" : ", {key: node.kubernetes.io/unreachable, effect: NoSchedule}",
                        condition("Ready", isReady ? "True" : "Unknown", since)));
    }

    /** Follow it with one of the methods that say how far it has come. */
    Instance instance(String project, String workload, String name, int created) {
        objects.add(
                "{kind: Namespace, metadata: {name: ns-%1$s, labels: {meta.datumapis.com/upstream-cluster-name: cluster-%1$s}}}"
                        .formatted(project));
        return new Instance("ns-" + project, workload, name, created);
    }

    final class Instance {
        private final String namespace;
        private final String workload;
        private final String name;
        private final int created;
        private String image = IMAGE;
        private String volumes = "[]";

        private Instance(String namespace, String workload, String name, int created) {
            this.namespace = namespace;
            this.workload = workload;
            this.name = name;
            this.created = created;
        }

        void hasNoPod() {
            add(false, created);
        }

        void isUnplaced() {
            add(false, created);
            pod(created, "", """
                    phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, \
                    message: 0/2 nodes are available, lastTransitionTime: %s}]""".formatted(time(created)));
        }

        void isStarting(String node, int podCreated) {
            waits(node, podCreated, "reason: ContainerCreating");
        }

        void hasMistypedImage(String node) {
            image = "registry.example/" + namespace + "/aap:1";
            waits(
                    node,
                    created,
                    "reason: ErrImagePull, message: 'failed to resolve reference \"%1$s\": %1$s: not found'"
                            .formatted(image));
        }

        void lacksSecret(String node, boolean hasEvent) {
            volumes = "[{name: creds, secret: {secretName: db-pass}}]";
            isStarting(node, created);
            if (hasEvent) {
                objects.add("""
                        {kind: Event, metadata: {name: %2$s.1, namespace: %1$s}, type: Warning, reason: FailedMount, \
                        involvedObject: {kind: Pod, namespace: %1$s, name: %2$s, uid: %3$s}, source: {component: kubelet}, \
                        message: 'MountVolume.SetUp failed for volume "creds" : secret "db-pass" not found', \
                        firstTimestamp: %4$s, lastTimestamp: %5$s, count: 9}""".formatted(namespace, name, uid("pod", created), time(created + 10), time(-10)));
            }
        }

        void runs(String node, int podCreated, int since) {
            add(true, since);
            bound(node, podCreated, "Running", condition("Ready", "True", since), running(since));
        }

        /** The node controller marks the pod unready, and nothing else about it changes. */
        void ranUntilLost(String node, int lost) {
            add(true, created);
            bound(node, created, "Running", condition("Ready", "False", lost), running(created));
        }

        private String running(int since) {
            return "ready: true, state: {running: {startedAt: %s}}".formatted(time(since));
        }

        private void waits(String node, int podCreated, String why) {
            add(false, created);
            bound(
                    node,
                    podCreated,
                    "Pending",
                    condition("Ready", "False", podCreated),
                    "state: {waiting: {" + why + "}}");
        }

        private void bound(String node, int podCreated, String phase, String ready, String container) {
            pod(
                    podCreated,
                    node,
                    "phase: %s, startTime: %s, conditions: [%s, %s], containerStatuses: [{name: app, image: '%s', %s}]"
                            .formatted(
                                    phase,
                                    time(podCreated),
                                    condition("PodScheduled", "True", podCreated),
                                    ready,
                                    image,
                                    container));
        }

        private void pod(int podCreated, String node, String status) {
            objects.add("""
                    {kind: Pod, metadata: {name: %s, namespace: %s, uid: %s, creationTimestamp: %s, \
                    labels: {managed-by: infra-provider-unikraft}, ownerReferences: [{apiVersion: compute.datumapis.com/v1alpha, \
                    kind: Instance, name: %1$s, uid: %s, controller: true}]}, \
                    spec: {nodeName: '%s', nodeSelector: {unikraft.com/virtual-kubelet: 'true'}, volumes: %s, \
                    tolerations: [{key: virtual-kubelet.io/provider, operator: Exists}], \
                    containers: [{name: app, image: '%s', resources: {requests: %s}}]}, status: {%s}}""".formatted(
                            name,
                            namespace,
                            uid("pod", podCreated),
                            time(podCreated),
                            uid("instance", created),
                            node,
                            volumes,
                            image,
                            SIZE,
                            status));
        }

        private void add(boolean isReady, int since) {
            instances.add("""
                    {apiVersion: compute.datumapis.com/v1alpha, kind: Instance, metadata: {name: %s, namespace: %s, uid: %s, \
                    creationTimestamp: %s, labels: {compute.datumapis.com/workload-name: %s}}, \
                    spec: {runtime: {class: unikernel, sandbox: {containers: [{name: app, image: '%s'}]}}}, \
                    status: {conditions: [%s, %s]}}""".formatted(
                            name,
                            namespace,
                            uid("instance", created),
                            time(created),
                            workload,
                            image,
                            condition("QuotaGranted", "True", created),
                            condition("Ready", isReady ? "True" : "False", since)));
        }

        private String uid(String kind, int made) {
            return String.join("-", kind, namespace, name, String.valueOf(made));
        }
    }

    private static String condition(String type, String status, int since) {
        return "{type: %s, status: '%s', lastTransitionTime: %s}".formatted(type, status, time(since));
    }

    private static String time(int second) {
        return "'" + START.plusSeconds(second) + "'";
    }
}
