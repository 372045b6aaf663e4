package kraftlet.exporter.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(
            ints = {
                0xE0001, 0xE0041, 0xE007F, 0xE0100, 0xFE0F, 0x1D173, 0x200B, 0x34F, 0x3164, 0x2800, 0xD800, 0xF0000,
                0x2065, 0xFFFF
            })
    void spellsOutWhatDrawsNothing(int codePoint) {
        assertThat(Text.printable("a" + Character.toString(codePoint) + "b"))
                .matches("a(\\\\u[0-9a-f]{4}){" + Character.charCount(codePoint) + "}b");
    }

    @Test
    void leavesEveryScriptAndEmojiAlone() {
        assertThat(Text.printable("größe 日本語 한글 مرحبا 😀 𝒳")).isEqualTo("größe 日本語 한글 مرحبا 😀 𝒳");
    }

    @Test
    void spellsOutWhatWouldSteerATerminal() {
        assertThat(Text.printable("é\n\r\033[2J" + (char) 0x9b + (char) 0x202e))
                .isEqualTo("é\\n\\u000d\\u001b[2J\\u009b\\u202e");
    }
}
