package kraftlet.exporter.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.SCENARIOS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.fixtures.Shown;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The expected causes are model-labelled; the pods' conditions are a real kube-scheduler's. */
class ScenariosTest {
    private static final Cases CASES = new Cases(SCENARIOS);

    static List<String> scenarios() throws IOException {
        return CASES.names();
    }

    @Test
    void everyScenarioHasItsExpectation() throws IOException {
        assertThat(scenarios())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(CASES.expected().propertyNames());
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void givesExactlyTheExpectedFindings(String name) throws IOException {
        JsonNode expected = CASES.expected().get(name);
        Report report = CASES.judge(name);
        JsonNode actual = Shown.json(report, Filter.ALL);

        assertThat(actual.at("/runtimes/0/nodes")).isEqualTo(expected.get("nodes"));
        assertThat(actual.get("findings").size())
                .isEqualTo(expected.get("findings").size());
        for (JsonNode wanted : expected.get("findings")) {
            assertThat(actual.get("findings").values())
                    .filteredOn(finding -> finding.get("name").equals(wanted.get("name")))
                    .singleElement()
                    .satisfies(finding -> assertMatches(finding, wanted));
        }
    }

    private static void assertMatches(JsonNode finding, JsonNode wanted) {
        String blamed = finding.get("detail").asString() + "\n"
                + finding.get("explanation").asString();
        for (Map.Entry<String, JsonNode> field : wanted.properties()) {
            switch (field.getKey()) {
                case "mentions" ->
                    field.getValue()
                            .forEach(word -> assertThat(
                                            blamed + finding.get("remedy").asString())
                                    .contains(word.asString()));
                case "avoids" ->
                    field.getValue().forEach(word -> assertThat(blamed).doesNotContain(word.asString()));
                default ->
                    assertThat(finding.get(field.getKey())).as(field.getKey()).isEqualTo(field.getValue());
            }
        }
    }

    @Test
    void sevenHundredAndEightyDnsReplicasAreOneFindingThatPointsToTheVirtualCores() throws IOException {
        String dump = Files.readString(SCENARIOS.resolve("dns-overscaled.yaml"));
        String lastPod = dump.substring(dump.lastIndexOf("- apiVersion"));
        String more = IntStream.range(4, 780)
                .mapToObj(i -> lastPod.replace("-00005", "-1" + i))
                .collect(Collectors.joining());

        Report report = Diagnosis.DEFAULT.report(Dumps.read((dump + more).getBytes(UTF_8)), NOW);

        assertThat(report.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.pods()).hasSize(780);
            assertThat(finding.cause()).isEqualTo(Cause.POD_ANTI_AFFINITY);
            assertThat(finding.words().explanation())
                    .contains("200000 cores", "16 physical")
                    .doesNotContain("virtual-a");
        });
    }
}
