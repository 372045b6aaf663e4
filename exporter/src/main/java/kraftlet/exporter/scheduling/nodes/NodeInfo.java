package kraftlet.exporter.scheduling.nodes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Taint;
import org.jspecify.annotations.Nullable;

/** A node with the unfinished pods that are bound to it. Immutable: a fork that changes a node replaces its NodeInfo. */
public final class NodeInfo {
    /** Assumed pods, newest first. A linked list, so that assuming one more copies none of the others. */
    private record Assumed(Pod pod, @Nullable Assumed earlier) {}

    private final Node node;
    private final int index;
    private final List<Taint> taints;
    private final BoundPods bound;
    private final @Nullable Assumed assumed;
    private final Resources requested;
    /** The taints that a fork has put on it. */
    private final List<Taint> added;

    private final boolean cordoned;
    private final boolean tainted;

    // Computed on first use. Threads that race compute equal immutable values.
    private @Nullable Resources free;
    private @Nullable Resources committed;
    private @Nullable List<Pod> withHostPorts;
    private @Nullable List<Pod> daemons;

    public NodeInfo(Node node, int index, BoundPods bound) {
        this(node, index, bound, null, bound.requested(), List.of());
    }

    private NodeInfo(
            Node node, int index, BoundPods bound, @Nullable Assumed assumed, Resources requested, List<Taint> added) {
        this.node = node;
        this.index = index;
        this.bound = bound;
        this.assumed = assumed;
        this.requested = requested;
        this.added = added;
        this.taints = added.isEmpty()
                ? node.taints()
                : Stream.concat(node.taints().stream(), added.stream())
                        .distinct()
                        .toList();
        this.cordoned = added.contains(Taint.CORDON) || node.cordoned();
        this.tainted = !taints.isEmpty();
    }

    public NodeInfo with(Pod pod) {
        NodeInfo next = new NodeInfo(
                node,
                index,
                bound,
                new Assumed(pod, assumed),
                requested.plus(pod.constraints().requests()),
                added);
        next.withHostPorts = pod.constraints().hostPorts().isEmpty() ? withHostPorts : null;
        Resources sum = committed;
        next.committed = sum == null ? null : sum.plus(pod.spec().committed());
        return next;
    }

    /** Without the pods of those keys, and without any copy of them that was assumed. */
    public NodeInfo without(Set<Key> pods, Set<String> namespaces) {
        BoundPods left = bound.without(pods, namespaces);
        NodeInfo next = new NodeInfo(node, index, left, null, left.requested(), added);
        for (Assumed one = assumed; one != null; one = one.earlier) {
            next = pods.contains(one.pod.key()) ? next : next.with(one.pod);
        }
        return next;
    }

    public NodeInfo tainted(Taint taint) {
        return new NodeInfo(
                node,
                index,
                bound,
                assumed,
                requested,
                Stream.concat(added.stream(), Stream.of(taint)).toList());
    }

    public Node node() {
        return node;
    }

    /** Its position among the cluster's nodes, which is the same in every fork. */
    public int index() {
        return index;
    }

    public String name() {
        return node.name();
    }

    public @Nullable String label(String key) {
        return node.labels().get(key);
    }

    /** The node's own taints, and those that a fork adds. */
    public List<Taint> taints() {
        return taints;
    }

    public boolean isTainted() {
        return tainted;
    }

    public boolean isCordoned() {
        return cordoned;
    }

    public List<Pod> pods() {
        if (assumed == null) {
            return bound;
        }
        List<Pod> pods = new ArrayList<>(bound);
        for (Assumed one = assumed; one != null; one = one.earlier) {
            pods.add(one.pod);
        }
        return pods;
    }

    /** The DaemonSet pods that the snapshot has on it. */
    public List<Pod> daemons() {
        List<Pod> pods = daemons;
        if (pods == null) {
            pods = List.copyOf(bound.daemons());
            daemons = pods;
        }
        return pods;
    }

    public Resources requested() {
        return requested;
    }

    /** The sum of its pods' limits, with a request wherever a container sets no limit. */
    public Resources committed() {
        Resources total = committed;
        if (total == null) {
            Resources.Sum sum = new Resources.Sum();
            pods().forEach(pod -> sum.add(pod.spec().committed()));
            total = sum.total();
            committed = total;
        }
        return total;
    }

    public Resources free() {
        Resources left = free;
        if (left == null) {
            left = node.allocatable().less(requested());
            free = left;
        }
        return left;
    }

    /** In the order of their names. */
    public List<Pod> podsWithHostPorts() {
        List<Pod> pods = withHostPorts;
        if (pods == null) {
            pods = pods().stream()
                    .filter(pod -> !pod.constraints().hostPorts().isEmpty())
                    .sorted(Comparator.comparing(Pod::key))
                    .toList();
            withHostPorts = pods;
        }
        return pods;
    }

    @Override
    public String toString() {
        return name();
    }
}
