package kraftlet.exporter.model;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A pod.
 *
 * @param nodeName empty until it is bound
 * @param claims the names of the volume claims that it mounts
 * @param ephemeralClaims those of them that were made for this pod
 * @param unjudged why only a part of it was kept, as a clause; empty for a whole pod. Such a pod still counts and takes
 *     room, but nothing may be concluded from what its labels, constraints, claims or spec lack
 */
public record Pod(
        Key key,
        Uid uid,
        Map<String, String> labels,
        Lineage lineage,
        @Nullable Instant created,
        @Nullable Deletion deletion,
        String nodeName,
        Constraints constraints,
        List<String> claims,
        List<String> ephemeralClaims,
        PodSpec spec,
        PodStatus status,
        String unjudged)
        implements ClusterObject {

    private static final Set<String> REPLICATING_KINDS =
            PodController.RESOURCES.stream().map(ApiResource::kind).collect(Collectors.toSet());

    public enum Phase {
        PENDING,
        RUNNING,
        SUCCEEDED,
        FAILED,
        UNKNOWN
    }

    /**
     * What made a pod. Replicas share one.
     *
     * @param owner its controller as written
     * @param controller the same, with a ReplicaSet read as its Deployment
     * @param mirror the uid by which a kubelet knows its static pod; empty for any other pod
     */
    public record Lineage(
            @Nullable ObjectId owner, @Nullable ObjectRef controller, Uid mirror) {
        public static final Lineage NONE = new Lineage(null, null, Uid.NONE);
    }

    /** The PodScheduled condition. */
    public record Scheduled(
            boolean done,
            String reason,
            String message,
            @Nullable Instant changed) {}

    /** A pod that does not exist, to ask questions about. */
    public static Pod unborn(Key key, Map<String, String> labels, Constraints constraints) {
        return new Pod(
                key,
                Uid.NONE,
                labels,
                Lineage.NONE,
                null,
                null,
                "",
                constraints,
                List.of(),
                List.of(),
                PodSpec.DEFAULT,
                PodStatus.Full.NONE,
                "");
    }

    /** The same pod, asking something else of a node. */
    public Pod with(Constraints asked, List<String> mounted) {
        return new Pod(
                key,
                uid,
                labels,
                lineage,
                created,
                deletion,
                nodeName,
                asked,
                mounted,
                ephemeralClaims.stream().filter(mounted::contains).toList(),
                spec,
                status,
                unjudged);
    }

    public boolean isUnjudged() {
        return !unjudged.isEmpty();
    }

    public String namespace() {
        return key.namespace();
    }

    public @Nullable ObjectId owner() {
        return lineage.owner;
    }

    public @Nullable ObjectRef controller() {
        return lineage.controller;
    }

    /** Its controller, or itself. */
    public ObjectRef workload() {
        return lineage.controller != null ? lineage.controller : ObjectRef.of(ApiResource.PODS, key);
    }

    /** The uid that its Events carry. */
    public Uid eventUid() {
        return lineage.mirror.isEmpty() ? uid : lineage.mirror;
    }

    public Phase phase() {
        return status.phase();
    }

    public @Nullable Scheduled scheduled() {
        return status.scheduled();
    }

    public boolean isBound() {
        return !nodeName.isEmpty();
    }

    public boolean isFinished() {
        return phase() == Phase.SUCCEEDED || phase() == Phase.FAILED;
    }

    public boolean isStatic() {
        return !lineage.mirror.isEmpty() || isControlledBy(ApiResource.NODES);
    }

    public boolean isDaemon() {
        return isControlledBy(ApiResource.DAEMON_SETS);
    }

    public boolean isControlledBy(ApiResource resource) {
        return lineage.controller != null && lineage.controller.is(resource);
    }

    /** Whether a Deployment, a Job or one of their like made it. */
    public boolean isReplica() {
        return lineage.controller != null && REPLICATING_KINDS.contains(lineage.controller.kind());
    }

    /** Whether it is Running and does not say that it is unready. A pod with no Ready condition is not thereby unready. */
    public boolean isReady() {
        Condition ready = status.condition(Condition.READY);
        return phase() == Phase.RUNNING && (ready == null || ready.isTrue() || isAtALaterStep());
    }

    /** A pipeline's runner, such as Tekton, has a container for each step. Its pod is unready from the end of the first. */
    private boolean isAtALaterStep() {
        return spec.restartPolicy() == PodSpec.RestartPolicy.NEVER
                && controller() != null
                && !isReplica()
                && !isDaemon()
                && !isControlledBy(ApiResource.INSTANCES)
                && status.containers().stream().anyMatch(one -> one.running() != null)
                && status.containers().stream()
                        .anyMatch(one -> one.role() == ContainerStatus.Role.MAIN && one.terminated() != null)
                && status.containers().stream()
                        .allMatch(one -> one.terminated() == null
                                ? one.ready()
                                : one.terminated().exitCode() == 0);
    }

    /** Whether it is Ready on a node, is not being deleted, and no container reports an exit but a completed init container. */
    public boolean isSettled() {
        return (status instanceof PodStatus.Untroubled || hasNoExit()) && isReady() && deletion == null && isBound();
    }

    private boolean hasNoExit() {
        for (ContainerStatus container : status.containers()) {
            if (!container.isCompletedInit() && (container.running() == null || container.lastExit() != null)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the scheduler has tried it and found no node. */
    public boolean isRejected() {
        Scheduled scheduled = scheduled();
        return scheduled != null && !scheduled.done && scheduled.reason.equals("Unschedulable");
    }

    /** When it began to wait for a node or, once bound, when it got one. */
    public @Nullable Instant schedulingChanged() {
        Scheduled scheduled = scheduled();
        return scheduled != null && scheduled.changed != null ? scheduled.changed : created;
    }

    /** The same pod, with other labels and another spec. */
    public Pod with(Map<String, String> newLabels, PodSpec newSpec) {
        return new Pod(
                key,
                uid,
                newLabels,
                lineage,
                created,
                deletion,
                nodeName,
                constraints,
                claims,
                ephemeralClaims,
                newSpec,
                status,
                unjudged);
    }

    /** The latest time at which it was made, or one of its containers started or ended. */
    public Instant lastChange() {
        Instant last = requireNonNullElse(created, Instant.EPOCH);
        for (ContainerStatus container : status.containers()) {
            ContainerStatus.Running running = container.running();
            ContainerStatus.Terminated exit = container.latestExit();
            Instant changed = running != null ? running.since() : exit == null ? null : exit.finished();
            last = changed == null ? last : Times.later(last, changed);
        }
        return last;
    }
}
