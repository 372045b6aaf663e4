package kraftlet.tools.generator;

import java.util.List;
import java.util.Map;
import kraftlet.exporter.testkit.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a panel's few lines in dashboards/src into Grafana's form. Its first key is its type, and holds its title. */
record Panels(JsonNode frame, Styles styles) {
    void fill(ObjectNode panel, JsonNode spec) {
        String type = spec.propertyNames().iterator().next();
        panel.put("type", type).set("title", spec.get(type));
        if (type.equals("row")) {
            panel.put("collapsed", false).putArray("panels");
            return;
        }
        JsonNode ofType = frame.required("types").required(type);
        panel.set("description", spec.required("description")).set("datasource", frame.required("datasource"));
        panel.set("options", ofType.required("options").deepCopy());
        panel.putObject("fieldConfig").set("defaults", defaults(type, spec));
        ArrayNode overrides = panel.withObject("/fieldConfig").putArray("overrides");
        addTargets(panel.putArray("targets"), overrides, type, spec);

        for (Map.Entry<String, JsonNode> series : spec.path("colours").properties()) {
            ObjectNode options = Json.yaml("color: {mode: fixed}");
            options.withObject("/color").set("fixedColor", series.getValue());
            overrides.add(Styles.override("byName", series.getKey(), options));
        }
        if (type.equals("table")) {
            panel.withObject("/fieldConfig/defaults").set("custom", ofType.required("custom"));
            addColumns(panel.putArray("transformations"), overrides, spec);
        }
        if (type.equals("stat") && spec.findValue("legend") != null) {
            panel.withObject("/options").put("textMode", "value_and_name");
        }
        if (type.equals("stat")
                && styles.of(spec).at("/custom/cellOptions/type").asString("").equals("color-background")) {
            panel.withObject("/options").put("colorMode", "background");
        }
    }

    private ObjectNode defaults(String type, JsonNode spec) {
        ObjectNode defaults = Json.yaml("{unit: none, noValue: No data, color: {mode: thresholds}}");
        defaults.set("thresholds", Styles.thresholds(Json.yaml("{}"))).setAll(styles.of(spec));
        if (spec.has("empty")) {
            defaults.set("noValue", spec.get("empty"));
        }
        if (!type.equals("timeseries")) {
            defaults.remove("custom");
        }
        return defaults;
    }

    private void addTargets(ArrayNode targets, ArrayNode overrides, String type, JsonNode spec) {
        // Any other panel would go on showing the last good value of a range.
        boolean isRange = type.equals("timeseries");
        for (JsonNode query : spec.required("queries")) {
            String refId = Character.toString('A' + targets.size());
            ObjectNode target = targets.addObject().put("refId", refId).set("datasource", frame.required("datasource"));
            target.put("editorMode", "code")
                    .set("expr", query.required("expr"))
                    .put("instant", !isRange)
                    .put("range", isRange);
            if (type.equals("table")) {
                target.put("format", "table");
            }
            if (query.has("legend")) {
                target.set("legendFormat", query.get("legend"));
            }
            if (query.has("style")) {
                overrides.add(Styles.override("byFrameRefID", refId, styles.of(query)));
            }
        }
    }

    /** A column is a label, or the value of the query with its letter. `-` before a title sorts downwards. */
    private void addColumns(ArrayNode transformations, ArrayNode overrides, JsonNode spec) {
        boolean isMerged = spec.required("queries").size() > 1;
        if (isMerged) {
            transformations.add(Json.yaml("{id: merge, options: {}}"));
        }
        ObjectNode organize = transformations.addObject().put("id", "organize").putObject("options");
        organize.putObject("excludeByName")
                .put("Time", true)
                .put("Value", !spec.required("columns").has("A"));
        spec.path("hide").forEach(label -> organize.withObject("/excludeByName").put(label.asString(), true));
        ObjectNode order = organize.putObject("indexByName");
        for (Map.Entry<String, JsonNode> column : spec.required("columns").properties()) {
            String key = column.getKey();
            String field = !key.matches("[A-Z]") ? key : isMerged ? "Value #" + key : "Value";
            String title = column.getValue().required("title").asString();
            order.put(field, order.size());
            organize.withObject("/renameByName").put(field, title);

            ObjectNode options = styles.of(column.getValue());
            if (column.getValue().has("width")) {
                options.withObject("/custom").set("width", column.getValue().get("width"));
            }
            if (!options.isEmpty()) {
                overrides.add(Styles.override("byName", title, options));
            }
        }
        // Grafana sorts by one field at a time, and stably, so the main one comes last.
        List<String> keys =
                spec.required("sort").valueStream().map(JsonNode::asString).toList();
        for (int i = keys.size() - 1; i >= 0; i--) {
            ObjectNode by = transformations
                    .addObject()
                    .put("id", "sortBy")
                    .withArray("/options/sort")
                    .addObject();
            by.put("field", keys.get(i).replaceFirst("^-", ""))
                    .put("desc", keys.get(i).startsWith("-"));
        }
    }
}
