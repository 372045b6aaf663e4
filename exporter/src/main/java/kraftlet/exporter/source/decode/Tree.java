package kraftlet.exporter.source.decode;

import java.io.ByteArrayInputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * A small YAML or JSON document, read whole, or a part of one. What is missing reads as empty. It is for what must be
 * read before the first scrape, where loading Jackson's data binding would be a large part of the start.
 */
public record Tree(@Nullable Object value) {
    public static final Tree EMPTY = new Tree(null);

    private static final LoadSettings SETTINGS = LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setAllowDuplicateKeys(true)
            .setMaxAliasesForCollections(10_000)
            .setCodePointLimit(64 << 20)
            .build();

    /** The first document. The {@link SyntaxException} never quotes the text, which may hold credentials. */
    public static Tree parse(byte[] text) {
        try {
            Iterator<Object> documents = new Load(SETTINGS)
                    .loadAllFromInputStream(new ByteArrayInputStream(text))
                    .iterator();
            return documents.hasNext() ? new Tree(documents.next()) : EMPTY;
        } catch (MarkedYamlEngineException e) {
            throw new SyntaxException(e.getProblemMark().map(Mark::getLine).orElse(0) + 1, "not valid YAML or JSON");
        } catch (YamlEngineException e) {
            throw new SyntaxException(1, "not valid YAML or JSON");
        }
    }

    public boolean exists() {
        return value != null;
    }

    public Tree get(String key) {
        return new Tree(map().get(key));
    }

    public List<String> keys() {
        return map().keySet().stream().map(String::valueOf).toList();
    }

    public List<Tree> list(String key) {
        Object found = map().get(key);
        if (found instanceof List<?> list) {
            return list.stream().map(Tree::new).toList();
        }
        if (found != null) {
            throw new BadInputException("'" + key + "' must be a list");
        }
        return List.of();
    }

    public String text(String key) {
        return get(key).text();
    }

    public String text() {
        if (value instanceof Map || value instanceof List) {
            throw new BadInputException("found a list or a mapping where text belongs");
        }
        return value == null ? "" : value.toString();
    }

    /** With the spellings of YAML 1.1, which Kubernetes reads. */
    public boolean flag(String key) {
        return text(key).matches("(?i)true|yes|y|on");
    }

    private Map<?, ?> map() {
        if (value == null || value instanceof Map) {
            return value == null ? Map.of() : (Map<?, ?>) value;
        }
        throw new BadInputException("found text or a list where a mapping belongs");
    }

    @Override
    public String toString() {
        return "Tree[redacted]";
    }
}
