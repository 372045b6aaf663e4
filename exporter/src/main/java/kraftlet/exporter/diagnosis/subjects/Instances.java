package kraftlet.exporter.diagnosis.subjects;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.MemberCluster;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.model.WorkloadDeployment;
import org.jspecify.annotations.Nullable;

/** Sorts a cluster's pods and Instances into instances, each with its runtime, and the pods of other workloads. */
public final class Instances {
    private static final String UNCLAIMED = "unclaimed";

    /** A class is a tenant's text, and becomes a label of series that no cap covers. */
    private static final int MOST_UNCLAIMED_CLASSES = 10;

    /**
     * One instance. It has a pod, an Instance object, or both.
     *
     * @param runtime null for a class that no runtime claims
     * @param position its pod's in the inventory, or -1
     * @param hasPods whether instances of its class are known to run in pods
     */
    public record Member(
            Key key,
            @Nullable RuntimeSpec runtime,
            @Nullable Pod pod,
            int position,
            @Nullable Instance object,
            String runtimeName,
            boolean hasPods) {
        /** The uid of its Instance, which tells it from an earlier one of the same name; empty if not known. */
        public Uid uid() {
            if (object != null) {
                return object.uid();
            }
            ObjectId owner = pod == null ? null : pod.owner();
            return owner != null && owner.ref().is(ApiResource.INSTANCES) ? owner.uid() : Uid.NONE;
        }

        public @Nullable Pod livePod() {
            return pod == null || pod.isFinished() ? null : pod;
        }

        public boolean isWanted() {
            return object != null ? object.isWanted() : pod != null && !pod.isFinished() && pod.deletion() == null;
        }

        public boolean runs() {
            if (object == null) {
                return pod != null && pod.isReady();
            }
            return object.runsWith(pod)
                    && (pod != null || !hasPods || !object.spec().sandbox());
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
    private final Set<String> namedClasses;

    public Instances(List<RuntimeSpec> runtimes, Inventory inventory) {
        this.runtimes = runtimes;
        this.pods = inventory.podList();
        this.namedClasses = oldestUnclaimed(inventory);
        Set<String> classesWithPods = new HashSet<>();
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
                if (runtime != null) {
                    members.add(new Member(pod.key(), runtime, pod, i, object, runtime.name(), true));
                } else if (object != null) {
                    classesWithPods.add(object.spec().runtimeClass());
                    members.add(member(object, pod, i, true));
                }
                ofInstances.set(i, runtime != null || object != null);
            }
        }
        objects.values()
                .forEach(object -> members.add(member(
                        object, null, -1, classesWithPods.contains(object.spec().runtimeClass()))));
    }

    private Member member(Instance object, @Nullable Pod pod, int position, boolean classHasPods) {
        String runtimeClass = object.spec().runtimeClass();
        RuntimeSpec runtime = runtimeOf(runtimeClass);
        return new Member(
                object.key(),
                runtime,
                pod,
                position,
                object,
                runtimeNameOf(runtimeClass),
                runtime != null || classHasPods);
    }

    /** The unclaimed classes that go by their own names. New names cannot push an older one out. */
    private Set<String> oldestUnclaimed(Inventory inventory) {
        Map<String, Instant> firstUsed = new HashMap<>();
        BiConsumer<String, @Nullable Instant> use = (name, created) -> {
            if (runtimeOf(name) == null) {
                firstUsed.merge(name, requireNonNullElse(created, Instant.MAX), Times::earlier);
            }
        };
        inventory.instances().forEach(one -> use.accept(one.spec().runtimeClass(), one.created()));
        inventory
                .all(ApiResource.WORKLOAD_DEPLOYMENTS, WorkloadDeployment.class)
                .forEach(one -> use.accept(one.spec().runtimeClass(), one.created()));
        Stream<String> advertised = inventory.all(ApiResource.MEMBER_CLUSTERS, MemberCluster.class).stream()
                .flatMap(member -> member.runtimeClasses().stream());
        return Stream.concat(
                        advertised,
                        firstUsed.entrySet().stream()
                                .sorted(Map.Entry.<String, Instant>comparingByValue()
                                        .thenComparing(Map.Entry::getKey))
                                .limit(MOST_UNCLAIMED_CLASSES)
                                .map(Map.Entry::getKey))
                .filter(name -> !name.isEmpty()
                        && runtimes.stream().noneMatch(runtime -> runtime.name().equals(name)))
                .collect(Collectors.toSet());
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

    /** The name of the runtime that claims the class, or else the class, or else "unclaimed". */
    public String runtimeNameOf(String runtimeClass) {
        RuntimeSpec runtime = runtimeOf(runtimeClass);
        return runtime != null ? runtime.name() : namedClasses.contains(runtimeClass) ? runtimeClass : UNCLAIMED;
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
