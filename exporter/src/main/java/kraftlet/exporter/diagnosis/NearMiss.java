package kraftlet.exporter.diagnosis;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Text;

/** Finds what nodes carry that is most like a label that none of them matches. */
final class NearMiss {
    // Below this share of characters in common, naming a key would mislead more than help.
    private static final double ALIKE = 0.6;

    // Among thousands of host names, only those that sort beside the one asked for are compared with it.
    private static final int NEIGHBOURS = 50;

    private final Map<String, NavigableSet<String>> valuesByKey = new TreeMap<>();
    private final Map<Requirement, String> described = new HashMap<>();

    NearMiss(List<Host> hosts) {
        hosts.forEach(host -> host.node()
                .labels()
                .forEach((key, value) -> valuesByKey
                        .computeIfAbsent(key, unused -> new TreeSet<>())
                        .add(value)));
    }

    /** A sentence with a leading space, or nothing. */
    String describe(Requirement wanted) {
        return described.computeIfAbsent(wanted, this::search);
    }

    private NavigableSet<String> values(String key) {
        return valuesByKey.getOrDefault(key, Collections.emptyNavigableSet());
    }

    private String search(Requirement wanted) {
        NavigableSet<String> values = values(wanted.key());
        List<String> asked = wanted.values().stream().limit(3).toList();
        if (!values.isEmpty() && (wanted.operator() != Requirement.Operator.IN || asked.isEmpty())) {
            return " Nodes carry " + wanted.key() + " with " + Words.some(values) + ".";
        }
        if (!values.isEmpty()) {
            Set<String> beside = new TreeSet<>();
            for (String one : asked) {
                values.headSet(one, true).descendingSet().stream()
                        .limit(NEIGHBOURS)
                        .forEach(beside::add);
                values.tailSet(one, true).stream().limit(NEIGHBOURS).forEach(beside::add);
            }
            String nearest = best(
                    beside,
                    value -> asked.stream()
                            .mapToDouble(one -> likeness(one, value))
                            .max()
                            .orElse(0));
            return " The nearest value that nodes carry is " + wanted.key() + "=" + nearest + ".";
        }
        Set<String> keys = valuesByKey.keySet();
        if (keys.isEmpty()) {
            return "";
        }
        String nearest = best(keys, key -> keyLikeness(wanted, key));
        return keyLikeness(wanted, nearest) < ALIKE
                ? ""
                : " The nearest key that nodes carry is " + nearest + " ("
                        + Words.some(values(nearest), value -> "\"" + value + "\"")
                        + ").";
    }

    private double keyLikeness(Requirement wanted, String key) {
        String name = wanted.key().substring(wanted.key().indexOf('/') + 1);
        double likeness =
                Math.max(likeness(wanted.key(), key), 0.95 * likeness(name, key.substring(key.indexOf('/') + 1)));
        // The very value under another key is a strong hint, unless it is one that any flag has.
        boolean sameValue = wanted.values().stream()
                .anyMatch(value -> !Set.of("", "true", "false").contains(value)
                        && values(key).contains(value));
        return sameValue ? Math.max(ALIKE, likeness) + 0.1 : likeness;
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

    /** One less the edit distance as a share of the longer text, ignoring case. */
    private static double likeness(String first, String second) {
        String a = Text.clip(first, 320).toLowerCase(Locale.ROOT);
        String b = Text.clip(second, 320).toLowerCase(Locale.ROOT);
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return 1 - (double) row[b.length()] / Math.max(1, Math.max(a.length(), b.length()));
    }
}
