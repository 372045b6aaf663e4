package kraftlet.exporter.scheduling.index;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.nodes.Topology;

/** The placed pods that a look-up found. */
public final class PodMatches {
    /** From this many pods on, their first names are found sooner by walking the table in the order of names. */
    private static final int MANY = 256;

    private final PodTable table;
    private final BitSet found;
    private final List<Placed> listed;

    PodMatches(PodTable table, BitSet found, List<Placed> listed) {
        this.table = table;
        this.found = found;
        this.listed = listed;
    }

    static PodMatches of(List<Placed> pods) {
        return new PodMatches(PodTable.EMPTY, new BitSet(), pods);
    }

    public boolean isEmpty() {
        return found.isEmpty() && listed.isEmpty();
    }

    /** Adds the domains that hold one of the pods. */
    public void markDomains(Topology topology, BitSet domains) {
        for (int i = found.nextSetBit(0); i >= 0; i = found.nextSetBit(table.nextNode[i])) {
            topology.mark(table.nodes[i], domains);
        }
        listed.forEach(one -> topology.mark(one.node(), domains));
    }

    /** How many of the pods on the counted nodes each domain holds, leaving out those that are being deleted. */
    public int[] countStaying(Topology topology, BitSet counted) {
        int[] counts = new int[topology.size()];
        BitSet staying = found.get(0, table.pods.length);
        staying.andNot(table.terminating);
        // A run of matching pods on one node is counted at once.
        for (int from = staying.nextSetBit(0), runEnd = 0, to; from >= 0; from = staying.nextSetBit(to)) {
            runEnd = from < runEnd ? runEnd : staying.nextClearBit(from);
            to = Math.min(runEnd, table.nextNode[from]);
            if (counted.get(table.nodes[from])) {
                counts[topology.of(table.nodes[from])] += to - from;
            }
        }
        for (Placed one : listed) {
            if (counted.get(one.node()) && one.pod().deletion() == null) {
                counts[topology.of(one.node())]++;
            }
        }
        return counts;
    }

    public PodMatches in(Topology topology, BitSet domains) {
        BitSet kept = found.get(0, table.pods.length);
        for (int i = found.nextSetBit(0); i >= 0; i = found.nextSetBit(table.nextNode[i])) {
            if (!topology.isIn(table.nodes[i], domains)) {
                kept.clear(i, table.nextNode[i]);
            }
        }
        return new PodMatches(
                table,
                kept,
                listed.stream()
                        .filter(one -> topology.isIn(one.node(), domains))
                        .toList());
    }

    /** In the order of their names. */
    public Sample<Key> names() {
        int count = found.cardinality();
        List<Key> names = new ArrayList<>();
        if (count < MANY) {
            found.stream().forEach(i -> names.add(table.pods[i].key()));
        } else {
            int[] order = table.byName();
            for (int i = 0; names.size() < Sample.SIZE; i++) {
                if (found.get(order[i])) {
                    names.add(table.pods[order[i]].key());
                }
            }
        }
        listed.forEach(one -> names.add(one.pod().key()));
        names.sort(Comparator.naturalOrder());
        return new Sample<>(Sample.of(names).first(), count + listed.size());
    }
}
