package kraftlet.exporter.render.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NearestTest {
    private static List<String> nearest(String word, String... names) {
        return Nearest.to(word, Stream.of(names).map(name -> new Name("workload", null, name))).stream()
                .map(Name::name)
                .toList();
    }

    @Test
    void onlyTheNearestAreOfferedAndNothingThatIsFar() {
        assertThat(nearest("shpo", "shops", "shop", "blog")).containsExactly("shop");
        assertThat(nearest("HARBOR", "harbour", "harbor")).containsExactly("harbor");
        assertThat(nearest("staging", "orchard-staging", "orchard")).containsExactly("orchard-staging");
        assertThat(nearest("x", "y", "shop")).isEmpty();
        assertThat(nearest("", "y")).isEmpty();
    }

    @Test
    void anyNameIsFoundAfterUpToThreeSlipsAndNotAfterFourStrayLetters() {
        Random random = new Random(22);
        for (int round = 0; round < 2000; round++) {
            StringBuilder word = new StringBuilder();
            random.ints(12 + random.nextInt(30), 'a', 'e').forEach(word::appendCodePoint);
            String name = word.toString();
            StringBuilder far = new StringBuilder(name);
            for (int slip = 0; slip < 4; slip++) {
                far.setCharAt(slip * 3 + random.nextInt(3), 'z');
            }
            for (int slip = random.nextInt(3); slip >= 0; slip--) {
                int at = random.nextInt(word.length());
                word.replace(at, at + random.nextInt(2), random.nextBoolean() ? "z" : "");
            }
            assertThat(nearest(word.toString(), name)).as(word.toString()).containsExactly(name);
            assertThat(nearest(far.toString(), name)).as(far.toString()).isEmpty();
        }
    }
}
