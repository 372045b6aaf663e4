package kraftlet.exporter.scheduling.devices;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A CEL selector, as far as it can be judged without a CEL engine: comparisons of the driver or an attribute with a
 * literal, joined by {@code &&}, {@code ||} and {@code !}. Every other part is unknown, never guessed.
 */
@FunctionalInterface
interface DeviceSelector {
    int DEEPEST = 16;
    DeviceSelector UNJUDGED = (driver, attributes) -> Truth.UNKNOWN;

    /** A string without escapes, which is all that names need. */
    String STRING = "(?:\"[^\"\\\\]*+\"|'[^'\\\\]*+')";

    Pattern COMPARISON = Pattern.compile("device\\.(?:driver|attributes\\[(?<domain>" + STRING
            + ")](?:\\.(?<name>\\w++)|\\[(?<quoted>" + STRING + ")]))(?:\\s*+(?<operator>[=!<>]=|[<>])\\s*+(?<literal>"
            + STRING + "|-?\\d{1,18}|true|false))?");

    Truth test(String driver, Map<String, Object> attributes);

    static DeviceSelector parse(String expression) {
        // Escapes, comments and conditionals would change where an operator splits the expression.
        boolean plain = Stream.of("\\", "//", "?", "\"\"\"", "'''").noneMatch(expression::contains);
        return plain ? parse(expression.strip(), 0) : UNJUDGED;
    }

    private static DeviceSelector parse(String text, int depth) {
        if (depth > DEEPEST) {
            return UNJUDGED;
        }
        for (String operator : List.of("||", "&&")) {
            List<String> operands = split(text, operator);
            if (operands.size() > 1) {
                List<DeviceSelector> parts = operands.stream()
                        .map(part -> parse(part.strip(), depth + 1))
                        .toList();
                return operator.equals("&&")
                        ? all(parts)
                        : not(all(parts.stream().map(DeviceSelector::not).toList()));
            }
        }
        boolean negated = text.startsWith("!");
        String rest = negated ? text.substring(1).strip() : text;
        if (isOneGroup(rest)) {
            DeviceSelector inner = parse(rest.substring(1, rest.length() - 1).strip(), depth + 1);
            return negated ? not(inner) : inner;
        }
        if (text.equals("true") || text.equals("false")) {
            return (driver, attributes) -> Truth.of(text.equals("true"));
        }
        Matcher matcher = COMPARISON.matcher(rest);
        if (!matcher.matches() || (negated && matcher.group("operator") != null)) {
            return UNJUDGED;
        }
        return negated ? not(comparison(matcher)) : comparison(matcher);
    }

    static DeviceSelector all(List<DeviceSelector> parts) {
        return (driver, attributes) -> {
            Truth all = Truth.YES;
            for (int i = 0; i < parts.size() && all != Truth.NO; i++) {
                all = all.and(parts.get(i).test(driver, attributes));
            }
            return all;
        };
    }

    private static DeviceSelector not(DeviceSelector inner) {
        return (driver, attributes) -> inner.test(driver, attributes).not();
    }

    /** The offsets of the characters that are outside all quotes and brackets. */
    private static BitSet outermost(String text) {
        BitSet offsets = new BitSet();
        int depth = 0;
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else {
                depth -= ")]}".indexOf(c) >= 0 ? 1 : 0;
                offsets.set(i, depth == 0);
                depth += "([{".indexOf(c) >= 0 ? 1 : 0;
            }
        }
        return offsets;
    }

    private static List<String> split(String text, String operator) {
        BitSet outermost = outermost(text);
        List<String> operands = new ArrayList<>();
        int from = 0;
        for (int at = text.indexOf(operator); at >= 0; at = text.indexOf(operator, at + operator.length())) {
            if (outermost.get(at)) {
                operands.add(text.substring(from, at));
                from = at + operator.length();
            }
        }
        operands.add(text.substring(from));
        return operands;
    }

    private static boolean isOneGroup(String text) {
        return text.startsWith("(") && text.endsWith(")") && outermost(text).nextSetBit(1) == text.length() - 1;
    }

    private static DeviceSelector comparison(Matcher matcher) {
        String operator = requireNonNullElse(matcher.group("operator"), "==");
        Object literal = literal(requireNonNullElse(matcher.group("literal"), "true"));
        if (matcher.group("domain") == null) {
            return (driver, attributes) -> compare(driver, operator, literal);
        }
        String domain = unquote(matcher.group("domain"));
        String name = matcher.group("name") != null ? matcher.group("name") : unquote(matcher.group("quoted"));
        String qualified = domain + "/" + name;
        // An attribute without a domain is in its driver's.
        return (driver, attributes) -> compare(
                domain.equals(driver) && attributes.containsKey(name)
                        ? attributes.get(name)
                        : attributes.get(qualified),
                operator,
                literal);
    }

    private static Object literal(String text) {
        if (text.equals("true") || text.equals("false")) {
            return Boolean.valueOf(text);
        }
        return text.startsWith("\"") || text.startsWith("'") ? unquote(text) : (Object) Long.valueOf(text);
    }

    private static String unquote(String text) {
        return text.substring(1, text.length() - 1);
    }

    /** An attribute that is absent is an error to the scheduler, or a version, which is not kept. */
    private static Truth compare(@Nullable Object value, String operator, Object literal) {
        if (value == null || !value.getClass().equals(literal.getClass())) {
            return Truth.UNKNOWN;
        }
        if (operator.equals("==") || operator.equals("!=")) {
            return Truth.of(value.equals(literal) == operator.equals("=="));
        }
        if (!(value instanceof Long number)) {
            return Truth.UNKNOWN;
        }
        int order = number.compareTo((Long) literal);
        return Truth.of(order == 0 ? operator.endsWith("=") : operator.startsWith(order < 0 ? "<" : ">"));
    }
}
