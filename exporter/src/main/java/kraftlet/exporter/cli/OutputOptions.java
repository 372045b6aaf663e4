package kraftlet.exporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Function;
import kraftlet.exporter.render.Json;
import kraftlet.exporter.render.text.Style;
import picocli.CommandLine.Option;

/** The options that say how an answer is printed. */
final class OutputOptions {
    enum Format {
        TEXT,
        JSON
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text or json (default: text).")
    private Format format = Format.TEXT;

    @Option(names = "--all", description = "List everything, where the text would show the first few.")
    private boolean all;

    void print(Console console, Object view, Function<Style, String> text) {
        console.out()
                .print(
                        format == Format.JSON
                                ? new String(Json.write(view), UTF_8)
                                : text.apply(new Style(console.colour(), all)));
        console.out().flush();
    }
}
