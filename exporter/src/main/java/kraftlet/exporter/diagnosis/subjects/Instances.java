package kraftlet.exporter.diagnosis.subjects;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ListChanges;
import kraftlet.exporter.model.MemberCluster;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.model.WorkloadDeployment;
import org.jspecify.annotations.Nullable;

/** Sorts a cluster's pods and Instances into instances, each with its runtime, and the pods of other workloads. */
public final class Instances {
    private static final String UNCLAIMED = "unclaimed";

    /** A class is a tenant's text, and becomes a label of series that no cap covers. */
    private static final int MOST_UNCLAIMED_CLASSES = 10;

    private final List<RuntimeSpec> runtimes;
    private final IdentityHashMap<NodeAffinity, Optional<RuntimeSpec>> required = new IdentityHashMap<>();
    private final PodList pods;
    private final Set<String> namedClasses;
    private final List<Member> members = new ArrayList<>();
    private final List<Member> changed = new ArrayList<>();
    private final List<Member> podless = new ArrayList<>();
    private final List<Member> replaced = new ArrayList<>();

    /** By the position of its pod in the inventory. */
    private final @Nullable Member[] byPosition;

    /** The positions of the pods that a runtime claims by themselves, whether or not they have an Instance. */
    private final boolean[] claimed;

    /** Takes over all that the last diagnosis, which had the same runtimes, knew of the pods that have not changed. */
    public Instances(List<RuntimeSpec> runtimes, Inventory inventory, @Nullable Instances earlier) {
        this.runtimes = runtimes;
        this.pods = inventory.podList();
        this.namedClasses = oldestUnclaimed(inventory);
        byPosition = new Member[pods.size()];
        claimed = new boolean[pods.size()];
        int kept = earlier == null ? 0 : takeOver(earlier);
        Set<String> classesWithPods = new HashSet<>();
        Map<Key, Instance> objects = new HashMap<>();
        inventory.instances().forEach(instance -> objects.put(instance.key(), instance));
        for (int i = 0; i < byPosition.length; i++) {
            Member known = byPosition[i];
            RuntimeSpec runtime = i < kept ? earlierRuntime(i) : runtimeOfPod(i);
            claimed[i] = runtime != null;
            // A workload's pod may share an Instance's name only by chance.
            Instance object = objects.isEmpty() || (runtime == null && pods.isReplica(i))
                    ? null
                    : objects.remove(pods.get(i).key());
            if (runtime != null && known != null && isSame(known.object(), object)) {
                members.add(known);
                continue;
            }
            if (known != null) {
                replaced.add(known);
            }
            if (runtime != null) {
                byPosition[i] = add(new Member(runtime, runtime.name(), pods.get(i), object, true));
            } else if (object != null) {
                classesWithPods.add(object.spec().runtimeClass());
                byPosition[i] = add(byClass(object, pods.get(i), true));
            } else {
                byPosition[i] = null;
            }
        }
        for (Instance object : objects.values()) {
            podless.add(add(
                    byClass(object, null, classesWithPods.contains(object.spec().runtimeClass()))));
        }
    }

    /** Returns how many pods are as they were. They come first. */
    private int takeOver(Instances earlier) {
        ListChanges<Pod> changes = new ListChanges<>(earlier.pods, pods);
        changes.carry(earlier.byPosition, byPosition);
        changes.carry(earlier.claimed, claimed);
        changes.removedPositions()
                .mapToObj(i -> earlier.byPosition[i])
                .filter(Objects::nonNull)
                .forEach(replaced::add);
        replaced.addAll(earlier.podless);
        return changes.kept();
    }

    private @Nullable RuntimeSpec earlierRuntime(int position) {
        return claimed[position] ? requireNonNull(byPosition[position]).runtime() : null;
    }

    @SuppressWarnings("ReferenceEquality") // A source keeps an object while nothing in it changes.
    private static boolean isSame(@Nullable Instance one, @Nullable Instance other) {
        return one == other;
    }

    private Member add(Member member) {
        members.add(member);
        changed.add(member);
        return member;
    }

    private Member byClass(Instance object, @Nullable Pod pod, boolean classHasPods) {
        String runtimeClass = object.spec().runtimeClass();
        RuntimeSpec runtime = runtimeOf(runtimeClass);
        return new Member(runtime, runtimeNameOf(runtimeClass), pod, object, runtime != null || classHasPods);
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

    private @Nullable RuntimeSpec runtimeOfPod(int position) {
        if (pods.isDaemon(position)) {
            return null;
        }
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

    /** Those that are new or may have changed since the last diagnosis. */
    public List<Member> changed() {
        return changed;
    }

    /** Those of the last diagnosis that have gone, or for which {@link #changed} has another. */
    public List<Member> replaced() {
        return replaced;
    }

    /** Those in these namespaces. */
    List<Member> in(Set<String> namespaces) {
        List<Member> found = new ArrayList<>();
        for (int i = 0; i < byPosition.length && !namespaces.isEmpty(); i++) {
            Member member = byPosition[i];
            if (member != null && namespaces.contains(pods.namespace(i))) {
                found.add(member);
            }
        }
        podless.stream()
                .filter(member -> namespaces.contains(member.key().namespace()))
                .forEach(found::add);
        return found;
    }

    List<Member> podless() {
        return podless;
    }

    /** Null if the pod at that position of the inventory is a workload's. */
    @Nullable
    Member at(int position) {
        return byPosition[position];
    }

    /** The names of the runtimes that are sized by limits: as configured, or else as most of their live pods are. */
    public Set<String> sizedByLimits() {
        Map<String, int[]> votes = new HashMap<>();
        for (Member member : members) {
            if (member.livePod() != null) {
                votes.computeIfAbsent(member.runtimeName(), unused -> new int[1])[0] +=
                        member.isSizedByLimits() ? 1 : -1;
            }
        }
        return runtimes.stream()
                .filter(runtime -> runtime.sizedBy() == RuntimeSpec.SizedBy.AUTO
                        ? votes.getOrDefault(runtime.name(), new int[1])[0] > 0
                        : runtime.sizedBy() == RuntimeSpec.SizedBy.LIMITS)
                .map(RuntimeSpec::name)
                .collect(Collectors.toSet());
    }
}
