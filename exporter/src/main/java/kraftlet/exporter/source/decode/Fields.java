package kraftlet.exporter.source.decode;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a {@link Schema} kept of one object. A missing one reads as empty, and one of the wrong type is a
 * {@link BadInputException}. Asking for one that the schema does not declare is a bug, and fails.
 */
public final class Fields {
    private static final Instant UNSET = Instant.EPOCH;

    /** A map from JSON and YAML, or an array by the schema's indexes from protobuf. */
    private final Object values;

    private final @Nullable Schema schema;
    private final @Nullable Fields parent;
    private final String name;

    /** The bytes of a whole protobuf object, which are valid only while it is being decoded. */
    private final @Nullable Wire message;

    /** With no schema, so that any field may be asked for. */
    public Fields(Map<?, ?> values) {
        this(values, null, null, "");
    }

    Fields(Object values, @Nullable Schema schema, @Nullable Fields parent, String name) {
        this(values, schema, parent, name, null);
    }

    Fields(Schema schema, Wire message) {
        this(MessageReader.read(schema, message.copy()), schema, null, "", message);
    }

    private Fields(
            Object values, @Nullable Schema schema, @Nullable Fields parent, String name, @Nullable Wire message) {
        this.message = message;
        this.values = values;
        this.schema = schema;
        this.parent = parent;
        this.name = name;
    }

    /** The same values, held to the schema of their kind. */
    public Fields as(Schema kind) {
        return values instanceof Map ? new Fields(values, kind, parent, name) : this;
    }

    @Nullable
    Wire message() {
        return message;
    }

    public boolean has(String field) {
        return get(field) != null;
    }

    public String text(String field) {
        return text(field, "");
    }

    public String text(String field, String fallback) {
        Object value = get(field);
        String text = value == null ? "" : asText(field, value);
        return text.isEmpty() ? fallback : text;
    }

    public boolean flag(String field) {
        if (get(field) instanceof Boolean decoded) {
            return decoded;
        }
        return switch (text(field).toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "", "false", "no", "off" -> false;
            default -> throw bad(field, "expected true or false");
        };
    }

    public int integer(String field, int fallback) {
        long number = number(field, fallback);
        if (number != (int) number) {
            throw bad(field, "expected a whole number");
        }
        return (int) number;
    }

    public long number(String field, long fallback) {
        Object value = get(field);
        if (value instanceof Long decoded) {
            return decoded;
        }
        try {
            if (value == null) {
                return fallback;
            }
            // Tools that hold every number as a float write 3 as 3.0.
            String text = asText(field, value);
            return Long.parseLong(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
        } catch (NumberFormatException e) {
            throw bad(field, "expected a whole number");
        }
    }

    /** Null if unset, which controllers also write as the year 1970 or the year 1. */
    public @Nullable Instant time(String field) {
        Instant time;
        if (get(field) instanceof Instant decoded) {
            time = decoded;
        } else {
            String text = text(field);
            time = text.isEmpty() ? UNSET : parsed(field, text, Times::parse);
        }
        return time.isAfter(UNSET) ? time : null;
    }

    public @Nullable BigDecimal quantity(String field) {
        return has(field) ? parsed(field, text(field), Quantity::parse) : null;
    }

    public Fields object(String field) {
        return asObject(field, requireNonNullElse(get(field), Map.of()));
    }

    public List<Fields> objects(String field) {
        return each(field, Function.identity());
    }

    /** Decodes each object of a list. */
    public <T> List<T> each(String field, Function<Fields, T> decoder) {
        List<?> list = list(field);
        if (list.size() <= 1) {
            return list.isEmpty() ? List.of() : List.of(decoder.apply(asObject(field, list.get(0))));
        }
        List<T> decoded = new ArrayList<>(list.size());
        for (Object element : list) {
            decoded.add(decoder.apply(asObject(field, element)));
        }
        return List.copyOf(decoded);
    }

    public List<String> texts(String field) {
        List<?> list = list(field);
        return list.isEmpty()
                ? List.of()
                : list.stream().map(element -> asText(field, element)).toList();
    }

    /** A new map, which the caller may change. */
    public Map<String, String> textMap(String field) {
        return map(field, text -> text);
    }

    /** A new map, which the caller may change. */
    public Map<String, BigDecimal> quantities(String field) {
        return map(field, Quantity::parse);
    }

    /** The values themselves, of an object that was read from JSON or YAML. */
    public Map<?, ?> values() {
        return (Map<?, ?>) values;
    }

    /** The keys of a map. */
    @SuppressWarnings("unchecked") // Both readers make keys of strings.
    public Set<String> keys() {
        return ((Map<String, ?>) values).keySet();
    }

    private <T> Map<String, T> map(String field, Function<String, T> parser) {
        Map<String, T> map = new HashMap<>();
        if (has(field)) {
            Fields object = object(field);
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) object.values).entrySet()) {
                String key = (String) entry.getKey();
                map.put(key, object.parsed(key, object.asText(key, entry.getValue()), parser));
            }
        }
        return map;
    }

    private @Nullable Object get(String field) {
        if (schema == null) {
            return ((Map<?, ?>) values).get(field);
        }
        int index = declared(schema, field).index();
        return values instanceof Object[] array ? array[index] : ((Map<?, ?>) values).get(field);
    }

    private Schema.Field declared(Schema in, String field) {
        Schema.Field declared = in.field(field);
        if (declared == null) {
            throw new IllegalStateException(path(field) + " is not declared in its kind's schema");
        }
        return declared;
    }

    private <T> T parsed(String field, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (BadInputException e) {
            throw bad(field, String.valueOf(e.getMessage()));
        }
    }

    private List<?> list(String field) {
        Object value = get(field);
        if (value instanceof List<?> list) {
            return list;
        }
        // Where a whole value is read, a null inside it is kept as empty text.
        if (value == null || value.equals("")) {
            return List.of();
        }
        throw bad(field, "expected a list");
    }

    private String asText(String field, Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw bad(field, "expected text");
    }

    private Fields asObject(String field, Object value) {
        if (value instanceof Object[] || value instanceof Map) {
            return new Fields(
                    value, schema == null ? null : declared(schema, field).schema(), this, field);
        }
        if (value instanceof Fields wrapped) {
            return wrapped;
        }
        throw bad(field, "expected an object");
    }

    /** An error that names the field by its path. */
    public BadInputException bad(String field, String problem) {
        return new BadInputException(path(Text.clip(field, 128)) + ": " + problem);
    }

    private String path(String field) {
        return parent == null ? field : parent.path(name) + "." + field;
    }
}
