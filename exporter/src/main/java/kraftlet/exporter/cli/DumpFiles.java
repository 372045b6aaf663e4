package kraftlet.exporter.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.source.Dump;
import kraftlet.exporter.source.DumpReader;
import org.jspecify.annotations.Nullable;

/** What {@code --from-file} and {@code --at} mean, for one cluster and for a fleet. */
final class DumpFiles {
    static final String STANDARD_INPUT = "-";
    static final String AT =
            "The time at which the dump is judged, such as 2026-09-14T19:00:00Z (default: its newest timestamp if its nodes have heartbeats, else now).";

    private DumpFiles() {}

    /** Reads them as one cluster. */
    static Dump read(List<String> paths, Console console, Consumer<String> warnings) {
        if (paths.contains("")) {
            throw new BadInputException("--from-file is empty");
        }
        Dump dump = DumpReader.read(paths.stream().map(Path::of).toList(), console.in());
        dump.warnings().forEach(warnings);
        return dump;
    }

    /** The file's name without its extension, where {@code .yaml.gz} and {@code .tar.gz} are one; empty for standard input. */
    static String name(String dump) {
        Path name = Path.of(dump).toAbsolutePath().normalize().getFileName();
        if (dump.equals(STANDARD_INPUT) || name == null) {
            return "";
        }
        return Files.isDirectory(Path.of(dump))
                ? name.toString()
                : name.toString().replaceFirst("(?i)(?<=.)\\.((ya?ml|json|txt|tar)\\.gz|[a-z][a-z0-9]*)$", "");
    }

    /** Stands still at {@code --at} or else, where the dump shows when it was taken, at that time. */
    static Clock clock(@Nullable String at, Dump dump) {
        return dump.taken()
                .filter(taken -> at == null)
                .map(taken -> Clock.fixed(taken, ZoneOffset.UTC))
                .orElseGet(() -> clock(at, true));
    }

    /** Checks {@code --at} before any dump is read. */
    static Clock clock(@Nullable String at, boolean hasDump) {
        if (at == null) {
            return Clock.systemUTC();
        }
        if (!hasDump) {
            throw new BadInputException("--at goes with --from-file");
        }
        try {
            return Clock.fixed(Times.parse(at), ZoneOffset.UTC);
        } catch (BadInputException e) {
            throw new BadInputException("--at: " + e.getMessage(), e);
        }
    }
}
