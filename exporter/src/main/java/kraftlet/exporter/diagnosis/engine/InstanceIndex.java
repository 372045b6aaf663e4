package kraftlet.exporter.diagnosis.engine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import org.jspecify.annotations.Nullable;

/** Sorts a cluster's pods and Instances into the runtimes' instances and the workloads' pods. */
final class InstanceIndex {
    /**
     * One instance. It has a pod, an Instance object, or both.
     *
     * @param position its pod's in the inventory, or -1
     */
    record Entry(
            Key key,
            RuntimeSpec runtime,
            @Nullable Pod pod,
            int position,
            @Nullable Instance object) {
        /** The uid of its Instance, which tells it from an earlier one of the same name; empty if not known. */
        String uid() {
            if (object != null) {
                return object.uid();
            }
            return pod != null && pod.owner() != null && pod.owner().kind().equals(ApiResource.INSTANCES.kind())
                    ? pod.owner().uid()
                    : "";
        }

        @Nullable
        Pod livePod() {
            return pod == null || pod.isFinished() ? null : pod;
        }
    }

    private final List<RuntimeSpec> runtimes;
    private final IdentityHashMap<NodeAffinity, Optional<RuntimeSpec>> required = new IdentityHashMap<>();
    private final List<Entry> instances = new ArrayList<>();
    private final PodList pods;
    private final BitSet ofInstances = new BitSet();
    private final Map<String, Integer> unclaimed = new TreeMap<>();

    InstanceIndex(List<RuntimeSpec> runtimes, Inventory inventory) {
        this.runtimes = runtimes;
        this.pods = inventory.podList();
        Map<Key, Instance> objects = new HashMap<>();
        inventory.instances().forEach(instance -> objects.put(instance.key(), instance));
        for (int i = 0; i < pods.size(); i++) {
            RuntimeSpec runtime = pods.isDaemon(i) ? null : runtimeOfPod(i);
            // A workload's pod may share an Instance's name only by chance.
            if (runtime != null || !(pods.isReplica(i) || objects.isEmpty())) {
                Pod pod = pods.get(i);
                Instance object = objects.isEmpty() ? null : objects.remove(pod.key());
                ofInstances.set(i, add(pod.key(), runtime == null ? runtimeOf(object) : runtime, i, object));
            }
        }
        objects.values().forEach(object -> add(object.key(), runtimeOf(object), -1, object));
    }

    /** Whether two uids may be of one Instance. */
    static boolean isSame(String uid, String other) {
        return uid.isEmpty() || other.isEmpty() || uid.equals(other);
    }

    private boolean add(Key key, @Nullable RuntimeSpec runtime, int position, @Nullable Instance object) {
        if (runtime != null) {
            instances.add(new Entry(key, runtime, position < 0 ? null : pods.get(position), position, object));
        } else if (object != null) {
            unclaimed.merge(object.spec().runtimeClass(), 1, Integer::sum);
        }
        return runtime != null;
    }

    private @Nullable RuntimeSpec runtimeOfPod(int position) {
        for (int i = 0; i < runtimes.size(); i++) {
            if (runtimes.get(i).podSelector().matches(pods.labels(position))) {
                return runtimes.get(i);
            }
        }
        NodeAffinity affinity = pods.constraints(position).nodeAffinity();
        Optional<RuntimeSpec> known = required.get(affinity);
        if (known == null) {
            known = runtimes.stream()
                    .filter(runtime -> runtime.isRequiredBy(affinity))
                    .findFirst();
            required.put(affinity, known);
        }
        return known.orElse(null);
    }

    private @Nullable RuntimeSpec runtimeOf(@Nullable Instance object) {
        if (object == null) {
            return null;
        }
        return runtimes.stream()
                .filter(runtime ->
                        runtime.instanceClasses().contains(object.spec().runtimeClass()))
                .findFirst()
                .orElse(null);
    }

    List<Entry> instances() {
        return instances;
    }

    /** Whether the pod at that position of the inventory is an instance's, and not a workload's. */
    boolean isInstance(int position) {
        return ofInstances.get(position);
    }

    /** How many Instances there are of each class that no runtime claims. */
    Map<String, Integer> unclaimed() {
        return unclaimed;
    }

    /** The names of the runtimes that are sized by limits: as configured, or else as most of their live pods are. */
    Set<String> sizedByLimits() {
        Map<String, Integer> votes = new HashMap<>();
        for (Entry entry : instances) {
            int i = entry.position;
            if (i >= 0 && !pods.isFinished(i)) {
                boolean byLimits = isEmpty(pods.constraints(i).requests())
                        && !isEmpty(pods.get(i).spec().limits());
                votes.merge(entry.runtime.name(), byLimits ? 1 : -1, Integer::sum);
            }
        }
        return runtimes.stream()
                .filter(runtime -> runtime.sizedBy() == RuntimeSpec.SizedBy.AUTO
                        ? votes.getOrDefault(runtime.name(), 0) > 0
                        : runtime.sizedBy() == RuntimeSpec.SizedBy.LIMITS)
                .map(RuntimeSpec::name)
                .collect(Collectors.toSet());
    }

    private static boolean isEmpty(Resources resources) {
        return resources.cpu() == 0 && resources.memory() == 0;
    }
}
