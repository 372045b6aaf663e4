package kraftlet.exporter.diagnosis;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import kraftlet.exporter.diagnosis.episodes.Episode;
import kraftlet.exporter.diagnosis.episodes.Sighting;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.subjects.Instances;
import kraftlet.exporter.diagnosis.subjects.Member;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.diagnosis.subjects.Subjects;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.MemberCluster;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.questions.Headroom;
import kraftlet.exporter.report.Census;
import kraftlet.exporter.report.Cores;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.RuntimeStatus;
import kraftlet.exporter.report.Starts;
import kraftlet.exporter.scheduling.nodes.NodeInfo;

/** Counts each runtime's nodes, their load and its instances, and judges whether it can start one more. */
final class CensusTaker {
    /** What would stop the next instance too, unlike a volume or a capacity that concerns one. */
    private static final Set<Obstacle> STOPS_STARTS =
            EnumSet.of(Obstacle.NODE, Obstacle.REGISTRY, Obstacle.SILENCE, Obstacle.CONTROLLER);

    private final Context context;
    private final Instances instances;
    private final List<Member> examined;
    private final Map<Observation.Slot, Episode> episodes;

    CensusTaker(Context context, Subjects subjects, Map<Observation.Slot, Episode> episodes) {
        this.context = context;
        this.instances = subjects.instances();
        this.examined = subjects.examined();
        this.episodes = episodes;
    }

    Census take(Cores cores, StartTracker starts) {
        Set<String> byLimits = instances.sizedByLimits();
        Map<String, Integer> wanted = new TreeMap<>();
        for (Member member : instances.all()) {
            wanted.merge(member.runtimeName(), member.isWanted() ? 1 : 0, Integer::sum);
        }
        for (Episode episode : episodes.values()) {
            if (episode.latest().seen() instanceof Observation.Unmade unmade) {
                wanted.merge(
                        unmade.subject().runtimeName(),
                        episode.latest().verdict().missing(),
                        Integer::sum);
            }
        }
        List<Census.Advertisement> advertised =
                context.snapshot().inventory().all(ApiResource.MEMBER_CLUSTERS, MemberCluster.class).stream()
                        .sorted(Comparator.comparing(MemberCluster::key))
                        .flatMap(member -> member.runtimeClasses().stream()
                                .map(runtimeClass ->
                                        new Census.Advertisement(member.name(), instances.runtimeNameOf(runtimeClass))))
                        .distinct()
                        .toList();
        return new Census(
                context.runtimes().stream()
                        .map(runtime ->
                                status(runtime, byLimits.contains(runtime.name()), starts.total(runtime.name())))
                        .toList(),
                cores,
                wanted,
                advertised);
    }

    @SuppressWarnings("ReferenceEquality") // A member has the very runtime of the settings.
    private RuntimeStatus status(RuntimeSpec runtime, boolean byLimits, Starts starts) {
        Map<InstanceState, Integer> counts = new EnumMap<>(InstanceState.class);
        Set<Pod> pods =
                Collections.newSetFromMap(new IdentityHashMap<>(instances.all().size()));
        int running = 0;
        for (Member member : instances.all()) {
            if (member.runtime() == runtime) {
                running++;
                Pod pod = member.livePod();
                if (pod != null) {
                    pods.add(pod);
                }
            }
        }
        for (Member member : examined) {
            if (member.runtime() == runtime) {
                counts.merge(state(member), 1, Integer::sum);
                running--;
            }
        }
        if (running > 0) {
            counts.merge(InstanceState.RUNNING, running, Integer::sum);
        }
        List<RuntimeStatus.NodeLoad> loads = new ArrayList<>();
        for (NodeInfo info : context.index().matching(runtime.nodeSelector())) {
            Resources committed = new Resources(0, 0, info.pods().size(), Map.of()).plus(info.committed());
            int held = 0;
            for (Pod pod : info.pods()) {

                held += pods.contains(pod) ? 1 : 0;
            }
            boolean tolerated = info.node().taints().stream()
                    .allMatch(taint -> !taint.repels()
                            || runtime.tolerations().stream().anyMatch(toleration -> toleration.tolerates(taint)));
            loads.add(new RuntimeStatus.NodeLoad(
                    info.node(),
                    RuntimeStatus.state(info.node(), byLimits),
                    tolerated,
                    held,
                    info.requested(),
                    committed));
        }
        RuntimeStatus.Headroom headroom = Headroom.of(context.index(), runtime, byLimits, pods::contains);
        boolean hasRoom = runtime.sizes().isEmpty()
                || headroom.instances().values().stream().anyMatch(room -> room > 0);
        return new RuntimeStatus(
                runtime.name(),
                loads.stream().map(RuntimeStatus.NodeLoad::node).toList(),
                sumOfUsable(loads, load -> load.node().allocatable()),
                sumOfUsable(loads, RuntimeStatus.NodeLoad::requested),
                counts,
                sumOfUsable(loads, RuntimeStatus.NodeLoad::committed),
                byLimits,
                List.copyOf(loads),
                headroom,
                starts,
                hasRoom && startsSomewhere(runtime, loads, pods));
    }

