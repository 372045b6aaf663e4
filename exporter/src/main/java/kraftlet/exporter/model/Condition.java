package kraftlet.exporter.model;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of an object's status conditions. The message is clipped. */
public record Condition(
        String type,
        Status status,
        String reason,
        String message,
        @Nullable Instant changed) {
    public static final String READY = "Ready";

    /** How long a controller may take to write a condition for the first time. */
    private static final Duration FIRST_WRITE = Duration.ofMinutes(1);

    public enum Status {
        TRUE,
        FALSE,
        UNKNOWN
    }

    public boolean isTrue() {
        return status == Status.TRUE;
    }

    public boolean isFalse() {
        return status == Status.FALSE;
    }

    static @Nullable Condition find(List<Condition> conditions, String type) {
        for (Condition condition : conditions) {
            if (condition.type.equals(type)) {
                return condition;
            }
        }
        return null;
    }

    /** For a condition that starts out False at that time. */
    public boolean isOrWasTrue(@Nullable Instant start) {
        return isTrue() || (changed != null && start != null && changed.isAfter(start.plus(FIRST_WRITE)));
    }

    /** "Ready is False (Provisioning): waiting for a pod". */
    public String quoted() {
        return type + " is " + (isTrue() ? "True" : isFalse() ? "False" : "Unknown")
                + (reason.isEmpty() ? "" : " (" + reason + ")") + (message.isEmpty() ? "" : ": " + message);
    }
}
