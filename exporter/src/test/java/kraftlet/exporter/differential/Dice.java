package kraftlet.exporter.differential;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    /** Repeat a value to make it likelier. Null stands for leaving the field out. */
    @SafeVarargs
    final <T> T oneOf(T... values) {
        return values[random.nextInt(values.length)];
    }

    <T> T among(List<T> values) {
        return values.get(random.nextInt(values.size()));
    }

    /** The value, or null for leaving the field out. */
    <T> T maybe(int percent, Supplier<T> value) {
        return chance(percent) ? value.get() : null;
    }

    <T> List<T> list(int least, int most, Supplier<T> value) {
        return Stream.generate(value).limit(between(least, most)).toList();
    }

    /** One or two different values. */
    List<String> few(String... values) {
        return list(1, 2, () -> oneOf(values)).stream().distinct().toList();
    }
}
