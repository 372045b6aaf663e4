package kraftlet.exporter.diagnosis.subjects;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.model.WorkloadDeployment;
import org.jspecify.annotations.Nullable;

/** Everything that is wanted in one snapshot. It looks closer only at what does not plainly run. */
public final class Subjects {
    /**
     * How a whole workload is doing.
     *
     * @param newestRun when the newest of its running pods was made
     */
    public record Standing(int wanted, int ready, Instant newestRun) {
        public static final Standing NONE = new Standing(0, 0, Instant.MIN);

        private Standing plus(Standing more) {
            return new Standing(wanted + more.wanted, ready + more.ready, Times.later(newestRun, more.newestRun));
        }
    }

    private final Inventory inventory;
    private final PodList pods;
    private final Moment moment;
    private final Instances instances;
    private final Workloads workloads;
    private final List<Member> examined = new ArrayList<>();

    public Subjects(Instances instances, Snapshot snapshot, Moment moment) {
        this.inventory = snapshot.inventory();
        this.pods = inventory.podList();
        this.moment = moment;
        this.instances = instances;
        this.workloads = new Workloads(snapshot, instances, moment);
    }

    public Instances instances() {
        return instances;
    }

    /** Takes a test, by position, for the pods that need a look although they seem well. */
    public List<Observation> observe(IntPredicate inDoubt) {
        List<Observation> found = new ArrayList<>();

        for (int i = 0; i < pods.size(); i++) {
            Member member = instances.at(i);
            if ((member == null ? pods.isSettled(i) : member.isSettled()) && !inDoubt.test(i)) {
                continue;
            }
            if (member != null) {
                examined.add(member);
            } else if (!pods.isFinished(i) || pods.get(i).deletion() != null) {
                found.add(ofPod(Subject.ofWorkload(workloads.at(i)), pods.get(i)));
            }
        }
        instances.podless().stream().filter(member -> !member.isSettled()).forEach(examined::add);
        Set<ObjectRef> waiting = new HashSet<>();
        for (Member member : examined) {
            Observation seen = ofInstance(member);

            if (seen != null) {
                found.add(seen);
                if (seen.isDown()) {
                    waiting.add(seen.subject().workload());
                }
            }
        }
        for (WorkloadDeployment deployment : deployments()) {
            ObjectRef ref = ObjectRef.of(ApiResource.WORKLOAD_DEPLOYMENTS, deployment.key());
            // It makes its Instances one at a time, so one that does not run holds up the rest.
            if (deployment.made() < deployment.desired()
                    && deployment.ready() >= deployment.made()
                    && !waiting.contains(ref)) {
                String runtimeClass = deployment.spec().runtimeClass();
                found.add(new Observation.Unmade(
                        new Subject(
                                ref,
                                ref,
                                instances.runtimeNameOf(runtimeClass),
                                instances.runtimeOf(runtimeClass),
                                null),
                        deployment,
                        requireNonNullElse(deployment.created(), moment.now())));
            }
        }
        workloads.observe(found::add);
        return found;
    }

    /** The instances that {@link #observe} looked at. No other has an episode. */
    public List<Member> examined() {
        return examined;
    }

    private List<WorkloadDeployment> deployments() {
        return inventory.all(ApiResource.WORKLOAD_DEPLOYMENTS, WorkloadDeployment.class);
    }

