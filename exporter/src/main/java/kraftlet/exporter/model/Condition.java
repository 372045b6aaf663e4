package kraftlet.exporter.model;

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
}
