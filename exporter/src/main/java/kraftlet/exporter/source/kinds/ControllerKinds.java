package kraftlet.exporter.source.kinds;

import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodController.State;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;
import org.jspecify.annotations.Nullable;

/** The controllers of pods. Their pod templates, which are most of their bytes, are passed over. */
final class ControllerKinds {
    private static final Schema REPLICAS = Schema.EMPTY.integer(1, "replicas");
    private static final Schema DEPLOYMENT = controller(
            REPLICAS,
            Schema.EMPTY
                    .integer(2, "replicas")
                    .integer(3, "updatedReplicas")
                    .objects(6, "conditions", Metadata.condition(7, 4, 5)));
    private static final Schema REPLICA_SET =
            controller(REPLICAS, REPLICAS.objects(6, "conditions", Metadata.condition(3, 4, 5)));
    private static final Schema STATEFUL_SET = controller(
            REPLICAS.text(6, "podManagementPolicy"),
            Schema.EMPTY.integer(2, "replicas").integer(5, "updatedReplicas"));
    private static final Schema DAEMON_SET = controller(
            Schema.EMPTY,
            Schema.EMPTY
                    .integer(1, "currentNumberScheduled")
                    .integer(3, "desiredNumberScheduled")
                    .integer(6, "updatedNumberScheduled"));
    private static final Schema JOB = controller(
            Schema.EMPTY
                    .integer(1, "parallelism")
                    .integer(2, "completions")
                    .flag(10, "suspend")
                    .text(15, "managedBy"),
            Schema.EMPTY
                    .objects(1, "conditions", Metadata.CONDITION)
                    .integer(4, "active")
                    .integer(5, "succeeded"));

    private static final Set<String> JOB_ENDS = Set.of("Complete", "Failed", "SuccessCriteriaMet", "FailureTarget");
    private static final String JOB_CONTROLLER = "kubernetes.io/job-controller";

    static final List<KindReader> ALL = List.of(
            kind(ApiResource.DEPLOYMENTS, DEPLOYMENT, ControllerKinds::deployment),
            kind(ApiResource.REPLICA_SETS, REPLICA_SET, ControllerKinds::replicaSet),
            kind(ApiResource.STATEFUL_SETS, STATEFUL_SET, ControllerKinds::statefulSet),
            kind(ApiResource.DAEMON_SETS, DAEMON_SET, ControllerKinds::daemonSet),
            kind(ApiResource.JOBS, JOB, ControllerKinds::job));

    /** What each kind says in its own fields. */
    private record Progress(
            State state,
            int desired,
            int existing,
            int updated,
            boolean ordered,
            @Nullable Fields failure) {}

    private ControllerKinds() {}

    private static Schema controller(Schema spec, Schema status) {
        return Metadata.object(Metadata.OWNED).object(2, "spec", spec).object(3, "status", status);
    }

    private static KindReader kind(
            ApiResource resource, Schema schema, BiFunction<Fields, Fields, Progress> fromSpecAndStatus) {
        return KindReader.protobuf(resource, schema, (key, object, pool) -> {
            Fields metadata = object.object("metadata");
            Progress progress = fromSpecAndStatus.apply(object.object("spec"), object.object("status"));
            Fields failure = progress.failure;
            return new PodController(
                    key,
                    resource.kind(),
                    metadata.text("uid"),
                    pool.time(metadata.time("creationTimestamp")),
                    Metadata.owner(metadata, pool),
                    metadata.time("deletionTimestamp") == null ? progress.state : State.DELETING,
                    progress.desired,
                    progress.existing,
                    progress.updated,
                    progress.ordered,
                    failure != null && Metadata.isTrue(failure) ? Metadata.condition(failure, pool) : null);
        });
    }

    private static Progress deployment(Fields spec, Fields status) {
        return new Progress(
                State.ACTIVE,
                spec.integer("replicas", 1),
                status.integer("replicas", 0),
                status.integer("updatedReplicas", 0),
                false,
                replicaFailure(status));
    }

    private static Progress replicaSet(Fields spec, Fields status) {
        int existing = status.integer("replicas", 0);
        return new Progress(
                State.ACTIVE, spec.integer("replicas", 1), existing, existing, false, replicaFailure(status));
    }

    private static @Nullable Fields replicaFailure(Fields status) {
        return Metadata.find(status.objects("conditions"), "ReplicaFailure");
    }

    private static Progress statefulSet(Fields spec, Fields status) {
        return new Progress(
                State.ACTIVE,
                spec.integer("replicas", 1),
                status.integer("replicas", 0),
                status.integer("updatedReplicas", 0),
                !spec.text("podManagementPolicy").equals("Parallel"),
                null);
    }

    private static Progress daemonSet(Fields spec, Fields status) {
        return new Progress(
                State.ACTIVE,
                status.integer("desiredNumberScheduled", 0),
                status.integer("currentNumberScheduled", 0),
                status.integer("updatedNumberScheduled", 0),
                false,
                null);
    }

    private static Progress job(Fields spec, Fields status) {
        int active = status.integer("active", 0);
        int succeeded = status.integer("succeeded", 0);
        int desired = spec.integer("parallelism", 1);
        if (spec.has("completions")) {
            desired = Math.min(desired, Math.max(0, spec.integer("completions", 1) - succeeded));
        } else if (succeeded > 0) {
            // A work queue starts no more pods once one has succeeded.
            desired = active;
        }
        boolean ended = status.objects("conditions").stream()
                .anyMatch(condition -> JOB_ENDS.contains(condition.text("type")) && Metadata.isTrue(condition));
        boolean held =
                spec.flag("suspend") || !spec.text("managedBy", JOB_CONTROLLER).equals(JOB_CONTROLLER);
        State state = ended ? State.FINISHED : held ? State.SUSPENDED : State.ACTIVE;
        return new Progress(state, desired, active, active, false, null);
    }
}
