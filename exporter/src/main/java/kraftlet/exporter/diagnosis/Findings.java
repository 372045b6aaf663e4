package kraftlet.exporter.diagnosis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.blame.BlameWords;
import kraftlet.exporter.diagnosis.blame.Ruling;
import kraftlet.exporter.diagnosis.episodes.Episode;
import kraftlet.exporter.diagnosis.episodes.Episodes;
import kraftlet.exporter.diagnosis.episodes.Sighting;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.diagnosis.subjects.Subjects;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Evidence;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Tenancy;
import kraftlet.exporter.report.Words;

/** Makes the findings: one per instance, and one per workload and cause, so that a thousand replicas are one. */
final class Findings {
    private static final Words UNSPOKEN = new Words("", "", "");

    private record Group(ObjectRef ref, Cause cause, InstanceState state) {
        static Group of(Episode episode) {
            return new Group(
                    episode.latest().seen().subject().ref(),
                    episode.told().verdict().cause(),
                    episode.state());
        }
    }

    /**
     * Replicas are stuck alike, but Events reach only some of them. So the one that speaks for a workload is one of
     * which something is known, and the platform's fault comes before the tenant's.
     */
    private static final Comparator<Episode> MOST_TELLING = Comparator.comparing(
                    (Episode episode) -> !episode.told().diagnosed())
            .thenComparing(episode -> episode.told().verdict().autoscaler() == null)
            .thenComparing(episode ->
                    episode.told().verdict().obstacle() == Obstacle.SILENCE || episode.fault() == Fault.UNKNOWN)
            .thenComparing(Episode::fault)
            .thenComparing(episode -> episode.told().verdict().evidence().isEmpty())
            .thenComparing(episode -> episode.clocks().since())
            .thenComparing(episode -> episode.latest().seen().slot().key())
            .thenComparing(episode -> episode.latest().seen().slot().part());

    private final Context context;
    private final NarrowingQueue queue;
    private final InflatedCores inflated;
    private final Map<List<ApiResource>, List<String>> notes = new HashMap<>();
    private final Map<Group, Words> words = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    Findings(Episodes episodes, Subjects subjects, Context context, NarrowingQueue queue, InflatedCores inflated) {
        this.context = context;
        this.queue = queue;
        this.inflated = inflated;
        Map<Group, List<Episode>> groups = Stream.concat(
                        episodes.open().values().stream().filter(Episode::shown),
                        episodes.betweenPods(subjects, context.moment()).stream())
                .collect(Collectors.groupingBy(Group::of));
        Set<ObjectRef> workloads = groups.values().stream()
                .map(members -> members.get(0).workload())
                .collect(Collectors.toSet());
        Map<ObjectRef, Subjects.Standing> standings = subjects.standings(
                workloads, key -> episodes.open().containsKey(Observation.Slot.of(key)), unused -> {});
        groups.forEach((group, members) -> findings.add(finding(
                group, members, requireNonNull(standings.get(members.get(0).workload())))));
        findings.sort(Finding.OLDEST_FIRST);
    }

    private Finding finding(Group group, List<Episode> members, Subjects.Standing standing) {
        Episode first = Collections.min(members, MOST_TELLING);
        Observation seen = first.latest().seen();
        Verdict verdict = first.told().verdict();
        Ruling ruling = first.told().ruling();
        words.put(group, verdict.words());
        Tenancy tenancy = seen.subject().isInstance() ? tenancy(seen) : null;
        Words said = BlameWords.of(verdict, ruling);
        List<Pod> pods = members.stream().flatMap(Findings::pods).toList();
        int missing = members.stream()
                .mapToInt(member -> member.latest().verdict().missing())
                .sum();
        List<String> nodes = Stream.concat(
                        pods(first).limit(1).map(Pod::nodeName),
                        pods.stream().map(Pod::nodeName).sorted())
                .filter(node -> !node.isEmpty())
                .distinct()
                .toList();
        Pod pod = seen.pod();
        return new Finding(
                group.ref,
                tenancy,
                group.cause,
                group.state,
                tenancy == null ? inflated.hint(said, group.ref, group.cause, members.size()) : said,
                new Finding.Blame(
                        ruling.fault(), ruling.reason(), tenancy == null ? "" : BlameWords.forOwner(verdict, ruling)),
                new Finding.Clocks(
                        earliest(members.stream(), Finding.Clocks::since),
                        earliest(
                                members.stream().filter(member -> member.fault() == ruling.fault()),
                                Finding.Clocks::faultSince),
                        first.clocks().wasRunning()),
                new Finding.Replicas(
                        pods.stream().map(Pod::name).sorted().distinct().toList(),
                        missing,
                        nodes,
                        Math.max(1, standing.wanted()),
                        standing.ready()),
                new Finding.Grounds(
                        // PodScheduled=False can linger on a bound pod.
                        pod == null || pod.isBound() || pod.scheduled() == null
                                ? ""
                                : pod.scheduled().message(),
                        verdict.steps(),
                        verdict.evidence().stream().map(this::evidence).toList(),
                        verdict.autoscaler(),
                        BlameWords.causedBy(verdict, ruling),
                        notes.computeIfAbsent(
                                verdict.sources(), sources -> Notes.onFinding(context.snapshot(), sources)),
                        members.stream()
                                .noneMatch(member -> queue.isOverdue(
                                        member.latest().seen().slot().key()))));
    }

    private static Stream<Pod> pods(Episode episode) {
        Sighting latest = episode.latest();
        boolean withoutPod = latest.seen() instanceof Observation.Podless
                && latest.verdict().cause().state() == InstanceState.UNSCHEDULABLE;
        return Stream.concat(
                latest.verdict().pods().stream(),
                Stream.ofNullable(withoutPod ? null : latest.seen().pod()));
    }

    private static Instant earliest(Stream<Episode> episodes, Function<Finding.Clocks, Instant> clock) {
        return episodes.map(Episode::clocks).map(clock).reduce(Instant.MAX, Times::earlier);
    }

    private Tenancy tenancy(Observation seen) {
        Namespace namespace =
                context.index().namespace(seen.subject().ref().key().namespace());
        Instance instance = seen.instance();
        Instance.Spec spec = seen instanceof Observation.Unmade unmade
                ? unmade.deployment().spec()
                : instance == null ? null : instance.spec();
        return new Tenancy(
                seen.subject().runtimeName(),
                namespace.project(),
                spec == null ? "" : spec.location(),
                spec == null ? "" : spec.workload(),
                namespace.upstreamNamespace());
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

    /** The words that an episode's finding showed. Only one replica's are ever made. */
    Words wordsOf(Episode episode) {
        return episode.shown() ? words.getOrDefault(Group.of(episode), UNSPOKEN) : UNSPOKEN;
    }
}
