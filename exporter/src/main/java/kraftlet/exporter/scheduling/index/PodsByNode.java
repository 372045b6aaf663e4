package kraftlet.exporter.scheduling.index;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;

/**
 * The unfinished pods, sorted out by node. It passes over them in the inventory's order, which is their order in memory;
 * going from node to node would miss the processor's cache at every pod.
 */
public final class PodsByNode {
    private final List<Pod> pods;

    /** For each pod, the index of the node on which it holds a place, or -1. */
    private final int[] nodeOf;

    private final List<List<Pod>> bound = new ArrayList<>();
    private final Resources.Sum[] requested;
    private final List<Placed> withAntiAffinity = new ArrayList<>();
    private final List<Pod> unbound = new ArrayList<>();
    private final Set<String> lostNodes = new HashSet<>();

    public PodsByNode(List<Pod> pods, NodeIndex nodes) {
        this.pods = pods;
        nodeOf = new int[pods.size()];
        requested = new Resources.Sum[nodes.size()];
        for (int node = 0; node < nodes.size(); node++) {
            bound.add(new ArrayList<>(pods.size() / nodes.size()));
            requested[node] = new Resources.Sum();
            if (!nodes.get(node).ready()) {
                lostNodes.add(nodes.get(node).name());
            }
        }
        int position = 0;
        for (Pod pod : pods) {
            nodeOf[position++] = pod.isFinished() ? -1 : add(pod, nodes.indexOf(pod.nodeName()));
        }
    }

    private int add(Pod pod, int node) {
        if (node >= 0) {
            bound.get(node).add(pod);
            requested[node].add(pod.constraints().requests());
            if (!pod.constraints().antiAffinity().isEmpty()) {
                withAntiAffinity.add(new Placed(pod, node));
            }
        } else if (pod.isBound()) {
            lostNodes.add(pod.nodeName());
        } else {
            unbound.add(pod);
        }
        return node;
    }

    public List<Pod> on(int node) {
        return bound.get(node);
    }

    public Resources requestedOn(int node) {
        return requested[node].total();
    }

    public List<Pod> unbound() {
        return unbound;
    }

    /** Whether the node of one of these pods is not Ready, or does not exist. */
    public boolean isLost(String node) {
        return !lostNodes.isEmpty() && lostNodes.contains(node);
    }

    List<Placed> withAntiAffinity() {
        return inNodeOrder(new ArrayList<>(withAntiAffinity));
    }

    /** The wanted pods that hold a place, in the order of their nodes. */
    List<Placed> where(Predicate<Pod> wanted) {
        List<Placed> placed = new ArrayList<>();
        for (int position = 0; position < nodeOf.length; position++) {
            if (nodeOf[position] >= 0 && wanted.test(pods.get(position))) {
                placed.add(new Placed(pods.get(position), nodeOf[position]));
            }
        }
        return inNodeOrder(placed);
    }

    /** The positions of the pods that hold a place. */
    Map<String, Postings> byNamespace() {
        Map<String, Postings> groups = new HashMap<>();
        for (int position = 0; position < nodeOf.length; position++) {
            if (nodeOf[position] >= 0) {
                Postings.add(groups, pods.get(position).namespace(), position);
            }
        }
        return groups;
    }

    /** The pods at those positions, in the order of their nodes. */
    List<Placed> at(Postings positions) {
        List<Placed> placed = new ArrayList<>(positions.size());
        for (int i = 0; i < positions.size(); i++) {
            placed.add(new Placed(pods.get(positions.get(i)), nodeOf[positions.get(i)]));
        }
        return inNodeOrder(placed);
    }

    private static List<Placed> inNodeOrder(List<Placed> pods) {
        pods.sort(Comparator.comparingInt(Placed::node));
        return pods;
    }
}
