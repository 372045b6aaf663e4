package kraftlet.exporter.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of many selectors match some labels, at a cost that does not grow with their number. Each selector is
 * filed under the label that the fewest others ask for.
 */
public final class SelectorLookup {
    private final List<Selector> selectors;
    private final List<String> keys;
    private final Map<String, Map<String, List<Integer>>> byLabel = new HashMap<>();
    private final List<Integer> unfiled = new ArrayList<>();

    public SelectorLookup(List<Selector> selectors) {
        this.selectors = selectors;
        Map<String, Integer> askers = new HashMap<>();
        for (Selector selector : selectors) {
            selector.requirements().forEach(one -> one.values().forEach(value -> askers.merge(value, 1, Integer::sum)));
        }
        for (int number = 0; number < selectors.size(); number++) {
            Requirement rarest = rarest(selectors.get(number), askers);
            if (rarest == null) {
                unfiled.add(number);
                continue;
            }
            Map<String, List<Integer>> byValue = byLabel.computeIfAbsent(rarest.key(), unused -> new HashMap<>());
            for (String value : new HashSet<>(rarest.values())) {
                byValue.computeIfAbsent(value, unused -> new ArrayList<>(1)).add(number);
            }
        }
        keys = List.copyOf(byLabel.keySet());
    }

    private static @Nullable Requirement rarest(Selector selector, Map<String, Integer> askers) {
        Requirement rarest = null;
        long fewest = Long.MAX_VALUE;
        for (Requirement one : selector.requirements()) {
            long count = 0;
            for (String value : one.values()) {
                count += askers.getOrDefault(value, 0);
            }
            if (one.operator() == Requirement.Operator.IN && count < fewest) {
                rarest = one;
                fewest = count;
            }
        }
        return rarest;
    }

    /** Tells of the position of each selector that matches. */
    public void matching(Map<String, String> labels, IntConsumer found) {
        test(unfiled, labels, found);
        if (keys.size() <= labels.size()) {
            for (int i = 0; i < keys.size(); i++) {
                test(requireNonNull(byLabel.get(keys.get(i))).get(labels.get(keys.get(i))), labels, found);
            }
        } else {
            labels.forEach(
                    (key, value) -> test(byLabel.getOrDefault(key, Map.of()).get(value), labels, found));
        }
    }

    private void test(@Nullable List<Integer> numbers, Map<String, String> labels, IntConsumer found) {
        for (int i = 0; numbers != null && i < numbers.size(); i++) {
            if (selectors.get(numbers.get(i)).matches(labels)) {
                found.accept(numbers.get(i));
            }
        }
    }
}
