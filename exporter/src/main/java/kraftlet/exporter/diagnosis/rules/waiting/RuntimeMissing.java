package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.AgentCheck;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.rejected.RejectedPods;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.StepResult;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.wording.FitWording;

/** An instance in a cluster that has no node of its runtime. */
final class RuntimeMissing implements Rule<Observation> {
    private final Context context;
    private final AgentCheck agents;
    private final Map<String, Optional<Verdict>> byRuntime = new HashMap<>();

    RuntimeMissing(Context context, AgentCheck agents) {
        this.context = context;
        this.agents = agents;
    }

    @Override
    public Optional<Verdict> apply(Observation seen) {
        RuntimeSpec runtime = seen.runtime();
        Instance instance = seen.instance();
        // A virtual machine needs no node of the runtime.
        return runtime == null || (instance != null && !instance.spec().sandbox()) || !context.knowsNodes(seen.since())
                ? Optional.empty()
                : byRuntime.computeIfAbsent(runtime.name(), unused -> judge(runtime));
    }

    private Optional<Verdict> judge(RuntimeSpec runtime) {
        if (!context.index().matching(runtime.nodeSelector()).isEmpty()) {
            return Optional.empty();
        }
        Verdict verdict = Verdict.of(Cause.RUNTIME_MISSING, Obstacle.CAPACITY, () -> words(runtime))
                .withSteps(List.of(new StepResult(FitWording.stepName(Check.NODE_SELECTOR), 0, "")));
        return RejectedPods.ifNodesDoNotDecode(context)
                .or(() -> agents.ofRuntime(runtime).map(below -> below.explain(verdict)))
                .or(() -> Optional.of(verdict));
    }

    private Words words(RuntimeSpec runtime) {
        Selector selector = runtime.nodeSelector();
        int nodes = context.index().nodes().size();
        List<Requirement> asked = selector.requirements();
        String none = nodes == 0
                ? "it has no node at all to match "
                : "none of its " + Text.count(nodes, "node") + " matches ";
        return new Words(
                selector.toString(),
                "The cluster has no node of runtime " + runtime.name() + ": " + none + selector + "."
                        + (asked.size() == 1 ? FitWording.nearMiss(context.index(), asked.get(0)) : ""),
                "Add a node of this runtime to the cluster, or place the instance in a cluster that has one. Deleting the pod will not help.");
    }
}
