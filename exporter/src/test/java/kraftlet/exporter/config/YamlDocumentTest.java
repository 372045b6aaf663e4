package kraftlet.exporter.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import kraftlet.exporter.config.YamlException.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlDocumentTest {
    record Root(List<Item> items) {}

    record Item(String name, List<String> tags, Boolean on) {}

    private static YamlDocument<Root> read(String text) {
        List<YamlDocument<Root>> documents = YamlDocument.readAll(text, Root.class);
        assertThat(documents).hasSize(1);
        return documents.get(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.10",
                "007",
                "0x1F",
                "0o17",
                "1_000",
                "1e3",
                "true",
                "True",
                "no",
                ".inf",
                "2026-09-14",
                "1:30",
                "99999999999999999999999"
            })
    void aScalarBindsToAStringAsItWasTyped(String typed) {
        Item item = read("items: [{name: " + typed + ", tags: [" + typed + ", '']}]")
                .value()
                .items()
                .get(0);

        assertThat(item).isEqualTo(new Item(typed, List.of(typed, ""), null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "~", "null", "Null", "NULL"})
    void everySpellingOfNullIsUnset(String nothing) {
        assertThat(read("items:\n- name: " + nothing).value().items()).containsExactly(new Item(null, null, null));
    }

    @Test
    void aliasesAreExpandedAndEmptyDocumentsLeftOut() {
        Root root = read("\ufeff---\n# none\n---\nitems:\n- {name: &n a, tags: &t [x]}\n- {name: *n, tags: *t}\n---\n")
                .value();

        assertThat(root.items()).hasSize(2).containsOnly(new Item("a", List.of("x"), null));
    }

    @Test
    void aPathHasItsLineOrElseItsParents() {
        YamlDocument<Root> document = read("# note\nitems:\n- name: a\n- name: b\n  tags:\n  - x\n  - y\n");

        assertThat(List.of("items", "items[0].name", "items[1].on", "items[1].tags", "items[1].tags[1]"))
                .extracting(document::line)
                .containsExactly(2, 3, 4, 5, 7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nme: hunter2         | UNKNOWN_KEY   | items[0].nme is not supported; the supported keys are name, on, tags
            name: [hunter2]      | WRONG_TYPE    | items[0].name must be a string
            tags: hunter2        | WRONG_TYPE    | items[0].tags must be a list
            tags: [{a: hunter2}] | WRONG_TYPE    | items[0].tags[0] must be a string
            on: true             | DUPLICATE_KEY | a key is given twice
            name: a: hunter2     | SYNTAX        | not valid YAML
            name: *hunter2       | SYNTAX        | not valid YAML
            """)
    void anErrorGivesItsLineAndNoValue(String line, Reason reason, String message) {
        assertThatThrownBy(() -> read("items:\n- on: true\n  " + line + "\n\n- name: b\n"))
                .hasMessage(message)
                .hasNoCause()
                .isInstanceOfSatisfying(YamlException.class, e -> {
                    assertThat(e.reason()).isEqualTo(reason);
                    assertThat(e.line()).isEqualTo(3);
                });
    }

    @Test
    void theDetailNamesARepeatedKey() {
        assertThatThrownBy(() -> read("items: []\nitems: []"))
                .isInstanceOfSatisfying(
                        YamlException.class, e -> assertThat(e.detail()).isEqualTo("items"));
    }

    @Test
    void aTabIsNamed() {
        assertThatThrownBy(() -> read("items:\n\t- name: a\n"))
                .hasMessageContaining("not tabs")
                .isInstanceOfSatisfying(
                        YamlException.class, e -> assertThat(e.line()).isEqualTo(2));
    }
}
