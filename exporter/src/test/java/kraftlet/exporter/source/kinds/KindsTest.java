package kraftlet.exporter.source.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;
import kraftlet.exporter.source.decode.Wire;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Holds the chart and the manual to the descriptors. */
class KindsTest {
    private static final List<String> READ = List.of("get", "list", "watch");

    private static String qualified(ApiResource resource) {
        return resource.plural() + (resource.group().isEmpty() ? "" : "." + resource.group());
    }

    private static List<String> texts(JsonNode list) {
        return list.values().stream().map(JsonNode::asString).toList();
    }

    private static List<String> everyKind() {
        return Kinds.ALL.stream().map(kind -> qualified(kind.resource())).toList();
    }

    @Test
    void everyResourceHasADescriptor() {
        assertThat(Kinds.ALL).map(KindReader::resource).containsExactly(ApiResource.values());
    }

    @Test
    void theChartsRoleReadsExactlyTheseKinds() {
        String template = Scratch.read(Repository.path("chart/templates/rbac.yaml"));
        String rules = template.substring(template.indexOf("rules:"), template.indexOf("\n---"))
                .replaceAll("(?s)\\{\\{- if .*?\\{\\{- end }}", "");
        List<String> granted = new ArrayList<>();
        for (JsonNode rule : Json.yaml(rules).get("rules")) {
            assertThat(texts(rule.get("verbs"))).isEqualTo(READ);
            for (String group : texts(rule.get("apiGroups"))) {
                texts(rule.get("resources"))
                        .forEach(plural -> granted.add(plural + (group.isEmpty() ? "" : "." + group)));
            }
        }

        assertThat(granted).containsExactlyInAnyOrderElementsOf(everyKind());
    }

    @Test
    void theManualListsEachKindUnderItsNeed() {
        List<String> listed = Scratch.read(Repository.path("docs/sources.md"))
                .lines()
                .filter(line -> line.matches("\\| (required|optional|supplementary) .*"))
                .map(row -> row.split(" ?\\| ", -1))
                .flatMap(cells -> Stream.of(cells[2].split(", ")).map(name -> cells[1] + " " + name))
                .toList();

        assertThat(listed)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(ApiResource.values()).map(KindsTest::entry).toList());
    }

    private static String entry(ApiResource resource) {
        String need = resource.isRequired() ? "required" : resource.isSupplementary() ? "supplementary" : "optional";
        return need + " `" + qualified(resource) + "`";
    }

    @Test
    void theManualsDumpCommandCoversEveryKind() {
        List<String> dumped = Dumps.documentedCommand().stream()
                .flatMap(line -> Stream.of(line.split(" ", -1)[2].split(",")))
                .map(name -> name.replaceFirst("\\..*", ""))
                .toList();

        assertThat(dumped)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(ApiResource.values()).map(ApiResource::plural).toList());
    }

    @Test
    void readingAFieldThatIsNotDeclaredFails() {
        Schema pod = Kinds.of(ApiResource.PODS).schema();
        byte[] json = "{\"spec\": {\"hostname\": \"a\"}}".getBytes(UTF_8);

        for (Fields fields : List.of(pod.readJson(json, 0, json.length), pod.readProtobuf(new Wire(json, 0, 0)))) {
            assertThat(fields.object("spec").text("nodeName")).isEmpty();
            assertThatThrownBy(() -> fields.object("spec").text("hostname"))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("spec.hostname");
        }
    }
}
