package kraftlet.exporter.render.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageTest {
    private static final String COMMAND =
            "kubectl logs --previous -n " + "a".repeat(60) + " 'web 0." + "b".repeat(60) + "' -c app";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Read its log: %s",
                "Read `%s`.",
                "`%s`, and then correct it.",
                "Run `kubectl get pods`; then `%s` says why."
            })
    void aCommandHasALineToItselfWithNoPunctuation(String remedy) {
        Page page = new Page(new Style(false, false));

        page.passages("Remedy", remedy.formatted(COMMAND));

        assertThat(page.toString().lines().map(String::strip))
                .contains(COMMAND)
                .noneMatch(line -> line.matches("[.,;].*"));
    }
}