    private @Nullable Observation ofInstance(Member member) {
        Pod pod = member.pod();
        Instance object = member.object();
        if (pod != null
                && (!pod.isFinished()
                        || (pod.deletion() != null
                                && (object == null
                                        || !object.isWanted()
                                        || moment.isPastGrace(pod.deletion().due(), List.of(ApiResource.PODS)))))) {
            return ofPod(member.subject(), pod);
        }
        if (object == null) {
            // Any other controller replaces a failed pod by one of another name, and leaves it lying.
            boolean standsAlone = requireNonNull(pod).controller() == null || pod.isControlledBy(ApiResource.INSTANCES);
            return standsAlone && pod.phase() == Pod.Phase.FAILED
                    ? new Observation.Podless(member.subject(), pod, entered(pod))
                    : null;
        }
        if (!object.expectsPod()) {
            return new Observation.Podless(
                    member.subject(), pod, requireNonNullElse(object.waitingSince(), moment.now()));
        }
        // A view that is stale, or a pod that does not decode, cannot show that the pod is missing.
        Instant missed = inventory.firstMissed().get(object.key());
        if (missed == null) {
            return null;
        }
        // A Ready Instance's conditions date from when it came up, and say nothing of when its pod went.
        boolean dated = pod != null && !pod.status().containers().isEmpty();
        return new Observation.Podless(
                member.subject(),
                pod,
                requireNonNullElse(
                        object.waitingSince(), dated ? requireNonNull(pod).lastChange() : missed));
    }

    private Observation ofPod(Subject subject, Pod pod) {
        return new Observation.OfPod(subject, pod, entered(pod));
    }

    private Instant entered(Pod pod) {
        Instant entered = requireNonNullElse(pod.schedulingChanged(), moment.now());
        return pod.isBound() && pod.created() != null ? Times.later(entered, pod.created()) : entered;
    }

    /** The Instances that their owners have suspended. */
    public Set<Key> suspended() {
        return inventory.instances().stream()
                .filter(Instance::suspended)
                .map(Instance::key)
                .collect(Collectors.toSet());
    }

    /** Whether the workload's controller can be read, and so says what is wanted. */
    public boolean isControlled(ObjectRef workload) {
        return workloads.desired(workload).isPresent();
    }

    /**
     * Counts these workloads' replicas, in one pass.
     *
     * @param stuck the pods and instances that do not count as running, whatever they say
     * @param running is told of each of their pods and instances that runs
     */
    public Map<ObjectRef, Standing> standings(Set<ObjectRef> asked, Predicate<Key> stuck, Consumer<Key> running) {
        Map<ObjectRef, Standing> standings = new HashMap<>();
        Set<String> namespaces =
                asked.stream().map(ref -> ref.key().namespace()).collect(Collectors.toSet());
        workloads.forEachPod(asked, (workload, i) -> {
            Pod pod = pods.get(i);
            boolean wanted = !pod.isFinished() && pod.deletion() == null;
            boolean runs = pod.isReady() && !stuck.test(pod.key());
            boolean done =
                    pod.phase() == Pod.Phase.SUCCEEDED && (!pod.isReplica() || pod.isControlledBy(ApiResource.JOBS));
            standings.merge(workload, standing(wanted, runs, done, pod.created()), Standing::plus);
            if (runs || done) {
                running.accept(pod.key());
            }
        });
        for (Member member : instances.in(namespaces)) {
            if (asked.contains(member.workload())) {
                boolean runs = member.runs() && !stuck.test(member.key());
                Instant created = member.pod() != null
                        ? member.pod().created()
                        : requireNonNull(member.object()).created();
                standings.merge(member.workload(), standing(member.isWanted(), runs, false, created), Standing::plus);
                if (runs) {
                    running.accept(member.key());
                }
            }
        }
        for (ObjectRef workload : asked) {
            Standing counted = standings.getOrDefault(workload, Standing.NONE);
            standings.put(
                    workload,
                    new Standing(workloads.desired(workload).orElse(counted.wanted), counted.ready, counted.newestRun));
        }
        for (WorkloadDeployment deployment : deployments()) {
            standings.computeIfPresent(
                    ObjectRef.of(ApiResource.WORKLOAD_DEPLOYMENTS, deployment.key()),
                    (unused, counted) -> new Standing(
                            deployment.desired(),
                            counted.wanted > 0 ? counted.ready : deployment.ready(),
                            counted.newestRun));
        }
        return standings;
    }

    private static Standing standing(boolean wanted, boolean runs, boolean done, @Nullable Instant created) {
        return new Standing(
                wanted ? 1 : 0, wanted && runs ? 1 : 0, (runs || done) && created != null ? created : Instant.MIN);
    }
}
