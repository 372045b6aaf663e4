package kraftlet.exporter.scheduling.index;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.scheduling.nodes.NodeIndex;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Postings;
import kraftlet.exporter.scheduling.nodes.Topology;

/**
 * The distinct anti-affinity terms of the snapshot's bound pods, indexed in reverse: from a pod's labels to the terms
 * that select it. Trying every term on every pending pod would be quadratic where each job has a term of its own.
 */
final class AntiAffinityIndex {
    /** What the terms ask of one label key. */
    private static final class KeyRules {
        /** Terms that accept only certain values, or none. */
        final Postings choosy = new Postings();

        final Map<String, Postings> accepting = new HashMap<>();
        final Map<String, Postings> excluding = new HashMap<>();

        /** Terms that need this key, with all the keys that they need. A term is listed under one of its keys only. */
        final Map<Set<String>, Postings> needing = new HashMap<>();
    }

    final List<AffinityTerm> terms = new ArrayList<>();
    final Topology[] topologies;

    /** The pods that have term t are those from {@code start[t]} up to {@code start[t + 1]}. */
    final int[] start;

    /** For each term, the next that is not held on just the same node by the same key. Terms come in the order of nodes. */
    final int[] nextElsewhere;

    final Pod[] holders;
    final int[] nodes;

    private final Map<AffinityTerm, Integer> numbers = new HashMap<>();
    private final Map<String, KeyRules> byKey = new HashMap<>();
    private final Postings needingNoKey = new Postings();
    private final Map<String, Postings> byNamespace = new HashMap<>();
    private final Map<Selector, Postings> byNamespaceSelector = new HashMap<>();
    private final Lazy<int[]> ranks = new Lazy<>(this::rank);

    AntiAffinityIndex(List<Placed> pods, NodeIndex nodeIndex) {
        Map<AffinityTerm, List<Placed>> byTerm = new LinkedHashMap<>();
        // Replicas share their list of terms, which is costly to hash.
        IdentityHashMap<List<AffinityTerm>, List<List<Placed>>> byList = new IdentityHashMap<>();
        for (Placed one : pods) {
            List<List<Placed>> groups = byList.computeIfAbsent(
                    one.pod().constraints().antiAffinity(),
                    own -> own.stream()
                            .map(term -> byTerm.computeIfAbsent(term, unused -> new ArrayList<>(1)))
                            .toList());
            groups.forEach(group -> group.add(one));
        }
        topologies = new Topology[byTerm.size()];
        start = new int[byTerm.size() + 1];
        holders = new Pod[byTerm.values().stream().mapToInt(List::size).sum()];
        nodes = new int[holders.length];
        int next = 0;
        for (Map.Entry<AffinityTerm, List<Placed>> entry : byTerm.entrySet()) {
            topologies[terms.size()] = nodeIndex.topology(entry.getKey().topologyKey());
            add(entry.getKey());
            for (Placed one : entry.getValue()) {
                holders[next] = one.pod();
                nodes[next++] = one.node();
            }
            start[terms.size()] = next;
        }
        nextElsewhere = new int[terms.size()];
        for (int t = terms.size() - 1; t >= 0; t--) {
            boolean alike = t + 1 < terms.size()
                    && start[t + 2] - start[t] == 2
                    && nodes[start[t]] == nodes[start[t + 1]]
                    && topologies[t].equals(topologies[t + 1]);
            nextElsewhere[t] = alike ? nextElsewhere[t + 1] : t + 1;
        }
    }

    private void add(AffinityTerm term) {
        int number = terms.size();
        terms.add(term);
        numbers.put(term, number);
        term.namespaces().forEach(name -> Postings.add(byNamespace, name, number));
        if (term.namespaceSelector() != null) {
            Postings.add(byNamespaceSelector, term.namespaceSelector(), number);
        }
        Map<String, List<Requirement>> requirements = new HashMap<>();
        Set<String> needed = new TreeSet<>();
        for (Requirement one : term.selector().requirements()) {
            requirements
                    .computeIfAbsent(one.key(), unused -> new ArrayList<>(1))
                    .add(one);
            if (one.needsLabel()) {
                needed.add(one.key());
            }
        }
        requirements.forEach((key, onKey) -> add(number, rules(key), onKey));
        if (needed.isEmpty()) {
            needingNoKey.add(number);
        } else {
            Postings.add(rules(needed.iterator().next()).needing, needed, number);
        }
    }

    private static void add(int term, KeyRules rules, List<Requirement> onKey) {
        Set<String> accepted = null;
        for (Requirement one : onKey) {
            if (one.operator() == Requirement.Operator.NOT_IN) {
                one.values().forEach(value -> Postings.add(rules.excluding, value, term));
            } else if (one.operator() != Requirement.Operator.EXISTS) {
                Set<String> values =
                        new HashSet<>(one.operator() == Requirement.Operator.IN ? one.values() : List.of());
                if (accepted != null) {
                    values.retainAll(accepted);
                }
                accepted = values;
            }
        }
        if (accepted != null) {
            rules.choosy.add(term);
            accepted.forEach(value -> Postings.add(rules.accepting, value, term));
        }
    }

    private KeyRules rules(String key) {
        return byKey.computeIfAbsent(key, unused -> new KeyRules());
    }

    boolean watches(String key) {
        return byKey.containsKey(key);
    }

    /** Negative if no bound pod has the term. */
    int numberOf(AffinityTerm term) {
        return numbers.getOrDefault(term, -1);
    }

    BitSet selecting(Namespace namespace, Map<String, String> labels) {
        BitSet found = new BitSet();
        BitSet refusing = new BitSet();
        needingNoKey.setIn(found);
        labels.forEach((key, value) -> {
            KeyRules rules = byKey.get(key);
            if (rules != null) {
                rules.needing.forEach((keys, needing) -> {
                    if (labels.keySet().containsAll(keys)) {
                        needing.setIn(found);
                    }
                });
                BitSet refusingValue = new BitSet();
                rules.choosy.setIn(refusingValue);
                rules.accepting.getOrDefault(value, Postings.NONE).clearIn(refusingValue);
                rules.excluding.getOrDefault(value, Postings.NONE).setIn(refusingValue);
                refusing.or(refusingValue);
            }
        });
        found.andNot(refusing);
        if (!found.isEmpty()) {
            found.and(covering(namespace));
        }
        return found;
    }

    private BitSet covering(Namespace namespace) {
        BitSet covering = new BitSet();
        byNamespace.getOrDefault(namespace.name(), Postings.NONE).setIn(covering);
        byNamespaceSelector.forEach((selector, some) -> {
            if (selector.matches(namespace.labels())) {
                some.setIn(covering);
            }
        });
        return covering;
    }

    /** What breaks a tie between terms, so that the culprit does not depend on the order in which pods were listed. */
    static String sortKey(AffinityTerm term) {
        return term + term.topologyKey();
    }

    /** Each term's position in the order of {@link #sortKey}. */
    int[] ranks() {
        return ranks.get();
    }

    private int[] rank() {
        List<String> keys = terms.stream().map(AntiAffinityIndex::sortKey).toList();
        List<Integer> order = IntStream.range(0, keys.size())
                .boxed()
                .sorted(Comparator.comparing(keys::get))
                .toList();
        int[] positions = new int[order.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[order.get(i)] = i;
        }
        return positions;
    }
}
