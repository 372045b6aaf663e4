package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Deployment, ReplicaSet, StatefulSet, DaemonSet or Job, without its pod template.
 *
 * @param failure the condition that says why it cannot make pods, while that holds
 */
public record PodController(
        Key key,
        String kind,
        Uid uid,
        @Nullable Instant created,
        @Nullable ObjectId owner,
        State state,
        Counts counts,
        Rollout rollout,
        Replacing replacing,
        @Nullable Condition failure,
        Images images,
        Digests digests)
        implements ClusterObject {
    public static final List<ApiResource> RESOURCES = List.of(
            ApiResource.DEPLOYMENTS,
            ApiResource.REPLICA_SETS,
            ApiResource.STATEFUL_SETS,
            ApiResource.DAEMON_SETS,
            ApiResource.JOBS);

    public enum State {
        ACTIVE,
        /** A Job that is suspended or managed elsewhere, or a Deployment that was paused before it had pods. */
        SUSPENDED,
        /** A Job that has completed or failed, or is about to. */
        FINISHED,
        DELETING
    }

    /** Whether a quota keeps it short of pods. It tries again and again, and so takes any quota that comes free. */
    public boolean awaitsQuota() {
        return missing() > 0 && failure != null && failure.message().contains("exceeded quota");
    }

    /** How many more pods it is trying to make. */
    public int missing() {
        return state == State.ACTIVE ? Math.max(0, desired() - existing()) : 0;
    }

    /**
     * Its pods, by its own status.
     *
     * @param desired how many it wants now: for a Job, its parallelism or the completions that are left
     * @param existing a Job's active pods, a DaemonSet's nodes that have one
     * @param updated those that have the present template; for a ReplicaSet or a Job, all
     * @param failed how many of a Job's pods have failed
     */
    public record Counts(int desired, int existing, int updated, int ready, int failed) {}

    /**
     * How far its controller has got.
     *
     * @param observed the last generation that its controller saw, or zero. A Job's status names none, so it counts as
     *     observed once it has started
     * @param revision the controller-revision-hash that a StatefulSet's new pods get, or empty
     * @param ordered whether it makes each pod only once the one before is ready
     * @param pauseSeconds how long that one must then have been ready
     */
    public record Rollout(long generation, long observed, String revision, boolean ordered, int pauseSeconds) {}

    /**
     * What it does about a pod that is evicted.
     *
     * @param nodeName the node that its template names, or empty
     * @param retries how many failed pods it replaces: a Job's backoffLimit, in all or for each index
     */
    public record Replacing(String nodeName, Eviction eviction, int retries) {}

    /** What an eviction is to a controller. */
    public enum Eviction {
        HARMLESS,
        /** It counts against a Job's backoffLimit. */
        COUNTED,
        COUNTED_BY_INDEX,
        /** A Job's podFailurePolicy fails it for the disruption. */
        FATAL,
        /** A Job's podFailurePolicy fails it for the exit code of a container that is stopped. */
        FATAL_BY_EXIT_CODE
    }

    public int desired() {
        return counts.desired;
    }

    public int existing() {
        return counts.existing;
    }

    public int updated() {
        return counts.updated;
    }

    /** What its pods are reported under: a ReplicaSet's Deployment, or else itself. */
    public ObjectRef workload() {
        return owner != null
                        && kind.equals(ApiResource.REPLICA_SETS.kind())
                        && owner.ref().is(ApiResource.DEPLOYMENTS)
                ? owner.ref()
                : new ObjectRef(kind, key);
    }

    /** Whether it is active, may want pods, and its controller has not seen its present spec. */
    public boolean isUnobserved() {
        return state == State.ACTIVE
                && rollout.observed < rollout.generation
                && (desired() > 0 || kind.equals(ApiResource.DAEMON_SETS.kind()));
    }

    /** Whether it is trying to make a pod. A rollout that surges can be refused its extra pod while it has all the old ones. */
    public boolean mayBeRefused() {
        boolean surges = kind.equals(ApiResource.DEPLOYMENTS.kind()) || kind.equals(ApiResource.DAEMON_SETS.kind());
        return missing() > 0 || (state == State.ACTIVE && surges && updated() < desired());
    }
}
