package kraftlet.exporter.scheduling.index;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.scheduling.nodes.BoundPods;
import kraftlet.exporter.scheduling.nodes.NodeIndex;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Postings;

/** The unfinished pods, sorted out by node. It reads the list's arrays, and a pod itself only when that is asked for. */
public final class PodsByNode {
    private final PodList pods;

    /** For each pod, the index of the node on which it holds a place, or -1. */
    private final int[] nodeOf;

    /** The positions of the pods that hold a place. Those on node n are from {@code start[n]} up to {@code start[n + 1]}. */
    private final int[] inNodeOrder;

    private final int[] start;
    private final List<Pod> unbound = new ArrayList<>();
    private final Set<String> lostNodes = new HashSet<>();

    public PodsByNode(PodList pods, NodeIndex nodes) {
        this.pods = pods;
        nodeOf = new int[pods.size()];
        start = new int[nodes.size() + 1];
        for (int node = 0; node < nodes.size(); node++) {
            if (!nodes.get(node).ready()) {
                lostNodes.add(nodes.get(node).name());
            }
        }
        for (int i = 0; i < nodeOf.length; i++) {
            nodeOf[i] = pods.isFinished(i) ? -1 : add(i, nodes.indexOf(pods.nodeName(i)));
        }

        // A counting sort: each node's count becomes its end, and then, as its pods are filled in, its start.
        for (int node = 1; node < start.length; node++) {
            start[node] += start[node - 1];
        }
        inNodeOrder = new int[start[nodes.size()]];
        for (int i = nodeOf.length - 1; i >= 0; i--) {
            if (nodeOf[i] >= 0) {
                inNodeOrder[--start[nodeOf[i]]] = i;
            }
        }
    }

    private int add(int position, int node) {
        if (node >= 0) {
            start[node]++;
        } else if (pods.nodeName(position).isEmpty()) {
            unbound.add(pods.get(position));
        } else {
            lostNodes.add(pods.nodeName(position));
        }
        return node;
    }

    public BoundPods on(int node) {
        return new BoundPods(pods, inNodeOrder, start[node], start[node + 1]);
    }

    public List<Pod> unbound() {
        return unbound;
    }

    /** Whether the node of one of these pods is not Ready, or does not exist. */
    public boolean isLost(String node) {
        return !lostNodes.isEmpty() && lostNodes.contains(node);
    }

    public interface Visitor {
        void visit(String namespace, Map<String, String> labels, int node);
    }

    void visit(Visitor visitor, Assumptions assumptions) {
        for (int i = 0; i < nodeOf.length; i++) {
            int node = nodeOf[i];
            if (node >= 0 && !(assumptions.hasRemovalsOn(node) && assumptions.isRemoved(pods.get(i), node))) {
                visitor.visit(pods.namespace(i), pods.labels(i), node);
            }
        }
    }

    List<Placed> withAntiAffinity() {
        return where(i -> !pods.constraints(i).antiAffinity().isEmpty());
    }

    List<Placed> withClaims() {
        return where(i -> !pods.get(i).claims().isEmpty());
    }

    List<Placed> all() {
        return where(i -> true);
    }

    /** The pods at the wanted positions that hold a place, in the order of their nodes. */
    private List<Placed> where(IntPredicate wanted) {
        List<Placed> placed = new ArrayList<>();
        for (int position : inNodeOrder) {
            if (wanted.test(position)) {
                placed.add(new Placed(pods.get(position), nodeOf[position]));
            }
        }
        return placed;
    }

    /** For each namespace, where its pods come in the order of nodes. */
    Map<String, Postings> byNamespace() {
        Map<String, Postings> groups = new HashMap<>();
        for (int rank = 0; rank < inNodeOrder.length; rank++) {
            Postings.add(groups, pods.namespace(inNodeOrder[rank]), rank);
        }
        return groups;
    }

    /** The pods that come at those places in the order of nodes. */
    List<Placed> at(Postings ranks) {
        List<Placed> placed = new ArrayList<>(ranks.size());
        for (int i = 0; i < ranks.size(); i++) {
            int position = inNodeOrder[ranks.get(i)];
            placed.add(new Placed(pods.get(position), nodeOf[position]));
        }
        return placed;
    }
}
