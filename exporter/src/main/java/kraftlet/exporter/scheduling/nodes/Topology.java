package kraftlet.exporter.scheduling.nodes;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.model.Node;

/** The domains of one topology key, numbered in the order of their names, so that a pass over nodes looks up no label. */
public final class Topology {
    public static final int NONE = -1;

    /** Up to this many domains, it is quicker to join their sets of nodes than to ask each node. */
    private static final int FEW = 64;

    /** The nodes of each domain, if the domains are few. */
    private final BitSet[] members;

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
        members = Stream.generate(BitSet::new)
                .limit(hasFewDomains() ? names.size() : 0)
                .toArray(BitSet[]::new);
        for (int i = 0; i < domainOfNode.length; i++) {
            domainOfNode[i] = numbers.getOrDefault(nodes.get(i).labels().get(key), NONE);
            labelled.set(i, domainOfNode[i] != NONE);
            if (hasFewDomains() && domainOfNode[i] != NONE) {
                members[domainOfNode[i]].set(i);
            }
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

    public boolean hasFewDomains() {
        return names.size() <= FEW;
    }

    /** Clears the nodes of one of its few domains. */
    public void strike(int domain, BitSet nodes) {
        nodes.andNot(members[domain]);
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
        if (hasFewDomains()) {
            BitSet within = new BitSet();
            domains.stream().forEach(domain -> within.or(members[domain]));
            return nodes.within(within);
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
        BitSet some = nodes.bits();
        if (sameNumbers) {
            return some;
        }
        some.and(labelled);
        BitSet domains = new BitSet(size());
        if (some.equals(labelled)) {
            domains.set(0, size());
        } else if (hasFewDomains()) {
            IntStream.range(0, size())
                    .filter(domain -> members[domain].intersects(some))
                    .forEach(domains::set);
        } else {
            some.stream().forEach(node -> domains.set(domainOfNode[node]));
        }
        return domains;
    }

    /** As many of the domains as are worth naming. */
    public <T> Sample<T> sample(BitSet domains, IntFunction<T> describe) {
        return Sample.of(domains, named, describe);
    }
}
