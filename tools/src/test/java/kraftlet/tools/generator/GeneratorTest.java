package kraftlet.tools.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorTest {
    @Test
    void theCheckedInFilesAreUpToDate() {
        Map<String, String> files = Generator.files();

        assertThat(files.keySet())
                .isNotEmpty()
                .filteredOn(path -> !Sources.text(path).equals(files.get(path)))
                .as("files that are out of date: run scripts/generate")
                .isEmpty();
    }

    @Test
    void aPieceTakesItsArgumentsAndTheIndentationOfItsLine() {
        Pieces pieces = new Pieces().with(Map.of("both", "(\n  @1 and @2\n)", "up", "up{a=\"$1\"}"));

        assertThat(pieces.expand("x:\n  sum @both(f(@up, 1); b) > 0"))
                .isEqualTo("x:\n  sum (\n    f(up{a=\"$1\"}, 1) and b\n  ) > 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @frseh(kraftlet_nodes) | @frseh is no piece
            @fresh                 | @1 is no piece
            @fresh(kraftlet_nodes  | not closed
            @fresh(kraftlet_node)  | kraftlet_node is not in the catalogue
            """)
    void aMistakeInASourceIsNamed(String source, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Sources.queries().expand(source))
                .withMessageContaining(message);
    }
}
