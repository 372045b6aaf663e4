package kraftlet.exporter.cli;

import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.ApiSource;

/** Lists a live cluster once, shows progress meanwhile, and gives up on one that does not answer. */
final class SingleList {
    private static final Duration FIRST_ANSWER = Duration.ofSeconds(20);
    private static final Duration PROGRESS_EVERY = Duration.ofSeconds(2);

    private SingleList() {}

    static Snapshot await(ApiSource source, Clock clock, PrintWriter progress) throws InterruptedException {
        Instant start = clock.instant();
        Instant shown = Instant.EPOCH;
        source.listOnce();
        while (true) {
            Instant now = clock.instant();
            Snapshot snapshot = source.snapshot(now);
            snapshot.sources().forEach((resource, health) -> {
                if (resource.isRequired() && !health.problem().isEmpty()) {
                    throw new BadInputException(
                            "cannot list " + resource.plural() + " at " + source.server() + ": " + health.problem());
                }
            });
            long read = source.objectsRead();
            if (read == 0 && !snapshot.isReady() && now.isAfter(start.plus(FIRST_ANSWER))) {
                throw new BadInputException(
                        "cannot connect to " + source.server() + ": no answer in " + FIRST_ANSWER.toSeconds() + "s");
            }
            if (read > 0 && now.isAfter(shown.plus(PROGRESS_EVERY))) {
                progress.println(
                        "Listing " + Text.printable(source.server()) + ": " + Text.count(read, "object") + " read");
                shown = now;
            }
            if (snapshot.isReady()) {
                return snapshot;
            }
            Thread.sleep(100);
        }
    }
}
