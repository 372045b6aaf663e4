package kraftlet.exporter.diagnosis.subjects;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import org.jspecify.annotations.Nullable;

/** Sorts a cluster's pods and Instances into instances, each with its runtime, and the pods of other workloads. */
public final class Instances {
    private static final String UNCLAIMED = "unclaimed";

    /**
     * One instance. It has a pod, an Instance object, or both.
     *
     * @param runtime null for a class that no runtime claims
     * @param position its pod's in the inventory, or -1
     */
    public record Member(
            Key key,
            @Nullable RuntimeSpec runtime,
            @Nullable Pod pod,
            int position,
            @Nullable Instance object) {
        /** The uid of its Instance, which tells it from an earlier one of the same name; empty if not known. */
        public String uid() {
            if (object != null) {
                return object.uid();
            }
            ObjectId owner = pod == null ? null : pod.owner();
            return owner != null && owner.ref().is(ApiResource.INSTANCES) ? owner.uid() : "";
        }

        public @Nullable Pod livePod() {
            return pod == null || pod.isFinished() ? null : pod;
        }

        public String runtimeName() {
            return runtime != null
                    ? runtime.name()
                    : nameOfClass(requireNonNull(object).spec().runtimeClass());
        }

        public boolean isWanted() {
            return object != null ? object.isWanted() : pod != null && !pod.isFinished() && pod.deletion() == null;
        }

        public boolean runs() {
            return object != null ? object.runsWith(pod) : pod != null && pod.isReady();
        }

        public ObjectRef workload() {
            if (object == null) {
                ObjectRef controller = requireNonNull(pod).controller();
                return controller != null ? controller : ObjectRef.of(ApiResource.INSTANCES, key);
            }
            if (object.owner() != null) {
                return object.owner().ref();
            }
            String name = object.spec().workload();
            return name.isEmpty()
                    ? ObjectRef.of(ApiResource.INSTANCES, key)
                    : new ObjectRef("Workload", new Key(key.namespace(), name));
        }

        Subject subject() {
            return new Subject(ObjectRef.of(ApiResource.INSTANCES, key), workload(), runtimeName(), runtime, object);
        }
    }

    private final List<RuntimeSpec> runtimes;
    private final IdentityHashMap<NodeAffinity, Optional<RuntimeSpec>> required = new IdentityHashMap<>();
    private final List<Member> members = new ArrayList<>();
    private final PodList pods;
    private final BitSet ofInstances = new BitSet();

    public Instances(List<RuntimeSpec> runtimes, Inventory inventory) {
        this.runtimes = runtimes;
        this.pods = inventory.podList();
        Map<Key, Instance> objects = new HashMap<>();
        inventory.instances().forEach(instance -> objects.put(instance.key(), instance));
        RuntimeSpec ofLast = null;
        for (int i = 0; i < pods.size(); i++) {
            ofLast = i > 0 && isLikeTheLast(i) ? ofLast : runtimeOfPod(i);
            RuntimeSpec runtime = pods.isDaemon(i) ? null : ofLast;
            // A workload's pod may share an Instance's name only by chance.
            if (runtime != null || !(pods.isReplica(i) || objects.isEmpty())) {
                Pod pod = pods.get(i);
                Instance object = objects.isEmpty() ? null : objects.remove(pod.key());
                if (runtime != null || object != null) {
                    members.add(new Member(
                            pod.key(),
                            runtime != null
                                    ? runtime
                                    : runtimeOf(requireNonNull(object).spec().runtimeClass()),
                            pod,
                            i,
                            object));
                    ofInstances.set(i);
                }
            }
        }
        objects.values()
                .forEach(object -> members.add(
                        new Member(object.key(), runtimeOf(object.spec().runtimeClass()), null, -1, object)));
    }

    @SuppressWarnings("ReferenceEquality") // Replicas are listed together, and share these objects.
    private boolean isLikeTheLast(int i) {
        return pods.labels(i) == pods.labels(i - 1) && pods.constraints(i) == pods.constraints(i - 1);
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

    @Nullable
    RuntimeSpec runtimeOf(String runtimeClass) {
        for (RuntimeSpec runtime : runtimes) {
            if (runtime.instanceClasses().contains(runtimeClass)) {
                return runtime;
            }
        }
        return null;
    }

    /** The name of the runtime that claims the class, or else the class. */
    public String runtimeNameOf(String runtimeClass) {
        RuntimeSpec runtime = runtimeOf(runtimeClass);
        return runtime != null ? runtime.name() : nameOfClass(runtimeClass);
    }

    private static String nameOfClass(String runtimeClass) {
        return runtimeClass.isEmpty() ? UNCLAIMED : runtimeClass;
    }

    public List<Member> all() {
        return members;
    }

    /** Whether the pod at that position of the inventory is an instance's, and not a workload's. */
    public boolean hasPodAt(int position) {
        return ofInstances.get(position);
    }

    /** The names of the runtimes that are sized by limits: as configured, or else as most of their live pods are. */
    public Set<String> sizedByLimits() {
        Map<String, Integer> votes = new HashMap<>();
        for (Member member : members) {
            int i = member.position;
            if (i >= 0 && !pods.isFinished(i)) {
                boolean byLimits = isEmpty(pods.constraints(i).requests())
                        && !isEmpty(pods.get(i).spec().limits());
                votes.merge(member.runtimeName(), byLimits ? 1 : -1, Integer::sum);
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
