package kraftlet.exporter.faults;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A namespace of one test's own, in a cluster with no kraftlet node, so that each of its instances is a finding. */
record Tenant(ControlPlane plane, String namespace) {
    private static final AtomicInteger COUNT = new AtomicInteger();

    static Tenant with(ControlPlane plane, String... instances) {
        Tenant tenant = new Tenant(plane, "tenant-" + COUNT.incrementAndGet());
        plane.api().create(Manifests.node(tenant.namespace + "-worker"));
        plane.api().create(Manifests.namespace(tenant.namespace, "orchard"));
        for (String name : instances) {
            tenant.add(name);
        }
        return tenant;
    }

    JsonNode add(String name) {
        return addRejected(Manifests.instancePod(namespace, name), Instant.now().minus(Duration.ofHours(1)));
    }

    JsonNode addRejected(ObjectNode pod, Instant since) {
        plane.api().create(pod);
        return plane.api().patchStatus(pod, Manifests.rejectedSince(since, "no node fits"));
    }

    /** Text that is in this pod and in no other, in any encoding. */
    String uidOf(String name) {
        return plane.api()
                .get(KubeApi.path(Manifests.pod(namespace, name)))
                .at("/metadata/uid")
                .asString();
    }

    void remove(String name) {
        plane.api().delete(Manifests.pod(namespace, name));
    }

    /** One instance goes and another comes, so that a view which missed either is wrong. */
    void replace(String old, String fresh) {
        remove(old);
        add(fresh);
    }
}
