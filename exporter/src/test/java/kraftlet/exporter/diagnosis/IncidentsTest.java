package kraftlet.exporter.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The expected findings are model-labelled. With {@code only}, there must be no others; a list allows any of its values. */
class IncidentsTest {
    private static final List<Cases> FOLDERS = Stream.of("incidents", "outages")
            .map(name -> new Cases(Path.of("src/test/resources", name)))
            .toList();

    static List<Arguments> incidents() throws IOException {
        List<Arguments> all = new ArrayList<>();
        for (Cases cases : FOLDERS) {
            cases.names().forEach(name -> all.add(Arguments.of(name, cases)));
        }
        return all;
    }

    @Test
    void everyIncidentHasItsExpectation() throws IOException {
        for (Cases cases : FOLDERS) {
            assertThat(cases.names())
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(cases.expected().propertyNames());
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("incidents")
    void givesTheExpectedFindings(String name, Cases cases) throws IOException {
        JsonNode expected = cases.expected().get(name);
        Report report = cases.judge(name);

        for (JsonNode wanted : expected.get("findings")) {
            assertThat(report.findings())
                    .as(wanted.get("name").asString())
                    .filteredOn(finding -> finding.key()
                            .equals(new Key(
                                    wanted.get("namespace").asString(),
                                    wanted.get("name").asString())))
                    .map(finding -> mismatches(finding, wanted, report.time()))
                    .contains(List.of());
        }
        if (expected.has("only")) {
            assertThat(report.findings())
                    .map(finding -> finding.ref() + " " + finding.cause())
                    .hasSize(expected.get("findings").size());
        }
        assertThat(report.findings())
                .allSatisfy(finding -> assertThat(finding.blame().reason()).endsWith("."));
    }

    private static List<String> mismatches(Finding finding, JsonNode wanted, Instant now) {
        Words words = finding.words();
        String text = String.join("\n", words.detail(), words.explanation(), words.remedy())
                .toLowerCase(Locale.ROOT);
        List<String> mismatches = new ArrayList<>();
        wanted.properties().forEach(field -> {
            List<String> values = field.getValue().isArray()
                    ? field.getValue().valueStream().map(JsonNode::asString).toList()
                    : List.of(field.getValue().asString());
            if (field.getKey().equals("mentions") || field.getKey().equals("avoids")) {
                values.stream()
                        .filter(word -> text.contains(word.toLowerCase(Locale.ROOT))
                                != field.getKey().equals("mentions"))
                        .forEach(word -> mismatches.add(field.getKey() + " " + word + ": " + text));
            } else if (!values.contains(valueOf(field.getKey(), finding, now))) {
                mismatches.add(field.getKey() + " is " + valueOf(field.getKey(), finding, now));
            }
        });
        return mismatches;
    }

    private static String valueOf(String field, Finding finding, Instant now) {
        return switch (field) {
            case "namespace" -> finding.key().namespace();
            case "kind" -> finding.kind();
            case "name" -> finding.key().name();
            case "subject" -> finding.subject().label();
            case "runtime" -> finding.tenancy().runtime();
            case "cause" -> finding.cause().label();
            case "fault" -> finding.fault().label();
            case "detail" -> finding.words().detail();
            case "pods" -> String.valueOf(finding.podCount());
            case "autoscaler" ->
                finding.grounds().autoscaler() == null
                        ? ""
                        : finding.grounds().autoscaler().label();
            case "durationSeconds" -> String.valueOf(finding.durationSeconds(now));
            default -> throw new IllegalArgumentException(field);
        };
    }
}
