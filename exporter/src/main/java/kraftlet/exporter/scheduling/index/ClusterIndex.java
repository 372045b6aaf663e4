package kraftlet.exporter.scheduling.index;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.scheduling.nodes.NearMiss;
import kraftlet.exporter.scheduling.nodes.NodeIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.ResourceColumns;
import kraftlet.exporter.scheduling.nodes.Topology;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot, indexed for scheduling. It never changes and any thread may read it; a fork is a copy to change.
 * Nodes are in the order of their names, so that replicas of the exporter name the same culprit.
 */
public class ClusterIndex {
    protected final NodeInfo[] infos;
    protected final BitSet changed = new BitSet();
    protected NodeSet nodes;

    private final ClusterIndex origin;
    private final Snapshot snapshot;
    private final NodeIndex nodeIndex;
    private final NearMiss nearMiss;
    private final PodsByNode pods;
    private final PodIndex podIndex;
    private final Lazy<StorageIndex> storage;
    private final Lazy<DeviceIndex> devices;
    private final Lazy<Attachments> attachments;
    private final ResourceColumns allocatable;
    private final ResourceColumns free;
    private final Map<String, List<Pod>> nominated;
    private final Assumptions assumptions;
    private final PlacedPods placed;

    public ClusterIndex(Snapshot snapshot) {
        this(snapshot, NodeIndex.EMPTY);
    }

    /** Takes over the earlier {@link #nodeIndex} if the nodes are as they were. */
    public ClusterIndex(Snapshot snapshot, NodeIndex earlier) {
        Inventory inventory = snapshot.inventory();
        NodeIndex byName = earlier.next(inventory.nodes());
        PodsByNode sorted = new PodsByNode(inventory.podList(), byName);
        pods = sorted;
        infos = new NodeInfo[byName.size()];
        Arrays.setAll(infos, i -> new NodeInfo(byName.get(i), i, sorted.on(i)));
        nominated = sorted.unbound().stream()
                .filter(pod ->
                        pod.deletion() == null && !pod.status().nominatedNode().isEmpty())
                .collect(Collectors.groupingBy(pod -> pod.status().nominatedNode()));
        this.origin = this;
        this.snapshot = snapshot;
        nodeIndex = byName;
        nearMiss = new NearMiss(byName);
        nodes = new NodeSet(infos, byName.matching(Selector.EVERYTHING));
        podIndex = new PodIndex(sorted, inventory.namespaces(), byName);
        storage = new Lazy<>(() -> new StorageIndex(snapshot, byName));
        devices = new Lazy<>(() -> new DeviceIndex(inventory, byName));
        attachments = new Lazy<>(() -> new Attachments(this));
        allocatable = new ResourceColumns(infos, node -> node.node().allocatable());
        free = new ResourceColumns(infos, NodeInfo::free);
        assumptions = new Assumptions();
        placed = new PlacedPods(podIndex, assumptions);
    }

    /** Shares all that is derived from the snapshot, and copies only what a fork can change. */
    protected ClusterIndex(ClusterIndex parent) {
        origin = parent.origin;
        snapshot = parent.snapshot;
        nodeIndex = parent.nodeIndex;
        nearMiss = parent.nearMiss;
        pods = parent.pods;
        podIndex = parent.podIndex;
        storage = parent.storage;
        devices = parent.devices;
        attachments = parent.attachments;
        nominated = parent.nominated;
        allocatable = parent.allocatable;
        free = parent.free;
        infos = parent.infos.clone();
        changed.or(parent.changed);
        nodes = new NodeSet(infos, parent.nodes.bits());
        assumptions = parent.assumptions.copy();
        placed = new PlacedPods(podIndex, assumptions);
    }

    /** The index of the snapshot as it is. */
    public ClusterIndex origin() {
        return origin;
    }

    /** Whether pods may yet be assumed on it. */
    public boolean isFork() {
        return this != origin;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public NodeIndex nodeIndex() {
        return nodeIndex;
    }

    public NodeSet nodes() {
        return nodes;
    }

    public @Nullable NodeInfo node(String name) {
        int index = nodeIndex.indexOf(name);
        return index >= 0 && nodes.has(infos[index]) ? infos[index] : null;
    }

    /** The node with that {@link NodeInfo#index}, with its present load. */
    public NodeInfo node(int index) {
        return infos[index];
    }

    /** Those of the nodes whose load is not the snapshot's: none, unless it is a fork. */
    public NodeSet changedAmong(NodeSet some) {
        return some.within(changed);
    }

    /** Whether the snapshot has a pod on that node, and the node is not Ready or does not exist. */
    public boolean isLost(String node) {
        return pods.isLost(node);
    }

    /** The snapshot's unfinished pods that have no node. */
    public List<Pod> unbound() {
        return pods.unbound();
    }

    public NodeSet matching(Selector selector) {
        return nodes.within(nodeIndex.matching(selector));
    }

    public NodeSet matching(NodeAffinity affinity) {
        return affinity.equals(NodeAffinity.ANY) ? nodes : nodes.within(nodeIndex.matching(affinity));
    }

    public Topology topology(String key) {
        return nodeIndex.topology(key);
    }

    public NearMiss nearMiss() {
        return nearMiss;
    }

    public Namespace namespace(String name) {
        return podIndex.namespace(name);
    }

    public PlacedPods placed() {
        return placed;
    }

    public StorageIndex storage() {
        return storage.get();
    }

    public DeviceIndex devices() {
        return devices.get();
    }

    public Attachments attachments() {
        return attachments.get();
    }

    public ResourceColumns allocatable() {
        return allocatable;
    }

    /** Its columns are the snapshot's, in a fork too. */
    public ResourceColumns free() {
        return free;
    }

    /** The pods that wait for a preemption, by the name of the node that they are nominated for. */
    public Map<String, List<Pod>> nominated() {
        return nominated;
    }

    /** Whether the view of that resource was in step with the cluster when the pod began to wait. */
    public boolean knows(ApiResource resource, Pod pod) {
        return StorageIndex.knows(snapshot, resource, pod);
    }

    /** Whether an object that is not in the view can be said not to exist. */
    public boolean isMissing(ApiResource resource, Key key, Pod pod) {
        return knows(resource, pod) && !snapshot.inventory().isUnreadable(resource, key);
    }

    /** How it differs from the snapshot: not at all, unless it is a fork. */
    public Assumptions assumptions() {
        return assumptions;
    }

    /** A claim of the cluster, or one that a fork supposes. */
    public @Nullable Claim claim(Key key) {
        Claim template = assumptions.template(key);
        return template != null ? template : storage().claim(key);
    }
}
