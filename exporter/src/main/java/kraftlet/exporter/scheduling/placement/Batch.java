package kraftlet.exporter.scheduling.placement;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Some copies of one pod to place.
 *
 * @param room the bounds of the runtime that the pod is meant for, if it is meant for one
 * @param onePer for a DaemonSet, the nodes that want a pod and have none, by index
 */
public record Batch(
        Pod pod,
        int count,
        @Nullable RuntimeRoom room,
        @Nullable BitSet onePer) {
    /** The bounds of the runtime whose nodes the pod demands, or null. */
    public static @Nullable RuntimeRoom roomOf(Pod pod, List<RuntimeRoom> rooms) {
        return rooms.stream()
                .filter(room -> room.runtime().isRequiredBy(pod.constraints().nodeAffinity()))
                .findFirst()
                .orElse(null);
    }

    public Batch times(int copies) {
        return new Batch(pod, copies, room, onePer);
    }

    /** How many more the node may take for all that the scheduler does not know, given those of the batch that it has. */
    public long mostOn(ClusterIndex index, NodeInfo node, int there) {
        long most = room == null ? Integer.MAX_VALUE : room.slots(index, node, pod);
        return onePer == null ? most : Math.min(most, onePer.get(node.index()) ? 1 - there : 0);
    }

    /** Assumes as many as fit on the fork, beside those that are there already. */
    public Copies.Placed place(Fork fork, Map<Integer, Integer> there, Effort effort) {
        return Copies.place(fork, pod, count, node -> mostOn(fork, node, there.getOrDefault(node.index(), 0)), effort);
    }
}
