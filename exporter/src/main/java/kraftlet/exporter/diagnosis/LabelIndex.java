package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Selector;

/** Finds labelled things by selector without looking at them all. A key is indexed when it is first asked for. */
final class LabelIndex<T> {
    private final List<T> items;
    private final Function<T, Map<String, String>> labels;
    private final Map<String, Map<String, List<T>>> byKey = new HashMap<>();

    LabelIndex(List<T> items, Function<T, Map<String, String>> labels) {
        this.items = items;
        this.labels = labels;
    }

    /** The items that carry a key, by its value. */
    private Map<String, List<T>> byValue(String key) {
        return byKey.computeIfAbsent(key, unused -> {
            Map<String, List<T>> index = new HashMap<>();
            for (T item : items) {
                String value = labels.apply(item).get(key);
                if (value != null) {
                    index.computeIfAbsent(value, none -> new ArrayList<>(1)).add(item);
                }
            }
            return index;
        });
    }

    /** In no particular order. */
    List<T> matching(Selector selector) {
        List<T> found = new ArrayList<>();
        for (T item : shortlist(selector)) {
            if (selector.matches(labels.apply(item))) {
                found.add(item);
            }
        }
        return found;
    }

    private List<T> shortlist(Selector selector) {
        List<T> shortest = items;
        for (Requirement requirement : selector.requirements()) {
            if (requirement.operator() == Requirement.Operator.IN && shortest.size() > 16) {
                Map<String, List<T>> index = byValue(requirement.key());
                List<T> carriers = requirement.values().size() == 1
                        ? index.getOrDefault(requirement.values().get(0), List.of())
                        : requirement.values().stream()
                                .distinct()
                                .flatMap(value -> index.getOrDefault(value, List.of()).stream())
                                .toList();
                shortest = carriers.size() < shortest.size() ? carriers : shortest;
            }
        }
        return shortest;
    }
}
