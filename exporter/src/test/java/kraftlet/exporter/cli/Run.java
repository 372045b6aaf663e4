package kraftlet.exporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import kraftlet.exporter.testkit.Json;
import tools.jackson.databind.JsonNode;

/** One command, run in this JVM. */
record Run(int status, String out, String err) {
    static Run of(Object... args) {
        return withInput("", args);
    }

    static Run withInput(String input, Object... args) {
        return on(false, Map.of(), input, args);
    }

    /** The command, with this dump as its source. */
    static Run onDump(String dump, Object... args) {
        return withInput(
                dump,
                Stream.concat(Stream.of(args), Stream.of("--from-file", "-", "--at", NOW))
                        .toArray());
    }

    static Run on(boolean terminal, Map<String, String> environment, String input, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, terminal, environment);
        try {
            int status = Main.run(Stream.of(args).map(Object::toString).toArray(String[]::new), console);
            console.out().flush();
            return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            LogManager.getLogManager().reset();
        }
    }

    JsonNode json() {
        assertThat(out).as(err).isNotEmpty();
        return Json.parse(out);
    }

    Run assertStatus(int expected) {
        assertThat(status).as(out + err).isEqualTo(expected);
        return this;
    }

    void assertRefused(String cause) {
        assertStatus(2);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1).startsWith("kraftlet-exporter: ").contains(cause);
    }
}
