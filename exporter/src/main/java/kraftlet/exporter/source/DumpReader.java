package kraftlet.exporter.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.decode.JsonTokens;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Shape;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.decode.Tokens;
import kraftlet.exporter.source.decode.Tokens.Token;
import kraftlet.exporter.source.decode.YamlTokens;
import org.jspecify.annotations.Nullable;

/** Streams a dump: YAML or JSON, as lists, single objects, or any number of them joined. */
public final class DumpReader {
    private static final Pattern JSON_START =
            Pattern.compile("(?:\\s++|---(?=\\s)|#[^\\n]*+\\n)*+(?=\\[?\\s*+\\{\\s*+\")");
    private static final int DEEPEST_LIST = 16;

    /** An item without a kind, held until its list's kind is known. */
    private record Kindless(Map<?, ?> fields, int line) {}

    private final TextFile text;
    private final DumpContents contents = new DumpContents();
    private final Pool pool = new Pool();

    private DumpReader(TextFile text) {
        this.text = text;
    }

    /** A broken dump is a {@link BadInputException} with the file, the line and the cause. */
    public static Dump read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        } catch (IOException e) {
            throw new BadInputException("cannot read " + file + ": " + TextFile.problem(e), e);
        }
    }

    /** Reads a stream, which errors call by the given name. */
    public static Dump read(InputStream in, String name) {
        try {
            return new DumpReader(new TextFile(in)).documents(name);
        } catch (IOException e) {
            throw new BadInputException("cannot read " + name + ": " + TextFile.problem(e), e);
        }
    }

    private Dump documents(String name) throws IOException {
        // Each JSON value gets its own parser, because what follows it may be a "---" or YAML.
        for (Matcher json = JSON_START.matcher(text.peek(1024)); json.lookingAt(); json.reset(text.peek(1024))) {
            long unused = text.skip(json.end());
            try (JsonTokens tokens = new JsonTokens(text)) {
                parse(name, tokens, () -> value(tokens, tokens.next()));
                text.unread(tokens.unused());
            }
        }
        YamlTokens tokens = new YamlTokens(text);
        parse(name, tokens, () -> {
            for (Token token = tokens.next(); token != Token.END_OF_INPUT; token = tokens.next()) {
                value(tokens, token);
            }
        });
        return contents.finish(name);
    }

    private void parse(String name, Tokens tokens, Runnable reading) {
        int linesBefore = text.linesRead();
        try {
            reading.run();
        } catch (SyntaxException e) {
            throw new BadInputException(name + ", line " + (linesBefore + e.line()) + ": " + e.getMessage(), e);
        } catch (UncheckedIOException e) {
            String problem = TextFile.problem(requireNonNull(e.getCause()));
            throw new BadInputException(name + ", line " + (linesBefore + tokens.line()) + ": " + problem, e);
        }
    }

    private void value(Tokens tokens, Token first) {
        Document outside = new Document(tokens.line(), null, 0);
        if (first == Token.ARRAY) {
            outside.items(tokens);
        } else {
            outside.item(tokens, first, true);
        }
        outside.settle("", "");
    }

    /** One object or list that is being read. */
    private final class Document {
        private final int line;
        private final @Nullable Document list;
        private final int depth;
        private final Map<String, Object> fields = new HashMap<>();
        private final List<Kindless> kindless = new ArrayList<>();
        private boolean hasItems;

        Document(int line, @Nullable Document list, int depth) {
            this.line = line;
            this.list = list;
            this.depth = depth;
        }

        void items(Tokens tokens) {
            for (Token token = tokens.next(); token != Token.END; token = tokens.next()) {
                item(tokens, token, false);
            }
        }

        void item(Tokens tokens, Token first, boolean topLevel) {
            if (first == Token.NULL) {
                return;
            }
            if (first != Token.OBJECT || depth > DEEPEST_LIST) {
                throw new SyntaxException(tokens.line(), "expected a Kubernetes object; " + DumpContents.HOW_TO_DUMP);
            }
            text.beginObject();
            Document item = new Document(tokens.line(), this, depth + 1);
            for (String name = Shape.nextName(tokens); name != null; name = Shape.nextName(tokens)) {
                // YAML files joined without "---" read as one mapping whose keys come round again.
                if (topLevel && (item.fields.containsKey(name) || (item.hasItems && name.equals("items")))) {
                    item.finish(tokens.line());
                    text.beginObject();
                    item = new Document(tokens.line(), this, depth + 1);
                }
                item.field(tokens, name);
            }
            item.finish(tokens.line());
        }

        private void field(Tokens tokens, String name) {
            if (!name.equals("items")) {
                Shape.OBJECT.readField(tokens, name, fields);
                return;
            }
            hasItems = true;
            Token first = tokens.next();
            if (first == Token.ARRAY) {
                items(tokens);
            } else if (first != Token.NULL) {
                throw new SyntaxException(tokens.line(), "items is not a list");
            }
        }

        private void finish(int lastLine) {
            String kind = textOf("kind");
            if (hasItems && fields.containsKey("apiVersion") && kind.isEmpty()) {
                // kubectl prints a list's kind after its items, so this is how a partial copy shows.
                throw new SyntaxException(
                        lastLine, "the list from line " + line + " ends without its kind; the file may be cut short");
            }
            if (hasItems) {
                contents.addList(textOf("apiVersion"), itemKind());
                settle(textOf("apiVersion"), itemKind());
            } else if (!kind.isEmpty()) {
                contents.add(textOf("apiVersion"), kind, fields, line);
            } else if (list != null && !list.itemKind().isEmpty()) {
                contents.add(list.textOf("apiVersion"), list.itemKind(), fields, line);
            } else if (list != null && !fields.isEmpty()) {
                list.kindless.add(new Kindless((Map<?, ?>) compact(fields), line));
            }
        }

        void settle(String apiVersion, String kind) {
            for (Kindless item : kindless) {
                if (kind.isEmpty()) {
                    throw new SyntaxException(item.line, "an object has no kind; the file may be cut short");
                }
                contents.add(apiVersion, kind, item.fields, item.line);
            }
        }

        private String itemKind() {
            String kind = textOf("kind");
            return kind.endsWith("List") ? kind.substring(0, kind.length() - "List".length()) : "";
        }

        private String textOf(String field) {
            return fields.get(field) instanceof String value ? value : "";
        }
    }

    private Object compact(Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> shared = new HashMap<>();
            map.forEach((name, field) -> shared.put(pool.share(name), compact(field)));
            return pool.share(Map.copyOf(shared));
        }
        return pool.share(
                value instanceof List<?> list ? list.stream().map(this::compact).toList() : value);
    }
}
