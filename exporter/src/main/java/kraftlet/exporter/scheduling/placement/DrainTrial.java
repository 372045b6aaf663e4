package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import kraftlet.exporter.scheduling.Attempt;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import org.jspecify.annotations.Nullable;

/** One order in which evicted pods could reach the scheduler. It tries those that wait again while anything changes. */
final class DrainTrial {
    /** The scheduler's minFeasibleNodesToFind. */
    private static final int ENOUGH = 100;

    private final Fork fork;
    private final Narrowing narrowing;
    private final Separations separations;
    private final Skews skews;
    private final NodeSet open;
    private final @Nullable Random chance;
    private final Map<Mover.Needs, Candidates> shared = new HashMap<>();

    /** Those that found no node, with the version of their spread at the time. */
    private final Map<Mover.Peers, Integer> failed = new HashMap<>();

    private List<Mover> stranded;
    private int next;

    /** Nodes only fill up, so one that has refused a pod which needs only room is not asked again. */
    private record Candidates(Attempt attempt, BitSet nodes) {}

    /** Without {@code chance} each pod gets the emptiest node, which the scheduler prefers if nothing else sways it. */
    DrainTrial(
            Fork drained,
            NodeSet open,
            Separations separations,
            Skews skews,
            List<Mover> order,
            @Nullable Random chance) {
        fork = new Fork(drained);
        narrowing = Drain.apartFromTies(fork);
        this.separations = separations.copy();
        this.skews = skews.copy();
        this.open = open;
        this.chance = chance;
        stranded = order;
        int before;
        do {
            before = stranded.size();
            List<Mover> waiting = new ArrayList<>();
            for (Mover mover : stranded) {
                if (!place(mover)) {
                    waiting.add(mover);
                }
            }
            stranded = waiting;
        } while (stranded.size() < before && stranded.stream().anyMatch(Mover::mayBeLetIn));
    }

    List<Mover> stranded() {
        return stranded;
    }

    /** The cluster afterwards. */
    Fork after() {
        return fork;
    }

    private boolean place(Mover mover) {
        int version = skews.version(mover.spread());
        List<NodeInfo> feasible = failed.getOrDefault(mover.peers(), -1) == version ? List.of() : feasible(mover);
        if (feasible.isEmpty()) {
            if (mover.needs().onlyRoom) {
                failed.put(mover.peers(), version);
            }
            return false;
        }
        NodeInfo node = chance != null && chance.nextBoolean()
                ? feasible.get(chance.nextInt(feasible.size()))
                : NodeSearch.emptiest(feasible, mover.requests());
        fork.assume(mover.pod(), node);
        separations.place(mover.ties(), node);
        skews.place(mover.spread(), node);
        return true;
    }

    /** As the scheduler does, it stops once it has enough nodes, and the next search goes on from there. */
    private List<NodeInfo> feasible(Mover mover) {
        Mover.Needs needs = mover.needs();
        Candidates candidates = needs.onlyRoom ? shared.computeIfAbsent(needs, this::candidates) : candidates(needs);
        List<NodeInfo> found = new ArrayList<>();
        BitSet nodes = skews.withoutFullZones(mover.spread(), candidates.nodes);
        for (int left = nodes.cardinality(); left > 0 && found.size() < ENOUGH; left--) {
            int index = nodes.nextSetBit(next);
            NodeInfo node = fork.node(index < 0 ? nodes.nextSetBit(0) : index);
            next = node.index() + 1;
            if (!separations.allows(mover.ties(), node) || !skews.allows(mover.spread(), node)) {
                continue;
            }
            if (needs.isUnderCap(fork, node) && candidates.attempt.allows(node)) {
                found.add(node);
            } else {
                candidates.nodes.clear(node.index());
            }
        }
        return found;
    }

    private Candidates candidates(Mover.Needs needs) {
        return new Candidates(narrowing.attempt(needs.example), (needs.needsPartner ? open : needs.nodes).bits());
    }
}
