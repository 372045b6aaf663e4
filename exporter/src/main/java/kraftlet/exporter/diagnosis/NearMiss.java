package kraftlet.exporter.diagnosis;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Text;

/** Finds what nodes carry that is most like a label that none of them matches. */
final class NearMiss {
    // Below this share of characters in common, naming a key would mislead more than help.
    private static final double ALIKE = 0.6;

    private NearMiss() {}

    /** A sentence with a leading space, or nothing. */
    static String describe(Requirement wanted, Cluster cluster) {
        Set<String> values = cluster.hostIndex().byValue(wanted.key()).keySet();
        if (!values.isEmpty() && wanted.operator() != Requirement.Operator.IN) {
            return " Nodes carry " + wanted.key() + " with " + Words.some(new TreeSet<>(values)) + ".";
        }
        if (!values.isEmpty()) {
            List<String> asked = wanted.values().stream().limit(3).toList();
            String nearest = best(
                    values,
                    value -> asked.stream()
                            .mapToDouble(one -> likeness(one, value))
                            .max()
                            .orElse(0));
            return " The nearest value that nodes carry is " + wanted.key() + "=" + nearest + ".";
        }
        Set<String> keys = new HashSet<>();
        cluster.hosts().forEach(host -> keys.addAll(host.node().labels().keySet()));
        if (keys.isEmpty()) {
            return "";
        }
        String nearest = best(keys, key -> keyLikeness(wanted, key, cluster));
        return keyLikeness(wanted, nearest, cluster) < ALIKE
                ? ""
                : " The nearest key that nodes carry is " + nearest + " ("
                        + Words.some(
                                new TreeSet<>(
                                        cluster.hostIndex().byValue(nearest).keySet()),
                                value -> "\"" + value + "\"")
                        + ").";
    }

    private static double keyLikeness(Requirement wanted, String key, Cluster cluster) {
        String name = wanted.key().substring(wanted.key().indexOf('/') + 1);
        double likeness =
                Math.max(likeness(wanted.key(), key), 0.95 * likeness(name, key.substring(key.indexOf('/') + 1)));
        // The very value under another key is a strong hint, unless it is one that any flag has.
        boolean sameValue = wanted.values().stream()
                .anyMatch(value -> !Set.of("", "true", "false").contains(value)
                        && cluster.hostIndex().byValue(key).containsKey(value));
        return sameValue ? Math.max(ALIKE, likeness) + 0.1 : likeness;
    }

    private static String best(Set<String> candidates, ToDoubleFunction<String> score) {
        String best = "";
        double highest = -1;
        for (String candidate : new TreeSet<>(candidates)) {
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
