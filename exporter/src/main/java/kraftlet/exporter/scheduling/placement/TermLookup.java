package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.SelectorLookup;
import kraftlet.exporter.scheduling.index.ClusterIndex;

/** Finds which of many terms select a pod, at a cost that does not grow with their number. */
final class TermLookup {
    /** The terms of one namespace, or those that select namespaces, with their positions among all. */
    private record Scope(List<Integer> numbers, SelectorLookup selectors) {}

    private final List<AffinityTerm> terms;
    private final ClusterIndex index;
    private final Map<String, Scope> byNamespace = new HashMap<>();
    private final Scope anywhere;

    TermLookup(List<AffinityTerm> terms, ClusterIndex index) {
        this.terms = terms;
        this.index = index;
        Map<String, List<Integer>> named = new HashMap<>();
        List<Integer> selecting = new ArrayList<>();
        for (int number = 0; number < terms.size(); number++) {
            if (terms.get(number).namespaceSelector() != null) {
                selecting.add(number);
                continue;
            }
            for (String namespace : new HashSet<>(terms.get(number).namespaces())) {
                named.computeIfAbsent(namespace, unused -> new ArrayList<>(1)).add(number);
            }
        }
        named.forEach((namespace, numbers) -> byNamespace.put(namespace, scope(numbers)));
        anywhere = scope(selecting);
    }

    private Scope scope(List<Integer> numbers) {
        return new Scope(
                numbers,
                new SelectorLookup(numbers.stream()
                        .map(number -> terms.get(number).selector())
                        .toList()));
    }

    /** Tells of the position of each term that selects such a pod. */
    void selecting(String namespace, Map<String, String> labels, IntConsumer found) {
        Scope own = byNamespace.get(namespace);
        if (own != null) {
            own.selectors.matching(labels, i -> found.accept(own.numbers.get(i)));
        }
        if (!anywhere.numbers.isEmpty()) {
            anywhere.selectors.matching(labels, i -> {
                if (terms.get(anywhere.numbers.get(i)).covers(index.namespace(namespace))) {
                    found.accept(anywhere.numbers.get(i));
                }
            });
        }
    }
}
