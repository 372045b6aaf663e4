package kraftlet.exporter.scheduling;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.scheduling.devices.DeviceAllocator;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.steps.VolumeBinder;

/**
 * A private copy of an index, on which one thread tries out changes. A {@link Narrowing} or an {@link Attempt} on it
 * follows every change: an assumed pod is added to what they have computed, and any other change discards it.
 */
public final class Fork extends ClusterIndex {
    public Fork(ClusterIndex parent) {
        super(parent);
    }

    /** Places the pod there, whether or not it fits. The same pod may be assumed many times, as copies. */
    public void assume(Pod pod, NodeInfo node) {
        int index = node.index();
        infos[index] = infos[index].with(pod);
        changed.set(index);
        if (!pod.claims().isEmpty()) {
            VolumeBinder.bind(pod, node, this);
        }
        DeviceAllocator.reserve(pod, node, this);
        assumptions().add(new Placed(pod, index));
    }

    /** Takes a pod off the node that it is bound to, and off any where it was assumed. */
    public void remove(Pod pod) {
        remove(List.of(pod));
    }

    /** The same for many pods, at the cost of one pass over each of their nodes. */
    public void remove(Collection<Pod> pods) {
        Set<Key> keys = pods.stream().map(Pod::key).collect(Collectors.toSet());
        Set<String> namespaces = pods.stream().map(Pod::namespace).collect(Collectors.toSet());
        BitSet holders = assumptions().nodesOf(keys);
        for (Pod pod : pods) {
            NodeInfo home = node(pod.nodeName());
            if (home != null) {
                holders.set(home.index());
            }
        }
        holders.stream().forEach(index -> infos[index] = infos[index].without(keys, namespaces));
        changed.or(holders);
        assumptions().remove(keys, holders);
    }

    /** Closes the node to new pods, as a drain does. It still counts as a domain of a topology spread. */
    public void cordon(NodeInfo node) {
        taint(node, Taint.CORDON);
    }

    public void taint(NodeInfo node, Taint taint) {
        infos[node.index()] = infos[node.index()].tainted(taint);
        assumptions().invalidate();
    }

    /** Takes the node away, with its pods. */
    public void removeNode(NodeInfo node) {
        nodes = nodes.where(other -> other.index() != node.index());
        assumptions().removeNode(node.index());
    }

    /** Adds a claim template: each pod that is assumed with a claim of this name gets a volume of its own. */
    public void suppose(Claim template) {
        assumptions().suppose(template);
    }
}
