package kraftlet.exporter.scheduling.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LikenessTest {
    @Test
    void agreesWithThePlainEditDistanceAcrossWordBoundaries() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            String a = text(random);
            String b = text(random);
            assertThat(new Likeness(a).distance(b)).as("%s to %s", a, b).isEqualTo(plain(a, b));
        }
    }

    private static String text(Random random) {
        int length = random.nextInt(random.nextBoolean() ? 8 : 200);
        return random.ints(length, 'a', 'd').mapToObj(Character::toString).collect(Collectors.joining());
    }

    private static int plain(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                cost[i][j] = i == 0 || j == 0
                        ? i + j
                        : Math.min(
                                cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1),
                                Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
        }
        return cost[a.length()][b.length()];
    }
}
