package kraftlet.exporter.testkit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds programs: those that {@code scripts/test} installed, then those on PATH. */
public final class Tools {
    private Tools() {}

    public static Path find(String name) {
        // Debian renames Alertmanager.
        List<String> names = name.equals("alertmanager") ? List.of(name, "prometheus-alertmanager") : List.of(name);
        for (Path folder : searchPath()) {
            for (String candidate : names) {
                Path file = folder.resolve(candidate);
                if (Files.isRegularFile(file) && Files.isExecutable(file)) {
                    return file.toAbsolutePath();
                }
            }
        }
        throw new IllegalStateException(name + " is not on PATH. Run scripts/test, which installs it into .tools/.");
    }

    static List<Path> searchPath() {
        List<Path> folders = new ArrayList<>(List.of(Repository.path(".tools/bin")));
        for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            if (!folder.isEmpty()) {
                folders.add(Path.of(folder));
            }
        }
        return folders;
    }
}
