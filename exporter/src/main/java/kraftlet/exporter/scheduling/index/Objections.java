package kraftlet.exporter.scheduling.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Topology;

/** The anti-affinity terms of pods in place that select one incoming pod. */
public final class Objections {
    /** One term, with the pods that have it. */
    public record Objection(AffinityTerm term, PodMatches holders) {}

    private final AntiAffinityIndex index;
    private final Namespace namespace;
    private final Map<String, String> labels;
    private final Assumptions assumptions;
    private final BitSet selecting;

    Objections(AntiAffinityIndex index, Namespace namespace, Map<String, String> labels, Assumptions assumptions) {
        this.index = index;
        this.namespace = namespace;
        this.labels = labels;
        this.assumptions = assumptions;
        this.selecting = index.selecting(namespace, labels);
    }

    public boolean isSelectedBy(AffinityTerm term) {
        return term.selector().matches(labels) && term.covers(namespace);
    }

    /** Marks the domains that the snapshot's pods close, in the set that {@code closed} gives for each topology. */
    public void markDomains(Function<Topology, BitSet> closed) {
        Topology topology = null;
        BitSet domains = new BitSet();
        for (int term = selecting.nextSetBit(0); term >= 0; term = selecting.nextSetBit(nextElsewhere(term))) {
            if (!index.topologies[term].equals(topology)) {
                topology = index.topologies[term];
                domains = closed.apply(topology);
            }
            for (int i = index.start[term]; i < index.start[term + 1]; i++) {
                if (isPresent(i)) {
                    index.topologies[term].mark(index.nodes[i], domains);
                }
            }
        }
    }

    /** Skips the terms that close the same domain, unless a fork may have removed some of their pods. */
    private int nextElsewhere(int term) {
        return assumptions.hasRemovals() ? term + 1 : index.nextElsewhere[term];
    }

    private boolean isPresent(int holder) {
        return !assumptions.isRemoved(index.holders[holder], index.nodes[holder]);
    }

    /** The terms among which is the one that closes the most of these nodes, in the order that breaks a tie. */
    public List<Objection> strongest(NodeSet nodes) {
        Map<AffinityTerm, List<Placed>> holders = new HashMap<>();
        int strongest = strongestBound(nodes);
        if (strongest >= 0) {
            holders.computeIfAbsent(index.terms.get(strongest), this::boundHolders);
        }
        for (Placed one : assumptions.pods()) {
            for (AffinityTerm term : one.pod().constraints().antiAffinity()) {
                if (isSelectedBy(term)) {
                    holders.computeIfAbsent(term, this::boundHolders).add(one);
                }
            }
        }
        return holders.entrySet().stream()
                .sorted(Comparator.comparing(entry -> AntiAffinityIndex.sortKey(entry.getKey())))
                .map(entry -> new Objection(entry.getKey(), PodMatches.of(entry.getValue())))
                .toList();
    }

    private List<Placed> boundHolders(AffinityTerm term) {
        List<Placed> holders = new ArrayList<>();
        int number = index.numberOf(term);
        if (number >= 0) {
            IntStream.range(index.start[number], index.start[number + 1])
                    .filter(this::isPresent)
                    .forEach(i -> holders.add(new Placed(index.holders[i], index.nodes[i])));
        }
        return holders;
    }

    private int strongestBound(NodeSet nodes) {
        Map<Topology, Coverage> coverages = new HashMap<>();
        Coverage coverage = null;
        int strongest = -1;
        int most = 0;
        for (int term = selecting.nextSetBit(0); term >= 0; term = selecting.nextSetBit(nextElsewhere(term))) {
            if (coverage == null || !coverage.topology.equals(index.topologies[term])) {
                coverage = coverages.computeIfAbsent(index.topologies[term], topology -> new Coverage(topology, nodes));
            }
            int closed = coverage.of(term);
            if (closed > 0 && closed >= most) {
                strongest = firstInRank(closed > most ? term : strongest, term, nextElsewhere(term));
                most = closed;
            }
        }
        return strongest;
    }

    /** Of one term and the selecting terms in a range. */
    private int firstInRank(int term, int from, int to) {
        if (term == from && to == from + 1) {
            return term;
        }
        int[] ranks = index.ranks();
        int first = term;
        for (int other = from; other < to; other++) {
            if (ranks[other] < ranks[first] && selecting.get(other)) {
                first = other;
            }
        }
        return first;
    }

    /** Counts the nodes that a term closes, from the number of nodes in each domain. */
    private final class Coverage {
        final Topology topology;
        private final int[] nodesIn;
        private final int[] lastCountedFor;

        Coverage(Topology topology, NodeSet nodes) {
            this.topology = topology;
            nodesIn = new int[topology.size()];
            lastCountedFor = new int[topology.size()];
            Arrays.fill(lastCountedFor, -1);
            for (NodeInfo node : topology.labelled(nodes)) {
                nodesIn[topology.of(node.index())]++;
            }
        }

        int of(int term) {
            int closed = 0;
            for (int i = index.start[term]; i < index.start[term + 1]; i++) {
                int domain = topology.of(index.nodes[i]);
                if (domain != Topology.NONE && lastCountedFor[domain] != term && isPresent(i)) {
                    lastCountedFor[domain] = term;
                    closed += nodesIn[domain];
                }
            }
            return closed;
        }
    }
}
