package kraftlet.exporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Map;
import kraftlet.exporter.model.Text;

/**
 * The standard streams, in UTF-8 whatever the locale, and the environment.
 *
 * @param terminal whether a person is at the other end of standard input and output
 */
record Console(InputStream in, PrintWriter out, PrintWriter err, boolean terminal, Map<String, String> environment) {
    Console(InputStream in, OutputStream out, OutputStream err) {
        this(in, out, err, false, Map.of());
    }

    Console(InputStream in, OutputStream out, OutputStream err, boolean terminal, Map<String, String> environment) {
        this(in, new PrintWriter(out, true, UTF_8), new PrintWriter(err, true, UTF_8), terminal, environment);
    }

    static Console system() {
        return new Console(System.in, System.out, System.err, isTerminal(), System.getenv());
    }

    /** Java 22 to 24 give a console even to a pipe, and have a method that tells them apart. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal() {
        java.io.Console console = System.console();
        try {
            return console != null
                    && (Boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }

    /** Whether escape sequences are understood, as for redrawing a line. */
    boolean ansi() {
        return terminal && !variable("TERM").equals("dumb");
    }

    boolean colour() {
        return ansi() && variable("NO_COLOR").isEmpty();
    }

    /** Empty if it is not set. */
    String variable(String name) {
        return environment.getOrDefault(name, "");
    }

    void warn(String message) {
        err.println(Main.NAME + ": warning: " + Text.printable(message));
    }
}
