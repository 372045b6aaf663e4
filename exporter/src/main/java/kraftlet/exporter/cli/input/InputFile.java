package kraftlet.exporter.cli.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.dump.TextFile;

/** A small file that an option names. It is read in one go, so that it may be a pipe, as in {@code <(command)}. */
public final class InputFile {
    private InputFile() {}

    public static byte[] bytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    public static String text(Path file) {
        try (TextFile in = new TextFile(new ByteArrayInputStream(bytes(file)))) {
            StringWriter text = new StringWriter();
            in.transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static BadInputException unreadable(Path file, IOException e) {
        return new BadInputException("cannot read " + file + ": " + TextFile.problem(e), e);
    }
}
