package kraftlet.exporter.diagnosis.rules;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.subjects.Moment;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.EventList;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Lease;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.scheduling.Answers;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;

/** What the rules of one diagnosis may read. One thread uses it. */
public final class Context {
    private static final Comparator<Event> NEWEST_FIRST = Comparator.comparing(
                    (Event event) -> requireNonNullElse(event.lastSeen(), Instant.MIN))
            .reversed()
            .thenComparing(Event::key);

    private final List<RuntimeSpec> runtimes;
    private final ClusterIndex index;
    private final Answers answers;
    private final Moment moment;
    private final EventList present;
    private final Map<Uid, List<Event>> events = new HashMap<>();
    private final Map<String, String> loops = new HashMap<>();

    public Context(List<RuntimeSpec> runtimes, ClusterIndex index, Answers.Past past, Moment moment) {
        this.runtimes = runtimes;
        this.index = index;
        this.answers = new Answers(index, past);
        this.moment = moment;
        this.present = EventList.of(index.snapshot().inventory().events());
    }

    public ClusterIndex index() {
        return index;
    }

    public Answers answers() {
        return answers;
    }

    public Snapshot snapshot() {
        return index.snapshot();
    }

    public Moment moment() {
        return moment;
    }

    public Instant now() {
        return moment.now();
    }

    public List<RuntimeSpec> runtimes() {
        return runtimes;
    }

    public Inventory inventory() {
        return snapshot().inventory();
    }

    public boolean isListed(ApiResource resource) {
        return snapshot().health(resource).listed();
    }

    /** Whether pods were watched for that long from that time. */
    public boolean hasLasted(Instant since, Duration length) {
        return moment.hasSeen(since.plus(length), List.of(ApiResource.PODS));
    }

    /**
     * Whether the containers' states say something about a start. They do not once the pod is told to stop, since
     * containers then exit, nor where the node of a Running pod has stopped reporting.
     */
    public boolean isTrying(Observation.OfPod seen) {
        Pod pod = seen.pod();
        return switch (seen.stage()) {
            // An Instance that still wants a pod is as stuck while its old one, which never ran, is being replaced.
            case STARTING -> pod.phase() == Pod.Phase.PENDING;
            case STARTED -> pod.deletion() == null && !index.isLost(pod.nodeName());
            default -> false;
        };
    }

    public Stream<Container> containers(Pod pod) {
        return pod.status().containers().stream().map(status -> new Container(status, pod, this));
    }

    /** The first of the pod's containers that passes the test. */
    public Optional<Container> container(Pod pod, Predicate<Container> test) {
        for (ContainerStatus status : pod.status().containers()) {
            Container container = new Container(status, pod, this);
            if (test.test(container)) {
                return Optional.of(container);
            }
        }
        return Optional.empty();
    }

    /** Whether the pod shows that its image can run where it is. A restart that is long past, as at a reboot, is no objection. */
    public boolean runsWell(Pod pod) {
        return pod.isSettled()
                || (pod.isReady()
                        && pod.deletion() == null
                        && containers(pod).allMatch(one -> one.status().isCompletedInit() || one.runsSoundly()));
    }

    public Stream<Event> events(Pod pod) {
        return events(pod.eventUid()).stream();
    }

    /** The Events about the object with this uid, newest first, those that were {@link #recall}ed included. */
    public List<Event> events(Uid uid) {
        List<Event> found = uid.isEmpty() ? List.of() : about(uid);
        return found.isEmpty() ? List.of() : found.stream().sorted(NEWEST_FIRST).toList();
    }

    /** Brings back those of these Events that have expired. */
    public void recall(List<Event> cited) {
        for (Event event : cited) {
            List<Event> known = about(event.about().uid());
            if (known.stream().noneMatch(other -> other.key().equals(event.key()))) {
                known.add(event);
            }
        }
    }

    /** Says that this container of the pod was in a crash loop at the last diagnosis. */
    public void recallLoop(Pod pod, String container) {
        loops.put(pod.key() + "/" + pod.uid(), container);
    }

    boolean wasLooping(Pod pod, String container) {
        return !loops.isEmpty() && container.equals(loops.get(pod.key() + "/" + pod.uid()));
    }

    private List<Event> about(Uid uid) {
        return events.computeIfAbsent(uid, present::about);
    }

    /** Whether a lack of nodes can be concluded: a view that went stale before the wait began cannot show one. */
    public boolean knowsNodes(Instant waitingSince) {
        Instant lost = snapshot().health(ApiResource.NODES).lost();
        return lost == null || waitingSince.isBefore(lost);
    }

    public boolean isVirtual(String node) {
        NodeInfo info = index.node(node);
        return info != null && info.node().isVirtual();
    }

    /** The leader Lease of that control-plane component, if it has run out. One that is absent is no evidence. */
    public Optional<Lease> expiredLease(String component) {
        return inventory().all(ApiResource.LEASES, Lease.class).stream()
                .filter(lease -> lease.name().equals(component)
                        && lease.renewed() != null
                        && moment.hasSeen(lease.expiry(), List.of(ApiResource.LEASES)))
                .findFirst();
    }
}
