package kraftlet.exporter.scheduling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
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
    private final List<Pod> bound;
    private final @Nullable Assumed assumed;
    private final boolean drained;
    private final boolean tainted;

    // Computed on first use. Threads that race compute equal immutable values.
    private @Nullable Resources requested;
    private @Nullable Resources free;
    private @Nullable List<Pod> withHostPorts;

    NodeInfo(Node node, int index, List<Pod> bound) {
        this(node, index, bound, null, false);
    }

    private NodeInfo(Node node, int index, List<Pod> bound, @Nullable Assumed assumed, boolean drained) {
        this.node = node;
        this.index = index;
        this.bound = bound;
        this.assumed = assumed;
        this.drained = drained;
        this.taints = drained && !node.taints().contains(Taint.CORDON)
                ? Stream.concat(node.taints().stream(), Stream.of(Taint.CORDON)).toList()
                : node.taints();
        this.tainted = !taints.isEmpty();
    }

    NodeInfo with(Pod pod) {
        NodeInfo next = new NodeInfo(node, index, bound, new Assumed(pod, assumed), drained);
        next.requested = requested().plus(pod.constraints().requests());
        next.withHostPorts = pod.constraints().hostPorts().isEmpty() ? withHostPorts : null;
        return next;
    }

    NodeInfo without(Key pod) {
        List<Pod> left = pods().stream().filter(one -> !one.key().equals(pod)).toList();
        return new NodeInfo(node, index, left, null, drained);
    }

    NodeInfo cordon() {
        return new NodeInfo(node, index, bound, assumed, true);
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

    /** The node's own taints, and the one that a fork's cordon adds. */
    public List<Taint> taints() {
        return taints;
    }

    public boolean isTainted() {
        return tainted;
    }

    public boolean isCordoned() {
        return drained || node.cordoned();
    }

    public List<Pod> pods() {
        if (assumed == null) {
            return Collections.unmodifiableList(bound);
        }
        List<Pod> pods = new ArrayList<>(bound);
        for (Assumed one = assumed; one != null; one = one.earlier) {
            pods.add(one.pod);
        }
        return pods;
    }

    public Resources requested() {
        Resources sum = requested;
        if (sum == null) {
            sum = Resources.NONE;
            for (Pod pod : pods()) {
                sum = sum.plus(pod.constraints().requests());
            }
            requested = sum;
        }
        return sum;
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
