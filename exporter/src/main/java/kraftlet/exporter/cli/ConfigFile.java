package kraftlet.exporter.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.config.YamlDocument;
import kraftlet.exporter.config.YamlException;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.TextFile;
import org.jspecify.annotations.Nullable;

/** Reads {@code --config.file}. A key that is not understood is an error: a typo must not leave a runtime unwatched. */
final class ConfigFile {
    private static final String SELECTOR_HINT =
            " must be a label selector such as key=value, in quotes if it starts with !";

    record Root(@Nullable List<@Nullable Entry> runtimes) {}

    record Entry(
            @Nullable String name,
            @Nullable String nodeSelector,
            @Nullable String podSelector,
            @Nullable List<@Nullable String> instanceClasses) {}

    private final YamlDocument<Root> document;
    private final List<RuntimeSpec> runtimes = new ArrayList<>();

    private ConfigFile(YamlDocument<Root> document) {
        this.document = document;
    }

    static List<RuntimeSpec> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            StringWriter text = new StringWriter();
            new TextFile(in).transferTo(text);
            List<YamlDocument<Root>> documents = YamlDocument.readAll(text.toString(), Root.class).stream()
                    .filter(document -> document.value().runtimes() != null)
                    .toList();
            if (documents.isEmpty()) {
                throw new BadInputException(file + ", line 1: runtimes must list at least one runtime");
            }
            if (documents.size() > 1) {
                throw documents.get(1).error("runtimes", "the key runtimes is given twice");
            }
            return new ConfigFile(documents.get(0)).runtimes();
        } catch (IOException e) {
            throw new BadInputException("cannot read " + file + ": " + TextFile.problem(e), e);
        } catch (YamlException e) {
            throw new BadInputException(file + ", line " + e.line() + ": " + describe(e), e);
        }
    }

    private static String describe(YamlException e) {
        if (e.reason() == YamlException.Reason.UNKNOWN_KEY) {
            return "unknown key '" + Text.clip(e.key(), 64) + "'; expected " + e.expected();
        }
        boolean selector =
                e.reason() == YamlException.Reason.WRONG_TYPE && e.key().endsWith("Selector");
        return selector ? e.key() + SELECTOR_HINT : String.valueOf(e.getMessage());
    }

    private List<RuntimeSpec> runtimes() {
        for (Entry entry : requireNonNullElse(document.value().runtimes(), List.<Entry>of())) {
            String path = "runtimes[" + runtimes.size() + "]";
            if (entry == null) {
                throw document.error(path, "a runtime must be a mapping with a name and a nodeSelector");
            }
            runtimes.add(runtime(entry, path));
        }
        if (runtimes.isEmpty()) {
            throw document.error("runtimes", "runtimes must list at least one runtime");
        }
        return List.copyOf(runtimes);
    }

    private RuntimeSpec runtime(Entry entry, String path) {
        String name = entry.name() == null ? null : name(entry.name(), path + ".name");
        Selector nodes = selector(entry.nodeSelector(), path, "nodeSelector");
        Selector pods = selector(entry.podSelector(), path, "podSelector");
        List<String> classes = classes(requireNonNullElse(entry.instanceClasses(), List.of()), path);
        if (name == null || nodes == null) {
            throw document.error(path, "the runtime has no " + (name == null ? "name" : "nodeSelector"));
        }
        return new RuntimeSpec(name, nodes, requireNonNullElse(pods, Selector.NOTHING), classes);
    }

    private String name(String name, String path) {
        if (!name.matches("[A-Za-z0-9][-A-Za-z0-9_.]{0,62}")) {
            throw document.error(path, "name must be at most 63 letters, digits, '-', '_' or '.'");
        }
        if (runtimes.stream().anyMatch(runtime -> runtime.name().equals(name))) {
            throw document.error(path, "duplicate runtime name '" + name + "'");
        }
        return name;
    }

    /** An empty selector would match everything, which nobody means. */
    private @Nullable Selector selector(@Nullable String text, String runtime, String key) {
        String path = runtime + "." + key;
        if (text == null) {
            return null;
        }
        if (text.isBlank()) {
            throw document.error(path, key + SELECTOR_HINT);
        }
        try {
            return Selector.parse(text);
        } catch (BadInputException e) {
            throw document.error(path, key + ": " + e.getMessage());
        }
    }

    private List<String> classes(List<@Nullable String> names, String runtime) {
        List<String> classes = new ArrayList<>();
        for (String name : names) {
            String path = runtime + ".instanceClasses[" + classes.size() + "]";
            if (name == null) {
                throw document.error(path, "an instance class must be text; write \"\" for the unset class");
            }
            for (RuntimeSpec other : runtimes) {
                if (other.instanceClasses().contains(name)) {
                    throw document.error(
                            path, "instance class '" + name + "' already belongs to runtime " + other.name());
                }
            }
            classes.add(name);
        }
        return List.copyOf(classes);
    }
}
