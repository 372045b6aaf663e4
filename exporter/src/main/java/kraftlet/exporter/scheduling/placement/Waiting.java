package kraftlet.exporter.scheduling.placement;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.nodes.NodeSet;

/** Gives pods that are already waiting the room that they will take, so that it is not offered twice. */
public final class Waiting {
    /** Each shape of pod costs a pass over the nodes, and tenants choose the shapes. */
    private static final int MOST_SHAPES = 64;

    private Waiting() {}

    /**
     * Assumes the runtime's Instances that have no node yet. One that was refused its quota is promised nothing.
     *
     * @param included by the key that an Instance shares with its pod
     * @return how many found room
     */
    public static int assumeInstances(Fork fork, RuntimeRoom room, Predicate<Key> included, Effort effort) {
        RuntimeSpec runtime = room.runtime();
        NodeSet nodes = fork.matching(runtime.nodeSelector());
        if (nodes.isEmpty()) {
            return 0;
        }
        Map<RuntimeSpec.Size, Integer> sizes = new TreeMap<>(Comparator.comparingLong(RuntimeSpec.Size::memory)
                .thenComparingLong(RuntimeSpec.Size::cpu)
                .reversed());
        for (Pod pod : fork.unbound()) {
            if (isWaiting(pod) && isInstance(runtime, pod) && included.test(pod.key())) {
                count(sizes, new RuntimeSpec.Size("", room.size(pod, Resources.CPU), room.size(pod, Resources.MEMORY)));
            }
        }
        Inventory inventory = fork.snapshot().inventory();
        for (Instance instance : inventory.firstMissed().isEmpty() ? List.<Instance>of() : inventory.instances()) {
            if (inventory.firstMissed().containsKey(instance.key())
                    && instance.expectsPod()
                    && runtime.instanceClasses().contains(instance.spec().runtimeClass())
                    && !isRefused(instance)
                    && included.test(instance.key())) {
                runtime.size(instance.spec().instanceType())
                        .or(() -> runtime.sizes().stream().findFirst())
                        .ifPresent(size -> count(sizes, size));
            }
        }
        int placed = 0;
        for (Map.Entry<RuntimeSpec.Size, Integer> size : sizes.entrySet()) {
            Pod pod = Pods.instance(room, size.getKey());
            // Most instances that wait do so for want of room, which shows without a narrowing.
            if (!nodes.where(node -> pod.constraints().requests().fitsIn(node.free()))
                    .isEmpty()) {
                placed += new Batch(pod, size.getValue(), room, null)
                        .place(fork, Map.of(), effort)
                        .total();
            }
        }
        return placed;
    }

    /** Past the limit, sizes are rounded up to powers of two, of which there are few. */
    private static void count(Map<RuntimeSpec.Size, Integer> sizes, RuntimeSpec.Size size) {
        boolean exact = sizes.size() < MOST_SHAPES || sizes.containsKey(size);
        sizes.merge(
                exact ? size : new RuntimeSpec.Size("", roundedUp(size.cpu()), roundedUp(size.memory())),
                1,
                Integer::sum);
    }

    private static long roundedUp(long amount) {
        return Math.max(amount, Long.highestOneBit(Math.max(0, amount - 1)) << 1);
    }

    private static boolean isRefused(Instance instance) {
        Condition quota = instance.condition("QuotaGranted");
        return quota != null
                && !quota.isTrue()
                && List.of("QuotaExceeded", "ValidationFailed").contains(quota.reason());
    }

    public static boolean isInstance(RuntimeSpec runtime, Pod pod) {
        return runtime.podSelector().matches(pod.labels())
                || (pod.isControlledBy(ApiResource.INSTANCES)
                        && runtime.isRequiredBy(pod.constraints().nodeAffinity()));
    }

    /** The room of a pod that is nominated for a node is held for it already. */
    public static boolean isWaiting(Pod pod) {
        return pod.deletion() == null && pod.status().nominatedNode().isEmpty() && !pod.isUnjudged();
    }

    /**
     * Assumes each of the pods that finds room, as far as the limit on shapes allows.
     *
     * @return how many did
     */
    public static int assume(Fork fork, List<Pod> pods, List<RuntimeRoom> rooms, Effort effort) {
        Map<List<Object>, List<Pod>> shapes = pods.stream()
                .sorted(Comparator.comparing(Pod::key))
                .collect(Collectors.groupingBy(
                        pod -> Slots.needsOnlyRoom(pod)
                                ? List.of(pod.constraints(), pod.spec().committed())
                                : List.of(pod.constraints(), pod.spec().committed(), pod.workload(), pod.claims()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return shapes.values().stream()
                .sorted(Comparator.comparingInt(alike -> -alike.size()))
                .limit(4 * MOST_SHAPES)
                .mapToInt(alike -> new Batch(alike.get(0), alike.size(), Batch.roomOf(alike.get(0), rooms), null)
                        .place(fork, Map.of(), effort)
                        .total())
                .sum();
    }
}
