package kraftlet.exporter.diagnosis.rules;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.EventList;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.scheduling.Answers;
import kraftlet.exporter.scheduling.index.ClusterIndex;

/** What the rules of one diagnosis may read. One thread uses it. */
public final class Context {
    private static final Comparator<Event> NEWEST_FIRST = Comparator.comparing(
                    (Event event) -> requireNonNullElse(event.lastSeen(), Instant.MIN))
            .reversed()
            .thenComparing(Event::key);

    private final Diagnosis settings;
    private final ClusterIndex index;
    private final Answers answers;
    private final Instant now;
    private final Set<String> sizedByLimits;
    private final EventList present;
    private final Map<String, List<Event>> events = new HashMap<>();
    private final IdentityHashMap<Pod, String> loops = new IdentityHashMap<>();
    private final BitSet looping = new BitSet();
    private Instant validUntil = Instant.MAX;

    /** Takes the names of the runtimes that are sized by limits. */
    public Context(Diagnosis settings, ClusterIndex index, Answers.Past past, Instant now, Set<String> sizedByLimits) {
        this.settings = settings;
        this.index = index;
        this.answers = new Answers(index, past);
        this.now = now;
        this.sizedByLimits = sizedByLimits;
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

    public Instant now() {
        return now;
    }

    public Duration grace() {
        return settings.grace();
    }

    public List<RuntimeSpec> runtimes() {
        return settings.runtimes();
    }

    public boolean isPlatform(String namespace) {
        return settings.platformNamespaces().contains(namespace);
    }

    public boolean sizedByLimits(RuntimeSpec runtime) {
        return sizedByLimits.contains(runtime.name());
    }

    /** The Events about the object with this uid, newest first, those that were {@link #recall}ed included. */
    public List<Event> events(String uid) {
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

    /** Says that this container of the pod at that position of the inventory was in a crash loop at the last diagnosis. */
    public void recallLoop(int position, String container) {
        loops.put(snapshot().inventory().pods().get(position), container);
        looping.set(position);
    }

    public boolean wasLooping(int position) {
        return looping.get(position);
    }

    public boolean wasLooping(Pod pod, String container) {
        return !loops.isEmpty() && container.equals(loops.get(pod));
    }

    private List<Event> about(String uid) {
        return events.computeIfAbsent(uid, present::about);
    }

    /** Whether a lack of nodes can be concluded: a view that went stale before the wait began cannot show one. */
    public boolean knowsNodes(Instant waitingSince) {
        Instant lost = snapshot().health(ApiResource.NODES).lost();
        return lost == null || waitingSince.isBefore(lost);
    }

    /** Whether the grace has run out. Time during which one of these views was stale does not count. */
    public boolean isPastGrace(Instant since, List<ApiResource> views) {
        return hasSeen(since.plus(grace()), views);
    }

    /** Whether these views were still following the cluster at that time. If it is to come, the report expires then. */
    public boolean hasSeen(Instant time, List<ApiResource> views) {
        expiresAt(time);
        return !time.isAfter(snapshot().seenUntil(now, views));
    }

    /** Says that the same objects will give another answer from this time on. A past time is ignored. */
    public void expiresAt(Instant time) {
        if (time.isAfter(now)) {
            validUntil = Times.earlier(validUntil, time);
        }
    }

    public Instant validUntil() {
        return validUntil;
    }
}
