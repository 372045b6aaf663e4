package kraftlet.exporter.cli;

import java.time.Duration;

/**
 * Decides how long to rest after a diagnosis. A few changes in a row show at once; a large cluster that never stops
 * changing gets a hundredth of a core, unless that would keep a change waiting for more than three seconds.
 */
final class Pace {
    private static final Duration SHORTEST_REST = Duration.ofMillis(250);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);
    private static final long SAVINGS_NANOS = Duration.ofMillis(400).toNanos();
    private static final int SHARE = 100;

    private long creditNanos = SAVINGS_NANOS;

    /** The rest that follows that much CPU time. */
    Duration after(Duration work) {
        creditNanos -= work.toNanos();
        // A change that just misses one diagnosis waits for it, for the rest, and for the next.
        long longest = LONGEST_WAIT.toNanos() - 2 * work.toNanos();
        long rest = Math.max(SHORTEST_REST.toNanos(), Math.min(longest, -creditNanos * SHARE));
        // What the longest rest does not pay off is forgiven, or a busy hour would slow the quiet one after it.
        creditNanos = Math.max(0, Math.min(SAVINGS_NANOS, creditNanos + rest / SHARE));
        return Duration.ofNanos(rest);
    }
}
