package kraftlet.exporter.cli.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import kraftlet.exporter.config.YamlDocument;
import kraftlet.exporter.config.YamlException;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;

/** What {@code --config.file} says. A key that is not understood is an error: a typo must not leave a runtime unwatched. */
public record ConfigFile(List<RuntimeSpec> runtimes, List<String> platformNamespaces) {
    public static final ConfigFile DEFAULT =
            new ConfigFile(Diagnosis.DEFAULT.runtimes(), Diagnosis.PLATFORM_NAMESPACES);

    private static final String NO_RUNTIME = "runtimes must list at least one runtime";

    record Root(
            @Nullable List<@Nullable String> platformNamespaces,
            @Nullable List<RuntimeSection.@Nullable Keys> runtimes) {}

    public static ConfigFile read(Path file) {
        try {
            List<YamlDocument<Root>> documents = YamlDocument.readAll(InputFile.text(file), Root.class);
            Optional<YamlDocument<Root>> runtimes = withKey(documents, "runtimes");
            Optional<YamlDocument<Root>> namespaces = withKey(documents, "platformNamespaces");
            if (runtimes.isEmpty() && namespaces.isEmpty()) {
                throw new BadInputException(file + ", line 1: " + NO_RUNTIME);
            }
            return new ConfigFile(
                    runtimes.map(ConfigFile::runtimes).orElse(DEFAULT.runtimes),
                    namespaces.map(ConfigFile::namespaces).orElse(DEFAULT.platformNamespaces));
        } catch (YamlException e) {
            throw new BadInputException(file + ", line " + e.line() + ": " + describe(e), e);
        }
    }

    private static Optional<YamlDocument<Root>> withKey(List<YamlDocument<Root>> documents, String key) {
        List<YamlDocument<Root>> found =
                documents.stream().filter(document -> document.has(key)).toList();
        if (found.size() > 1) {
            throw found.get(1).error(key, "the key " + key + " is given twice");
        }
        return found.stream().findFirst();
    }

    private static String describe(YamlException e) {
        if (e.reason() == YamlException.Reason.UNKNOWN_KEY) {
            return "unknown key '" + Text.clip(e.key(), 64) + "'; expected " + e.expected();
        }
        if (!e.detail().isEmpty()) {
            String detail = Text.clip(e.detail(), 160);
            return e.reason() == YamlException.Reason.DUPLICATE_KEY
                    ? "the key " + detail + " is given twice"
                    : e.getMessage() + ": " + detail;
        }
        boolean selector =
                e.reason() == YamlException.Reason.WRONG_TYPE && e.key().endsWith("Selector");
        return selector ? e.key() + RuntimeSection.SELECTOR_HINT : String.valueOf(e.getMessage());
    }

    private static List<RuntimeSpec> runtimes(YamlDocument<Root> document) {
        List<RuntimeSection.@Nullable Keys> entries = document.value().runtimes();
        if (entries == null || entries.isEmpty()) {
            throw document.error("runtimes", NO_RUNTIME);
        }
        List<RuntimeSpec> runtimes = new ArrayList<>();
        for (RuntimeSection.Keys entry : entries) {
            String path = "runtimes[" + runtimes.size() + "]";
            if (entry == null) {
                throw document.error(path, "a runtime must be a mapping with a name and a nodeSelector");
            }
            runtimes.add(new RuntimeSection(entry, document, path, runtimes).read());
        }
        return List.copyOf(runtimes);
    }

    private static List<String> namespaces(YamlDocument<Root> document) {
        List<@Nullable String> names = document.value().platformNamespaces();
        if (names == null) {
            throw document.error("platformNamespaces", "platformNamespaces must be a list; write [] for none");
        }
        List<String> namespaces = new ArrayList<>();
        for (String name : names) {
            if (name == null || !name.matches(RuntimeSection.NAMESPACE)) {
                throw document.error(
                        "platformNamespaces[" + namespaces.size() + "]",
                        "a platform namespace must be one namespace's exact name, such as kube-system");
            }
            namespaces.add(name);
        }
        return List.copyOf(namespaces);
    }
}
