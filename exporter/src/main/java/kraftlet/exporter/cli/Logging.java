package kraftlet.exporter.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;

/** Writes the log to standard error, one line an entry, so that no text from the cluster can forge another. */
final class Logging extends Handler {
    enum Threshold {
        DEBUG,
        INFO,
        WARN,
        ERROR
    }

    enum Format {
        TEXT,
        LOGFMT,
        JSON
    }

    // Held, because the JDK forgets the level of a logger that nothing refers to.
    private static final Logger OURS = Logger.getLogger("kraftlet");
    private static final List<Logger> CONNECTIONS =
            List.of(Logger.getLogger("io.vertx.core.http"), Logger.getLogger("io.vertx.core.net"));

    private final Format format;
    private final PrintWriter out;

    private Logging(Format format, PrintWriter out) {
        this.format = format;
        this.out = out;
    }

    static void start(Threshold threshold, Format format, PrintWriter out) {
        LogManager.getLogManager().reset();
        Logger root = Logger.getLogger("");
        root.addHandler(new Logging(format, out));
        // Below warnings, libraries log request headers and bodies.
        root.setLevel(threshold == Threshold.ERROR ? Level.SEVERE : Level.WARNING);
        OURS.setLevel(
                switch (threshold) {
                    case DEBUG -> Level.FINE;
                    case INFO -> Level.INFO;
                    case WARN -> Level.WARNING;
                    case ERROR -> Level.SEVERE;
                });
        // Vert.x reports each broken connection; the source reports the fault once.
        CONNECTIONS.forEach(logger -> logger.setLevel(threshold == Threshold.DEBUG ? Level.WARNING : Level.OFF));
    }

    @Override
    public void publish(LogRecord entry) {
        String time = entry.getInstant().truncatedTo(ChronoUnit.MILLIS).toString();
        String level = level(entry.getLevel());
        String message = entry.getMessage() + trace(entry.getThrown());
        String lower = level.toLowerCase(Locale.ROOT);
        out.println(
                switch (format) {
                    case TEXT -> String.format("%-24s %-5s %s", time, level, Text.printable(message));
                    case LOGFMT -> "time=" + time + " level=" + lower + " msg=" + quoted(message);
                    case JSON ->
                        "{\"time\":\"" + time + "\",\"level\":\"" + lower + "\",\"msg\":" + quoted(message) + "}";
                });
    }

    private static String level(Level level) {
        if (level.intValue() >= Level.WARNING.intValue()) {
            return level.equals(Level.WARNING) ? "WARN" : "ERROR";
        }
        return level.equals(Level.INFO) ? "INFO" : "DEBUG";
    }

    private static String trace(@Nullable Throwable thrown) {
        if (thrown == null) {
            return "";
        }
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return ": " + trace.toString().strip().replace("\n\t", " ");
    }

    /** A string of logfmt and of JSON alike. */
    private static String quoted(String text) {
        return '"' + Text.printable(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    @Override
    public void flush() {
        out.flush();
    }

    @Override
    public void close() {}
}
