package kraftlet.exporter.source.manifest;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.decode.Tokens;
import kraftlet.exporter.source.decode.Tokens.Token;
import kraftlet.exporter.source.decode.TreeReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads a manifest's objects whole, so that each field can be checked as the API server would. Only the large parts that
 * no question needs are passed over. A tree holds env values and Secrets, so it is dropped once it is decoded.
 */
public final class ObjectTrees {

    /** Stands for a value that was passed over. */
    static final Set<Object> UNREAD = Set.of();

    private static final Set<String> PASSED_OVER = Set.of("status", "managedFields", "versions");
    /** kubectl reads YAML 1.1, in which "on" and "n" are no text. */
    private static final Pattern NOT_TEXT = Pattern.compile(
            "[yYnN]|[Yy]es|YES|[Nn]o|NO|[Tt]rue|TRUE|[Ff]alse|FALSE|[Oo]n|ON|[Oo]ff|OFF"
                    + "|[-+]?(?:\\.\\d++|\\d[\\d_]*+(?:\\.\\d*+)?)(?:[eE][-+]?\\d{1,2})?|[-+]?0(?:x\\p{XDigit}{1,16}|o[0-7]{1,21})");

    /** A number or a boolean, as it was written. */
    record Bare(String text) {}

    private static final Set<String> FREE_MAPS =
            Set.of("labels", "matchLabels", "nodeSelector", "annotations", "data", "stringData");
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
        if (PASSED_OVER.contains(name) && !FREE_MAPS.contains(parent)) {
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
        if (first == Token.NULL) {
            return null;
        }
        if (first == Token.TEXT) {
            String text = tokens.text();
            return !tokens.isQuoted() && NOT_TEXT.matcher(text).matches() ? new Bare(text) : text;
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

    /** Turns every scalar into text, as {@link Fields} reads them. Objects and lists are changed in place. */
    @SuppressWarnings("unchecked") // This class made them.
    static Object asText(Object tree) {
        if (tree instanceof HashMap<?, ?> object) {
            ((Map<String, Object>) object).replaceAll((name, value) -> asText(value));
        } else if (tree instanceof ArrayList<?> list) {
            ((List<Object>) list).replaceAll(ObjectTrees::asText);
        }
        return tree instanceof Bare bare ? bare.text : tree.equals(UNREAD) ? List.of() : tree;
    }

    /** As kubectl reads it: 0644 is octal, and Helm writes a large number as 1e+09. */
    static OptionalLong whole(String text) {
        String number = Text.clip(text, 64).replace("_", "").replace("0o", "0");
        try {
            return OptionalLong.of(
                    number.matches(".*[.+].*|[^x]*[eE]\\d\\d?")
                                    && NOT_TEXT.matcher(number).matches()
                            ? new BigDecimal(number).longValueExact()
                            : Long.decode(number));
        } catch (NumberFormatException | ArithmeticException e) {
            return OptionalLong.empty();
        }
    }
}
