package kraftlet.exporter.scheduling.placement;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Spread;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Topology;
import kraftlet.exporter.scheduling.steps.SpreadStep;

/**
 * Topology spread for many pods that move at once. {@link SpreadStep} counts every domain for each workload, which costs
 * a pass over the nodes. This makes one pass for all, and keeps only the domains that hold a pod.
 */
final class Skews {
    /**
     * A moving pod's part in the constraints. Pods with equal ones are kept off the same nodes.
     *
     * @param counting the numbers of the tallies that count it
     */
    record Ties(List<Rule> own, List<Integer> counting) {}

    /** A domain takes the pod if it is ahead of the emptiest by no more than the lead. */
    private record Rule(int tally, int lead, int minDomains) {}

    /** The nodes whose pods count, and how many domains they make. */
    private record Scope(Topology topology, BitSet nodes, int domains) {}

    /** The levels say how many of the domains hold each number of pods, from one up. */
    private record Tally(Scope scope, Map<Integer, Integer> byDomain, TreeMap<Integer, Integer> levels) {
        void add(NodeInfo node) {
            if (scope.nodes.get(node.index())) {
                int count = byDomain.merge(scope.topology.of(node.index()), 1, Integer::sum);
                levels.computeIfPresent(count - 1, (level, domains) -> domains == 1 ? null : domains - 1);
                levels.merge(count, 1, Integer::sum);
            }
        }

        long most(Rule rule) {
            boolean anyEmpty = levels.isEmpty() || byDomain.size() < scope.domains || scope.domains < rule.minDomains;
            return (long) rule.lead + (anyEmpty ? 0 : levels.firstKey());
        }
    }

    private final List<Tally> tallies;
    private final List<Ties> ties;

    /** By tally, how many pods it has been told of since it was made. */
    private final int[] changes;

    private Skews(List<Tally> tallies, List<Ties> ties) {
        this.tallies = tallies;
        this.ties = ties;
        changes = new int[tallies.size()];
    }

    /** For pods that the index no longer has in place. */
    static Skews of(List<Pod> moving, ClusterIndex index) {
        List<Tally> tallies = new ArrayList<>();
        List<AffinityTerm> terms = new ArrayList<>();
        Map<List<?>, Scope> scopes = new HashMap<>();
        Map<List<?>, Integer> numbers = new HashMap<>();
        List<Ties> ties = new ArrayList<>();
        for (Pod pod : moving) {
            List<Rule> own = new ArrayList<>();
            SpreadStep.Input input = new SpreadStep().read(pod, index);
            for (Spread spread : pod.constraints().spread()) {
                List<?> where = List.of(
                        spread.topologyKey(),
                        requireNonNull(input).spreads().stream()
                                .map(Spread::topologyKey)
                                .toList(),
                        spread.honorsAffinity() ? input.affinity() : false,
                        spread.honorsTaints() ? input.tolerations() : false);
                int number = numbers.computeIfAbsent(List.of(where, pod.namespace(), spread.selector()), unused -> {
                    Scope scope = scopes.computeIfAbsent(
                            where, also -> scope(input.counted(spread, index), index.topology(spread.topologyKey())));
                    tallies.add(new Tally(scope, new HashMap<>(), new TreeMap<>()));
                    // The scheduler counts no pod for an empty selector.
                    terms.add(new AffinityTerm(
                            spread.selector(),
                            spread.selector().isEmpty() ? List.of() : List.of(pod.namespace()),
                            null,
                            ""));
                    return tallies.size() - 1;
                });
                own.add(new Rule(
                        number,
                        spread.maxSkew() - (input.matchesItself().get(own.size()) ? 1 : 0),
                        spread.minDomains()));
            }
            ties.add(new Ties(own, new ArrayList<>()));
        }
        if (!terms.isEmpty()) {
            TermLookup lookup = new TermLookup(terms, index);
            for (int i = 0; i < moving.size(); i++) {
                lookup.selecting(moving.get(i).namespace(), moving.get(i).labels(), ties.get(i).counting::add);
            }
            for (NodeInfo node : index.nodes()) {
                node.pods().stream()
                        .filter(pod -> pod.deletion() == null)
                        .forEach(pod -> lookup.selecting(
                                pod.namespace(),
                                pod.labels(),
                                tally -> tallies.get(tally).add(node)));
            }
        }
        return new Skews(tallies, ties);
    }

    private static Scope scope(NodeSet nodes, Topology topology) {
        return new Scope(topology, nodes.bits(), topology.domainsOf(nodes).cardinality());
    }

    /** Those of the moving pod at that position. */
    Ties ties(int pod) {
        return ties.get(pod);
    }

    Skews copy() {
        return new Skews(
                tallies.stream()
                        .map(one -> new Tally(one.scope, new HashMap<>(one.byDomain), new TreeMap<>(one.levels)))
                        .toList(),
                ties);
    }

    boolean allows(Ties pod, NodeInfo node) {
        for (int i = 0; i < pod.own.size(); i++) {
            Tally tally = tallies.get(pod.own.get(i).tally);
            int domain = tally.scope.topology.of(node.index());
            if (domain == Topology.NONE || tally.byDomain.getOrDefault(domain, 0) > tally.most(pod.own.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** The nodes without those of the wide domains that are closed to the pod, so that a search need not try each. */
    BitSet withoutFullZones(Ties pod, BitSet nodes) {
        BitSet left = pod.own.isEmpty() ? nodes : nodes.get(0, nodes.length());
        for (Rule rule : pod.own) {
            Tally tally = tallies.get(rule.tally);
            if (tally.scope.topology.hasFewDomains()) {
                tally.byDomain.forEach((domain, count) -> {
                    if (count > tally.most(rule)) {
                        tally.scope.topology.strike(domain, left);
                    }
                });
            }
        }
        return left;
    }

    void place(Ties pod, NodeInfo node) {
        for (int tally : pod.counting) {
            tallies.get(tally).add(node);
            changes[tally]++;
        }
    }

    /** It grows whenever a node may have opened to the pod. */
    int version(Ties pod) {
        int sum = 0;
        for (Rule rule : pod.own) {
            sum += changes[rule.tally];
        }
        return sum;
    }
}
