package kraftlet.exporter.publish;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.model.WorkloadDeployment;

/** The object that an owner's Event goes on, and whether what it stands for runs. */
record Recipient(ApiResource resource, Key key, Uid uid, boolean runs) {
    /** Those of the subjects that can take an Event: a WorkloadDeployment itself, or else an Instance or its pod. */
    static Map<ObjectRef, Recipient> of(Set<ObjectRef> subjects, Inventory inventory) {
        Map<ObjectRef, Recipient> found = new HashMap<>();
        if (subjects.isEmpty()) {
            return found;
        }
        Set<Key> keys = new HashSet<>();
        Set<String> namespaces = new HashSet<>();
        subjects.forEach(subject -> {
            keys.add(subject.key());
            namespaces.add(subject.key().namespace());
        });
        // The API server lets nothing be created in a namespace that is being deleted.
        inventory.namespaces().stream()
                .filter(Namespace::terminating)
                .forEach(namespace -> namespaces.remove(namespace.name()));
        Map<Key, Pod> pods = new HashMap<>();
        for (Pod pod : inventory
                .podList()
                .where(i -> namespaces.contains(inventory.podList().namespace(i)))) {
            if (keys.contains(pod.key())) {
                pods.put(pod.key(), pod);
            }
        }
        Map<Key, Recipient> instances = new HashMap<>();
        pods.forEach((key, pod) -> instances.put(
                key, new Recipient(ApiResource.PODS, key, pod.uid(), pod.isReady() && pod.deletion() == null)));
        for (Instance instance : inventory.instances()) {
            Key key = instance.key();
            if (keys.contains(key)) {
                boolean runs = instance.isWanted() && instance.runsWith(pods.get(key));
                instances.put(key, new Recipient(ApiResource.INSTANCES, key, instance.uid(), runs));
            }
        }
        Map<Key, Recipient> deployments = new HashMap<>();
        for (WorkloadDeployment one : inventory.all(ApiResource.WORKLOAD_DEPLOYMENTS, WorkloadDeployment.class)) {
            if (keys.contains(one.key())) {
                boolean runs = one.desired() > 0 && one.ready() >= one.desired();
                deployments.put(one.key(), new Recipient(ApiResource.WORKLOAD_DEPLOYMENTS, one.key(), one.uid(), runs));
            }
        }
        for (ObjectRef subject : subjects) {
            Recipient recipient =
                    (subject.is(ApiResource.WORKLOAD_DEPLOYMENTS) ? deployments : instances).get(subject.key());
            if (recipient != null && namespaces.contains(subject.key().namespace())) {
                found.put(subject, recipient);
            }
        }
        return found;
    }
}
