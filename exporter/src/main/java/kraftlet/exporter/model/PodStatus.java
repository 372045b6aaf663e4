package kraftlet.exporter.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a pod's status.
 *
 * @param nominatedNode the node that a preemption is clearing for it, or empty
 * @param conditions Ready, PodReadyToStartContainers, DisruptionTarget, and a few of other components' that are False.
 *     A pod that is Ready and has never restarted keeps only DisruptionTarget, to save memory.
 * @param containers init containers first
 */
public record PodStatus(
        Pod.Phase phase,
        Pod.@Nullable Scheduled scheduled,
        String reason,
        String message,
        String nominatedNode,
        List<Condition> conditions,
        List<ContainerStatus> containers) {
    public static final PodStatus NONE = new PodStatus(Pod.Phase.PENDING, null, "", "", "", List.of(), List.of());

    public @Nullable Condition condition(String type) {
        return Condition.find(conditions, type);
    }

    /** Its reason and its message, or whichever it has. */
    public String quoted() {
        return reason.isEmpty() || message.isEmpty() ? reason + message : reason + ": " + message;
    }
}
