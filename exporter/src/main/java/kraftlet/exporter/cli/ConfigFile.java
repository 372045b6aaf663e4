package kraftlet.exporter.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.TextFile;
import kraftlet.exporter.source.decode.Shape;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.decode.Tokens;
import kraftlet.exporter.source.decode.Tokens.Token;
import kraftlet.exporter.source.decode.YamlTokens;
import org.jspecify.annotations.Nullable;

/** Reads {@code --config.file}. A key that is not understood is an error: a typo must not leave a runtime unwatched. */
final class ConfigFile {
    private static final List<String> RUNTIME_KEYS = List.of("name", "nodeSelector", "podSelector", "instanceClasses");

    private final Tokens tokens;
    private final List<RuntimeSpec> runtimes = new ArrayList<>();

    private ConfigFile(Tokens tokens) {
        this.tokens = tokens;
    }

    static List<RuntimeSpec> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new ConfigFile(new YamlTokens(new TextFile(in))).documents();
        } catch (IOException e) {
            throw new BadInputException("cannot read " + file + ": " + TextFile.problem(e), e);
        } catch (UncheckedIOException e) {
            throw new BadInputException(
                    "cannot read " + file + ": " + TextFile.problem(requireNonNull(e.getCause())), e);
        } catch (SyntaxException e) {
            throw new BadInputException(file + ", line " + e.line() + ": " + e.getMessage(), e);
        }
    }

    private List<RuntimeSpec> documents() {
        Set<String> seen = new HashSet<>();
        for (Token token = tokens.next(); token != Token.END_OF_INPUT; token = tokens.next()) {
            if (token != Token.NULL) {
                expect(token, Token.OBJECT, "expected the key runtimes");
                while (key(List.of("runtimes"), seen) != null) {
                    expect(tokens.next(), Token.ARRAY, "runtimes must be a list");
                    for (Token item = tokens.next(); item != Token.END; item = tokens.next()) {
                        expect(item, Token.OBJECT, "a runtime must be a mapping with a name and a nodeSelector");
                        runtimes.add(runtime());
                    }
                }
            }
        }
        if (runtimes.isEmpty()) {
            throw new SyntaxException(1, "runtimes must list at least one runtime");
        }
        return List.copyOf(runtimes);
    }

    private RuntimeSpec runtime() {
        int line = tokens.line();
        String name = null;
        Selector nodes = null;
        Selector pods = Selector.NOTHING;
        List<String> classes = List.of();
        Set<String> seen = new HashSet<>();
        for (String key = key(RUNTIME_KEYS, seen); key != null; key = key(RUNTIME_KEYS, seen)) {
            switch (key) {
                case "name" -> name = name();
                case "nodeSelector" -> nodes = selector(key);
                case "podSelector" -> pods = selector(key);
                default -> classes = classes();
            }
        }
        if (name == null || nodes == null) {
            throw new SyntaxException(line, "the runtime has no " + (name == null ? "name" : "nodeSelector"));
        }
        return new RuntimeSpec(name, nodes, pods, classes);
    }

    private @Nullable String key(List<String> known, Set<String> seen) {
        String key = Shape.nextName(tokens);
        if (key != null && !known.contains(key)) {
            throw bad("unknown key '" + Text.clip(key, 64) + "'; expected " + String.join(", ", known));
        }
        if (key != null && !seen.add(key)) {
            throw bad("the key " + key + " is given twice");
        }
        return key;
    }

    private String name() {
        if (tokens.next() != Token.TEXT || !tokens.text().matches("[A-Za-z0-9][-A-Za-z0-9_.]{0,62}")) {
            throw bad("name must be at most 63 letters, digits, '-', '_' or '.'");
        }
        String name = tokens.text();
        if (runtimes.stream().anyMatch(runtime -> runtime.name().equals(name))) {
            throw bad("duplicate runtime name '" + name + "'");
        }
        return name;
    }

    /** An empty selector would match everything, which nobody means. */
    private Selector selector(String key) {
        if (tokens.next() != Token.TEXT || tokens.text().isBlank()) {
            throw bad(key + " must be a label selector such as key=value, in quotes if it starts with !");
        }
        try {
            return Selector.parse(tokens.text());
        } catch (BadInputException e) {
            throw bad(key + ": " + e.getMessage());
        }
    }

    private List<String> classes() {
        expect(tokens.next(), Token.ARRAY, "instanceClasses must be a list");
        List<String> classes = new ArrayList<>();
        for (Token token = tokens.next(); token != Token.END; token = tokens.next()) {
            expect(token, Token.TEXT, "an instance class must be text; write \"\" for the unset class");
            for (RuntimeSpec other : runtimes) {
                if (other.instanceClasses().contains(tokens.text())) {
                    throw bad("instance class '" + tokens.text() + "' already belongs to runtime " + other.name());
                }
            }
            classes.add(tokens.text());
        }
        return List.copyOf(classes);
    }

    private void expect(Token found, Token wanted, String problem) {
        if (found != wanted) {
            throw bad(problem);
        }
    }

    private SyntaxException bad(String problem) {
        return new SyntaxException(tokens.line(), problem);
    }
}
