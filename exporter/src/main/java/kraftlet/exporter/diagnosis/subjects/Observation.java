package kraftlet.exporter.diagnosis.subjects;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.WorkloadDeployment;
import org.jspecify.annotations.Nullable;

/** A part of a subject that may not be running, and the stage that it has reached. */
public sealed interface Observation {
    /** The stages of a life, in order. */
    enum Stage {
        MAKING_INSTANCES,
        MAKING_POD,
        FINDING_NODE,
        STARTING,
        STARTED,
        LEAVING
    }

    /**
     * Where an observation is, from one diagnosis to the next. An Instance and each of its pods have the same slot.
     *
     * @param part empty for one pod or Instance; otherwise which part of a controller's work is meant
     */
    record Slot(Key key, String part) {
        public static Slot of(Key key) {
            return new Slot(key, "");
        }
    }

    Subject subject();

    Stage stage();

    /** When it entered its stage. */
    Instant since();

    /** Whether it is a finding even if no rule explains it. Otherwise it runs, or may take its time, unless a rule objects. */
    boolean isDown();

    default Slot slot() {
        return Slot.of(subject().ref().key());
    }

    /** The pod whose state is being judged. */
    default @Nullable Pod pod() {
        return null;
    }

    /** The views that must have followed the cluster through the grace. */
    default List<ApiResource> views() {
        return List.of(ApiResource.PODS);
    }

    default @Nullable Instance instance() {
        return subject().instance();
    }

    default @Nullable RuntimeSpec runtime() {
        return subject().runtime();
    }

    /** A pod that has not finished, or that something holds back from leaving. */
    record OfPod(Subject subject, Pod pod, Instant since) implements Observation {
        @Override
        public Slot slot() {
            return Slot.of(pod.key());
        }

        @Override
        public Stage stage() {
            Instance instance = instance();
            if (instance == null ? pod.deletion() != null : !instance.isWanted()) {
                return Stage.LEAVING;
            }
            if (!pod.isBound()) {
                return Stage.FINDING_NODE;
            }
            return pod.phase() == Pod.Phase.RUNNING ? Stage.STARTED : Stage.STARTING;
        }

        @Override
        public boolean isDown() {
            Instance instance = instance();
            if (stage() == Stage.LEAVING) {
                return false;
            }
            if (instance != null) {
                return !instance.runsWith(pod);
            }
            // Only its Instance could say that it is not merely scaled to zero.
            return pod.isControlledBy(ApiResource.INSTANCES) ? pod.phase() != Pod.Phase.RUNNING : !pod.isReady();
        }

        /** When the pod stopped being Ready or, if it has never run, when it was bound. Null if no object says. */
        public @Nullable Instant downSince() {
            if (pod.phase() == Pod.Phase.PENDING
                    && pod.status().containers().stream()
                            .noneMatch(one -> one.role() == ContainerStatus.Role.MAIN && one.lastExit() != null)) {
                return since;
            }
            Condition ready = pod.status().condition(Condition.READY);
            return ready == null || ready.isTrue() ? null : ready.changed();
        }
    }

    /**
     * An instance with no live pod.
     *
     * @param pod the one that has Succeeded or Failed, if it is still there
     */
    record Podless(Subject subject, @Nullable Pod pod, Instant since) implements Observation {
        @Override
        public Stage stage() {
            Instance instance = instance();
            return instance == null || instance.isWanted() ? Stage.MAKING_POD : Stage.LEAVING;
        }

        @Override
        public boolean isDown() {
            Instance instance = instance();
            return instance != null && instance.isWanted();
        }

        @Override
        public List<ApiResource> views() {
            return instance() == null ? List.of(ApiResource.PODS) : List.of(ApiResource.PODS, ApiResource.INSTANCES);
        }
    }

    /**
     * A controller that may be short of pods.
     *
     * @param id that of the controller. One of a kind that is not read is known only from its Events
     * @param controllers it and its ReplicaSets, where they can be read
     * @param pods all that it has, finished or not
     * @param missing how many more it wants
     * @param since when it last did anything
     */
    record Shortfall(
            Subject subject,
            ObjectId id,
            List<PodController> controllers,
            List<Pod> pods,
            int missing,
            Instant since,
            boolean isDown)
            implements Observation {
        @Override
        public Slot slot() {
            return new Slot(id.key(), "missing from " + id.kind());
        }

        @Override
        public Stage stage() {
            return Stage.MAKING_POD;
        }

        @Override
        public List<ApiResource> views() {
            ApiResource resource = controllers.isEmpty()
                    ? null
                    : ApiResource.of("", controllers.get(0).kind());
            return List.of(ApiResource.PODS, requireNonNullElse(resource, ApiResource.EVENTS));
        }
    }

    /**
     * Pods that have followed one another in one place: a DaemonSet's on a node, a StatefulSet's of a name, or any of
     * another workload.
     *
     * @param pods newest first
     * @param controllers the workload's, where they can be read
     */
    record Succession(Subject subject, String place, List<Pod> pods, List<PodController> controllers, Instant since)
            implements Observation {
        @Override
        public Slot slot() {
            return new Slot(subject.ref().key(), "replaced in " + subject.ref().kind() + " " + place);
        }

        @Override
        public Stage stage() {
            return Stage.STARTING;
        }

        @Override
        public boolean isDown() {
            return false;
        }
    }

    /** A WorkloadDeployment that is short of Instances, though all that it has made run. */
    record Unmade(Subject subject, WorkloadDeployment deployment, Instant since) implements Observation {
        @Override
        public Slot slot() {
            return new Slot(deployment.key(), "instances");
        }

        @Override
        public Stage stage() {
            return Stage.MAKING_INSTANCES;
        }

        @Override
        public boolean isDown() {
            return true;
        }

        @Override
        public List<ApiResource> views() {
            return List.of(ApiResource.WORKLOAD_DEPLOYMENTS);
        }
    }
}
