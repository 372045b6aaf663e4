package kraftlet.exporter.scheduling.placement;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;

/** The arithmetic of pods that compete for nothing but a node's resources. */
final class Slots {
    private Slots() {}

    /** Whether placing the pod changes a node's free resources and nothing else that a filter reads of it. */
    static boolean needsOnlyRoom(Pod pod) {
        return needsOnlyRoomAndTies(pod) && Effort.terms(pod) == 0;
    }

    /** The same apart from anti-affinity and spread, which a drain judges by itself. */
    static boolean needsOnlyRoomAndTies(Pod pod) {
        Constraints constraints = pod.constraints();
        return constraints.hostPorts().isEmpty()
                && constraints.affinity().isEmpty()
                && pod.claims().isEmpty()
                && pod.spec().deviceClaims().isEmpty()
                && pod.spec().inlineVolumes().isEmpty();
    }

    /** Whether the requests include a resource that the node may serve from devices, which no arithmetic shows. */
    static boolean isCountable(Resources requests, NodeInfo node) {
        return requests.others().isEmpty()
                || requests.others().keySet().stream()
                        .allMatch(name -> node.node().allocatable().get(name) > 0 || requests.get(name) == 0);
    }

    /** What is free on the node, less the room that is held there for preempting pods of at least that priority. */
    static Resources room(ClusterIndex index, NodeInfo node, int priority) {
        Resources room = node.free();
        for (Pod nominee : index.nominated().getOrDefault(node.name(), List.of())) {
            if (nominee.spec().priority() >= priority) {
                room = room.less(nominee.constraints().requests());
            }
        }
        return room;
    }

    /** How many copies of the pod the node has room for. */
    static long on(ClusterIndex index, NodeInfo node, Pod pod) {
        return in(room(index, node, pod.spec().priority()), pod.constraints().requests());
    }

    /** How many times the requests fit in the room. */
    static long in(Resources room, Resources requests) {
        long slots = Math.min(times(room.cpu(), requests.cpu()), times(room.memory(), requests.memory()));
        slots = Math.min(slots, times(room.pods(), requests.pods()));
        for (Map.Entry<String, Long> other : requests.others().entrySet()) {
            slots = Math.min(slots, times(room.get(other.getKey()), other.getValue()));
        }
        return slots;
    }

    /** No more than an int holds, so that sums over all nodes cannot overflow. */
    static long times(long room, long each) {
        return each <= 0 ? Integer.MAX_VALUE : Math.min(Integer.MAX_VALUE, Math.max(0, room) / each);
    }

    static Resources multiplied(Resources amounts, int count) {
        LongUnaryOperator times = amount -> amount > Long.MAX_VALUE / count ? Long.MAX_VALUE : amount * count;
        Map<String, Long> others = new HashMap<>(amounts.others());
        others.replaceAll((name, amount) -> times.applyAsLong(amount));
        return new Resources(
                times.applyAsLong(amounts.cpu()),
                times.applyAsLong(amounts.memory()),
                times.applyAsLong(amounts.pods()),
                others);
    }

    static Resources larger(Resources one, Resources other) {
        if (other.fitsIn(one)) {
            return one;
        }
        Map<String, Long> others = new HashMap<>(one.others());
        other.others().forEach((name, amount) -> others.merge(name, amount, Math::max));
        return new Resources(
                Math.max(one.cpu(), other.cpu()),
                Math.max(one.memory(), other.memory()),
                Math.max(one.pods(), other.pods()),
                others);
    }
}
