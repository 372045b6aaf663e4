package kraftlet.exporter.source.decode;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Tokens of YAML, one document after another, with aliases expanded. Only anchored nodes are held in memory. */
public final class YamlTokens implements Tokens {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    // A file that reuses one pod spec for thousands of pods is fine; one that doubles itself at each line is not.
    private static final int REPLAYS_PER_TOKEN = 20;

    private record Item(Token token, String text, boolean quoted) {
        Item(Token token) {
            this(token, "", false);
        }
    }

    private record OpenAnchor(String name, int depth, List<Item> items) {}

    private final ParserImpl parser;
    private final Map<String, List<Item>> anchors = new HashMap<>();
    private final Deque<OpenAnchor> open = new ArrayDeque<>();
    private Iterator<Item> replay = Collections.emptyIterator();
    private Item last = new Item(Token.NULL);
    private int depth;
    private int line = 1;
    private long held;
    private long allowance = Limits.ALIASED_NODES;

    public YamlTokens(Reader reader) {
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(1 << 18)
                .build();
        parser = new ParserImpl(settings, new StreamReader(settings, reader));
    }

    @Override
    public Token next() {
        last = replay.hasNext() ? replay.next() : parse();
        depth += switch (last.token) {
            case OBJECT, ARRAY -> 1;
            case END -> -1;
            default -> 0;
        };
        if (depth > Limits.DEPTH) {
            throw new SyntaxException(line, Limits.TOO_DEEP);
        }
        if (!open.isEmpty()) {
            remember();
        }
        return last.token;
    }

    private void remember() {
        held += open.size();
        if (held > Limits.ALIASED_NODES) {
            throw new SyntaxException(line, Limits.TOO_MANY_ALIASES);
        }
        open.forEach(anchor -> anchor.items.add(last));
        if (open.getLast().depth == depth) {
            OpenAnchor complete = open.removeLast();
            anchors.put(complete.name, complete.items);
        }
    }

    private Item parse() {
        while (true) {
            Event event = event();
            if (event == null) {
                return new Item(Token.END_OF_INPUT);
            }
            line = event.getStartMark().map(Mark::getLine).orElse(0) + 1;
            allowance += REPLAYS_PER_TOKEN;
            if (event instanceof AliasEvent alias) {
                return expand(alias.getAlias());
            }
            if (event instanceof NodeEvent node) {
                node.getAnchor()
                        .ifPresent(name -> open.addLast(new OpenAnchor(name.getValue(), depth, new ArrayList<>())));
            }
            if (event instanceof ScalarEvent scalar) {
                boolean isNull = scalar.isPlain() && NULLS.contains(scalar.getValue());
                return new Item(
                        isNull ? Token.NULL : Token.TEXT,
                        scalar.getValue(),
                        !scalar.isPlain() || scalar.getTag().isPresent());
            }
            switch (event.getEventId()) {
                case MappingStart -> {
                    return new Item(Token.OBJECT);
                }
                case SequenceStart -> {
                    return new Item(Token.ARRAY);
                }
                case MappingEnd, SequenceEnd -> {
                    return new Item(Token.END);
                }
                case DocumentStart -> {
                    anchors.clear();
                    held = 0;
                }
                default -> {}
            }
        }
    }

    private Item expand(Anchor alias) {
        List<Item> items = anchors.get(alias.getValue());
        if (items == null) {
            throw new SyntaxException(line, "not valid YAML: an alias has no complete anchor before it");
        }
        allowance -= items.size();
        if (allowance < 0) {
            throw new SyntaxException(line, Limits.TOO_MANY_ALIASES);
        }
        replay = items.iterator();
        return replay.next();
    }

    private @Nullable Event event() {
        try {
            return parser.hasNext() ? parser.next() : null;
        } catch (MarkedYamlEngineException e) {
            // An open quote or bracket is only noticed at the end of the file; the context mark says where it began.
            String began = e.getContextMark()
                    .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
                    .orElse("");
            throw new SyntaxException(
                    e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(line),
                    "not valid YAML: " + Text.clip(e.getProblem(), 160) + began);
        } catch (ReaderException e) {
            throw new SyntaxException(
                    line, String.format("not valid YAML: the character U+%04X follows", e.getCodePoint()));
        } catch (YamlEngineException | IllegalArgumentException e) {
            if (e.getCause() instanceof IOException cause) {
                throw new UncheckedIOException(cause);
            }
            throw new SyntaxException(line, "not valid YAML");
        }
    }

    @Override
    public String text() {
        return last.text;
    }

    @Override
    public boolean isQuoted() {
        return last.quoted;
    }

    @Override
    public void skipValue() {
        int start = depth;
        Token token;
        do {
            token = next();
        } while (depth > start && token != Token.END_OF_INPUT);
    }

    @Override
    public int line() {
        return line;
    }
}
