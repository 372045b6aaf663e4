package kraftlet.exporter.testkit;

import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Jackson trees from text and from plain values. A tree's {@code toString()} is JSON. */
public final class Json {
    private static final JsonMapper JSON = new JsonMapper();
    private static final YAMLMapper YAML = new YAMLMapper();

    private Json() {}

    public static JsonNode parse(String json) {
        return JSON.readTree(json);
    }

    /** One YAML mapping. */
    public static ObjectNode yaml(String yaml) {
        return (ObjectNode) YAML.readTree(yaml);
    }

    /** Maps, lists, strings, numbers and trees, nested at will. */
    public static JsonNode tree(Object value) {
        return JSON.valueToTree(value);
    }

    /** An object of strings, such as labels; empty if the node is missing. */
    public static Map<String, String> strings(JsonNode object) {
        Map<String, String> strings = new LinkedHashMap<>();
        object.properties()
                .forEach(field -> strings.put(field.getKey(), field.getValue().asString()));
        return strings;
    }
}
