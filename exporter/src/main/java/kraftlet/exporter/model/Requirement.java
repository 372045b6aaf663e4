package kraftlet.exporter.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One condition on a label. */
public record Requirement(String key, Operator operator, List<String> values) {
    public enum Operator {
        IN,
        NOT_IN,
        EXISTS,
        DOES_NOT_EXIST,
        GT,
        LT
    }

    public static Requirement equal(String key, String value) {
        return new Requirement(key, Operator.IN, List.of(value));
    }

    /** Whether a label with this value, or no such label if null, meets the condition. */
    public boolean accepts(@Nullable String value) {
        return switch (operator) {
            case IN -> value != null && values.contains(value);
            case NOT_IN -> value == null || !values.contains(value);
            case EXISTS -> value != null;
            case DOES_NOT_EXIST -> value == null;
            case GT -> value != null && values.size() == 1 && isGreater(value, values.get(0));
            case LT -> value != null && values.size() == 1 && isGreater(values.get(0), value);
        };
    }

    static boolean isGreater(String a, String b) {
        try {
            return Long.parseLong(a) > Long.parseLong(b);
        } catch (NumberFormatException notAnInteger) {
            return false;
        }
    }

    /** Whether only an object that has the label can meet the condition. */
    public boolean needsLabel() {
        return !accepts(null);
    }

    /** In label-selector syntax. */
    @Override
    public String toString() {
        String list = String.join(",", values);
        return switch (operator) {
            case IN -> values.size() == 1 ? key + "=" + list : key + " in (" + list + ")";
            case NOT_IN -> values.size() == 1 ? key + "!=" + list : key + " notin (" + list + ")";
            case EXISTS -> key;
            case DOES_NOT_EXIST -> "!" + key;
            case GT -> key + ">" + list;
            case LT -> key + "<" + list;
        };
    }

    @Override
    public int hashCode() {
        return 31 * (31 * KeyedHash.hashCode(key) + operator.hashCode()) + KeyedHash.hashCode(values);
    }
}
