package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;

/**
 * Proves, without placing them, that some pods all find a node in whichever order they come. It divides each node's
 * room into slots that hold the largest pod: a pod with as many slots to choose from as there are pods finds one free.
 */
final class AnyOrder {
    /** The slots on the nodes that would take a pod, and the most on one of them. */
    private record Supply(long slots, long most) {}

    /** Of the pods under one runtime's bound, the one that counts most of a resource. */
    private record Capped(RuntimeRoom cap, String resource, Pod pod) {}

    private final ClusterIndex drained;
    private final List<Mover> movers;
    private final Set<Mover.Needs> needs = new HashSet<>();
    private final List<Capped> largestCapped = new ArrayList<>();
    private final Resources largest;
    private final boolean onlyRoom;

    /** By node; zero until it is counted. */
    private final long[] slots;

    private AnyOrder(ClusterIndex drained, List<Mover> movers) {
        this.drained = drained;
        this.movers = movers;
        movers.forEach(mover -> needs.add(mover.needs()));
        largest =
                needs.stream().map(one -> one.example.constraints().requests()).reduce(Resources.NONE, Slots::larger);
        Map<RuntimeRoom, List<Pod>> byCap = new HashMap<>();
        for (Mover.Needs one : needs) {
            if (one.cap != null) {
                byCap.computeIfAbsent(one.cap, unused -> new ArrayList<>()).add(one.example);
            }
        }
        byCap.forEach((cap, pods) -> RuntimeRoom.RESOURCES.forEach(resource -> largestCapped.add(new Capped(
                cap, resource, Collections.max(pods, Comparator.comparingLong(pod -> cap.size(pod, resource)))))));
        onlyRoom = needs.stream().allMatch(one -> one.onlyRoom);
        slots = new long[drained.nodeIndex().size()];
    }

    /** False says only that there is no such proof. */
    static boolean works(List<Mover> movers, Separations separations, ClusterIndex drained) {
        AnyOrder proof = new AnyOrder(drained, movers);
        return movers.stream().noneMatch(Mover::mayBeLetIn)
                && proof.needs.stream().allMatch(proof::affectsOnlyItsNode)
                && proof.eachHasSlots(separations);
    }

    private boolean eachHasSlots(Separations separations) {
        ToIntFunction<Separations.Ties> rivals = separations.rivals();
        long uncapped =
                movers.stream().filter(mover -> mover.needs().cap == null).count();
        Map<Mover.Needs, Supply> supplies = new HashMap<>();
        for (Mover mover : movers) {
            Supply supply = supplies.computeIfAbsent(mover.needs(), this::supply);
            // A rival takes a whole node from it. So may an ordinary pod, by filling a virtual node's host.
            long spoilers = Math.min(
                    movers.size() - 1, rivals.applyAsInt(mover.ties()) + (mover.needs().cap == null ? 0 : uncapped));
            long closed = separations.closedTo(mover.ties());
            boolean enough = mover.needs().nodes.size() - closed >= movers.size()
                    || supply.slots - (closed + spoilers) * supply.most >= movers.size() - spoilers;
            if (!enough || !separations.isByNode(mover.ties())) {
                return false;
            }
        }
        return true;
    }

    private Supply supply(Mover.Needs of) {
        long total = 0;
        long most = 0;
        for (NodeInfo node : of.nodes) {
            long here = slotsOn(node);
            total += here;
            most = Math.max(most, here);
        }
        return new Supply(total, most);
    }

    /** Where pods compete for more than room, a node is one slot. */
    private long slotsOn(NodeInfo node) {
        if (slots[node.index()] == 0) {
            long count = onlyRoom ? Slots.in(Slots.room(drained, node, Integer.MIN_VALUE), largest) : 1;
            for (Capped capped : largestCapped) {
                count = Math.min(count, capped.cap.slots(drained, node, capped.pod, capped.resource));
            }
            slots[node.index()] = Math.max(1, Math.min(count, movers.size()));
        }
        return slots[node.index()];
    }

    private boolean affectsOnlyItsNode(Mover.Needs one) {
        Pod pod = one.example;
        return pod.spec().deviceClaims().isEmpty()
                && pod.claims().stream()
                        .map(name -> drained.claim(new Key(pod.namespace(), name)))
                        .allMatch(claim -> claim != null && claim.state() == Claim.State.BOUND);
    }
}
