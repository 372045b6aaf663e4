package kraftlet.exporter.config;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.config.YamlException.Reason;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.type.LogicalType;
import tools.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLSchema;

/**
 * One YAML document bound to a record, with the line of each key. An unknown or repeated key is an error, an unset one
 * is null, aliases are expanded, and any scalar binds to a String as it was typed.
 */
public final class YamlDocument<T> {
    private static final YAMLMapper YAML = YAMLMapper.builder(YAMLAnchorReplayingFactory.builder()
                    .yamlSchema(YAMLSchema.CORE)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .withCoercionConfig(
                    LogicalType.Boolean,
                    config -> config.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail))
            .build();

    private static final Pattern DUPLICATE = Pattern.compile("(?s)Duplicate [^\"]*\"(.*)\"");

    private final T value;
    private final Map<String, Integer> lines;

    private YamlDocument(T value, Map<String, Integer> lines) {
        this.value = value;
        this.lines = lines;
    }

    /**
     * The documents of the text, leaving out the empty ones.
     *
     * @throws YamlException if the text is not YAML, or not of the record's shape
     */
    public static <T> List<YamlDocument<T>> readAll(String text, Class<T> type) {
        List<YamlDocument<T>> documents = new ArrayList<>();
        List<Map<String, Integer>> linesByDocument = index(text);
        try (JsonParser parser = YAML.createParser(text)) {
            for (Map<String, Integer> lines : linesByDocument) {
                try {
                    if (parser.nextToken() != JsonToken.VALUE_NULL) {
                        documents.add(new YamlDocument<>(YAML.readValue(parser, type), lines));
                    }
                } catch (JacksonException e) {
                    throw mismatch(e, lines);
                }
            }
        }
        return documents;
    }

    public T value() {
        return value;
    }

    /** The line of a path such as {@code runtimes[0].name}; for one that is not in the file, its parent's. */
    public int line(String path) {
        return line(lines, path);
    }

    /** Whether the path is in the file, even with no value. */
    public boolean has(String path) {
        return lines.containsKey(path);
    }

    /** Whether the mapping at this path has a key, even one with no value. */
    public boolean hasKeys(String path) {
        return lines.keySet().stream().anyMatch(other -> other.startsWith(path + "."));
    }

    /** An error with this message, on the path's line. */
    public YamlException error(String path, String message) {
        return new YamlException(Reason.BAD_VALUE, line(path), path, "", message);
    }

    private static int line(Map<String, Integer> lines, String path) {
        String known = path;
        while (!known.isEmpty() && !lines.containsKey(known)) {
            known = known.substring(0, Math.max(0, Math.max(known.lastIndexOf('.'), known.lastIndexOf('['))));
        }
        return lines.getOrDefault(known, 1);
    }

    /** A pass of its own, because Jackson reports a record's unknown key only at the record's end. */
    private static List<Map<String, Integer>> index(String text) {
        List<Map<String, Integer>> documents = new ArrayList<>();
        Map<String, Integer> lines = new HashMap<>();
        int line = 1;
        try (JsonParser parser = YAML.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                line = Math.max(1, parser.currentTokenLocation().getLineNr());
                lines.putIfAbsent(path(parser.streamReadContext()), line);
                if (parser.streamReadContext().inRoot()) {
                    documents.add(lines);
                    lines = new HashMap<>();
                }
            }
        } catch (JacksonException e) {
            throw malformed(e, line);
        }
        return documents;
    }

    /** The parser's own message quotes the offending line, so it is not passed on. */
    private static YamlException malformed(JacksonException e, int lastLine) {
        if (e.getCause() instanceof MarkedYamlEngineException marked) {
            int line = marked.getProblemMark().map(mark -> mark.getLine() + 1).orElse(lastLine);
            String hint = marked.getProblem().contains("(TAB)") ? "; indent with spaces, not tabs" : "";
            return new YamlException(Reason.SYNTAX, line, "", "", "not valid YAML" + hint, marked.getProblem());
        }
        int line =
                Math.max(lastLine, e.getLocation() == null ? 1 : e.getLocation().getLineNr());
        Matcher duplicate = DUPLICATE.matcher(String.valueOf(e.getOriginalMessage()));
        return duplicate.matches()
                ? new YamlException(Reason.DUPLICATE_KEY, line, "", "", "a key is given twice", duplicate.group(1))
                : new YamlException(Reason.SYNTAX, line, "", "", "not valid YAML");
    }

    private static String path(TokenStreamContext context) {
        if (context.inRoot()) {
            return "";
        }
        String parent = path(context.getParent());
        return context.hasPathSegment() ? child(parent, context.currentName(), context.getCurrentIndex()) : parent;
    }

    private static String child(String parent, @Nullable String key, int index) {
        if (key == null) {
            return parent + "[" + index + "]";
        }
        return parent.isEmpty() ? key : parent + "." + key;
    }

    private static YamlException mismatch(JacksonException e, Map<String, Integer> lines) {
        String path = "";
        for (JacksonException.Reference step : e.getPath()) {
            path = child(path, step.getPropertyName(), step.getIndex());
        }
        if (e instanceof UnrecognizedPropertyException unknown) {
            String known = unknown.getKnownPropertyIds().stream()
                    .map(String::valueOf)
                    .sorted()
                    .collect(joining(", "));
            String message = path + " is not supported; the supported keys are " + known;
            return new YamlException(Reason.UNKNOWN_KEY, line(lines, path), path, known, message);
        }
        String expected = e instanceof MismatchedInputException wrong
                ? describe(requireNonNullElse(wrong.getTargetType(), Map.class))
                : "plain text";
        String message = (path.isEmpty() ? "the file" : path) + " must be " + expected;
        return new YamlException(Reason.WRONG_TYPE, line(lines, path), path, expected, message);
    }

    private static String describe(Class<?> type) {
        if (type == String.class) {
            return "a string";
        }
        if (type == Boolean.class) {
            return "true or false";
        }
        if (Number.class.isAssignableFrom(type)) {
            return "a number";
        }
        return Collection.class.isAssignableFrom(type) ? "a list" : "a mapping";
    }
}
