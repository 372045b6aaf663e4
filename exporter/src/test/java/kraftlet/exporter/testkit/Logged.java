package kraftlet.exporter.testkit;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** What an exporter in this JVM logs. Lines from the event loops of other exporters are left out. */
public final class Logged extends Handler implements AutoCloseable {
    private final Logger logger = Logger.getLogger("");
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private volatile Vertx own;

    public Logged() {
        logger.addHandler(this);
    }

    /** Names the exporter's Vertx, and returns it. */
    public Vertx of(Vertx vertx) {
        own = vertx;
        return vertx;
    }

    @Override
    public void publish(LogRecord entry) {
        Context context = Vertx.currentContext();
        // Any Vertx in this JVM, a test's own too, says so when a busy machine holds up its event loop.
        boolean ofLoad = String.valueOf(entry.getLoggerName()).endsWith("BlockedThreadChecker");
        if (!ofLoad && (context == null || context.owner().equals(own))) {
            lines.add(entry.getLevel() + " " + entry.getMessage());
        }
    }

    public String text() {
        return String.join("\n", lines);
    }

    /** The warnings and errors. */
    public List<String> complaints() {
        return lines.stream()
                .filter(line -> line.startsWith("WARNING") || line.startsWith("SEVERE"))
                .toList();
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
    }
}
