package kraftlet.exporter.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a pod's status besides its phase and its PodScheduled condition.
 *
 * @param nominatedNode the node that a preemption is clearing for it, or empty
 * @param conditions Ready, PodReadyToStartContainers and DisruptionTarget. A pod whose containers all run
 *     and have never restarted keeps only the last, unless it is a DaemonSet's, so that a probe's verdict costs no diagnosis.
 * @param containers init containers first
 */
public record PodStatus(
        String reason,
        String message,
        String nominatedNode,
        List<Condition> conditions,
        List<ContainerStatus> containers) {
    public static final PodStatus NONE = new PodStatus("", "", "", List.of(), List.of());

    public @Nullable Condition condition(String type) {
        return Condition.find(conditions, type);
    }
}
