package kraftlet.exporter.testkit;

import java.time.Duration;
import java.time.Instant;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Awaitility, set up for a busy machine and for tests that run side by side. */
public final class Wait {
    /** Long enough for anything that is not broken. */
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    private Wait() {}

    public static ConditionFactory patiently() {
        return atMost(PATIENCE);
    }

    /** Checks again and again that something holds, and fails the first time that it does not. */
    public static void throughout(Duration period, Runnable assertion) {
        Instant end = Instant.now().plus(period);
        atMost(period.plus(PATIENCE)).pollInterval(Duration.ofSeconds(1)).until(() -> {
            assertion.run();
            return Instant.now().isAfter(end);
        });
    }

    public static ConditionFactory atMost(Duration limit) {
        return Awaitility.await()
                .dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .atMost(limit);
    }
}
