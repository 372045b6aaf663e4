package kraftlet.exporter.source.dump;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.JsonTokens;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.decode.Tokens;
import kraftlet.exporter.source.decode.Tokens.Token;
import kraftlet.exporter.source.decode.YamlTokens;
import org.jspecify.annotations.Nullable;

/** Streams the objects of YAML or JSON: lists, single objects, or any number of them joined. */
final class Documents {
    private static final Pattern JSON_START =
            Pattern.compile("(?:\\s++|---(?=\\s)|#[^\\n]*+\\n)*+(?=\\[?\\s*+\\{\\s*+\")");
    private static final int DEEPEST_LIST = 16;

    /** An item without a kind, held until its list's kind is known. */
    private record Kindless(Map<?, ?> fields, int line) {}

    /** Reads the value of an object's field, whose name was just read, into the object, or passes over it. */
    interface FieldReader {
        void read(Tokens tokens, String name, Map<String, Object> object);
    }

    interface Listener {
        /** May throw a {@link SyntaxException}, which is reported with the file's name. */
        void object(String apiVersion, String kind, Fields fields, int line);

        /** The item kind is empty for a list of mixed kinds. */
        default void endOfList(String apiVersion, String itemKind) {}
    }

    /** A well-formed file whose first document is no Kubernetes object. */
    static final class NotKubernetes extends RuntimeException {
        final BadInputException error;

        NotKubernetes(BadInputException error) {
            super(error);
            this.error = error;
        }
    }

    private final TextInput text;
    private final String name;
    private final FieldReader fieldReader;
    private final String advice;
    private final Listener listener;
    private final Pool pool = new Pool();
    private boolean kubernetes;
    private boolean foreign;

    /** The last key that came round again, and so began a new object. */
    private @Nullable String repeated;

    /** The name and the advice are for errors: what the file is called, and how to get a right one. */
    Documents(Reader text, String name, FieldReader fieldReader, String advice, Listener listener) {
        this.text = new TextInput(text);
        this.name = name;
        this.fieldReader = fieldReader;
        this.advice = advice;
        this.listener = listener;
    }

    /** A broken file is a {@link BadInputException} with its name, the line and the cause. */
    void read() throws IOException {
        // Each JSON value gets its own parser, because what follows it may be a "---" or YAML.
        for (Matcher json = JSON_START.matcher(text.peek(1024)); json.lookingAt(); json.reset(text.peek(1024))) {
            long unused = text.skip(json.end());
            try (JsonTokens tokens = new JsonTokens(text)) {
                parse(tokens, () -> value(tokens, tokens.next()));
                text.unread(tokens.unused());
            }
        }
        YamlTokens tokens = new YamlTokens(text);
        parse(tokens, () -> {
            for (Token token = tokens.next(); token != Token.END_OF_INPUT; token = tokens.next()) {
                value(tokens, token);
            }
        });
    }

    private void parse(Tokens tokens, Runnable reading) {
        int linesBefore = text.linesRead();
        try {
            reading.run();
        } catch (SyntaxException e) {
            BadInputException error =
                    new BadInputException(name + ", line " + (linesBefore + e.line()) + ": " + e.getMessage(), e);
            throw foreign && !kubernetes ? new NotKubernetes(error) : error;
        } catch (UncheckedIOException e) {
            String problem = Bytes.problem(requireNonNull(e.getCause()));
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
                foreign = true;
                throw new SyntaxException(tokens.line(), "expected a Kubernetes object; " + advice);
            }
            text.beginObject();
            Document item = new Document(tokens.line(), this, depth + 1);
            for (String field = tokens.nextName(); field != null; field = tokens.nextName()) {
                // YAML files joined without "---" read as one mapping whose keys come round again.
                if (topLevel && (item.fields.containsKey(field) || (item.hasItems && field.equals("items")))) {
                    repeated = field;
                    item.finish(tokens.line());
                    text.beginObject();
                    item = new Document(tokens.line(), this, depth + 1);
                }
                item.field(tokens, field);
            }
            item.finish(tokens.line());
        }

        private void field(Tokens tokens, String field) {
            if (!field.equals("items")) {
                fieldReader.read(tokens, field, fields);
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
            kubernetes |= !kind.isEmpty() || fields.containsKey("apiVersion");
            if (hasItems && fields.containsKey("apiVersion") && kind.isEmpty()) {
                // kubectl prints a list's kind after its items, so this is how a partial copy shows.
                throw new SyntaxException(
                        lastLine, "the list from line " + line + " ends without its kind; the file may be cut short");
            }
            if (hasItems) {
                settle(textOf("apiVersion"), itemKind());
                listener.endOfList(textOf("apiVersion"), itemKind());
            } else if (!kind.isEmpty()) {
                listener.object(textOf("apiVersion"), kind, new Fields(fields), line);
            } else if (list != null && !list.itemKind().isEmpty()) {
                listener.object(list.textOf("apiVersion"), list.itemKind(), new Fields(fields), line);
            } else if (list != null && !fields.isEmpty()) {
                list.kindless.add(new Kindless((Map<?, ?>) compact(fields), line));
            }
        }

        void settle(String apiVersion, String kind) {
            for (Kindless item : kindless) {
                if (kind.isEmpty()) {
                    foreign = true;
                    throw new SyntaxException(
                            item.line,
                            "an object has no kind; the file may be cut short"
                                    + (repeated == null
                                            ? ""
                                            : ", or its key '" + Text.printable(Text.clip(repeated, 64))
                                                    + "' is there twice"));
                }
                listener.object(apiVersion, kind, new Fields(item.fields), item.line);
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
            Map<String, Object> shared = new HashMap<>();
            map.forEach((key, field) -> shared.put(pool.share((String) key), compact(field)));
            return pool.share(Immutable.map(shared));
        }
        return pool.share(
                value instanceof List<?> list ? list.stream().map(this::compact).toList() : value);
    }
}
