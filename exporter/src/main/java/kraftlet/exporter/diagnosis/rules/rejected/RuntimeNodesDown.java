package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.AgentCheck;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.scheduling.result.Fit;

/** An instance whose runtime's nodes are all down, because their agent or their host is. */
final class RuntimeNodesDown implements Refinement {
    private final Context context;
    private final AgentCheck agents;
    private final Map<String, Optional<AgentCheck.Below>> byRuntime = new HashMap<>();

    RuntimeNodesDown(Context context, AgentCheck agents) {
        this.context = context;
        this.agents = agents;
    }

    @Override
    public Verdict refine(Verdict verdict, Observation.OfPod seen, Fit fit) {
        RuntimeSpec runtime = seen.runtime();
        if (runtime == null || verdict.cause() != Cause.NODES_NOT_READY) {
            return verdict;
        }
        return byRuntime
                .computeIfAbsent(
                        runtime.name(),
                        unused -> context.index().matching(runtime.nodeSelector()).stream()
                                .filter(node -> !node.node().ready())
                                .flatMap(node -> agents.ofNode(runtime, node.name()).stream())
                                .findFirst())
                .map(below -> below.explain(verdict))
                .orElse(verdict);
    }
}
