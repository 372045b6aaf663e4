package kraftlet.exporter.diagnosis.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.questions.Headroom;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.RuntimeStatus;
import kraftlet.exporter.report.Starts;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/** Counts each runtime's nodes, their load and its instances. */
final class RuntimeStatuses {
    private RuntimeStatuses() {}

    static RuntimeStatus of(
            RuntimeSpec runtime, Context context, InstanceIndex index, Map<Suspect.Id, Track> tracks, Starts starts) {
        Map<InstanceState, Integer> counts = new EnumMap<>(InstanceState.class);
        Set<Pod> pods = Collections.newSetFromMap(
                new IdentityHashMap<>(index.instances().size()));
        for (InstanceIndex.Entry entry : index.instances()) {
            if (entry.runtime().name().equals(runtime.name())) {
                counts.merge(
                        state(entry, tracks.isEmpty() ? null : tracks.get(Suspect.Id.of(entry.key()))),
                        1,
                        Integer::sum);
                Pod pod = entry.livePod();
                if (pod != null) {
                    pods.add(pod);
                }
            }
        }
        boolean byLimits = context.sizedByLimits(runtime);
        List<RuntimeStatus.NodeLoad> loads = new ArrayList<>();
        for (NodeInfo info : context.index().matching(runtime.nodeSelector())) {
            Resources committed = new Resources(0, 0, info.pods().size(), Map.of());
            int instances = 0;
            for (Pod pod : info.pods()) {
                committed = committed.plus(pod.spec().committed());
                instances += pods.contains(pod) ? 1 : 0;
            }
            loads.add(new RuntimeStatus.NodeLoad(
                    info.node(),
                    RuntimeStatus.state(info.node(), byLimits),
                    info.node().taints().stream()
                            .allMatch(taint -> !taint.repels()
                                    || runtime.tolerations().stream().anyMatch(one -> one.tolerates(taint))),
                    instances,
                    info.requested(),
                    committed));
        }
        RuntimeStatus.Headroom headroom = Headroom.of(context.index(), runtime, byLimits, pods::contains);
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
                headroom.instances().values().stream().anyMatch(room -> room > 0));
    }

    private static Resources sumOfUsable(
            List<RuntimeStatus.NodeLoad> loads, Function<RuntimeStatus.NodeLoad, Resources> part) {
        return loads.stream()
                .filter(load -> load.state() == NodeState.USABLE)
                .map(part)
                .reduce(Resources.NONE, Resources::plus);
    }

    private static InstanceState state(InstanceIndex.Entry entry, @Nullable Track track) {
        if (track != null) {
            return track.shown() == null
                    ? InstanceState.STARTING
                    : track.cause().state();
        }
        Pod pod = entry.pod();
        if (pod != null && !pod.isFinished()) {
            return pod.phase() == Pod.Phase.RUNNING ? InstanceState.RUNNING : InstanceState.STARTING;
        }
        boolean wanted = entry.object() != null
                && entry.object().expectsPod()
                && (pod == null || pod.phase() == Pod.Phase.FAILED);
        return wanted ? InstanceState.STARTING : InstanceState.INACTIVE;
    }
}
