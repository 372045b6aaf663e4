package kraftlet.exporter.diagnosis.subjects;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.EventList;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Times;
import org.jspecify.annotations.Nullable;

/** Compares what each controller wants with the pods that it has. */
final class Workloads {
    /** The longest that a controller waits on purpose, beyond its minReadySeconds: a Job's back-off, or a pod's way to Ready. */
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

    private static final Comparator<Pod> NEWEST_FIRST = Comparator.comparing(
                    (Pod pod) -> requireNonNullElse(pod.created(), Instant.EPOCH))
            .reversed()
            .thenComparing(Pod::key);

    /** A workload: its controllers, the outermost first, and its pods. */
    private static final class Group {
        final ObjectRef ref;
        final List<PodController> controllers = new ArrayList<>(2);
        int live;
        boolean replacesPods;
        boolean wasRefused;
        boolean isAsked;

        /** Gathered only for a workload that may be in trouble. */
        @Nullable
        List<Pod> pods;

        Group(ObjectRef ref) {
            this.ref = ref;
        }

        /** ReplicaSets stand in for a Deployment that cannot be read. */
        int desired() {
            int desired = 0;
            for (PodController controller : controllers) {
                desired += controller.state() == PodController.State.ACTIVE ? controller.desired() : 0;
                if (controller.kind().equals(ref.kind())) {
                    break;
                }
            }
            return desired;
        }

        boolean isUnobserved() {
            return !controllers.isEmpty() && controllers.get(0).isUnobserved();
        }

        boolean mayBeShort() {
            boolean refused = false;
            for (PodController controller : controllers) {
                refused |= controller.mayBeRefused() && (wasRefused || controller.failure() != null);
            }
            return refused || live < desired() || isUnobserved();
        }
    }

    private final Snapshot snapshot;
    private final PodList pods;
    private final Instances instances;
    private final Moment moment;
    private final Map<ObjectRef, Group> groups = new HashMap<>();
    private final Map<ObjectRef, Group> byController = new HashMap<>();
    private final @Nullable Group[] ofPod;

    Workloads(Snapshot snapshot, Instances instances, Moment moment) {
        this.instances = instances;
        this.snapshot = snapshot;
        this.moment = moment;
        pods = snapshot.inventory().podList();
        for (PodController controller : snapshot.inventory().controllers()) {
            Group group = groups.computeIfAbsent(controller.workload(), Group::new);
            group.controllers.add(controller);
            byController.put(new ObjectRef(controller.kind(), controller.key()), group);
        }
        ofPod = new Group[pods.size()];
        IdentityHashMap<Pod.Lineage, Group> known = new IdentityHashMap<>();
        for (int i = 0; i < pods.size(); i++) {
            if (pods.isReplica(i) || (pods.isFinished(i) && isReplaceable(pods.get(i)))) {
                Group group = known.get(pods.lineage(i));
                if (group == null) {
                    group = groupOf(pods.lineage(i));
                    known.put(pods.lineage(i), group);
                }
                ofPod[i] = group;
                if (pods.isFinished(i)) {
                    Pod pod = pods.get(i);
                    group.replacesPods |= pod.phase() == Pod.Phase.FAILED
                            || (pod.isReplica() && !pod.isControlledBy(ApiResource.JOBS));
                } else if (pods.isSettled(i) || pods.get(i).deletion() == null) {
                    group.live++;
                }
            }
        }
    }

    private static boolean isReplaceable(Pod pod) {
        return pod.controller() != null && !pod.isStatic() && !pod.isControlledBy(ApiResource.INSTANCES);
    }

    private Group groupOf(Pod.Lineage lineage) {
        Group group = byController.get(requireNonNull(lineage.owner()).ref());
        return group != null ? group : groups.computeIfAbsent(requireNonNull(lineage.controller()), Group::new);
    }

    /** Calls back with the position and the workload of each pod of these workloads, but for instances' pods. */
    void forEachPod(Set<ObjectRef> asked, ObjIntConsumer<ObjectRef> action) {
        Set<String> namespaces =
                asked.stream().map(ref -> ref.key().namespace()).collect(Collectors.toSet());
        groups.values().forEach(group -> group.isAsked = asked.contains(group.ref));
        for (int i = 0; i < ofPod.length && !asked.isEmpty(); i++) {
            Group group = ofPod[i];
            if (instances.at(i) == null
                    && (group != null
                            ? group.isAsked
                            : namespaces.contains(pods.namespace(i)) && asked.contains(at(i)))) {
                action.accept(at(i), i);
            }
        }
    }

