package kraftlet.exporter.scheduling.nodes;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Selector;

/**
 * An inverted index of labels, which answers a selector with set operations and reads no item's labels twice. A key is
 * indexed when it is first asked for.
 */
public final class LabelIndex {
    /** After this many keys, one pass finds the carriers of all keys, so that many keys do not cost a pass each. */
    private static final int SCANS = 16;

    private record Values(Postings carriers, Map<String, Postings> byValue) {}

    private static final Values UNUSED = new Values(Postings.NONE, Map.of());

    private final int size;
    private final IntFunction<Map<String, String>> labels;
    private final Map<String, Values> byKey = new ConcurrentHashMap<>();
    private final Lazy<Map<String, Postings>> carriers = new Lazy<>(this::findCarriers);

    public LabelIndex(int size, IntFunction<Map<String, String>> labels) {
        this.size = size;
        this.labels = labels;
    }

    /** The positions of the matching items, as a new set. */
    public BitSet matching(Selector selector) {
        BitSet found = new BitSet(size);
        found.set(0, size);
        for (int i = 0; i < selector.requirements().size() && !found.isEmpty(); i++) {
            apply(selector.requirements().get(i), found);
        }
        return found;
    }

    boolean hasKey(String key) {
        return values(key).carriers.size() > 0;
    }

    private void apply(Requirement requirement, BitSet found) {
        Values values = values(requirement.key());
        BitSet accepted = new BitSet();
        switch (requirement.operator()) {
            case NOT_IN ->
                requirement
                        .values()
                        .forEach(value -> values.byValue
                                .getOrDefault(value, Postings.NONE)
                                .clearIn(found));
            case DOES_NOT_EXIST -> values.carriers.clearIn(found);
            case IN ->
                requirement
                        .values()
                        .forEach(value -> values.byValue
                                .getOrDefault(value, Postings.NONE)
                                .setIn(accepted));
            case EXISTS -> values.carriers.setIn(accepted);
            case GT, LT ->
                values.byValue.forEach((value, items) -> {
                    if (requirement.accepts(value)) {
                        items.setIn(accepted);
                    }
                });
        }
        if (requirement.needsLabel()) {
            found.and(accepted);
        }
    }

    private Values values(String key) {
        Values known = byKey.get(key);
        if (known != null) {
            return known;
        }
        if (byKey.size() < SCANS) {
            return byKey.computeIfAbsent(key, unused -> index(key, IntStream.range(0, size)));
        }
        Postings items = carriers.get().get(key);
        return items == null
                ? UNUSED
                : byKey.computeIfAbsent(
                        key,
                        unused -> index(key, IntStream.range(0, items.size()).map(items::get)));
    }

    private Values index(String key, IntStream items) {
        Values values = new Values(new Postings(), new HashMap<>());
        items.forEach(item -> {
            String value = labels.apply(item).get(key);
            if (value != null) {
                values.carriers.add(item);
                Postings.add(values.byValue, value, item);
            }
        });
        return values;
    }

    private Map<String, Postings> findCarriers() {
        Map<String, Postings> found = new HashMap<>();
        for (int item = 0; item < size; item++) {
            for (String key : labels.apply(item).keySet()) {
                Postings.add(found, key, item);
            }
        }
        return found;
    }
}
