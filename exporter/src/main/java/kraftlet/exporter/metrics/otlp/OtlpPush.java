package kraftlet.exporter.metrics.otlp;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.report.Report;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running push, on threads of its own. It names no OpenTelemetry class, so that none is loaded while it is off. */
public final class OtlpPush implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OtlpPush.class);
    private static final Duration LAST_PUSH = Duration.ofMillis(1500);

    private final Runnable shutdown;

    private OtlpPush(Runnable shutdown) {
        this.shutdown = shutdown;
    }

    /**
     * Pushes at once and then at each interval, if the environment names an OTLP endpoint.
     *
     * @param reports is asked once a push, off the event loop
     * @throws BadInputException if an {@code OTEL_*} variable cannot be used
     */
    public static Optional<OtlpPush> start(
            Map<String, String> environment, Catalogue catalogue, Supplier<Report> reports) {
        return Settings.from(environment).map(settings -> {
            OtlpPush push = new OtlpPush(Pipeline.start(settings, () -> catalogue.collect(reports.get())));
            LOG.info("Pushing metrics to {}", settings.endpoint());
            return push;
        });
    }

    /** Tries a last push, and returns within two seconds whatever the receiver does. */
    @Override
    public void close() {
        // The SDK's own shutdown blocks for ten seconds on a receiver that does not answer.
        Thread closer = new Thread(shutdown, "otlp-shutdown");
        closer.setDaemon(true);
        closer.start();
        try {
            closer.join(LAST_PUSH.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