    /** The workload of the pod at that position of the inventory. */
    ObjectRef at(int position) {
        Group group = ofPod[position];
        return group != null ? group.ref : pods.get(position).workload();
    }

    /** How many pods the workload wants; empty where its controller cannot be read. */
    OptionalInt desired(ObjectRef workload) {
        Group group = groups.get(workload);
        return group == null || group.controllers.isEmpty() ? OptionalInt.empty() : OptionalInt.of(group.desired());
    }

    void observe(Consumer<Observation> observations) {
        Map<ObjectRef, ObjectId> unread = readEvents();
        List<Group> troubled = groups.values().stream()
                .filter(group -> group.replacesPods || group.mayBeShort() || unread.containsKey(group.ref))
                .toList();
        if (troubled.isEmpty()) {
            return;
        }
        troubled.forEach(group -> group.pods = new ArrayList<>());
        for (int i = 0; i < pods.size(); i++) {
            Group group = ofPod[i];
            if (group == null && !unread.isEmpty()) {
                group = groups.get(pods.lineage(i).controller());
            }
            if (group != null && group.pods != null) {
                group.pods.add(pods.get(i));
            }
        }
        for (Group group : troubled) {
            List<Pod> own = requireNonNull(group.pods);
            own.sort(NEWEST_FIRST);
            if (group.replacesPods) {
                own.stream()
                        .collect(Collectors.groupingBy(Workloads::place))
                        .forEach((place, some) -> observations.accept(new Observation.Succession(
                                Subject.ofWorkload(group.ref),
                                place,
                                some,
                                group.controllers,
                                lastChange(some, null))));
            }
            ObjectId id = unread.get(group.ref);
            if (id != null) {
                observations.accept(new Observation.Shortfall(
                        Subject.ofWorkload(group.ref), id, List.of(), own, 1, lastChange(own, null), false));
            } else if (group.mayBeShort()) {
                observations.accept(shortfall(group, own));
            }
        }
    }

    /** Finds what only Events show. Returns the objects that were refused a pod, and whose kind is not read. */
    private Map<ObjectRef, ObjectId> readEvents() {
        Map<ObjectRef, ObjectId> unread = new HashMap<>();
        for (Event event : EventList.of(snapshot.inventory().events()).ofControllers()) {
            ObjectRef about = event.about().ref();
            if (event.reason().equals(Event.FAILED_CREATE)) {
                ApiResource kind = ApiResource.of("", about.kind());
                if (kind == null) {
                    unread.put(about, event.about());
                    groups.computeIfAbsent(about, Group::new);
                } else if (byController.containsKey(about)) {
                    byController.get(about).wasRefused = true;
                }
            } else if (event.count() > 1 && about.is(ApiResource.STATEFUL_SETS)) {
                // It deletes each failed pod at once, so none may be there to be seen.
                groups.computeIfAbsent(about, Group::new).replacesPods = true;
            }
        }
        return unread;
    }

    private static String place(Pod pod) {
        if (pod.isControlledBy(ApiResource.STATEFUL_SETS)) {
            return pod.name();
        }
        return pod.isDaemon() ? pod.nodeName() : "";
    }

    private Observation shortfall(Group group, List<Pod> own) {
        PodController top = group.controllers.get(0);
        int missing = Math.max(0, group.desired() - group.live);
        Instant since = lastChange(own, top.created());
        boolean ordered = top.rollout().ordered();
        boolean waitsForAPod = own.stream()
                .anyMatch(pod -> pod.deletion() != null || (ordered && !pod.isReady() && !pod.isFinished()));
        boolean pauses = (ordered && !own.isEmpty() && top.missing() > 0)
                || top.counts().failed() > 0
                || (group.ref.is(ApiResource.JOBS) && group.replacesPods);
        boolean down = group.isUnobserved()
                || (missing > 0
                        && !waitsForAPod
                        && (!pauses
                                || moment.hasPassed(since.plus(LONGEST_PAUSE)
                                        .plusSeconds(top.rollout().pauseSeconds()))));
        return new Observation.Shortfall(
                Subject.ofWorkload(group.ref),
                new ObjectId(group.ref, top.uid()),
                group.controllers,
                own,
                missing,
                since,
                down);
    }

    /** The latest time at which one of the pods was made, or one of their containers started or ended. */
    private static Instant lastChange(List<Pod> pods, @Nullable Instant created) {
        Instant last = requireNonNullElse(created, Instant.EPOCH);
        for (Pod pod : pods) {
            last = Times.later(last, pod.lastChange());
        }
        return last;
    }
}
