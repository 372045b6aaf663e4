package kraftlet.exporter.model;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import kraftlet.exporter.model.Requirement.Operator;

/** Reads label-selector syntax, and refuses what the API server would refuse. */
final class SelectorParser {
    private static final String SYMBOLS = "=!(),<>";
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?");
    private static final Pattern PREFIX =
            Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*");

    private final String text;
    private int position;

    SelectorParser(String text) {
        this.text = text.strip();
    }

    Selector selector() {
        if (text.isEmpty()) {
            return Selector.EVERYTHING;
        }
        List<Requirement> requirements = new ArrayList<>();
        do {
            requirements.add(requirement());
        } while (take(","));
        if (position < text.length()) {
            throw expected("a comma");
        }
        return new Selector(List.copyOf(requirements));
    }

    private Requirement requirement() {
        if (take("!")) {
            return new Requirement(key(), Operator.DOES_NOT_EXIST, List.of());
        }
        String key = key();
        if (take("==") || take("=")) {
            return Requirement.equal(key, value());
        }
        if (take("!=")) {
            return new Requirement(key, Operator.NOT_IN, List.of(value()));
        }
        if (take(">")) {
            return new Requirement(key, Operator.GT, List.of(integer()));
        }
        if (take("<")) {
            return new Requirement(key, Operator.LT, List.of(integer()));
        }
        return switch (word()) {
            case "" -> new Requirement(key, Operator.EXISTS, List.of());
            case "in" -> new Requirement(key, Operator.IN, values());
            case "notin" -> new Requirement(key, Operator.NOT_IN, values());
            default -> throw expected("=, !=, in or notin");
        };
    }

    private List<String> values() {
        if (!take("(")) {
            throw expected("'('");
        }
        Set<String> values = new LinkedHashSet<>();
        do {
            values.add(value());
        } while (take(","));
        if (!take(")")) {
            throw expected("')'");
        }
        return List.copyOf(values);
    }

    private String key() {
        String key = word();
        int slash = key.indexOf('/');
        boolean prefixValid = slash < 0
                || (slash <= 253 && PREFIX.matcher(key.substring(0, slash)).matches());
        if (!prefixValid || !NAME.matcher(key.substring(slash + 1)).matches()) {
            throw expected("a label key");
        }
        return key;
    }

    private String value() {
        String value = word();
        if (!value.isEmpty() && !NAME.matcher(value).matches()) {
            throw expected("a label value");
        }
        return value;
    }

    private String integer() {
        String value = word();
        if (!value.matches("[0-9]{1,18}")) {
            throw expected("a whole number");
        }
        return value;
    }

    private String word() {
        skipSpace();
        int start = position;
        while (position < text.length()
                && SYMBOLS.indexOf(text.charAt(position)) < 0
                && !Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return text.substring(start, position);
    }

    private boolean take(String symbol) {
        skipSpace();
        boolean found = text.startsWith(symbol, position);
        position += found ? symbol.length() : 0;
        return found;
    }

    private void skipSpace() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
    }

    private BadInputException expected(String what) {
        return new BadInputException("'" + Text.clip(text, 128) + "' is not a label selector: expected " + what
                + " near character " + Math.max(1, position));
    }
}
