package kraftlet.exporter.scheduling.nodes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Selector;

/** The snapshot's nodes, numbered in the order of their names, and found by name, label or topology. It holds nothing of any pod, and lasts until a node changes. */
public final class NodeIndex {
    public static final NodeIndex EMPTY = new NodeIndex(List.of());

    private final List<Node> unordered;
    private final List<Node> nodes;
    private final Map<String, Integer> byName = new HashMap<>();
    private final LabelIndex labels;
    private final Map<String, Topology> topologies = new ConcurrentHashMap<>();
    private final Lazy<Topology> unlabelled;
    private final Lazy<List<NodeInfo>> empty;
    private final Lazy<Map<String, NavigableSet<String>>> valuesByKey;

    public NodeIndex(List<Node> unordered) {
        this.unordered = List.copyOf(unordered);
        List<Node> sorted = new ArrayList<>(unordered);
        sorted.sort(Comparator.comparing(Node::name));
        nodes = sorted;
        sorted.forEach(node -> byName.put(node.name(), byName.size()));
        labels = new LabelIndex(sorted.size(), i -> sorted.get(i).labels());
        BoundPods none = new BoundPods(PodList.EMPTY, new int[0], 0, 0);
        empty = new Lazy<>(() -> IntStream.range(0, sorted.size())
                .mapToObj(i -> new NodeInfo(sorted.get(i), i, none))
                .toList());
        unlabelled = new Lazy<>(() -> new Topology("", sorted));
        valuesByKey = new Lazy<>(() -> {
            Map<String, NavigableSet<String>> found = new TreeMap<>();
            sorted.forEach(node -> node.labels()
                    .forEach((key, value) -> found.computeIfAbsent(key, unused -> new TreeSet<>())
                            .add(value)));
            return found;
        });
    }

    @SuppressWarnings("ReferenceEquality") // A source keeps its list while nothing in it changes.
    public NodeIndex next(List<Node> present) {
        return present == unordered ? this : new NodeIndex(present);
    }

    public int size() {
        return nodes.size();
    }

    public Node get(int index) {
        return nodes.get(index);
    }

    /** The node as it would be with no pod. */
    public NodeInfo empty(int index) {
        return empty.get().get(index);
    }

    /** Negative if there is no such node. */
    public int indexOf(String name) {
        return byName.getOrDefault(name, -1);
    }

    public BitSet matching(Selector selector) {
        return labels.matching(selector);
    }

    public BitSet matching(NodeAffinity affinity) {
        BitSet found = new BitSet();
        for (NodeAffinity.Term term : affinity.alternatives()) {
            BitSet matches = labels.matching(term.labels());
            term.fields().requirements().forEach(field -> keepNamed(field, matches));
            found.or(matches);
        }
        found.and(labels.matching(affinity.common()));
        return found;
    }

    // Each pod of a DaemonSet names its own node; comparing every node's name for each would be quadratic.
    private void keepNamed(Requirement field, BitSet matches) {
        boolean in = field.operator() == Requirement.Operator.IN;
        BitSet named = new BitSet();
        if (field.key().equals(NodeAffinity.NAME_FIELD) && (in || field.operator() == Requirement.Operator.NOT_IN)) {
            field.values().stream().mapToInt(this::indexOf).filter(i -> i >= 0).forEach(named::set);
            if (!in) {
                named.flip(0, size());
            }
        } else {
            Selector selector = new Selector(List.of(field));
            matches.stream()
                    .filter(i -> selector.matches(Map.of(NodeAffinity.NAME_FIELD, get(i).name())))
                    .forEach(named::set);
        }
        matches.and(named);
    }

    /** Keys that no node carries share one topology, since a pod may name thousands of them. */
    public Topology topology(String key) {
        return labels.hasKey(key)
                ? topologies.computeIfAbsent(key, unused -> new Topology(key, nodes))
                : unlabelled.get();
    }

    /** The values that nodes have for each label, all in order. */
    Map<String, NavigableSet<String>> valuesByKey() {
        return valuesByKey.get();
    }
}
