package kraftlet.exporter.scheduling.nodes;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Node;

/** The domains of one topology key, numbered in the order of their names, so that a pass over nodes looks up no label. */
public final class Topology {
    public static final int NONE = -1;

    private final int[] domainOfNode;
    private final List<String> names;
    private final BitSet labelled = new BitSet();
    private final int named;
    private final boolean perNode;

    /** Whether each node is a domain with the node's own number, as is usual for host names. */
    private final boolean sameNumbers;

    Topology(String key, List<Node> nodes) {
        names = nodes.stream()
                .map(node -> node.labels().get(key))
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
        Map<String, Integer> numbers = new HashMap<>();
        names.forEach(name -> numbers.put(name, numbers.size()));
        domainOfNode = new int[nodes.size()];
        for (int i = 0; i < domainOfNode.length; i++) {
            domainOfNode[i] = numbers.getOrDefault(nodes.get(i).labels().get(key), NONE);
            labelled.set(i, domainOfNode[i] != NONE);
        }
        perNode = names.size() == labelled.cardinality();
        sameNumbers = IntStream.range(0, domainOfNode.length).allMatch(i -> domainOfNode[i] == i);
        // Host names are nodes, of which three are enough; zones and instance types are all of interest.
        named = key.equals("kubernetes.io/hostname") ? Sample.SIZE : 10;
    }

    /** {@link #NONE} for a node without the label. */
    public int of(int node) {
        return domainOfNode[node];
    }

    public int size() {
        return names.size();
    }

    public String name(int domain) {
        return names.get(domain);
    }

    /** Whether no two nodes share a domain. */
    public boolean isPerNode() {
        return perNode;
    }

    /** Those of the nodes that have the label. */
    public NodeSet labelled(NodeSet nodes) {
        return nodes.within(labelled);
    }

    /** Those of the nodes that are in one of the domains. */
    public NodeSet in(NodeSet nodes, BitSet domains) {
        if (sameNumbers || domains.isEmpty()) {
            return nodes.within(domains);
        }
        return domains.cardinality() == size() ? labelled(nodes) : nodes.where(node -> isIn(node.index(), domains));
    }

    public boolean isIn(int node, BitSet domains) {
        return domainOfNode[node] != NONE && domains.get(domainOfNode[node]);
    }

    /** Adds the node's domain, if it has one. */
    public void mark(int node, BitSet domains) {
        if (domainOfNode[node] != NONE) {
            domains.set(domainOfNode[node]);
        }
    }

    public BitSet domainsOf(NodeSet nodes) {
        BitSet members = nodes.bits();
        if (sameNumbers) {
            return members;
        }
        members.and(labelled);
        BitSet domains = new BitSet(size());
        if (members.equals(labelled)) {
            domains.set(0, size());
        } else {
            members.stream().forEach(node -> domains.set(domainOfNode[node]));
        }
        return domains;
    }

    /** As many of the domains as are worth naming. */
    public <T> Sample<T> sample(BitSet domains, IntFunction<T> describe) {
        return Sample.of(domains, named, describe);
    }
}
