package kraftlet.exporter.source.decode;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import org.jspecify.annotations.Nullable;

/** The fields that a {@link Shape} kept of one object. A missing one reads as empty; one of the wrong type is an error. */
public final class Fields {
    private static final Instant UNSET = Instant.EPOCH;

    private final Map<?, ?> values;
    private final @Nullable Fields parent;
    private final String name;

    public Fields(Map<?, ?> values) {
        this(values, null, "");
    }

    private Fields(Map<?, ?> values, @Nullable Fields parent, String name) {
        this.values = values;
        this.parent = parent;
        this.name = name;
    }

    public boolean has(String field) {
        return values.containsKey(field);
    }

    public String text(String field) {
        return text(field, "");
    }

    String text(String field, String fallback) {
        Object value = values.get(field);
        String text = value == null ? "" : asText(field, value);
        return text.isEmpty() ? fallback : text;
    }

    boolean flag(String field) {
        return switch (text(field).toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "", "false", "no", "off" -> false;
            default -> throw bad(field, "expected true or false");
        };
    }

    public int integer(String field, int fallback) {
        try {
            return has(field) ? Integer.parseInt(text(field)) : fallback;
        } catch (NumberFormatException e) {
            throw bad(field, "expected a whole number");
        }
    }

    /** Null if unset, which controllers also write as the year 1970 or the year 1. */
    @Nullable
    Instant time(String field) {
        Instant time;
        if (values.get(field) instanceof Instant decoded) {
            time = decoded;
        } else {
            time = text(field).isEmpty() ? UNSET : parsed(field, text(field), Times::parse);
        }
        return time.isAfter(UNSET) ? time : null;
    }

    public Fields object(String field) {
        Object value = values.get(field);
        return asObject(field, value == null ? Map.of() : value);
    }

    List<Fields> objects(String field) {
        List<?> list = list(field);
        if (list.isEmpty()) {
            return List.of();
        }
        List<Fields> objects = new ArrayList<>(list.size());
        for (Object element : list) {
            objects.add(asObject(field, element));
        }
        return objects;
    }

    /** Decodes each object of a list. */
    <T> List<T> each(String field, Function<Fields, T> decoder) {
        List<?> list = list(field);
        if (list.isEmpty()) {
            return List.of();
        }
        List<T> decoded = new ArrayList<>(list.size());
        for (Object element : list) {
            decoded.add(decoder.apply(asObject(field, element)));
        }
        return List.copyOf(decoded);
    }

    List<String> texts(String field) {
        List<?> list = list(field);
        return list.isEmpty()
                ? List.of()
                : list.stream().map(element -> asText(field, element)).toList();
    }

    Map<String, String> textMap(String field) {
        return map(field, text -> text);
    }

    Map<String, BigDecimal> quantities(String field) {
        return map(field, Quantity::parse);
    }

    /** The condition of that type, or no fields if there is none. */
    Fields condition(String type) {
        for (Fields condition : objects("conditions")) {
            if (condition.text("type").equals(type)) {
                return condition;
            }
        }
        return new Fields(Map.of());
    }

    /** Whether this condition's status is the given one. YAML without quotes may spell it in lower case. */
    boolean is(String status) {
        return text("status").equalsIgnoreCase(status);
    }

    private <T> Map<String, T> map(String field, Function<String, T> parser) {
        Fields object = object(field);
        Map<String, T> map = new HashMap<>();
        for (Map.Entry<?, ?> entry : object.values.entrySet()) {
            String key = (String) entry.getKey();
            map.put(key, object.parsed(key, object.asText(key, entry.getValue()), parser));
        }
        return map;
    }

    private <T> T parsed(String field, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (BadInputException e) {
            throw bad(field, String.valueOf(e.getMessage()));
        }
    }

    private List<?> list(String field) {
        Object value = values.get(field);
        if (value == null) {
            return List.of();
        }
        if (value instanceof List<?> list) {
            return list;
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
        if (value instanceof Map<?, ?> map) {
            return new Fields(map, this, field);
        }
        throw bad(field, "expected an object");
    }

    BadInputException bad(String field, String problem) {
        return new BadInputException(path(Text.clip(field, 128)) + ": " + problem);
    }

    private String path(String field) {
        return parent == null ? field : parent.path(name) + "." + field;
    }
}
