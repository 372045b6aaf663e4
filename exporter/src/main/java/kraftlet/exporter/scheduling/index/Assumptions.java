package kraftlet.exporter.scheduling.index;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.nodes.Placed;
import org.jspecify.annotations.Nullable;

/** How a fork differs from its snapshot. Only the fork changes it. */
public final class Assumptions {
    /** Where an assumed pod's claim went: to a free volume, or to be provisioned for the node. */
    public record Binding(String node, @Nullable Volume volume) {}

    private final List<Placed> pods = new ArrayList<>();
    private final Set<Key> removedPods = new HashSet<>();
    private final BitSet nodesWithRemovals = new BitSet();
    private final BitSet removedNodes = new BitSet();
    private final Map<Key, Claim> templates = new HashMap<>();
    private final Map<Key, Binding> bindings = new HashMap<>();
    private final Set<Key> takenVolumes = new HashSet<>();
    private final IdentityHashMap<Claim, VolumePool.Offer> offers = new IdentityHashMap<>();
    private final Map<Key, NodeAffinity> devicePlaces = new HashMap<>();
    private final BitSet takenDevices = new BitSet();
    private int generation;

    /** The first {@link #filed} assumed pods, by the keys and values of their labels. */
    private final Map<String, Map<String, List<Placed>>> byLabel = new HashMap<>();

    private int filed;

    public Assumptions copy() {
        Assumptions copy = new Assumptions();
        copy.pods.addAll(pods);
        copy.removedPods.addAll(removedPods);
        copy.nodesWithRemovals.or(nodesWithRemovals);
        copy.removedNodes.or(removedNodes);
        copy.templates.putAll(templates);
        copy.bindings.putAll(bindings);
        copy.takenVolumes.addAll(takenVolumes);
        copy.devicePlaces.putAll(devicePlaces);
        copy.takenDevices.or(takenDevices);
        return copy;
    }

    /** Changes whenever anything but the list of assumed pods does. Within a generation that list only grows. */
    public int generation() {
        return generation;
    }

    public void invalidate() {
        generation++;
    }

    /** The assumed pods, oldest first. */
    public List<Placed> pods() {
        return pods;
    }

    /** The assumed pods that have the rarest of the labels that the selector asks for, or all if it asks for none. */
    List<Placed> candidates(Selector selector) {
        for (; filed < pods.size(); filed++) {
            Placed one = pods.get(filed);
            one.pod()
                    .labels()
                    .forEach((key, value) -> byLabel.computeIfAbsent(key, unused -> new HashMap<>())
                            .computeIfAbsent(value, unused -> new ArrayList<>())
                            .add(one));
        }
        List<Placed> fewest = pods;
        for (Requirement one : selector.requirements()) {
            if (one.operator() == Requirement.Operator.IN && one.values().size() == 1) {
                List<Placed> having = byLabel.getOrDefault(one.key(), Map.of())
                        .getOrDefault(one.values().get(0), List.of());
                fewest = having.size() < fewest.size() ? having : fewest;
            }
        }
        return fewest;
    }

    private void removeIf(Predicate<Placed> gone) {
        if (pods.removeIf(gone)) {
            byLabel.clear();
            filed = 0;
        }
    }

    public void add(Placed pod) {
        pods.add(pod);
    }

    /** Where copies of the pods were assumed. */
    public BitSet nodesOf(Set<Key> keys) {
        BitSet nodes = new BitSet();
        pods.stream().filter(one -> keys.contains(one.pod().key())).forEach(one -> nodes.set(one.node()));
        return nodes;
    }

    public void remove(Set<Key> keys, BitSet nodes) {
        removeIf(one -> keys.contains(one.pod().key()));
        removedPods.addAll(keys);
        nodesWithRemovals.or(nodes);
        invalidate();
    }

    public void removeNode(int node) {
        removeIf(one -> one.node() == node);
        removedNodes.set(node);
        nodesWithRemovals.set(node);
        invalidate();
    }

    boolean hasRemovals() {
        return !nodesWithRemovals.isEmpty();
    }

    boolean hasRemovalsOn(int node) {
        return nodesWithRemovals.get(node);
    }

    /** Whether a pod that the snapshot has on that node is gone. */
    boolean isRemoved(Pod pod, int node) {
        return nodesWithRemovals.get(node) && (removedNodes.get(node) || removedPods.contains(pod.key()));
    }

    public void suppose(Claim template) {
        templates.put(template.key(), template);
        invalidate();
    }

    public @Nullable Claim template(Key claim) {
        return templates.get(claim);
    }

    public @Nullable Binding binding(Key claim) {
        return bindings.get(claim);
    }

    public void bind(Key claim, Binding binding) {
        bindings.put(claim, binding);
        invalidate();
    }

    /** Kept, so that each copy of a pod resumes the search for a free volume where the last one ended. */
    public VolumePool.Offer offer(Claim claim, StorageIndex storage) {
        return offers.computeIfAbsent(claim, storage::offerFor);
    }

    /** Where an assumed pod got the devices of a claim that other pods may share. */
    public @Nullable NodeAffinity devicePlace(Key claim) {
        return devicePlaces.get(claim);
    }

    public void placeDevices(Key claim, NodeAffinity place) {
        devicePlaces.put(claim, place);
        invalidate();
    }

    public void takeDevice(int device) {
        takenDevices.set(device);
    }

    public boolean isDeviceTaken(int device) {
        return takenDevices.get(device);
    }

    public void take(Volume volume) {
        takenVolumes.add(volume.key());
    }

    public boolean hasTakenVolumes() {
        return !takenVolumes.isEmpty();
    }

    public boolean isTaken(Volume volume) {
        return hasTakenVolumes() && takenVolumes.contains(volume.key());
    }
}
