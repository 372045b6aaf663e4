package kraftlet.exporter.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantityTest {
    @ParameterizedTest
    @CsvSource({
        "100m, 0.1",
        "1.5Gi, 1610612736",
        "100k, 100000",
        "1E, 1e18",
        "1E3, 1000",
        "12e-1, 1.2",
        ".5, 0.5",
        "5., 5",
        "+1Ki, 1024",
        "250u, 0.00025",
        "0.1n, 1e-9",
        "9Ei, 9223372036854775807",
        "1e999999999, 9223372036854775807",
        "1e-999999999, 1e-9"
    })
    void readsWhatKubernetesWrites(String text, BigDecimal value) {
        assertThat(Quantity.parse(text)).isEqualByComparingTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Gi", "1 Gi", "1K", "1gi", "1ki", "1GB", "1.2.3", "1,5", "1e", "--1", "١"})
    void refusesAnythingElse(String text) {
        assertThatThrownBy(() -> Quantity.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not a quantity");
    }

    @Property(seed = "1")
    void readsBackWhatItFormats(
            @ForAll @LongRange(min = 0, max = 1L << 22) long number, @ForAll @IntRange(max = 40) int shift) {
        for (String resource : List.of("cpu", "memory", "example.com/gpu")) {
            assertThat(Quantity.amount(resource, Quantity.parse(Quantity.format(resource, number << shift))))
                    .isEqualTo(number << shift);
        }
    }

    @Property(seed = "2")
    void spellingsOfOneValueAgree(@ForAll @IntRange(max = 1_000_000) int n) {
        assertThat(Stream.of(n + "k", n + "e3", n + "000", n + "000000m", BigDecimal.valueOf(n, 3) + "M")
                        .map(Quantity::parse))
                .allSatisfy(value -> assertThat(value).isEqualByComparingTo(BigDecimal.valueOf(n * 1000L)));
    }

    @Property(seed = "3")
    void anyTextGivesAnAmountOrAClearError(
            @ForAll @StringLength(max = 12) @Chars({'0', '1', '9', '.', '-', '+', 'e', 'E', 'i', 'm', 'G'})
                    String text) {
        try {
            assertThat(Quantity.amount("cpu", Quantity.parse(text))).isNotNegative();
        } catch (BadInputException e) {
            assertThat(e).hasMessageContaining("not a quantity");
        }
    }

    @Test
    void aSumNeverWrapsRound() {
        Resources huge = Resources.of(Map.of("memory", Quantity.parse("7Ei")));

        assertThat(huge.plus(huge).memory()).isEqualTo(Long.MAX_VALUE);
    }
}
