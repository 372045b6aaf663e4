package kraftlet.exporter.source.manifest;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.decode.Tokens;
import kraftlet.exporter.source.decode.Tokens.Token;
import kraftlet.exporter.source.decode.TreeReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads a manifest's objects with the names of all their fields, so that a misspelt one can be named. The values of env,
 * commands and Secrets are passed over unread, and so are the large parts that no question needs.
 */
public final class ObjectTrees {
    /** Stands for a value that was passed over. */
    static final List<Object> UNREAD = List.of();

    private static final Set<String> PASSED_OVER =
            Set.of("command", "args", "data", "stringData", "binaryData", "status", "managedFields", "versions");
    private static final Set<String> SECRET_PAIRS = Set.of("env", "httpHeaders");
    private static final Set<String> FREE_MAPS = Set.of("labels", "matchLabels", "nodeSelector", "annotations");
    private static final int MOST_VALUES = 50_000;
    private static final int DEEPEST = 32;

    private @Nullable Object current;
    private int values;

    /** Reads the value of one of an object's own fields, whose name was just read. */
    @SuppressWarnings("ReferenceEquality") // A new map is how the start of the next object shows.
    public void read(Tokens tokens, String name, Map<String, Object> object) {
        if (object != current) {
            current = object;
            values = 0;
        }
        field(tokens, "", name, object, 0);
    }

    private void field(Tokens tokens, String parent, String name, Map<String, Object> object, int depth) {
        boolean passedOver = name.equals("value")
                ? SECRET_PAIRS.contains(parent)
                : PASSED_OVER.contains(name) && !FREE_MAPS.contains(parent);
        if (passedOver) {
            tokens.skipValue();
            object.put(name, UNREAD);
        } else if (name.equals("<<")) {
            TreeReader.merge(value(tokens, parent, tokens.next(), depth), object);
        } else {
            Object value = value(tokens, name, tokens.next(), depth);
            // Kubernetes reads a label that has no value as empty.
            if (value != null || FREE_MAPS.contains(parent)) {
                object.put(name, requireNonNullElse(value, ""));
            }
        }
    }

    private @Nullable Object value(Tokens tokens, String name, Token first, int depth) {
        if (++values > MOST_VALUES) {
            throw new SyntaxException(tokens.line(), "an object has more than the limit of " + MOST_VALUES + " values");
        }
        if (first == Token.TEXT || first == Token.NULL) {
            return first == Token.TEXT ? tokens.text() : null;
        }
        if (depth >= DEEPEST) {
            TreeReader.skipRest(tokens);
            return UNREAD;
        }
        if (first == Token.OBJECT) {
            Map<String, Object> object = new LinkedHashMap<>();
            for (String field = tokens.nextName(); field != null; field = tokens.nextName()) {
                field(tokens, name, field, object, depth + 1);
            }
            return object;
        }
        List<Object> elements = new ArrayList<>();
        for (Token token = tokens.next(); token != Token.END; token = tokens.next()) {
            Object element = value(tokens, name, token, depth + 1);
            if (element != null) {
                elements.add(element);
            }
        }
        return elements;
    }
}
