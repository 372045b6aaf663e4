package kraftlet.exporter.render.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PageTest {
    @Test
    void aRemedysCommandHasALineToItselfHoweverLong() {
        String command = "kubectl logs -n " + "a".repeat(60) + " 'web: 0." + "b".repeat(60) + "' -c app --previous";
        Page page = new Page(new Style(false, false));

        page.remedy("For the owner: Read its log: " + command);

        assertThat(page.toString().lines().map(String::strip))
                .containsExactly("Remedy      For the owner: Read its log:", command);
    }
}
