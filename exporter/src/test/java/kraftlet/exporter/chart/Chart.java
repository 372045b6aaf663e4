package kraftlet.exporter.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The packaged chart, which is what users install and has no links out of its folder. */
final class Chart {
    static final String NAME = "kraftlet-exporter";
    static final String NAMESPACE = "monitoring";
    static final String VERSION = Json.yaml(Scratch.read(Repository.path("chart/Chart.yaml")))
            .get("version")
            .asString();
    static final Path PACKAGE = pack();

    /** The objects of one render. */
    record Render(List<JsonNode> objects) {
        List<String> kinds() {
            return objects.stream().map(object -> object.get("kind").asString()).toList();
        }

        List<JsonNode> all(String kind) {
            return objects.stream()
                    .filter(object -> object.get("kind").asString().equals(kind))
                    .toList();
        }

        JsonNode one(String kind) {
            assertThat(all(kind)).as(kind).hasSize(1);
            return all(kind).get(0);
        }

        JsonNode pod() {
            return one("Deployment").at("/spec/template");
        }

        JsonNode container() {
            return pod().at("/spec/containers/0");
        }
    }

    private Chart() {}

    static Command helm(Object... args) {
        return Command.of("helm", args).args("--namespace", NAMESPACE);
    }

    static Path values(String yaml) {
        return Scratch.file("values.yaml", yaml);
    }

    static Render render(String values, Object... flags) {
        String manifests = template(values, flags).output();
        return new Render(new YAMLMapper()
                .readerFor(JsonNode.class).<JsonNode>readValues(manifests).readAll().stream()
                        .filter(JsonNode::isObject)
                        .toList());
    }

    static String refusal(String values) {
        Command.Result result = template(values);
        assertThat(result.exitCode()).as("helm's exit code for %s", values).isNotZero();
        return result.stderr();
    }

    private static Command.Result template(String values, Object... flags) {
        return helm("template", NAME, PACKAGE, "--values", values(values))
                .args(flags)
                .run();
    }

    private static Path pack() {
        Path folder = Scratch.folder("chart");
        helm("package", Repository.path("chart"), "--destination", folder).run().output();
        return folder.resolve(NAME + "-" + VERSION + ".tgz");
    }
}
