package kraftlet.exporter.admission;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Obstacle;
import kraftlet.exporter.model.Obstacle.Reason;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;

/** Whether the controllers of evicted pods would make them again, and the API server would let them. */
public final class Remakes {
    private static final Pattern ORDINAL = Pattern.compile("-(\\d{1,9})$");
    private static final Map<String, ApiResource> READ = Stream.of(
                    ApiResource.REPLICA_SETS, ApiResource.STATEFUL_SETS, ApiResource.DAEMON_SETS, ApiResource.JOBS)
            .collect(Collectors.toMap(ApiResource::kind, resource -> resource));

    private final Policies policies;
    private final Admission admission;
    private final List<Pod> remade = new ArrayList<>();
    private final List<Obstacle> lost = new ArrayList<>();
    private final Set<String> doubts = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** By namespace, a controller that waits for quota. */
    private final Map<String, PodController> waitingForQuota = new HashMap<>();

    /** By StatefulSet, its first pod that is not ready. */
    private final Map<ObjectRef, Pod> firstUnready = new HashMap<>();

    public Remakes(Snapshot snapshot) {
        policies = new Policies(snapshot, Map.of());
        admission = new Admission(snapshot);
        notes.addAll(admission.notes());
        for (PodController controller : snapshot.inventory().all(ApiResource.REPLICA_SETS, PodController.class)) {
            if (controller.awaitsQuota()) {
                waitingForQuota.put(controller.key().namespace(), controller);
            }
        }
        PodList pods = snapshot.inventory().podList();
        for (Pod pod : pods.where(i -> !pods.isSettled(i))) {
            if (pod.isControlledBy(ApiResource.STATEFUL_SETS) && !pod.isReady()) {
                firstUnready.merge(pod.workload(), pod, (one, other) -> ordinal(one) < ordinal(other) ? one : other);
            }
        }
    }

    /** Whether nothing controls the pod any more, as far as can be seen. */
    public boolean isOrphan(Pod pod) {
        ObjectId owner = pod.owner();
        ApiResource resource = owner == null ? null : READ.get(owner.kind());
        return resource != null
                && controller(pod) == null
                && !policies.isNotDumped(resource)
                && policies.doubt(resource, pod.namespace()).isEmpty();
    }

    private @Nullable PodController controller(Pod pod) {
        ObjectId owner = pod.owner();
        ApiResource resource = owner == null ? null : READ.get(owner.kind());
        return resource != null
                        && policies.find(
                                        resource,
                                        pod.namespace(),
                                        requireNonNull(owner).name())
                                instanceof PodController found
                        && (found.uid().isEmpty()
                                || owner.uid().isEmpty()
                                || found.uid().equals(owner.uid()))
                ? found
                : null;
    }

    /** Takes all the pods of a drain, since a Job counts its failures together, and a quota its pods. */
    public void evict(List<Pod> pods) {
        Map<ObjectRef, Long> perWorkload =
                pods.stream().collect(Collectors.groupingBy(Pod::workload, Collectors.counting()));
        Map<String, Long> perNamespace =
                pods.stream().collect(Collectors.groupingBy(Pod::namespace, Collectors.counting()));
        for (Pod pod : pods) {
            PodController controller = controller(pod);
            if (controller != null && controller.state() == PodController.State.FINISHED) {
                continue;
            }
            Obstacle obstacle = controller == null
                    ? withoutController(pod)
                    : byController(pod, controller, perWorkload.getOrDefault(pod.workload(), 1L));
            if (obstacle == null) {
                admit(pod, controller, perNamespace.getOrDefault(pod.namespace(), 1L) == 1);
            } else {
                lost.add(obstacle);
            }
        }
    }

    private @Nullable Obstacle withoutController(Pod pod) {
        ObjectId owner = pod.owner();
        if (owner == null) {
            return policies.find(ApiResource.INSTANCES, pod.namespace(), pod.name()) instanceof Instance instance
                            && instance.expectsPod()
                    ? null
                    : new Obstacle(
                            pod,
                            Reason.NO_CONTROLLER,
                            "",
                            "It has no controller, so nothing would make it again.",
                            true);
        }
        if (isOrphan(pod)) {
            return new Obstacle(
                    pod,
                    Reason.NO_CONTROLLER,
                    owner.ref().toString(),
                    owner.ref() + " no longer exists, so nothing would make it again.",
                    true);
        }
        ApiResource resource = READ.get(owner.kind());
        if (resource != null) {
            policies.doubt(resource, pod.namespace())
                    .ifPresentOrElse(
                            doubts::add,
                            () -> (resource == ApiResource.JOBS ? doubts : notes)
                                    .add("The dump holds no " + resource.plural()
                                            + ", so what they would do about an eviction was not checked."));
        } else if (!owner.ref().is(ApiResource.INSTANCES)) {
            // What keeps a service running replaces its pods. What runs a task may count the eviction as its end.
            boolean service = pod.spec().restartPolicy() == PodSpec.RestartPolicy.ALWAYS;
            (service ? notes : doubts)
                    .add(
                            service
                                    ? "A " + owner.kind() + " is taken to make its pods again."
                                    : "Whether a " + owner.kind() + " would run its pod again is not known.");
        }
        return null;
    }

