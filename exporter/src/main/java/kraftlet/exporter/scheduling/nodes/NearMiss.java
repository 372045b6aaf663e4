package kraftlet.exporter.scheduling.nodes;

import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import kraftlet.exporter.model.Requirement;

/** Finds what nodes carry that is most like a label that none of them matches. */
public final class NearMiss {
    public sealed interface Hint {}

    /** The key is in use, with these values. */
    public record Values(Sample<String> values) implements Hint {}

    public record NearestValue(String value) implements Hint {}

    public record NearestKey(String key, Sample<String> values) implements Hint {}

    // Below this share of characters in common, naming a key would mislead more than help.
    private static final double ALIKE = 0.6;

    // Among thousands of host names, only those that sort beside the one asked for are compared with it.
    private static final int NEIGHBOURS = 50;

    private static final int CACHE_SIZE = 2048;

    private final NodeIndex nodes;
    private final Map<Requirement, Optional<Hint>> hints = new ConcurrentHashMap<>();

    public NearMiss(NodeIndex nodes) {
        this.nodes = nodes;
    }

    public Optional<Hint> of(Requirement wanted) {
        if (hints.size() >= CACHE_SIZE) {
            hints.clear();
        }
        return hints.computeIfAbsent(wanted, this::search);
    }

    private NavigableSet<String> values(String key) {
        return nodes.valuesByKey().getOrDefault(key, Collections.emptyNavigableSet());
    }

    private Optional<Hint> search(Requirement wanted) {
        NavigableSet<String> values = values(wanted.key());
        if (values.isEmpty()) {
            return nearestKey(wanted);
        }
        List<String> asked = Sample.of(wanted.values()).first();
        if (wanted.operator() != Requirement.Operator.IN || asked.isEmpty()) {
            return Optional.of(new Values(Sample.of(values)));
        }
        Set<String> beside = new TreeSet<>();
        for (String one : asked) {
            addNeighbours(values.headSet(one, true).descendingIterator(), beside);
            addNeighbours(values.tailSet(one, true).iterator(), beside);
        }
        List<Likeness> likenesses = asked.stream().map(Likeness::new).toList();
        return Optional.of(new NearestValue(best(beside, value -> {
            double highest = 0;
            for (Likeness likeness : likenesses) {
                highest = Math.max(highest, likeness.to(value));
            }
            return highest;
        })));
    }

    private static void addNeighbours(Iterator<String> nearestFirst, Set<String> beside) {
        for (int i = 0; i < NEIGHBOURS && nearestFirst.hasNext(); i++) {
            beside.add(nearestFirst.next());
        }
    }

    private Optional<Hint> nearestKey(Requirement wanted) {
        Set<String> keys = nodes.valuesByKey().keySet();
        Likeness whole = new Likeness(wanted.key());
        Likeness name = new Likeness(withoutPrefix(wanted.key()));
        // The very value under another key is a strong hint, unless it is one that any flag has.
        Set<String> telling = new HashSet<>(wanted.values());
        telling.removeAll(Set.of("", "true", "false"));
        ToDoubleFunction<String> score = key -> {
            double likeness = Math.max(whole.to(key), 0.95 * name.to(withoutPrefix(key)));
            return Collections.disjoint(values(key), telling) ? likeness : Math.max(ALIKE, likeness) + 0.1;
        };
        String nearest = best(keys, score);
        return keys.isEmpty() || score.applyAsDouble(nearest) < ALIKE
                ? Optional.empty()
                : Optional.of(new NearestKey(nearest, Sample.of(values(nearest))));
    }

    private static String withoutPrefix(String key) {
        return key.substring(key.indexOf('/') + 1);
    }

    private static String best(Set<String> candidates, ToDoubleFunction<String> score) {
        String best = "";
        double highest = -1;
        for (String candidate : candidates) {
            double likeness = score.applyAsDouble(candidate);
            if (likeness > highest) {
                best = candidate;
                highest = likeness;
            }
        }
        return best;
    }
}
