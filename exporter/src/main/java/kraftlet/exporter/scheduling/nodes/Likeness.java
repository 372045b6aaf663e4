package kraftlet.exporter.scheduling.nodes;

import java.util.Arrays;
import java.util.Locale;
import kraftlet.exporter.model.Text;

/**
 * How alike other texts are to one: 1 less the edit distance as a share of the longer text, ignoring case. It uses
 * Myers' bit-vector algorithm, 64 characters at a time, since thousands of pods may each misspell a label differently.
 */
final class Likeness {
    /** Longer than any label key that the API server accepts. */
    private static final int LIMIT = 320;

    private static final int ASCII = 128;

    private final String text;

    /** For each block of 64 characters and each ASCII character, the positions at which it occurs. */
    private final long[][] positions;

    Likeness(String original) {
        text = normal(original);
        positions = new long[(text.length() + Long.SIZE - 1) / Long.SIZE][ASCII];
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ASCII) {
                positions[i / Long.SIZE][text.charAt(i)] |= 1L << (i % Long.SIZE);
            }
        }
    }

    private static String normal(String text) {
        return Text.clip(text, LIMIT).toLowerCase(Locale.ROOT);
    }

    double to(String original) {
        String other = normal(original);
        return 1 - (double) distance(other) / Math.max(1, Math.max(text.length(), other.length()));
    }

    /** Labels are ASCII; any other character matches nothing. */
    int distance(String other) {
        // The differences between neighbouring cells along the last row of the edit matrix computed so far.
        int[] across = new int[other.length()];
        Arrays.fill(across, 1);
        for (int block = 0; block < positions.length; block++) {
            int lastRow = Math.min(Long.SIZE, text.length() - block * Long.SIZE) - 1;
            long risesDown = -1;
            long fallsDown = 0;
            for (int j = 0; j < across.length; j++) {
                long equal = other.charAt(j) < ASCII ? positions[block][other.charAt(j)] : 0;
                long risesIn = across[j] > 0 ? 1 : 0;
                long fallsIn = across[j] < 0 ? 1 : 0;
                long down = equal | fallsDown;
                long carried = equal | fallsIn;
                long along = (((carried & risesDown) + risesDown) ^ risesDown) | carried;
                long rises = fallsDown | ~(along | risesDown);
                long falls = risesDown & along;
                across[j] = (int) (((rises >>> lastRow) & 1) - ((falls >>> lastRow) & 1));
                rises = (rises << 1) | risesIn;
                falls = (falls << 1) | fallsIn;
                risesDown = falls | ~(down | rises);
                fallsDown = rises & down;
            }
        }
        int distance = text.length();
        for (int difference : across) {
            distance += difference;
        }
        return distance;
    }
}
