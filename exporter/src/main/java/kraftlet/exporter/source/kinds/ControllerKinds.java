package kraftlet.exporter.source.kinds;

import java.util.List;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Digests;
import kraftlet.exporter.model.Images;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodController.Counts;
import kraftlet.exporter.model.PodController.Rollout;
import kraftlet.exporter.model.PodController.State;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;
import kraftlet.exporter.source.edits.TemplateDigests;
import kraftlet.exporter.source.edits.TemplateImages;
import org.jspecify.annotations.Nullable;

/** The controllers of pods. Of their pod templates, which are most of their bytes, only the nodeName, the images and a digest are kept. */
final class ControllerKinds {
    private static final Schema METADATA = Metadata.OWNED.integer(7, "generation");
    private static final Schema REPLICAS = Schema.EMPTY.integer(1, "replicas");

    private static final Schema TEMPLATE = Schema.EMPTY.object(2, "spec", Schema.EMPTY.text(10, "nodeName"));
    private static final Schema DEPLOYMENT = edited(
            REPLICAS.flag(7, "paused").object(3, "template", TemplateDigests.TEMPLATE),
            Schema.EMPTY
                    .integer(1, "observedGeneration")
                    .integer(2, "replicas")
                    .integer(3, "updatedReplicas")
                    .objects(6, "conditions", Metadata.condition(7, 4, 5))
                    .integer(7, "readyReplicas"));

    private static final Schema REPLICA_SET = controller(
            REPLICAS.object(3, "template", TEMPLATE),
            REPLICAS.integer(3, "observedGeneration")
                    .integer(4, "readyReplicas")
                    .objects(6, "conditions", Metadata.condition(3, 4, 5)));

    private static final Schema STATEFUL_SET = edited(
            REPLICAS.object(3, "template", TemplateDigests.TEMPLATE)
                    .text(6, "podManagementPolicy")
                    .integer(9, "minReadySeconds"),
            Schema.EMPTY
                    .integer(1, "observedGeneration")
                    .integer(2, "replicas")
                    .integer(3, "readyReplicas")
                    .integer(5, "updatedReplicas")
                    .text(7, "updateRevision"));

    private static final Schema DAEMON_SET = edited(
            Schema.EMPTY.object(2, "template", TemplateDigests.TEMPLATE),
            Schema.EMPTY
                    .integer(1, "currentNumberScheduled")
                    .integer(3, "desiredNumberScheduled")
                    .integer(4, "numberReady")
                    .integer(5, "observedGeneration")
                    .integer(6, "updatedNumberScheduled"));

