package kraftlet.tools.generator;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import kraftlet.exporter.testkit.Json;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A dashboard's JSON, from dashboards/src. */
final class DashboardFile {
    private static final int COLUMNS = 24;

    private final Pieces pieces = Sources.queries().with(Sources.pieces("dashboards/src/queries.yaml"));
    private final JsonNode source;
    private final JsonNode frame;

    DashboardFile(String name) {
        pieces.with(Json.strings(Json.yaml(text(name)).required("pieces")));
        source = expanded(name);
        frame = expanded("frame");
    }

    String json() {
        ObjectNode dashboard = ((ObjectNode) source.deepCopy()).retain("uid", "title", "description");
        dashboard.setAll(copy(frame.required("dashboard")));
        dashboard.putArray("links").add(copy(frame.required("link")).setAll(copy(source.required("link"))));
        addVariables(dashboard.withObject("/templating").putArray("list"));
        addPanels(dashboard.putArray("panels"));

        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                        .withArrayEmptySeparator("")
                        .withObjectEmptySeparator(""))
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter);
        return new JsonMapper().writer().with(printer).writeValueAsString(dashboard) + "\n";
    }

    private void addVariables(ArrayNode list) {
        list.add(frame.required("datasourceVariable"));
        for (JsonNode own : frame.required("variables")) {
            ObjectNode variable = copy(own).setAll(copy(frame.required("variable")));
            variable.set("definition", own.required("query")).set("datasource", frame.required("datasource"));
            if (source.required("manyClusters").asBoolean()
                    || !own.required("name").asString().equals("cluster")) {
                variable.setAll(copy(frame.required("variableWithAll")));
            }
            list.add(variable);
        }
    }

    /** Each panel takes the highest place that is free, and of those the leftmost. */
    private void addPanels(ArrayNode panels) {
        JsonNode shared = expanded("panels");
        Panels builder = new Panels(frame, new Styles(expanded("styles")));
        int[] bottoms = new int[COLUMNS];
        for (JsonNode entry : source.required("panels")) {
            JsonNode spec = entry.has("use")
                    ? copy(shared.required(entry.get("use").asString())).setAll(copy(entry))
                    : entry;
            int width = spec.has("row") ? COLUMNS : spec.requiredAt("/size/0").asInt();
            int height = spec.has("row") ? 1 : spec.requiredAt("/size/1").asInt();
            IntUnaryOperator top =
                    left -> Arrays.stream(bottoms, left, left + width).max().orElseThrow();
            int x = IntStream.rangeClosed(0, COLUMNS - width)
                    .boxed()
                    .min(Comparator.comparing(top::applyAsInt))
                    .orElseThrow();
            int y = top.applyAsInt(x);
            ObjectNode panel = panels.addObject().put("id", panels.size());
            panel.putObject("gridPos").put("x", x).put("y", y).put("w", width).put("h", height);
            builder.fill(panel, spec);
            Arrays.fill(bottoms, x, x + width, y + height);
        }
    }

    private JsonNode expanded(String name) {
        return expand(Json.yaml(text(name)));
    }

    private JsonNode expand(JsonNode node) {
        if (node.isObject()) {
            ObjectNode object = Json.yaml("{}");
            node.properties().forEach(field -> object.set(pieces.expand(field.getKey()), expand(field.getValue())));
            return object;
        }
        if (node.isArray()) {
            return Json.tree(node.valueStream().map(this::expand).toList());
        }
        return node.isString() ? Json.tree(pieces.expand(node.asString())) : node;
    }

    private static String text(String name) {
        return Sources.text("dashboards/src/" + name + ".yaml");
    }

    static ObjectNode copy(JsonNode object) {
        return (ObjectNode) object.deepCopy();
    }
}
