package kraftlet.exporter.compatibility;

import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scrape;
import kraftlet.exporter.testkit.Scratch;
import tools.jackson.databind.JsonNode;

/** What this checkout offers to other programs, one line each, read from the running exporter and the shipped files. */
final class Offer {
    private static final Pattern FLAG = Pattern.compile("(?m)(?<=^ {2}|^ {6}|^ {2}-\\w, )--?[a-zA-Z][\\w.-]*");
    private static final Pattern COMMAND = Pattern.compile("(?m)^Usage: kraftlet-exporter ([a-z][a-z-]*)");
    private static final Pattern ROUTE = Pattern.compile("(?m)^\\| `(?:GET )?(/[^`?]*)");
    private static final Pattern TYPE = Pattern.compile("(?m)^# TYPE (kraftlet_.*)");

    private final SortedSet<String> lines = new TreeSet<>();

    private Offer() {}

    static SortedSet<String> of(Exporter exporter) {
        Offer offer = new Offer();
        offer.metrics(exporter.scrape());
        offer.routes(exporter);
        offer.flags();
        offer.rules(Json.yaml(read("alerts/kraftlet.rules.yaml")));
        JsonNode schema = Json.parse(read("chart/values.schema.json"));
        offer.values("", schema, schema);
        Stream.of(Cause.values())
                .forEach(cause -> offer.lines.add(
                        "cause " + cause.label() + " " + cause.state().label()));
        return offer.lines;
    }

    private void metrics(Scrape scrape) {
        TYPE.matcher(scrape.text()).results().forEach(type -> lines.add("type " + type.group(1)));
        scrape.samples().stream()
                .filter(sample -> sample.name().startsWith("kraftlet_"))
                .forEach(sample -> lines.add(
                        "metric " + sample.name() + " " + sample.labels().keySet()));
    }

    /** The manual says which routes to try; only one that answers counts. */
    private void routes(Exporter exporter) {
        ROUTE.matcher(read("docs/api.md")).results().map(row -> row.group(1)).forEach(route -> {
            var response = exporter.get(route);
            if (response.statusCode() == 200) {
                lines.add("route " + route);
                if (route.startsWith("/api/")) {
                    fields("json " + route + " ", Json.parse(response.body()));
                }
            }
        });
    }

    private void fields(String path, JsonNode value) {
        if (value.isObject()) {
            value.properties().forEach(field -> fields(path + "." + field.getKey(), field.getValue()));
        } else if (value.isArray()) {
            value.forEach(item -> fields(path + "[]", item));
        }
        lines.add(path + " " + value.getNodeType());
    }

    private void flags() {
        for (String usage : Exporter.command("--help").run().output().split("(?m)^(?=Usage: )", -1)) {
            COMMAND.matcher(usage)
                    .results()
                    .forEach(command -> FLAG.matcher(usage)
                            .results()
                            .forEach(flag -> lines.add("flag " + command.group(1) + " " + flag.group())));
        }
    }

    private void rules(JsonNode file) {
        for (JsonNode group : file.get("groups")) {
            for (JsonNode rule : group.get("rules")) {
                String name = rule.has("alert")
                        ? "alert " + rule.get("alert").asString()
                        : "recording " + rule.get("record").asString();
                lines.add(name);
                rule.path("labels").propertyNames().forEach(label -> lines.add(name + " label " + label));
                rule.path("annotations").propertyNames().forEach(key -> lines.add(name + " annotation " + key));
            }
        }
    }

    private void values(String path, JsonNode schema, JsonNode root) {
        if (schema.has("$ref")) {
            values(path, root.at(schema.get("$ref").asString().substring(1)), root);
        }
        schema.path("properties").properties().forEach(property -> {
            lines.add("value " + path + "." + property.getKey());
            values(path + "." + property.getKey(), property.getValue(), root);
        });
        if (schema.path("items").isObject()) {
            values(path + "[]", schema.get("items"), root);
        }
        if (schema.path("additionalProperties").isObject()) {
            values(path + ".*", schema.get("additionalProperties"), root);
        }
    }

    private static String read(String path) {
        return Scratch.read(Repository.path(path));
    }
}
