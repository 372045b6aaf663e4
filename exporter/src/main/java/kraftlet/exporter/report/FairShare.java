package kraftlet.exporter.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Caps a list that tenants can make as long as they like, so that no flood hides anything else. */
public final class FairShare {
    private FairShare() {}

    /**
     * At most {@code limit} of the items, in their order. The groups of the first key take turns, within each the groups
     * of the next key do, and so on; the smallest group gives its items in order.
     */
    public static <T> List<T> of(List<T> items, int limit, List<Function<T, Object>> keys) {
        if (items.size() <= limit) {
            return items;
        }
        return inTurns(IntStream.range(0, items.size()).boxed().toList(), items, limit, keys).stream()
                .sorted()
                .map(items::get)
                .toList();
    }

    private static <T> List<Integer> inTurns(
            List<Integer> positions, List<T> items, int limit, List<Function<T, Object>> keys) {
        if (keys.isEmpty()) {
            return positions;
        }
        Map<Object, List<Integer>> groups = new LinkedHashMap<>();
        positions.forEach(
                position -> groups.computeIfAbsent(keys.get(0).apply(items.get(position)), unused -> new ArrayList<>())
                        .add(position));
        Deque<Iterator<Integer>> waiting = new ArrayDeque<>();
        groups.values()
                .forEach(group -> waiting.add(inTurns(group, items, limit, keys.subList(1, keys.size()))
                        .iterator()));
        List<Integer> taken = new ArrayList<>();
        while (taken.size() < limit && !waiting.isEmpty()) {
            Iterator<Integer> group = waiting.removeFirst();
            taken.add(group.next());
            if (group.hasNext()) {
                waiting.addLast(group);
            }
        }
        return taken;
    }
}