    private @Nullable Obstacle byController(Pod pod, PodController controller, long evicted) {
        String name = controller.workload().toString();
        if (controller.state() == PodController.State.DELETING) {
            return new Obstacle(
                    pod, Reason.NO_CONTROLLER, name, name + " is being deleted, so nothing would make it again.", true);
        }
        String pinned = controller.replacing().nodeName();

        Condition failure = controller.failure();
        if (failure != null && controller.missing() > 0 && !controller.awaitsQuota()) {
            return new Obstacle(
                    pod, Reason.CONTROLLER_REFUSED, name, name + " cannot make pods now: " + failure.message(), false);
        }
        Pod earlier = firstUnready.get(pod.workload());
        if (controller.rollout().ordered() && earlier != null && ordinal(earlier) < ordinal(pod)) {
            return new Obstacle(
                    pod,
                    Reason.WAITS_FOR_EARLIER_POD,
                    name,
                    name + " makes its pods in order, and " + earlier.name() + " is not ready.",
                    false);
        }
        String revision = controller.rollout().revision();
        if (!(pinned.isEmpty() || pinned.equals(pod.nodeName()))
                || !(revision.isEmpty()
                        || revision.equals(pod.labels().getOrDefault("controller-revision-hash", revision)))) {
            doubts.add(name + " has changed its template, so it may make a pod unlike the one that runs.");
        }
        if (controller.state() == PodController.State.SUSPENDED) {
            doubts.add(name + " is suspended or managed elsewhere, so it may not make its pod again.");
        }
        return failsJob(pod, controller, evicted);
    }

    private static @Nullable Obstacle failsJob(Pod pod, PodController job, long evicted) {
        int retries = job.replacing().retries();
        int failed = job.counts().failed();
        String name = job.workload().toString();
        String lead = "The eviction would fail " + name + " for good: ";
        return switch (job.replacing().eviction()) {
            case HARMLESS -> null;
            case FATAL -> new Obstacle(pod, Reason.JOB_FAILS, name, lead + "its podFailurePolicy says so.", true);
            case FATAL_BY_EXIT_CODE ->
                new Obstacle(
                        pod,
                        Reason.JOB_FAILS,
                        name,
                        lead + "its podFailurePolicy says so of exit code 137 or 143.",
                        false);
            case COUNTED ->
                failed + evicted <= retries
                        ? null
                        : new Obstacle(
                                pod,
                                Reason.JOB_FAILS,
                                name,
                                lead + "its failed pods would go from " + failed + " to " + (failed + evicted)
                                        + ", and its backoffLimit is " + retries + ".",
                                true);
            // The Job's status does not say which index has failed.
            case COUNTED_BY_INDEX ->
                failed < retries
                        ? null
                        : new Obstacle(
                                pod,
                                Reason.JOB_FAILS,
                                name,
                                lead + "it has " + Text.count(failed, "failed pod")
                                        + ", and its backoffLimitPerIndex is " + retries + ".",
                                retries == 0);
        };
    }

    /**
     * Among several evictions a quota's refusal is not sure. Their order decides who gets what is freed, and the quota's
     * controller recounts at each one, which can wipe out the charge for a replacement that it has not seen yet.
     */
    private void admit(Pod pod, @Nullable PodController controller, boolean aloneInNamespace) {
        Decision decision = admission.remake(pod);
        doubts.addAll(decision.doubts());
        notes.addAll(decision.notes());
        Denial denial = decision.denial();
        PodController rival = waitingForQuota.get(pod.namespace());
        if (denial != null) {
            lost.add(new Obstacle(
                    pod,
                    Reason.CONTROLLER_REFUSED,
                    denial.detail(),
                    denial.explanation() + " " + denial.remedy(),
                    aloneInNamespace || denial.reason() != Denial.Reason.QUOTA));
        } else if (rival != null && !rival.equals(controller)) {
            lost.add(new Obstacle(
                    pod,
                    Reason.CONTROLLER_REFUSED,
                    rival.workload().toString(),
                    rival.workload() + " is waiting for quota, and may take what the eviction frees.",
                    false));
        } else if (controller != null && controller.replacing().nodeName().equals(pod.nodeName())) {
            lost.add(new Obstacle(
                    pod,
                    Reason.RETURNS_TO_NODE,
                    controller.workload().toString(),
                    "The template of " + controller.workload() + " has nodeName " + pod.nodeName()
                            + ", which a cordon does not stop.",
                    true));
        } else {
            remade.add(decision.pod());
        }
    }

    private static int ordinal(Pod pod) {
        Matcher number = ORDINAL.matcher(pod.name());
        return number.find() ? Integer.parseInt(number.group(1)) : 0;
    }

    /** The pods that are made again, as they will then be. */
    public List<Pod> remade() {
        return remade;
    }

    public List<Obstacle> lost() {
        return lost;
    }

    /** Why more may be lost, a sentence each. */
    public Set<String> doubts() {
        return doubts;
    }

    public Set<String> notes() {
        return notes;
    }
}
