package kraftlet.exporter.scheduling.index;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.DeviceClass;
import kraftlet.exporter.model.DeviceTaintRule;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.ResourceClaim;
import kraftlet.exporter.model.ResourceSlice;
import kraftlet.exporter.scheduling.nodes.NodeIndex;
import org.jspecify.annotations.Nullable;

/** The snapshot's device classes, claims and devices. Devices are numbered, so that a set of them is a set of bits. */
public final class DeviceIndex {
    /** Every class serves the extended resource of this prefix and its own name. */
    private static final String IMPLICIT_RESOURCE = "deviceclass.resource.kubernetes.io/";

    /**
     * A device of a pool's newest generation.
     *
     * @param settled false if whether it can be had depends on more than whether it is in use
     * @param rules the DeviceTaintRules that cover it
     */
    public record Listed(String driver, ResourceSlice.Device device, boolean settled, List<DeviceTaintRule> rules) {}

    private record Pool(String driver, String name) {}

    private record Id(Pool pool, String name) {}

    private final Map<String, DeviceClass> classes = new HashMap<>();
    private final Map<String, DeviceClass> byResource = new HashMap<>();
    private final Map<Key, ResourceClaim> claims = new HashMap<>();
    private final List<Listed> entries = new ArrayList<>();
    private final Map<String, List<DeviceTaintRule>> rulesByPool;
    private final Map<Id, Listed> byId = new HashMap<>();
    private final BitSet inUse = new BitSet();

    /** For each node, the groups of devices that it can reach. Nodes that reach the same devices share the list. */
    private final Map<Integer, List<List<Integer>>> byNode = new HashMap<>();

    public DeviceIndex(Inventory inventory, NodeIndex nodes) {
        rulesByPool = inventory.all(ApiResource.DEVICE_TAINT_RULES, DeviceTaintRule.class).stream()
                .collect(Collectors.groupingBy(DeviceTaintRule::pool));
        // Of the classes that serve one resource the scheduler takes the newest, and among those the first by name.
        inventory.all(ApiResource.DEVICE_CLASSES, DeviceClass.class).stream()
                .sorted(Comparator.comparing((DeviceClass one) -> requireNonNullElse(one.created(), Instant.MIN))
                        .reversed()
                        .thenComparing(DeviceClass::key))
                .forEach(one -> {
                    classes.put(one.name(), one);
                    byResource.putIfAbsent(one.extendedResource(), one);
                    byResource.put(IMPLICIT_RESOURCE + one.name(), one);
                });
        Set<Id> allocated = new HashSet<>();
        for (ResourceClaim claim : inventory.all(ApiResource.RESOURCE_CLAIMS, ResourceClaim.class)) {
            claims.put(claim.key(), claim);
            if (claim.allocation() != null) {
                claim.allocation().devices().stream()
                        .filter(ResourceClaim.AllocatedDevice::exclusive)
                        .forEach(one -> allocated.add(new Id(new Pool(one.driver(), one.pool()), one.name())));
            }
        }
        Map<NodeAffinity, List<Integer>> byPlace = new LinkedHashMap<>();
        inventory.all(ApiResource.RESOURCE_SLICES, ResourceSlice.class).stream()
                .sorted(Comparator.comparing(ResourceSlice::key))
                .collect(Collectors.groupingBy(
                        slice -> new Pool(slice.driver(), slice.pool()), LinkedHashMap::new, Collectors.toList()))
                .forEach((pool, slices) -> add(pool, slices, allocated, byPlace));
        byPlace.forEach((place, devices) -> nodes.matching(place).stream()
                .forEach(node -> byNode.computeIfAbsent(node, unused -> new ArrayList<>())
                        .add(devices)));
    }

    private void add(
            Pool pool, List<ResourceSlice> slices, Set<Id> allocated, Map<NodeAffinity, List<Integer>> byPlace) {
        long newest = slices.stream().mapToLong(ResourceSlice::generation).max().orElse(0);
        List<ResourceSlice> current =
                slices.stream().filter(slice -> slice.generation() == newest).toList();
        for (ResourceSlice slice : current) {
            for (ResourceSlice.Device device : slice.devices()) {
                inUse.set(entries.size(), allocated.contains(new Id(pool, device.name())));
                byPlace.computeIfAbsent(device.nodes(), unused -> new ArrayList<>())
                        .add(entries.size());
                boolean settled = slice.sliceCount() == current.size() && !device.shared() && !device.partitioned();
                List<DeviceTaintRule> rules = rulesByPool.isEmpty()
                        ? List.of()
                        : Stream.of("", pool.name)
                                .flatMap(name -> rulesByPool.getOrDefault(name, List.of()).stream())
                                .filter(rule -> rule.covers(slice, device))
                                .toList();
                Listed listed = new Listed(pool.driver, device, settled, rules);
                entries.add(listed);
                byId.put(new Id(pool, device.name()), listed);
            }
        }
    }

    public @Nullable DeviceClass deviceClass(String name) {
        return classes.get(name);
    }

    public @Nullable DeviceClass serving(String extendedResource) {
        return byResource.get(extendedResource);
    }

    public @Nullable ResourceClaim claim(Key key) {
        return claims.get(key);
    }

    int size() {
        return entries.size();
    }

    public Listed get(int device) {
        return entries.get(device);
    }

    /** Whether a taint that evicts pods is on the device, which a claim that has it already may not tolerate. */
    public boolean evicts(ResourceClaim.AllocatedDevice device) {
        Listed listed = byId.get(new Id(new Pool(device.driver(), device.pool()), device.name()));
        return listed != null
                && Stream.concat(
                                listed.device.taints().stream(),
                                listed.rules.stream().map(DeviceTaintRule::taint))
                        .anyMatch(taint -> taint.effect().equals("NoExecute"));
    }

    public boolean isInUse(int device) {
        return inUse.get(device);
    }

    public List<List<Integer>> reachableFrom(int node) {
        return byNode.getOrDefault(node, List.of());
    }
}
