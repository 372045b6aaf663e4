package kraftlet.exporter.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UidTest {
    private static final String STANDARD = "0b7e3c9a-f41d-4c55-9a10-00000000beef";

    @ParameterizedTest
    @ValueSource(
            strings = {
                STANDARD,
                "",
                "u1",
                "0B7E3C9A-F41D-4C55-9A10-00000000BEEF",
                "+b7e3c9a-f41d-4c55-9a10-00000000beef",
                "0b7e3c9a-f41d-4c55-9a10-00000000beeg",
                "00000000-0000-0000-0000-000000000000"
            })
    void aUidKeepsItsTextAndEqualsOnlyTheSameText(String text) {
        assertThat(Uid.of(text)).hasToString(text).isEqualTo(Uid.of(text)).hasSameHashCodeAs(Uid.of(text));
        assertThat(Uid.of(text).equals(Uid.of(STANDARD))).isEqualTo(text.equals(STANDARD));
        assertThat(Uid.of(text).isEmpty()).isEqualTo(text.isEmpty());
    }

    @Test
    void theApiServersOwnIsKeptAsNumbers() {
        assertThat(Uid.of(STANDARD).other()).isEmpty();
    }
}
