package kraftlet.exporter.publish;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.live.ApiClient;
import kraftlet.exporter.source.live.ApiFailure;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Keeps one Warning Event alive on each stuck instance, and writes a Normal one when it runs. It lives on the source's
 * event loop, and nothing else depends on whether its writes succeed.
 */
public final class EventPublisher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EventPublisher.class);
    private static final int MOST_IN_FLIGHT = 4;
    private static final int TICKS_PER_LOOK = 10;
    private static final int MOST_TICKS_PAUSED = 50;
    private static final Duration WARN_EVERY = Duration.ofHours(1);

    /** A report, and the objects that it was made from. */
    public record Input(Report report, Inventory inventory) {}

    /**
     * How often it writes.
     *
     * @param tick the least time between two writes
     * @param renewal how often an Event is written again; the API server drops it an hour after its last write
     * @param retry the wait after a failed write, and the least time between two wordings of one Event
     */
    public record Rates(Duration tick, Duration renewal, Duration retry) {
        public static final Rates DEFAULT =
                new Rates(Duration.ofMillis(200), Duration.ofMinutes(10), Duration.ofSeconds(30));
    }

    private final ApiSource source;
    private final ApiClient client;
    private final Vertx vertx;
    private final Supplier<Input> input;
    private final Clock clock;
    private final Rates rates;
    private final Outbox outbox;
    private final Notices notices = new Notices();
    private long timer = -1;
    private long ticks;
    private int inFlight;
    private int failuresInARow;
    private Instant pausedUntil = Instant.MIN;
    private Instant retriesPausedUntil = Instant.MIN;
    private Instant quietUntil = Instant.MIN;

    public EventPublisher(ApiSource source, Supplier<Input> input, Clock clock, Rates rates) {
        this.source = source;
        this.client = source.client();
        this.vertx = client.context().owner();
        this.input = input;
        this.clock = clock;
        this.rates = rates;
        outbox = new Outbox(rates.renewal(), rates.retry());
    }

    public void start() {
        client.context()
                .runOnContext(unused -> timer = vertx.setPeriodic(rates.tick().toMillis(), id -> tick()));
    }

    private void tick() {
        Instant now = clock.instant();
        if (ticks++ % TICKS_PER_LOOK == 0) {
            Input latest = input.get();
            // A stale report cannot say that an instance is still stuck.
            if (latest.report().isStale()) {
                outbox.hold();
            } else {
                outbox.update(notices.of(latest.report().findings(), latest.inventory(), now), now);
            }
        }
        Notice notice = inFlight < MOST_IN_FLIGHT && !now.isBefore(pausedUntil)
                ? outbox.take(now, !now.isBefore(retriesPausedUntil))
                : null;
        if (notice != null) {
            inFlight++;
            write(notice, now)
                    .onComplete(unused -> inFlight--)
                    .onSuccess(unused -> written(notice))
                    .onFailure(e -> failed(notice, ApiFailure.of(e)));
        }
    }

    /** Another replica may have made the Event already, and the API server may have let it expire. */
    private Future<Void> write(Notice notice, Instant now) {
        String namespace = notice.key().namespace();
        Supplier<Future<Void>> create = () -> client.createEvent(
                namespace,
                notice.event(
                                now,
                                rates.renewal(),
                                source.version(notice.recipient().resource()))
                        .toString());
        Supplier<Future<Void>> patch = () -> client.patchEvent(
                namespace,
                notice.eventName(),
                notice.patch(now, rates.renewal()).toString());
        Future<Void> first = outbox.exists(notice) ? onStatus(patch.get(), 404, create) : create.get();
        return onStatus(first, 409, patch);
    }

    private static Future<Void> onStatus(Future<Void> write, int status, Supplier<Future<Void>> instead) {
        return write.recover(e -> ApiFailure.of(e).status() == status ? instead.get() : Future.failedFuture(e));
    }

    private void written(Notice notice) {
        outbox.written(notice);
        notices.written(notice, clock.instant());
        failuresInARow = 0;
    }

    /** A refusal may be one namespace's, so it slows only the retries. Trouble with the server itself slows every write. */
    private void failed(Notice notice, ApiFailure failure) {
        Instant now = clock.instant();
        outbox.failed(notice, now);
        failuresInARow = Math.min(failuresInARow + 1, MOST_TICKS_PAUSED);
        retriesPausedUntil = now.plus(failure.retryAfter()).plus(rates.tick().multipliedBy(failuresInARow - 1L));
        if (failure.status() == 0
                || failure.status() == 429
                || !failure.retryAfter().isZero()) {
            pausedUntil = retriesPausedUntil;
        }
        boolean warn = !now.isBefore(quietUntil);
        quietUntil = warn ? now.plus(WARN_EVERY) : quietUntil;
        LOG.atLevel(warn ? Level.WARN : Level.DEBUG)
                .log(
                        "Cannot publish an Event on {} (said once an hour), retrying: {}",
                        notice.key(),
                        failure.problem());
    }

    @Override
    public void close() {
        client.context().runOnContext(unused -> vertx.cancelTimer(timer));
    }
}
