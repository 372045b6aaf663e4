package kraftlet.exporter.monitoring;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import tools.jackson.databind.JsonNode;

/** A shipped dashboard. */
record Dashboard(String name, JsonNode json) {
    static final Dashboard FLEET = read("fleet");
    static final Dashboard CLUSTER = read("cluster");

    private static final Pattern VARIABLE = Pattern.compile("\\$([a-z]\\w*)");

    private static Dashboard read(String name) {
        return new Dashboard(name, Json.parse(Scratch.read(Repository.path("dashboards/" + name + ".json"))));
    }

    static List<Dashboard> all() {
        return List.of(FLEET, CLUSTER);
    }

    /** All but the rows. */
    List<JsonNode> panels() {
        return json.required("panels")
                .valueStream()
                .filter(panel -> !panel.required("type").asString().equals("row"))
                .toList();
    }

    List<String> queries() {
        return panels().stream()
                .flatMap(panel -> panel.required("targets").valueStream())
                .map(target -> target.required("expr").asString())
                .toList();
    }

    List<JsonNode> variables() {
        return json.at("/templating/list").valueStream().toList();
    }

    JsonNode variable(String variable) {
        return variables().stream()
                .filter(candidate -> candidate.required("name").asString().equals(variable))
                .findAny()
                .orElseThrow(() -> new AssertionError(name + " has no variable " + variable));
    }

    /** A variable that is not chosen is All, or empty if it has no All. */
    String interpolate(String query, Map<String, String> chosen) {
        return VARIABLE.matcher(query).replaceAll(use -> {
            String unchosen = variable(use.group(1)).path("allValue").asString("");
            return Matcher.quoteReplacement(chosen.getOrDefault(use.group(1), unchosen));
        });
    }

    @Override
    public String toString() {
        return name;
    }
}
