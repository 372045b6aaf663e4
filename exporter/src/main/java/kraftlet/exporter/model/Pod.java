package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A pod.
 *
 * @param controller what it belongs to, with a ReplicaSet read as its Deployment
 * @param nodeName empty until it is bound
 * @param claims the names of the volume claims that it mounts
 * @param ephemeralClaims those of them that were made for this pod
 * @param waiting what holds up a pending pod's containers
 * @param owner its controller as written, so a ReplicaSet where {@code controller} is a Deployment
 */
public record Pod(
        Key key,
        Map<String, String> labels,
        @Nullable Controller controller,
        boolean isStatic,
        @Nullable Instant created,
        @Nullable Deletion deletion,
        String nodeName,
        Constraints constraints,
        List<String> claims,
        List<String> ephemeralClaims,
        Phase phase,
        @Nullable Scheduled scheduled,
        @Nullable Waiting waiting,
        String uid,
        @Nullable Owner owner,
        PodSpec spec,
        PodStatus status)
        implements ClusterObject {
    private static final Set<String> REPLICATING_KINDS =
            PodController.RESOURCES.stream().map(ApiResource::kind).collect(Collectors.toSet());

    public Pod(
            Key key,
            Map<String, String> labels,
            @Nullable Controller controller,
            boolean isStatic,
            @Nullable Instant created,
            @Nullable Deletion deletion,
            String nodeName,
            Constraints constraints,
            List<String> claims,
            List<String> ephemeralClaims,
            Phase phase,
            @Nullable Scheduled scheduled,
            @Nullable Waiting waiting) {
        this(
                key,
                labels,
                controller,
                isStatic,
                created,
                deletion,
                nodeName,
                constraints,
                claims,
                ephemeralClaims,
                phase,
                scheduled,
                waiting,
                "",
                null,
                PodSpec.DEFAULT,
                PodStatus.NONE);
    }

    public enum Phase {
        PENDING,
        RUNNING,
        SUCCEEDED,
        FAILED,
        UNKNOWN
    }

    public record Controller(String kind, String name) {}

    /** The time by which the pod should be gone, and what may hold it back. */
    public record Deletion(Instant due, List<String> finalizers) {}

    /** The PodScheduled condition. */
    public record Scheduled(
            boolean done,
            String reason,
            String message,
            @Nullable Instant changed) {}

    public record Waiting(String container, String reason, boolean initFailed) {
        private static final Set<String> BAD_SPEC =
                Set.of("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "CreateContainerConfigError");

        public boolean isOwnersFault() {
            return initFailed || BAD_SPEC.contains(reason);
        }
    }

    public String namespace() {
        return key.namespace();
    }

    /** Its controller, or itself. */
    public Controller workload() {
        return controller != null ? controller : new Controller("Pod", name());
    }

    public boolean isBound() {
        return !nodeName.isEmpty();
    }

    public boolean isFinished() {
        return phase == Phase.SUCCEEDED || phase == Phase.FAILED;
    }

    public boolean isDaemon() {
        return controller != null && controller.kind.equals("DaemonSet");
    }

    /** Whether a Deployment, a Job or one of their like made it. */
    public boolean isReplica() {
        return controller != null && REPLICATING_KINDS.contains(controller.kind);
    }

    /** Whether it runs on a node, is not being deleted, and has only containers that run and report no exit. */
    public boolean isSettled() {
        for (ContainerStatus container : status.containers()) {
            if (container.running() == null || container.lastExit() != null) {
                return false;
            }
        }
        return phase == Phase.RUNNING && deletion == null && isBound();
    }

    /** Whether the scheduler has tried it and found no node. */
    public boolean isRejected() {
        return scheduled != null && !scheduled.done && scheduled.reason.equals("Unschedulable");
    }

    /** When it began to wait for a node or, once bound, when it got one. */
    public @Nullable Instant schedulingChanged() {
        return scheduled != null && scheduled.changed != null ? scheduled.changed : created;
    }
}
