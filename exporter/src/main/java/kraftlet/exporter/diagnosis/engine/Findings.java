package kraftlet.exporter.diagnosis.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Cores;
import kraftlet.exporter.report.Evidence;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Tenancy;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/** Makes the findings: one per instance, and one per workload and cause, so that a thousand replicas are one. */
final class Findings {
    private record Group(ObjectRef workload, Cause cause) {}

    /**
     * Replicas are stuck alike, but Events reach only some of them. So the one that speaks for a workload is one of
     * which something is known, and the platform's fault before the tenant's.
     */
    private static final Comparator<Clocks.Timed> MOST_TELLING = Comparator.comparing(
                    (Clocks.Timed timed) -> !timed.suspect().diagnosed())
            .thenComparing(timed -> shown(timed).autoscaler() == null)
            .thenComparing(timed -> timed.track().fault() == Fault.PLATFORM
                    && shown(timed).evidence().isEmpty())
            .thenComparing(timed -> timed.track().fault())
            .thenComparing(timed -> timed.track().since())
            .thenComparing(timed -> timed.suspect().id().key())
            .thenComparing(timed -> timed.suspect().id().part());

    private final Context context;
    private final NarrowingQueue queue;
    private final InflatedCores inflated;
    private final Map<List<ApiResource>, List<String>> notes = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Map<Suspect.Id, Track> tracks = new HashMap<>();

    Findings(List<Clocks.Timed> suspects, Context context, NarrowingQueue queue, Cores cores) {
        this.context = context;
        this.queue = queue;
        this.inflated = new InflatedCores(context, cores);
        Map<Group, List<Clocks.Timed>> groups = new HashMap<>();
        for (Clocks.Timed timed : suspects) {
            tracks.put(timed.suspect().id(), timed.track());
            InstanceIndex.Entry instance = timed.suspect().instance();
            if (timed.track().shown() == null) {
                continue;
            }
            if (instance != null) {
                ObjectRef name = new ObjectRef(ApiResource.INSTANCES.kind(), instance.key());
                add(name, owner(instance), List.of(timed), timed, shown(timed).words());
            } else {
                groups.computeIfAbsent(
                                new Group(
                                        timed.suspect().workload(),
                                        timed.track().cause()),
                                unused -> new ArrayList<>())
                        .add(timed);
            }
        }
        groups.forEach(this::addWorkload);
        findings.sort(Finding.OLDEST_FIRST);
    }

    private static Verdict shown(Clocks.Timed timed) {
        return requireNonNull(timed.track().shown());
    }

    private Tenancy owner(InstanceIndex.Entry entry) {
        Namespace namespace = context.index().namespace(entry.key().namespace());
        Instance object = entry.object();
        return new Tenancy(
                entry.runtime().name(),
                namespace.project(),
                object == null ? "" : object.spec().location(),
                object == null ? "" : object.spec().workload(),
                namespace.upstreamNamespace());
    }

    private void addWorkload(Group group, List<Clocks.Timed> members) {
        Clocks.Timed speaker = Collections.min(members, MOST_TELLING);
        Verdict verdict = shown(speaker);
        add(
                group.workload,
                null,
                members,
                speaker,
                inflated.hint(verdict.words(), group.workload, group.cause, members.size()));
        // The others' words were never made, and could not be once this diagnosis' index is gone.
        members.forEach(
                member -> tracks.put(member.suspect().id(), member.track().showing(verdict)));
    }

    private void add(
            ObjectRef name, @Nullable Tenancy owner, List<Clocks.Timed> members, Clocks.Timed speaker, Words words) {
        Verdict verdict = shown(speaker);
        Fault fault = speaker.track().fault();
        Pod pod = speaker.suspect().pod();
        List<Pod> pods = members.stream()
                .flatMap(member -> member.suspect().pods().stream())
                .toList();
        Instant since = members.stream()
                .map(Clocks.Timed::track)
                .filter(track -> fault == Fault.TENANT || track.fault() == fault)
                .map(Track::since)
                .reduce(Instant.MAX, Times::earlier);
        findings.add(new Finding(
                name,
                owner,
                verdict.cause(),
                verdict.cause().state(),
                words,
                new Finding.Blame(
                        fault,
                        "It follows from the cause.",
                        owner == null ? "" : verdict.cause().consumerMessage(fault)),
                new Finding.Clocks(since, since, verdict.cause() == Cause.NODE_LOST),
                new Finding.Replicas(
                        pods.stream().map(Pod::name).sorted().toList(),
                        members.stream()
                                .mapToInt(member -> member.suspect().missing())
                                .sum(),
                        Stream.concat(
                                        Stream.ofNullable(pod).map(Pod::nodeName),
                                        pods.stream().map(Pod::nodeName).sorted())
                                .filter(node -> !node.isEmpty())
                                .distinct()
                                .toList(),
                        members.size(),
                        0),
                new Finding.Grounds(
                        pod == null || pod.isBound() || pod.scheduled() == null
                                ? ""
                                : pod.scheduled().message(),
                        verdict.steps(),
                        verdict.evidence().stream().map(this::evidence).toList(),
                        verdict.autoscaler(),
                        verdict.causedBy(),
                        notes.computeIfAbsent(
                                verdict.sources(), sources -> Notes.onFinding(context.snapshot(), sources)),
                        members.stream()
                                .noneMatch(member ->
                                        queue.isOverdue(member.suspect().id().key())))));
    }

    private Evidence evidence(Event event) {
        return new Evidence(
                event.reason(),
                event.message(),
                event.from(),
                event.count(),
                requireNonNullElse(event.lastSeen(), context.now()));
    }

    /** Oldest first. */
    List<Finding> all() {
        return List.copyOf(findings);
    }

    /** Every suspect's track, holding nothing that refers to this diagnosis. */
    Map<Suspect.Id, Track> tracks() {
        return tracks;
    }
}
