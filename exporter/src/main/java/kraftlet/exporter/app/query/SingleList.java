package kraftlet.exporter.app.query;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.ApiSource;

/** Lists a live cluster once, and gives up on one that does not answer. */
final class SingleList {
    private static final Duration POLL = Duration.ofMillis(100);

    private SingleList() {}

    /**
     * Returns once the sources that a diagnosis needs are listed, and the others have answered or had their time.
     *
     * @param firstAnswer how long the API server may take to send its first object
     * @param progress is told again and again how many objects have been read
     */
    static Snapshot await(ApiSource source, Clock clock, Duration firstAnswer, LongConsumer progress) {
        Instant deadline = clock.instant().plus(firstAnswer);
        source.listOnce();
        while (true) {
            Instant now = clock.instant();
            // Asked before the snapshot is taken, so that the snapshot has the lists that made it true.
            boolean listed = source.isListed();
            Snapshot snapshot = source.snapshot(now);
            snapshot.sources().forEach((resource, health) -> {
                if (resource.isRequired() && !health.problem().isEmpty()) {
                    throw new BadInputException(
                            "cannot list " + resource.plural() + " at " + source.server() + ": " + health.problem());
                }
            });
            long read = source.objectsRead();
            if (read > 0) {
                progress.accept(read);
            } else if (!snapshot.isReady() && now.isAfter(deadline)) {
                throw new BadInputException("cannot connect to " + source.server() + ": " + noAnswer(firstAnswer));
            }
            if (listed && snapshot.isReady()) {
                return snapshot;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    static String noAnswer(Duration waited) {
        return "no answer in "
                + (waited.toSeconds() == 0 ? waited.toMillis() + "ms" : Text.duration(waited.toSeconds()));
    }
}
