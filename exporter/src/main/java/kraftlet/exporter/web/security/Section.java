package kraftlet.exporter.web.security;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.BadInputException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** One YAML mapping, read strictly. Its errors name keys and never quote values, which may be secrets. */
final class Section {
    private static final YAMLMapper YAML = YAMLMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final String path;
    private final JsonNode node;

    private Section(String path, JsonNode node) {
        if (!node.isObject() && !unset(node)) {
            throw new BadInputException((path.isEmpty() ? "the file" : path) + " must be a mapping");
        }
        this.path = path;
        this.node = node;
    }

    static Section parse(String yaml) {
        try {
            return new Section("", YAML.readTree(yaml));
        } catch (JacksonException e) {
            // The parser's own message quotes the offending line.
            String problem = String.valueOf(e.getOriginalMessage()).startsWith("Duplicate")
                    ? "a key is given twice"
                    : "not one valid YAML document";
            TokenStreamLocation at = e.getLocation();
            throw new BadInputException(
                    at == null || at.getLineNr() < 1 ? problem : problem + ", near line " + at.getLineNr());
        }
    }

    Section allowing(List<String> keys) {
        for (String key : node.propertyNames()) {
            if (!keys.contains(key)) {
                throw error(key, "is not supported; the supported keys are " + String.join(", ", keys));
            }
        }
        return this;
    }

    boolean isEmpty() {
        return node.isEmpty();
    }

    Section section(String key) {
        return new Section(name(key), node.path(key));
    }

    /** Empty when unset, as in the toolkit. */
    String text(String key) {
        JsonNode value = node.path(key);
        if (value.isContainer()) {
            throw error(key, "must be a string");
        }
        return unset(value) ? "" : value.asString();
    }

    boolean flag(String key, boolean fallback) {
        JsonNode value = node.path(key);
        if (unset(value)) {
            return fallback;
        }
        if (!value.isBoolean()) {
            throw error(key, "must be true or false");
        }
        return value.booleanValue();
    }

    boolean has(String key) {
        return !unset(node.path(key));
    }

    List<String> texts(String key) {
        JsonNode value = node.path(key);
        if (has(key) && !(value.isArray() && value.valueStream().allMatch(JsonNode::isString))) {
            throw error(key, "must be a list of strings");
        }
        return value.valueStream().map(JsonNode::asString).toList();
    }

    Map<String, String> entries() {
        Map<String, String> entries = new LinkedHashMap<>();
        node.propertyNames().forEach(key -> entries.put(key, text(key)));
        return entries;
    }

    BadInputException error(String key, String problem) {
        return new BadInputException(name(key) + " " + problem);
    }

    private String name(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    private static boolean unset(JsonNode value) {
        return value.isMissingNode() || value.isNull();
    }
}
