package kraftlet.exporter.scheduling.index;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.nodes.LabelIndex;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Postings;

/** Some of the snapshot's bound pods, in the order of their nodes, so that a set of them is a set of positions. */
final class PodTable {
    static final PodTable EMPTY = new PodTable(List.of());

    final Pod[] pods;
    final int[] nodes;
    final LabelIndex labels;
    final BitSet terminating = new BitSet();

    /** For each position, the first one on a later node. */
    final int[] nextNode;

    private final Lazy<int[]> byName = new Lazy<>(this::sortByName);
    private final Lazy<Map<String, Postings>> byNamespace = new Lazy<>(this::groupByNamespace);

    PodTable(List<Placed> placed) {
        Pod[] all = new Pod[placed.size()];
        pods = all;
        nodes = new int[all.length];
        nextNode = new int[all.length];
        for (int i = all.length - 1; i >= 0; i--) {
            all[i] = placed.get(i).pod();
            nodes[i] = placed.get(i).node();
            nextNode[i] = i + 1 < all.length && nodes[i + 1] == nodes[i] ? nextNode[i + 1] : i + 1;
            if (all[i].deletion() != null) {
                terminating.set(i);
            }
        }
        labels = new LabelIndex(all.length, i -> all[i].labels());
    }

    /** The positions, in the order of the pods' names. */
    int[] byName() {
        return byName.get();
    }

    Map<String, Postings> byNamespace() {
        return byNamespace.get();
    }

    private int[] sortByName() {
        return IntStream.range(0, pods.length)
                .boxed()
                .sorted(Comparator.comparing(i -> pods[i].key()))
                .mapToInt(i -> i)
                .toArray();
    }

    private Map<String, Postings> groupByNamespace() {
        Map<String, Postings> groups = new HashMap<>();
        for (int i = 0; i < pods.length; i++) {
            Postings.add(groups, pods[i].namespace(), i);
        }
        return groups;
    }
}
