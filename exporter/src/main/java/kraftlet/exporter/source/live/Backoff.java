package kraftlet.exporter.source.live;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The pauses between attempts. They double up to the longest, and jitter keeps replicas out of step. */
final class Backoff {
    private final long longest;
    private final boolean urgent;
    private long next;
    private long waited;

    /** An urgent one keeps to a fifth of the longest pause at first, so that the end of a brief fault is seen soon. */
    Backoff(Duration longest, boolean urgent) {
        this.longest = longest.toMillis();
        this.urgent = urgent;
        reset();
    }

    void reset() {
        next = longest / 20;
        waited = 0;
    }

    Duration next() {
        long pause = next;
        waited += pause;
        next = Math.min(2 * next, urgent && waited < 6 * longest ? longest / 5 : longest);
        return jittered(pause);
    }

    /** For what only a person changes: a resource that is not installed, or a right that was not granted. */
    Duration slow() {
        return jittered(2 * longest);
    }

    private static Duration jittered(long millis) {
        return Duration.ofMillis(millis * ThreadLocalRandom.current().nextInt(75, 101) / 100);
    }
}
