package kraftlet.exporter.scheduling.devices;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.DeviceClass;
import kraftlet.exporter.model.DeviceTaintRule;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.ResourceClaim.Option;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.scheduling.devices.DeviceNeeds.Want;
import kraftlet.exporter.scheduling.index.Assumptions;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.index.DeviceIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a node has devices for all of a pod's requests at once. It answers no only if the requests fail
 * even when every doubt falls in their favour, and yes only if they succeed when every doubt falls against them.
 */
public final class DeviceAllocator {
    /** More combinations of firstAvailable options than this are not tried. */
    private static final int MOST_COMBINATIONS = 64;

    /** A claim holds at most 32 devices, so only a pod of many claims needs more than this; it is not judged. */
    private static final int MOST_DEVICES = 256;

    private final DeviceNeeds needs;
    private final DeviceIndex devices;
    private final Assumptions assumptions;
    private final boolean onlyFree;
    private final boolean blind;
    private final IdentityHashMap<Option, DeviceSelector> selectors = new IdentityHashMap<>();

    /** With {@code onlyFree} false, it asks whether the node would do if none of its devices were in use. */
    public DeviceAllocator(DeviceNeeds needs, ClusterIndex index, boolean onlyFree) {
        this.needs = needs;
        this.devices = index.devices();
        this.assumptions = index.assumptions();
        this.onlyFree = onlyFree;
        this.blind = needs.unseen().contains(ApiResource.RESOURCE_SLICES)
                || needs.unseen().contains(ApiResource.DEVICE_CLASSES);
    }

    /** The requests that apply on the node. */
    public List<Want> wantsOn(NodeInfo node) {
        return needs.wants().stream()
                .filter(want -> want.extendedResource().isEmpty()
                        || node.node().allocatable().get(want.extendedResource()) == 0)
                .toList();
    }

    public Truth judge(NodeInfo node) {
        List<Want> wants = wantsOn(node);
        Truth verdict = judge(wants, node);
        boolean needsNothing = wants.isEmpty() && !needs.wants().isEmpty();
        boolean uncertain = needs.unjudged() || (!needs.unseen().isEmpty() && !needsNothing);
        return uncertain ? verdict.and(Truth.UNKNOWN) : verdict;
    }

    /** For these requests alone. */
    public Truth judge(List<Want> wants, NodeInfo node) {
        if (wants.isEmpty()) {
            return Truth.YES;
        }
        if (blind) {
            return Truth.UNKNOWN;
        }
        List<List<Option>> combinations = combinations(wants);
        Truth best = combinations.isEmpty() ? Truth.UNKNOWN : Truth.NO;
        for (List<Option> options : combinations) {
            if (assign(options, node, Truth.UNKNOWN) != null) {
                best = best.or(assign(options, node, Truth.YES) != null ? Truth.YES : Truth.UNKNOWN);
            }
        }
        return best;
    }

    /** Takes the devices for a pod that is assumed on the node. Mirrors the Reserve of DynamicResources. */
    public static void reserve(Pod pod, NodeInfo node, ClusterIndex index) {
        DeviceNeeds needs = DeviceNeeds.of(pod, index);
        if (needs == null) {
            return;
        }
        DeviceAllocator allocator = new DeviceAllocator(needs, index, true);
        combinations(allocator.wantsOn(node)).stream()
                .map(options -> allocator.assign(options, node, Truth.UNKNOWN))
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(taken -> taken.forEach(index.assumptions()::takeDevice));
        for (PodSpec.DeviceClaim entry : pod.spec().deviceClaims()) {
            Key key = new Key(pod.namespace(), entry.claimName());
            if (entry.templateName().isEmpty()
                    && needs.allocated().stream().noneMatch(one -> one.claim().equals(key.name()))) {
                Selector name = new Selector(List.of(Requirement.equal(NodeAffinity.NAME_FIELD, node.name())));
                index.assumptions()
                        .placeDevices(key, new NodeAffinity(List.of(new NodeAffinity.Term(Selector.EVERYTHING, name))));
            }
        }
    }

    /** In order of preference; none if there are too many. */
    private static List<List<Option>> combinations(List<Want> wants) {
        long count = 1;
        for (Want want : wants) {
            count = Math.min(count * want.options().size(), MOST_COMBINATIONS + 1);
        }
        List<List<Option>> combinations = new ArrayList<>();
        for (int number = 0; count <= MOST_COMBINATIONS && number < count; number++) {
            Option[] options = new Option[wants.size()];
            int rest = number;
            for (int i = options.length - 1; i >= 0; i--) {
                List<Option> choices = wants.get(i).options();
                options[i] = choices.get(rest % choices.size());
                rest /= choices.size();
            }
            combinations.add(List.of(options));
        }
        return combinations;
    }

