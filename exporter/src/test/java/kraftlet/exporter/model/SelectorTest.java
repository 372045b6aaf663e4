package kraftlet.exporter.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Requirement.Operator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorTest {
    private static final Arbitrary<String> KEYS = Arbitraries.of("a", "in", "example.com/b");
    private static final Arbitrary<String> VALUES = Arbitraries.of("", "1", "20", "notin", "x.y");

    @Provide
    Arbitrary<Selector> selectors() {
        return Combinators.combine(
                        KEYS,
                        Arbitraries.of(Operator.class),
                        VALUES.list().uniqueElements().ofMinSize(1).ofMaxSize(3))
                .as((key, operator, values) -> new Requirement(
                        key,
                        operator,
                        switch (operator) {
                            case IN, NOT_IN -> values;
                            case GT, LT -> List.of("7");
                            default -> List.of();
                        }))
                .list()
                .ofMaxSize(3)
                .map(Selector::new);
    }

    @Provide
    Arbitrary<Map<String, String>> labels() {
        return Arbitraries.maps(KEYS, VALUES).ofMaxSize(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a=1 | true",
                "a == 1 | true",
                "a=2 | false",
                "a!=2 | true",
                "z!=2 | true",
                "a in (2, 1) | true",
                "a notin (1) | false",
                "z notin (1) | true",
                "a | true",
                "!a | false",
                "! z | true",
                "a>0 | true",
                "a<1 | false",
                "b>0 | false",
                "z<9 | false",
                "a=1,b=x | true",
                "a=1,b= | false"
            })
    void matchesAsKubernetesDoes(String selector, boolean matches) {
        assertThat(Selector.parse(selector).matches(Map.of("a", "1", "b", "x"))).isEqualTo(matches);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "=x", "a=b,", "a b", "a in b", "a in (b", "a===b", "!a=b", "a>x", "a: b", "a=\"b\"", "A.com/b", "a/b/c",
                "a=b c=d"
            })
    void refusesWhatTheApiServerWould(String selector) {
        assertThatThrownBy(() -> Selector.parse(selector))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(selector);
    }

    @Property(seed = "4")
    void readsBackWhatItPrints(@ForAll("selectors") Selector selector) {
        assertThat(Selector.parse(selector.toString())).isEqualTo(selector);
    }

    @Property(seed = "5")
    void aConjunctionMatchesWhatBothMatch(
            @ForAll("selectors") Selector a,
            @ForAll("selectors") Selector b,
            @ForAll("labels") Map<String, String> labels) {
        assertThat(a.and(b).matches(labels)).isEqualTo(a.matches(labels) && b.matches(labels));
        assertThat(a.and(Selector.NOTHING).matches(labels)).isFalse();
    }

    @Property(seed = "6")
    void anyTextGivesASelectorOrAClearError(
            @ForAll @StringLength(max = 10) @Chars({'a', 'i', 'n', '1', ' ', '=', '!', '(', ')', ',', '>', '/'})
                    String text) {
        try {
            Selector selector = Selector.parse(text);
            assertThat(Selector.parse(selector.toString())).isEqualTo(selector);
        } catch (BadInputException e) {
            assertThat(e).hasMessageContaining(text.strip());
        }
    }
}
