package kraftlet.tools.generator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Named pieces of text. {@code @name} stands for one, and {@code @name(a; b)} puts a and b in place of its {@code @1}
 * and {@code @2}. A piece of several lines takes the indentation of the line that uses it.
 */
final class Pieces {
    private static final Pattern USE = Pattern.compile("@(\\w+)");

    private final Map<String, Function<List<String>, String>> pieces = new HashMap<>();

    Pieces with(Map<String, String> texts) {
        texts.forEach((name, text) -> with(name, arguments -> expand(text, arguments)));
        return this;
    }

    /** A later piece replaces an earlier one of its name. */
    Pieces with(String name, Function<List<String>, String> piece) {
        pieces.put(name, piece);
        return this;
    }

    String expand(String text) {
        return expand(text, List.of());
    }

    private String expand(String text, List<String> arguments) {
        StringBuilder out = new StringBuilder();
        Matcher use = USE.matcher(text);
        int done = 0;
        while (use.find(done)) {
            out.append(text, done, use.start());
            List<String> given = new ArrayList<>();
            done = readArguments(text, use.end(), given);
            given.replaceAll(argument -> expand(argument, arguments));
            String piece = piece(use.group(1), arguments).apply(given);
            out.append(piece.replaceAll("\n(?=.)", "\n" + indentation(out)));
        }
        return out.append(text, done, text.length()).toString();
    }

    private Function<List<String>, String> piece(String name, List<String> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            if (name.equals(String.valueOf(i + 1))) {
                return none -> argument;
            }
        }
        Function<List<String>, String> piece = pieces.get(name);
        if (piece == null) {
            throw new IllegalArgumentException("@" + name + " is no piece, setting or argument");
        }
        return piece;
    }

    /** Returns where the use ends. */
    private static int readArguments(String text, int open, List<String> into) {
        if (!text.startsWith("(", open)) {
            return open;
        }
        int depth = 0;
        int start = open + 1;
        for (int i = open; i < text.length(); i++) {
            depth += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
            if (depth == 0) {
                into.add(text.substring(start, i));
                return i + 1;
            }
            if (depth == 1 && text.startsWith("; ", i)) {
                into.add(text.substring(start, i));
                start = i + 2;
            }
        }
        throw new IllegalArgumentException("a parenthesis is not closed: "
                + text.substring(open).lines().findFirst().orElse(""));
    }

    private static String indentation(StringBuilder text) {
        String line = text.substring(text.lastIndexOf("\n") + 1);
        return line.substring(0, line.length() - line.stripLeading().length());
    }
}
