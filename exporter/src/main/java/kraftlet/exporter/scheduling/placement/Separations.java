package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.Topology;

/**
 * Required anti-affinity for many pods that move at once. The narrowing's step prepares a filter for each pod, which
 * costs a pass over the cluster. This makes one pass for all of them, and keeps what it finds by term.
 */
final class Separations {
    /**
     * A moving pod's part in the terms, by their numbers. Pods with equal ones are kept off the same nodes.
     *
     * @param own its terms, as they apply while it is scheduled
     * @param carried the same, as they apply once it is in place
     * @param selecting the terms that select it
     */
    record Ties(List<Integer> own, List<Integer> carried, List<Integer> selecting) {}

    /** Where the pods are that one term selects, and those that have it. */
    private record Reach(Topology topology, Domains selected, Domains holding) {}

    private final List<Reach> reaches;
    private final List<Ties> ties;

    private Separations(List<Reach> reaches, List<Ties> ties) {
        this.reaches = reaches;
        this.ties = ties;
    }

    /** For pods that the index no longer has in place. */
    static Separations of(List<Pod> moving, ClusterIndex index) {
        Numbering terms = new Numbering(index);
        List<Ties> ties = new ArrayList<>();
        for (Pod pod : moving) {
            List<Integer> own = new ArrayList<>();
            List<Integer> carried = new ArrayList<>();
            for (AffinityTerm term : pod.constraints().antiAffinity()) {
                int number = terms.number(term);
                if (carried.contains(number)) {
                    continue;
                }
                carried.add(number);
                own.add(term.namespaceSelector() == null ? number : terms.number(term.whileScheduling()));
            }
            ties.add(new Ties(own, carried, new ArrayList<>()));
        }
        boolean anyOwn = !terms.all.isEmpty();
        Lazy<Predicate<AffinityTerm>> concern = new Lazy<>(() -> maySelectOneOf(moving));
        index.placed().withAntiAffinity().forEach(holder -> {
            List<AffinityTerm> held = holder.pod().constraints().antiAffinity();
            for (int i = 0; i < held.size(); i++) {
                AffinityTerm term = held.get(i);
                if (concern.get().test(term)) {
                    Reach reach = terms.reaches.get(terms.number(term));
                    reach.holding.add(reach.topology.of(holder.node()));
                }
            }
        });
        TermLookup lookup = new TermLookup(terms.all, index);
        for (int i = 0; i < moving.size(); i++) {
            lookup.selecting(moving.get(i).namespace(), moving.get(i).labels(), ties.get(i).selecting::add);
        }
        Separations separations = new Separations(terms.reaches, ties);
        if (anyOwn) {
            index.placed()
                    .forEach((namespace, labels, node) ->
                            lookup.selecting(namespace, labels, term -> separations.markSelected(term, node)));
        }
        return separations;
    }

    private static final class Numbering {
        final List<AffinityTerm> all = new ArrayList<>();
        final List<Reach> reaches = new ArrayList<>();
        private final Map<AffinityTerm, Integer> numbers = new HashMap<>();
        private final ClusterIndex index;

        Numbering(ClusterIndex index) {
            this.index = index;
        }

        int number(AffinityTerm term) {
            return numbers.computeIfAbsent(term, unused -> {
                all.add(term);
                reaches.add(new Reach(index.topology(term.topologyKey()), new Domains(), new Domains()));
                return all.size() - 1;
            });
        }
    }

    /** A quick test that most terms fail, so that they need not be hashed. */
    private static Predicate<AffinityTerm> maySelectOneOf(List<Pod> pods) {
        Set<String> namespaces = new HashSet<>();
        Set<String> values = new HashSet<>();
        for (Pod pod : pods) {
            namespaces.add(pod.namespace());
            pod.labels().forEach((key, value) -> values.add(value));
        }
        return term -> {
            List<Requirement> requirements = term.selector().requirements();
            for (int i = 0; i < requirements.size(); i++) {
                Requirement one = requirements.get(i);
                if (one.operator() == Requirement.Operator.IN && !anyIn(one.values(), values)) {
                    return false;
                }
            }
            return term.namespaceSelector() != null || anyIn(term.namespaces(), namespaces);
        };
    }

    private static boolean anyIn(List<String> some, Set<String> all) {
        for (int i = 0; i < some.size(); i++) {
            if (all.contains(some.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Those of the moving pod at that position. */
    Ties ties(int pod) {
        return ties.get(pod);
    }

    Separations copy() {
        return new Separations(
                reaches.stream()
                        .map(reach -> new Reach(reach.topology, reach.selected.copy(), reach.holding.copy()))
                        .toList(),
                ties);
    }

    boolean allows(Ties pod, NodeInfo node) {
        for (int i = 0; i < pod.own.size(); i++) {
            Reach reach = reaches.get(pod.own.get(i));
            if (reach.selected.has(reach.topology.of(node.index()))) {
                return false;
            }
        }
        for (int i = 0; i < pod.selecting.size(); i++) {
            Reach reach = reaches.get(pod.selecting.get(i));
            if (reach.holding.has(reach.topology.of(node.index()))) {
                return false;
            }
        }
        return true;
    }

    void place(Ties pod, NodeInfo node) {
        pod.selecting.forEach(term -> markSelected(term, node.index()));
        for (int term : pod.carried) {
            Reach reach = reaches.get(term);
            reach.holding.add(reach.topology.of(node.index()));
        }
    }

    private void markSelected(int term, int node) {
        Reach reach = reaches.get(term);
        reach.selected.add(reach.topology.of(node));
    }

    /** Whether each of the pod's own terms keeps pods apart by node, and not by a wider domain. */
    boolean isByNode(Ties pod) {
        for (int term : pod.own) {
            if (!reaches.get(term).topology.isPerNode()) {
                return false;
            }
        }
        return true;
    }

    /** For each of the moving pods, at most how many of the others it cannot share a domain with. */
    ToIntFunction<Ties> rivals() {
        int[] selected = new int[reaches.size()];
        int[] holding = new int[reaches.size()];
        int[] both = new int[reaches.size()];
        for (Ties pod : ties) {
            pod.selecting.forEach(term -> selected[term]++);
            for (int term : pod.carried) {
                holding[term]++;
                both[term] += pod.selecting.contains(term) ? 1 : 0;
            }
        }
        return pod -> {
            int rivals = 0;
            for (int term : pod.own) {
                rivals += selected[term] - (pod.selecting.contains(term) ? 1 : 0);
            }
            for (int term : pod.selecting) {
                // Those that its own term selects are counted already.
                rivals += holding[term] - (pod.own.contains(term) ? both[term] : 0);
            }
            return rivals;
        };
    }

    /** At most how many nodes are closed to the pod; or all, if a domain that is wider than a node is. */
    int closedTo(Ties pod) {
        long closed = 0;
        for (int term : pod.own) {
            closed += closedBy(reaches.get(term).topology, reaches.get(term).selected);
        }
        for (int term : pod.selecting) {
            closed += closedBy(reaches.get(term).topology, reaches.get(term).holding);
        }
        return (int) Math.min(Integer.MAX_VALUE, closed);
    }

    private static int closedBy(Topology topology, Domains domains) {
        return topology.isPerNode() || domains.size() == 0 ? domains.size() : Integer.MAX_VALUE;
    }
}
