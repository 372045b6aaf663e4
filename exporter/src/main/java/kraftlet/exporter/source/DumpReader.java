package kraftlet.exporter.source;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.dump.DumpContents;

/** Reads a dump: YAML or JSON, in files, directories or archives. */
public final class DumpReader {
    private static final Path STANDARD_INPUT = Path.of("-");

    private DumpReader() {}

    /** A broken dump is a {@link BadInputException} with the file, the line and the cause. */
    public static Dump read(Path file) {
        DumpContents contents = new DumpContents();
        contents.read(file);
        return finish(contents, file.toString());
    }

    /** Reads a stream, which errors call by the given name. */
    public static Dump read(InputStream in, String name) {
        DumpContents contents = new DumpContents();
        contents.read(in, name);
        return finish(contents, name);
    }

    /** Reads them all as one cluster. The path "-" stands for standard input. */
    public static Dump read(List<Path> paths, InputStream standardInput) {
        DumpContents contents = new DumpContents();
        List<String> names = new ArrayList<>();
        for (Path path : new LinkedHashSet<>(paths)) {
            if (path.equals(STANDARD_INPUT)) {
                names.add("standard input");
                contents.read(standardInput, "standard input");
            } else {
                names.add(path.toString());
                contents.read(path);
            }
        }
        return finish(
                contents, names.size() == 1 ? names.get(0) : "the dump in " + Text.clip(String.join(", ", names), 512));
    }

    private static Dump finish(DumpContents contents, String name) {
        return new Dump(contents.finish(name), contents.warnings(), contents.taken());
    }
}
