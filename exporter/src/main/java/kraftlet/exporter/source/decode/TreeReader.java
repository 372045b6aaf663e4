package kraftlet.exporter.source.decode;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.source.decode.Tokens.Token;
import org.jspecify.annotations.Nullable;

/** Reads a schema's fields from JSON or YAML into maps, lists and strings. A null schema reads the whole value. */
public final class TreeReader {
    // Nesting is counted where no schema bounds it, so that no input can overflow the stack.
    private static final int DEEPEST = 8;

    private TreeReader() {}

    static Map<String, Object> object(@Nullable Schema schema, Tokens tokens, int nesting) {
        Map<String, Object> object = new HashMap<>();
        for (String name = tokens.nextName(); name != null; name = tokens.nextName()) {
            field(schema, tokens, name, object, nesting);
        }
        return object;
    }

    static void field(@Nullable Schema schema, Tokens tokens, String name, Map<String, Object> object, int nesting) {
        if (name.equals("<<") && nesting < DEEPEST) {
            merge(value(schema, tokens, tokens.next(), nesting + 1), object);
            return;
        }
        if (schema == null) {
            object.put(name, requireNonNullElse(value(null, tokens, tokens.next(), nesting + 1), ""));
            return;
        }
        Schema.Field field = schema.field(name);
        if (field == null) {
            tokens.skipValue();
            return;
        }
        Object value = value(field.schema(), tokens, tokens.next(), 0);
        if (value != null) {
            object.put(field.name(), value);
        }
    }

    /** YAML's merge key: the object's own fields win, then the earlier of the merged ones. */
    public static void merge(@Nullable Object merged, Map<String, Object> object) {
        if (merged instanceof Map<?, ?> map) {
            map.forEach((name, value) -> object.putIfAbsent((String) name, value));
        } else if (merged instanceof List<?> list) {
            list.forEach(element -> merge(element, object));
        }
    }

    private static @Nullable Object value(@Nullable Schema schema, Tokens tokens, Token first, int nesting) {
        if (first == Token.TEXT || first == Token.NULL) {
            return first == Token.TEXT ? tokens.text() : null;
        }
        if (nesting >= DEEPEST) {
            skipRest(tokens);
            return List.of(List.of());
        }
        if (first == Token.OBJECT) {
            return object(schema, tokens, nesting);
        }
        List<Object> elements = new ArrayList<>();
        for (Token token = tokens.next(); token != Token.END; token = tokens.next()) {
            Object element = value(schema, tokens, token, nesting + 1);
            if (element != null) {
                elements.add(element);
            }
        }
        return elements;
    }

    /** Passes over the rest of the object or list that has just begun. */
    public static void skipRest(Tokens tokens) {
        for (int depth = 1; depth > 0; ) {
            depth += switch (tokens.next()) {
                case OBJECT, ARRAY -> 1;
                case END, END_OF_INPUT -> -1;
                default -> 0;
            };
        }
    }
}
