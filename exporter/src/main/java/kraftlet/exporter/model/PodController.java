package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Deployment, ReplicaSet, StatefulSet, DaemonSet or Job, without its pod template.
 *
 * @param desired how many pods it wants now: for a Job, its parallelism or the completions that are left
 * @param existing how many it has by its own status: a Job's active pods, a DaemonSet's nodes that have one
 * @param updated those of them that have the present template; for a ReplicaSet or a Job, all
 * @param ordered whether it makes each pod only once the one before is ready
 * @param failure its ReplicaFailure condition, while that is True
 */
public record PodController(
        Key key,
        String kind,
        String uid,
        @Nullable Instant created,
        @Nullable Owner owner,
        State state,
        int desired,
        int existing,
        int updated,
        boolean ordered,
        @Nullable Condition failure)
        implements ClusterObject {
    public static final List<ApiResource> RESOURCES = List.of(
            ApiResource.DEPLOYMENTS,
            ApiResource.REPLICA_SETS,
            ApiResource.STATEFUL_SETS,
            ApiResource.DAEMON_SETS,
            ApiResource.JOBS);

    public enum State {
        ACTIVE,
        /** A Job that is suspended, or managed elsewhere. A paused Deployment still keeps its replicas, and so is active. */
        SUSPENDED,
        /** A Job that has completed or failed, or is about to. */
        FINISHED,
        DELETING
    }

    /** How many more pods it is trying to make. */
    public int missing() {
        return state == State.ACTIVE ? Math.max(0, desired - existing) : 0;
    }
}
