package kraftlet.exporter.source.live;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The pauses between attempts. They double up to two fifths of the longest, so that the end of a brief fault is seen
 * soon, and become the longest once the fault has lasted twelve times that. Jitter keeps replicas out of step.
 */
final class Backoff {
    private final long longest;
    private long next;
    private long waited;

    Backoff(Duration longest) {
        this.longest = longest.toMillis();
        reset();
    }

    void reset() {
        next = longest / 20;
        waited = 0;
    }

    Duration next() {
        long pause = waited > 12 * longest ? longest : next;
        next = Math.min(2 * next, longest * 2 / 5);
        waited += pause;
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