    /** Whether some node is open to instances, and has started one since any platform problem that concerns it began. */
    private boolean startsSomewhere(RuntimeSpec runtime, List<RuntimeStatus.NodeLoad> loads, Set<Pod> pods) {
        // By node; the empty name stands for a problem that is on no one node.
        Map<String, Instant> stopped = new HashMap<>();
        for (Episode episode : episodes.values()) {
            Sighting told = episode.told();
            Observation.Stage stage = told.seen().stage();
            Obstacle type = told.verdict().obstacle();
            if (episode.shown()
                    && episode.fault() == Fault.PLATFORM
                    && told.seen().subject().runtimeName().equals(runtime.name())
                    && stage != Observation.Stage.LEAVING
                    && stage != Observation.Stage.MAKING_INSTANCES
                    && (STOPS_STARTS.contains(type) || told.ruling().shared() != null)) {
                Pod pod = told.seen().pod();
                stopped.merge(
                        pod == null || pod.isFinished() || type == Obstacle.REGISTRY || type == Obstacle.CONTROLLER
                                ? ""
                                : pod.nodeName(),
                        episode.clocks().faultSince(),
                        Times::later);
            }
        }
        Map<String, Instant> started = new HashMap<>();
        for (Pod pod : stopped.isEmpty() ? Set.<Pod>of() : pods) {
            if (pod.isReady() && pod.created() != null && !episodes.containsKey(Observation.Slot.of(pod.key()))) {
                started.merge(pod.nodeName(), pod.created(), Times::later);
                started.merge("", pod.created(), Times::later);
            }
        }
        Predicate<String> starts = node -> !stopped.containsKey(node)
                || started.getOrDefault(node, Instant.MIN).isAfter(stopped.get(node));
        return starts.test("")
                && loads.stream()
                        .anyMatch(load -> load.state() == NodeState.USABLE
                                && load.tolerated()
                                && starts.test(load.node().name()));
    }

    private static Resources sumOfUsable(
            List<RuntimeStatus.NodeLoad> loads, Function<RuntimeStatus.NodeLoad, Resources> part) {
        return loads.stream()
                .filter(load -> load.state() == NodeState.USABLE)
                .map(part)
                .reduce(Resources.NONE, Resources::plus);
    }

    private InstanceState state(Member member) {
        Episode episode = episodes.get(Observation.Slot.of(member.key()));
        if (episode != null) {
            return episode.shown() ? episode.state() : InstanceState.STARTING;
        }
        Pod pod = member.livePod();
        if (member.runs() || (pod != null && pod.phase() == Pod.Phase.RUNNING)) {
            return InstanceState.RUNNING;
        }
        return member.isWanted() ? InstanceState.STARTING : InstanceState.INACTIVE;
    }
}
