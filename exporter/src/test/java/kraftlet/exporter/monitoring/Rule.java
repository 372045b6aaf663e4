package kraftlet.exporter.monitoring;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;

/** An alert or a recording of the shipped rule file. */
record Rule(String name, boolean isAlert, String expr, String severity, Map<String, String> annotations) {
    static final Path FILE = Repository.path("alerts/kraftlet.rules.yaml");

    private static JsonNode groups() {
        // Jackson would leave the file's aliases unresolved.
        Object file = new Load(LoadSettings.builder().build()).loadFromString(Scratch.read(FILE));
        return Json.tree(file).required("groups");
    }

    /** For promtool, which otherwise takes the groups in no set order. */
    static List<String> groupNames() {
        return groups().valueStream()
                .map(group -> group.required("name").asString())
                .toList();
    }

    static List<Rule> all() {
        return groups().valueStream()
                .flatMap(group -> group.required("rules").valueStream())
                .map(Rule::of)
                .toList();
    }

    static List<Rule> alerts() {
        return all().stream().filter(Rule::isAlert).toList();
    }

    private static Rule of(JsonNode rule) {
        boolean isAlert = rule.has("alert");
        return new Rule(
                rule.required(isAlert ? "alert" : "record").asString(),
                isAlert,
                rule.required("expr").asString(),
                rule.at("/labels/severity").asString(""),
                Json.strings(rule.path("annotations")));
    }

    @Override
    public String toString() {
        return name;
    }
}
