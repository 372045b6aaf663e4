package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.fixtures.Dumps.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The expected findings are model-labelled. With {@code only}, there must be no others. */
class IncidentsTest {
    private static final Cases CASES = new Cases(Path.of("src/test/resources/incidents"));

    static List<String> incidents() throws IOException {
        return CASES.names();
    }

    @Test
    void everyIncidentHasItsExpectation() throws IOException {
        assertThat(incidents())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(CASES.expected().propertyNames());
    }

    @ParameterizedTest
    @MethodSource("incidents")
    void givesTheExpectedFindings(String name) throws IOException {
        JsonNode expected = CASES.expected().get(name);
        List<Finding> findings = CASES.judge(name).findings();

        for (JsonNode wanted : expected.get("findings")) {
            assertThat(findings).as(name).anySatisfy(finding -> assertMatches(finding, wanted));
        }
        if (expected.has("only")) {
            assertThat(findings).as(name).hasSize(expected.get("findings").size());
        }
    }

    private static void assertMatches(Finding finding, JsonNode wanted) {
        Words words = finding.words();
        String text = String.join("\n", words.detail(), words.explanation(), words.remedy());
        Map<String, String> actual = Map.of(
                "namespace", finding.key().namespace(),
                "kind", finding.kind(),
                "name", finding.key().name(),
                "cause", finding.cause().label(),
                "fault", finding.fault().label(),
                "detail", words.detail(),
                "pods", String.valueOf(finding.podCount()),
                "autoscaler",
                        finding.grounds().autoscaler() == null
                                ? ""
                                : finding.grounds().autoscaler().label(),
                "durationSeconds", String.valueOf(finding.durationSeconds(NOW)));
        for (Map.Entry<String, JsonNode> field : wanted.properties()) {
            switch (field.getKey()) {
                case "mentions" ->
                    field.getValue().forEach(word -> assertThat(text).containsIgnoringCase(word.asString()));
                case "avoids" ->
                    field.getValue().forEach(word -> assertThat(text).doesNotContainIgnoringCase(word.asString()));
                default ->
                    assertThat(actual)
                            .containsEntry(field.getKey(), field.getValue().asString());
            }
        }
    }
}