    /** How many devices the node has that the request's first option could take. */
    public int count(Want want, NodeInfo node) {
        Option option = want.options().get(0);
        return (int) matching(option, node, Truth.UNKNOWN).stream()
                .filter(device -> isAvailable(option, device))
                .count();
    }

    /**
     * The devices that meet all the options, each device meeting one; or null if there are none.
     *
     * @param least how sure it must be that a device suits
     */
    private @Nullable Set<Integer> assign(List<Option> options, NodeInfo node, Truth least) {
        List<List<Integer>> slots = new ArrayList<>();
        for (Option option : options) {
            if (!addSlots(option, node, least, slots)) {
                return null;
            }
            if (slots.size() > MOST_DEVICES) {
                return least == Truth.YES ? null : Set.of();
            }
        }
        Map<Integer, Integer> slotOf = new HashMap<>();
        for (int slot = 0; slot < slots.size(); slot++) {
            if (!fill(slot, slots, slotOf, new BitSet())) {
                return null;
            }
        }
        return slotOf.keySet();
    }

    /** Adds, for each device that the option needs for itself, the devices that would do. False if it cannot be met. */
    private boolean addSlots(Option option, NodeInfo node, Truth least, List<List<Integer>> slots) {
        List<Integer> possible = matching(option, node, least);
        List<Integer> available =
                possible.stream().filter(device -> isAvailable(option, device)).toList();
        boolean exclusive = !option.adminAccess()
                && available.stream()
                        .noneMatch(device -> devices.get(device).device().shared());
        if (option.all()) {
            List<Integer> needed = matching(option, node, least == Truth.YES ? Truth.UNKNOWN : Truth.YES);
            if (available.isEmpty() || !new HashSet<>(available).containsAll(needed)) {
                return false;
            }
            if (exclusive) {
                needed.forEach(device -> slots.add(List.of(device)));
            }
            return true;
        }
        if (available.size() < option.count()) {
            return false;
        }
        if (exclusive) {
            slots.addAll(Collections.nCopies(option.count(), available));
        }
        return true;
    }

    /** Bipartite matching: gives the slot a device, moving earlier slots to other devices if it must. */
    private static boolean fill(int slot, List<List<Integer>> slots, Map<Integer, Integer> slotOf, BitSet tried) {
        for (int device : slots.get(slot)) {
            if (slotOf.putIfAbsent(device, slot) == null) {
                return true;
            }
        }
        for (int device : slots.get(slot)) {
            if (!tried.get(device)) {
                tried.set(device);
                if (fill(requireNonNull(slotOf.get(device)), slots, slotOf, tried)) {
                    slotOf.put(device, slot);
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isAvailable(Option option, int device) {
        return !onlyFree || option.adminAccess() || !(devices.isInUse(device) || assumptions.isDeviceTaken(device));
    }

    private List<Integer> matching(Option option, NodeInfo node, Truth least) {
        DeviceSelector selector = selectors.computeIfAbsent(option, this::selector);
        List<Integer> found = new ArrayList<>();
        for (List<Integer> group : devices.reachableFrom(node.index())) {
            for (Integer device : group) {
                if (suits(option, selector, devices.get(device)).compareTo(least) >= 0) {
                    found.add(device);
                }
            }
        }
        return found;
    }

    private static Truth suits(Option option, DeviceSelector selector, DeviceIndex.Listed entry) {
        for (Taint taint : entry.device().taints()) {
            if (repels(taint, option)) {
                return Truth.NO;
            }
        }
        Truth selected = selector.test(entry.driver(), entry.device().attributes());
        for (DeviceTaintRule rule : entry.rules()) {
            if (repels(rule.taint(), option)) {
                selected = selected.and(rule.narrowed() ? Truth.UNKNOWN : Truth.NO);
            }
        }
        return entry.settled() && !option.partial() ? selected : selected.and(Truth.UNKNOWN);
    }

    private static boolean repels(Taint taint, Option option) {
        return taint.repels() && option.tolerations().stream().noneMatch(one -> one.tolerates(taint));
    }

    private DeviceSelector selector(Option option) {
        DeviceClass deviceClass = devices.deviceClass(option.className());
        return deviceClass == null
                ? DeviceSelector.UNJUDGED
                : DeviceSelector.all(Stream.concat(deviceClass.selectors().stream(), option.selectors().stream())
                        .map(DeviceSelector::parse)
                        .toList());
    }
}
