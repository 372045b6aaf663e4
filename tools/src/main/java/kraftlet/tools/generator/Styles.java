package kraftlet.tools.generator;

import java.math.BigDecimal;
import java.util.Map;
import kraftlet.exporter.testkit.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The styles of dashboards/src/styles.yaml, as Grafana's field options. */
record Styles(JsonNode source) {
    /** The options of the style that a panel, a query or a column names. */
    ObjectNode of(JsonNode user) {
        JsonNode style = source.required(user.path("style").asString("plain"));
        ObjectNode options = DashboardFile.copy(style);
        options.remove("steps");
        options.remove("values");
        options.remove("cell");
        if (style.has("steps")) {
            options.set("thresholds", thresholds(style.get("steps")));
        }
        if (style.has("values")) {
            ObjectNode values = DashboardFile.copy(style.get("values"));
            int index = 0;
            for (JsonNode value : values) {
                ((ObjectNode) value).put("index", index++);
            }
            options.putArray("mappings").addObject().put("type", "value").set("options", values);
        }
        if (style.has("cell")) {
            options.withObject("/custom/cellOptions")
                    .set("type", style.get("cell"))
                    .put("mode", "basic");
        }
        return options;
    }

    /** Grafana gives a missing value the first step's colour, so that is always the text's. */
    static ObjectNode thresholds(JsonNode colours) {
        ObjectNode thresholds = Json.yaml("{mode: absolute, steps: [{color: text, value: null}]}");
        ArrayNode steps = thresholds.withArray("/steps");
        for (Map.Entry<String, JsonNode> step : colours.properties()) {
            steps.addObject().set("color", step.getValue()).put("value", new BigDecimal(step.getKey()));
        }
        return thresholds;
    }

    /** The same options, as an override for the fields that a matcher picks. */
    static ObjectNode override(String matcher, String name, JsonNode options) {
        ObjectNode override = Json.yaml("{}");
        override.putObject("matcher").put("id", matcher).put("options", name);
        ArrayNode properties = override.putArray("properties");
        for (Map.Entry<String, JsonNode> option : options.properties()) {
            if (option.getKey().equals("custom")) {
                option.getValue()
                        .properties()
                        .forEach(custom -> properties
                                .addObject()
                                .put("id", "custom." + custom.getKey())
                                .set("value", custom.getValue()));
            } else {
                properties.addObject().put("id", option.getKey()).set("value", option.getValue());
            }
        }
        return override;
    }
}
