package kraftlet.tools.generator;

import java.util.Map;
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
                new DashboardFile("cluster").json());
    }

    public static void main(String[] args) {
        files().forEach((path, text) -> Scratch.write(Repository.path(path), text));
    }
}
