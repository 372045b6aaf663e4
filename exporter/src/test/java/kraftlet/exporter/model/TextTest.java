package kraftlet.exporter.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    @ParameterizedTest
    @CsvSource({"0, 0s", "59, 59s", "100, 1m 40s", "3600, 1h", "345605, 4d", "338400, 3d 22h"})
    void showsTheTwoUnitsThatMatter(long seconds, String text) {
        assertThat(Text.duration(seconds)).isEqualTo(text);
    }

    @Test
    void neverClipsInsideACharacter() {
        assertThat(Text.clip("ab😀😀", 4)).isEqualTo("ab…");
    }

    @Test
    void spellsOutWhatWouldSteerATerminal() {
        assertThat(Text.printable("é\n\r\033[2J" + (char) 0x9b + (char) 0x202e))
                .isEqualTo("é\\n\\u000d\\u001b[2J\\u009b\\u202e");
    }
}
