package kraftlet.tools.generator;

import java.io.File;
import java.util.Map;
import java.util.TreeMap;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;

/** The program behind scripts/generate. */
public final class Generator {
    private Generator() {}

    /** Each generated file's text, by its path in the repository. */
    static Map<String, String> files() {
        return Map.of(
                "alerts/kraftlet.rules.yaml",
                RuleFile.withDefaults(),
                "chart/files/kraftlet.rules.settings.yaml",
                RuleFile.withPlaceholders(),
                "dashboards/fleet.json",
                new DashboardFile("fleet").json(),
                "dashboards/cluster.json",
                new DashboardFile("cluster").json(),
                "exporter/src/main/resources/kraftlet/exporter/web/runbooks.json",
                runbooks());
    }

    /** For the exporter to serve. */
    private static String runbooks() {
        Map<String, String> texts = new TreeMap<>();
        for (File file :
                Repository.path("alerts/runbooks").toFile().listFiles((folder, name) -> name.endsWith(".md"))) {
            texts.put(file.getName(), Scratch.read(file.toPath()));
        }
        return Json.tree(texts).toPrettyString() + "\n";
    }

    public static void main(String[] args) {
        files().forEach((path, text) -> Scratch.write(Repository.path(path), text));
    }
}
