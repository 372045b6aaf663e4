package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Fit;

/**
 * Shows that batches of pods which compete only for room are all placed, whatever the scheduler chooses. A batch is safe
 * if it keeps enough slots even when every other pod is put where it spoils most of them.
 */
final class SpareSlots {
    private SpareSlots() {}

    static boolean suffice(Fork cluster, List<Batch> batches, Effort effort) {
        Narrowing narrowing = new Narrowing(cluster);
        List<BitSet> choices = new ArrayList<>();
        for (Batch batch : batches) {
            Resources requests = batch.pod().constraints().requests();
            if (!Slots.needsOnlyRoom(batch.pod())
                    || !(narrowing.of(batch.pod()) instanceof Fit.Fits fits)
                    || !fits.nodes().stream().allMatch(node -> Slots.isCountable(requests, node))) {
                return false;
            }
            choices.add(fits.nodes().bits());
        }
        for (int i = 0; i < batches.size(); i++) {
            effort.spend(batches.size());
            List<Batch> rivals = new ArrayList<>();
            for (int other = 0; other < batches.size(); other++) {
                // A pod on a virtual node's host takes room from that node too.
                if (other != i
                        && (batches.get(i).room() != null || choices.get(i).intersects(choices.get(other)))) {
                    rivals.add(batches.get(other));
                }
            }
            if (!isSafe(cluster, batches.get(i), cluster.nodes().within(choices.get(i)), rivals)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isSafe(Fork cluster, Batch batch, NodeSet nodes, List<Batch> rivals) {
        Pod pod = batch.pod();
        long[] slots = nodes.stream()
                .mapToLong(node -> Math.min(Slots.on(cluster, node, pod), batch.mostOn(cluster, node, 0)))
                .toArray();
        double spare = (double) Arrays.stream(slots).sum() - batch.count();
        if (rivals.stream()
                        .mapToDouble(rival -> rival.count() * spoiledByOne(batch, rival.pod()))
                        .sum()
                <= spare) {
            return true;
        }
        return batch.room() == null
                && pod.constraints().requests().names().stream()
                                .mapToDouble(resource -> spoiledByVolume(cluster, pod, nodes, slots, resource, rivals))
                                .sum()
                        <= spare;
    }

    /** The most slots that one rival can take from the batch. */
    private static double spoiledByOne(Batch batch, Pod rival) {
        Resources asked = batch.pod().constraints().requests();
        double most = asked.names().stream()
                .mapToDouble(name -> (double) rival.constraints().requests().get(name) / (double) asked.get(name))
                .max()
                .orElse(1);
        RuntimeRoom room = batch.room();
        if (room != null) {
            for (String name : RuntimeRoom.RESOURCES) {
                long size = room.size(batch.pod(), name);
                double factor = room.byLimits()
                        ? Math.max(1, room.runtime().overcommit().of(name))
                        : 1;
                most = size == 0
                        ? most
                        : Math.max(
                                most, factor * (double) rival.spec().committed().get(name) / (double) size);
            }
        }
        return Math.ceil(most);
    }

    /**
     * The most slots that the rivals' total of one resource can take. A node's first slot goes once its leftover room is
     * used up, and each further one costs as much as the pod asks for.
     */
    private static double spoiledByVolume(
            Fork cluster, Pod pod, NodeSet nodes, long[] slots, String resource, List<Batch> rivals) {
        double each = (double) pod.constraints().requests().get(resource);
        double left = rivals.stream()
                .mapToDouble(rival -> (double) rival.count()
                        * (double) rival.pod().constraints().requests().get(resource))
                .sum();
        double[] costs = new double[slots.length];
        int i = 0;
        for (NodeInfo node : nodes) {
            double room =
                    (double) Slots.room(cluster, node, pod.spec().priority()).get(resource);
            costs[i] = slots[i] == 0 ? Double.POSITIVE_INFINITY : room - (double) slots[i] * each + 1;
            i++;
        }
        Arrays.sort(costs);
        double most = 0;
        for (int opened = 0; opened < costs.length && costs[opened] <= left; opened++) {
            left -= costs[opened];
            most = Math.max(most, opened + 1 + Math.floor(left / each));
        }
        return most;
    }
}
