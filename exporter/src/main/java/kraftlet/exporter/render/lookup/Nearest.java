package kraftlet.exporter.render.lookup;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.report.Scope;

/** Picks the names that a word may be a slip for. */
public final class Nearest {
    private static final int OFFERED = 3;
    private static final int MOST_EDITS = 3;
    private static final int SHORTEST_PART = 3;
    private static final int CONTAINS = MOST_EDITS + 1;
    private static final int FAR = CONTAINS + 1;

    private Nearest() {}

    /** Those that are the fewest edits away, without regard to case; failing any, those that contain the word. */
    public static List<Name> to(String word, Stream<Name> names) {
        String typed = word.toLowerCase(Locale.ROOT);
        List<Map.Entry<Name, Integer>> near = names.map(name ->
                        Map.entry(name, distance(typed, name.name().toLowerCase(Locale.ROOT))))
                .filter(name -> name.getValue() < FAR)
                .sorted(Map.Entry.comparingByValue())
                .toList();
        // An Instance and its pod have one name, and one scope.
        Map<Scope, Name> offered = new LinkedHashMap<>();
        for (Map.Entry<Name, Integer> name : near) {
            if (offered.size() < OFFERED && name.getValue().equals(near.get(0).getValue())) {
                offered.putIfAbsent(name.getKey().scope(), name.getKey());
            }
        }
        return List.copyOf(offered.values());
    }

    private static int distance(String typed, String name) {
        int allowed = Math.min(MOST_EDITS, 1 + typed.length() / 4);
        int edits = Math.abs(typed.length() - name.length()) > allowed ? FAR : edits(typed, name);
        if (edits <= allowed && edits < typed.length()) {
            return edits;
        }
        return typed.length() >= SHORTEST_PART && name.contains(typed) ? CONTAINS : FAR;
    }

    /** Insertions, deletions, changes and swaps of neighbours. Only cells near the diagonal are filled, so the cost is linear. */
    private static int edits(String a, String b) {
        int[][] rows = new int[3][b.length() + 2];
        Arrays.setAll(rows[0], j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int[] row = rows[i % 3];
            int[] above = rows[(i - 1) % 3];
            int from = Math.max(1, i - MOST_EDITS);
            int to = Math.min(b.length(), i + MOST_EDITS);
            row[from - 1] = from == 1 ? i : FAR;
            row[to + 1] = FAR;
            int least = row[from - 1];
            for (int j = from; j <= to; j++) {
                int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
                row[j] = Math.min(above[j - 1] + change, Math.min(above[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], rows[(i - 2) % 3][j - 2] + 1);
                }
                least = Math.min(least, row[j]);
            }
            if (least > MOST_EDITS) {
                return FAR;
            }
        }
        return rows[a.length() % 3][b.length()];
    }
}
