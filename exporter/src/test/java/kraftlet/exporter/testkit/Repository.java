package kraftlet.exporter.testkit;

import java.nio.file.Files;
import java.nio.file.Path;

/** Paths in the checkout, whatever the working directory. */
public final class Repository {
    private static final Path ROOT = findRoot();

    private Repository() {}

    public static Path root() {
        return ROOT;
    }

    public static Path path(String relative) {
        return ROOT.resolve(relative);
    }

    /** The packaged exporter. */
    public static Path jar() {
        Path jar = path("exporter/target/kraftlet-exporter.jar");
        if (!Files.isRegularFile(jar)) {
            throw new IllegalStateException(jar + " is not built. Run scripts/test, or mvn package.");
        }
        return jar;
    }

    private static Path findRoot() {
        Path start = Path.of("").toAbsolutePath();
        for (Path folder = start; folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("exporter/pom.xml"))) {
                return folder;
            }
        }
        throw new IllegalStateException(start + " is not inside a checkout of kraftlet-exporter");
    }
}