    private static final Schema JOB = controller(
            JobRetries.inSpec(Schema.EMPTY)
                    .integer(1, "parallelism")
                    .integer(2, "completions")
                    .object(6, "template", TemplateDigests.TEMPLATE)
                    .flag(10, "suspend")
                    .text(15, "managedBy"),
            Schema.EMPTY
                    .objects(1, "conditions", Metadata.CONDITION)
                    .time(2, "startTime")
                    .integer(4, "active")
                    .integer(5, "succeeded")
                    .integer(6, "failed")
                    .integer(9, "ready"));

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
            Counts counts,
            Rollout rollout,
            @Nullable Fields failure) {}

    private interface Reading {
        Progress of(long generation, Fields spec, Fields status);
    }

    private ControllerKinds() {}

    private static Schema controller(Schema spec, Schema status) {
        return controller(METADATA, spec, status);
    }

    /** For a kind whose template people edit, so that the history can say who changed an image. */
    private static Schema edited(Schema spec, Schema status) {
        return controller(TemplateImages.inMetadata(METADATA), spec, status);
    }

    private static Schema controller(Schema metadata, Schema spec, Schema status) {
        return Metadata.object(metadata).object(2, "spec", spec).object(3, "status", status);
    }

    private static KindReader kind(ApiResource resource, Schema schema, Reading reading) {
        Schema whole = schema.union(Schema.EMPTY.object(2, "spec", TemplateDigests.fixed(resource)));
        return KindReader.protobuf(resource, whole, (key, object, pool) -> {
            Fields metadata = object.object("metadata");
            Progress progress =
                    reading.of(metadata.number("generation", 0), object.object("spec"), object.object("status"));
            Fields failure = progress.failure;
            return new PodController(
                    key,
                    resource.kind(),
                    Uid.of(metadata.text("uid")),
                    pool.time(metadata.time("creationTimestamp")),
                    Metadata.owner(key, metadata, pool),
                    metadata.time("deletionTimestamp") == null ? progress.state : State.DELETING,
                    pool.share(progress.counts),
                    pool.share(progress.rollout),
                    pool.share(replacing(resource, object.object("spec"))),
                    failure == null ? null : Metadata.condition(failure, pool),
                    resource == ApiResource.REPLICA_SETS || resource == ApiResource.JOBS
                            ? Images.NONE
                            : TemplateImages.decode(object, pool),
                    resource == ApiResource.REPLICA_SETS
                            ? Digests.UNKNOWN
                            : TemplateDigests.decode(resource, object.object("spec")));
        });
    }

    private static PodController.Replacing replacing(ApiResource resource, Fields spec) {
        boolean evictable = resource != ApiResource.DEPLOYMENTS && resource != ApiResource.DAEMON_SETS;
        String node =
                evictable ? Text.clip(spec.object("template").object("spec").text("nodeName"), 253) : "";
        return resource == ApiResource.JOBS
                ? new PodController.Replacing(node, JobRetries.eviction(spec), JobRetries.retries(spec))
                : new PodController.Replacing(node, PodController.Eviction.HARMLESS, Integer.MAX_VALUE);
    }

    private static Progress deployment(long generation, Fields spec, Fields status) {
        // One that is paused keeps the pods that it has, but makes no first ReplicaSet.
        boolean held = spec.flag("paused") && status.integer("replicas", 0) == 0 && replicaFailure(status) == null;
        return new Progress(
                held ? State.SUSPENDED : State.ACTIVE,
                replicas(spec, status, "updatedReplicas"),
                rollout(generation, status),
                replicaFailure(status));
    }

    private static Progress replicaSet(long generation, Fields spec, Fields status) {
        return new Progress(
                State.ACTIVE, replicas(spec, status, "replicas"), rollout(generation, status), replicaFailure(status));
    }

    private static Counts replicas(Fields spec, Fields status, String updated) {
        return new Counts(
                spec.integer("replicas", 1),
                status.integer("replicas", 0),
                status.integer(updated, 0),
                status.integer("readyReplicas", 0),
                0);
    }

    private static Rollout rollout(long generation, Fields status) {
        return new Rollout(generation, status.number("observedGeneration", 0), "", false, 0);
    }

    /** A Deployment whose ReplicaSet is itself refused says so only as its progress. */
    private static @Nullable Fields replicaFailure(Fields status) {
        List<Fields> conditions = status.objects("conditions");
        Fields failure = Metadata.find(conditions, "ReplicaFailure");
        if (failure != null && Metadata.isTrue(failure)) {
            return failure;
        }
        Fields progress = Metadata.find(conditions, "Progressing");
        return progress != null
                        && !Metadata.isTrue(progress)
                        && progress.text("reason").equals("ReplicaSetCreateError")
                ? progress
                : null;
    }

    private static Progress statefulSet(long generation, Fields spec, Fields status) {
        return new Progress(
                State.ACTIVE,
                replicas(spec, status, "updatedReplicas"),
                new Rollout(
                        generation,
                        status.number("observedGeneration", 0),
                        status.text("updateRevision"),
                        !spec.text("podManagementPolicy").equals("Parallel"),
                        spec.integer("minReadySeconds", 0)),
                null);
    }

    private static Progress daemonSet(long generation, Fields spec, Fields status) {
        return new Progress(
                State.ACTIVE,
                new Counts(
                        status.integer("desiredNumberScheduled", 0),
                        status.integer("currentNumberScheduled", 0),
                        status.integer("updatedNumberScheduled", 0),
                        status.integer("numberReady", 0),
                        0),
                rollout(generation, status),
                null);
    }

    private static Progress job(long generation, Fields spec, Fields status) {
        int active = status.integer("active", 0);
        int succeeded = status.integer("succeeded", 0);
        int failed = status.integer("failed", 0);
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
        boolean started = status.time("startTime") != null || active + succeeded + failed > 0;
        return new Progress(
                ended ? State.FINISHED : held ? State.SUSPENDED : State.ACTIVE,
                new Counts(desired, active, active, status.integer("ready", 0), failed),
                new Rollout(generation, started ? generation : 0, "", false, 0),
                null);
    }
}
