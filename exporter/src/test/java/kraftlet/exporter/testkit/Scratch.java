package kraftlet.exporter.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.stream.Stream;

/** Files under {@code exporter/target/it}, which stay for reading after a failure. */
public final class Scratch {
    private Scratch() {}

    /** A new, empty folder. */
    public static Path folder(String name) {
        try {
            return Files.createTempDirectory(
                    Files.createDirectories(Repository.path("exporter/target/it")), name + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A new file of this name, in a folder of its own. */
    public static Path file(String name, String text) {
        return write(folder("file").resolve(name), text);
    }

    /** Replaces the file in one step, so that a program that reads it never sees half. */
    public static Path write(Path file, String text) {
        try {
            Path draft = Files.writeString(file.resolveSibling(file.getFileName() + ".draft"), text);
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The file's text. Unlike {@link Files#readString}, this takes a log that ends in mid-character. */
    public static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void delete(Path folder) {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
