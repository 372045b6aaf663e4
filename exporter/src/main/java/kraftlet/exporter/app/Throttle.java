package kraftlet.exporter.app;

import java.time.Duration;

/**
 * A token bucket of CPU time, which sets the pause between two diagnoses. A burst of changes spends the bucket and shows
 * at once. A large cluster that never stops changing is held to the refill rate, a two-hundredth of a core, unless that would
 * keep a change from showing for more than three seconds.
 */
final class Throttle {
    static final Duration DEFAULT_MIN_PAUSE = Duration.ofMillis(250);

    /** Three seconds, less the time for which a watch lets events gather. */
    private static final long MAX_LATENCY_NANOS = Duration.ofMillis(2700).toNanos();

    private static final long BUCKET_NANOS = Duration.ofMillis(200).toNanos();
    private static final int PAUSE_PER_TOKEN = 200;

    private final Duration minPause;
    private long tokenNanos = BUCKET_NANOS;

    Throttle(Duration minPause) {
        this.minPause = minPause;
    }

    /** How long to pause after a diagnosis that took this much CPU time. */
    Duration pauseAfter(Duration cpu) {
        tokenNanos -= cpu.toNanos();
        // A change that arrives just after a diagnosis began waits for that one, the pause, and the next one.
        // Their garbage collections add about half.
        long maxPause = MAX_LATENCY_NANOS - 3 * cpu.toNanos();
        long pause = Math.max(minPause.toNanos(), Math.min(maxPause, -tokenNanos * PAUSE_PER_TOKEN));
        // The bucket never stays below empty: otherwise a busy hour would slow down the quiet hour after it.
        tokenNanos = Math.max(0, Math.min(BUCKET_NANOS, tokenNanos + pause / PAUSE_PER_TOKEN));
        return Duration.ofNanos(pause);
    }
}
