package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.rules.AgentCheck;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.scheduling.result.StepCount;
import kraftlet.exporter.wording.FitWording;
import kraftlet.exporter.wording.Phrases;

/** Why the scheduler has turned a pod down: the narrowing's verdict, then each refinement in order. */
public final class RejectedPods {
    private final Context context;
    private final SchedulerEvents scheduler;
    private final List<Refinement> refinements;
    private final IdentityHashMap<Fit, Verdict> shared = new IdentityHashMap<>();

    public RejectedPods(Context context, AgentCheck agents) {
        this.context = context;
        this.scheduler = new SchedulerEvents(context);
        // Where two apply, the later one's remedy stands.
        this.refinements = List.of(
                new UndecodableNodes(context),
                new OwnChoice(),
                scheduler,
                new ProvisionerEvents(context),
                new ClaimQuota(context),
                new RuntimeNodesDown(context, agents),
                new AutoscalerVerdict(context),
                new OwnRollout(context),
                new Preemption(context));
    }

    public Verdict of(Observation.OfPod seen) {
        Pod pod = seen.pod();
        if (!context.knowsNodes(seen.since())) {
            return scheduler.quote(Verdict.of(Cause.UNKNOWN, Obstacle.UNCLEAR, RejectedPods::nodesUnseen), pod);
        }
        Fit fit = context.answers().of(pod);
        Verdict verdict = narrowed(fit, pod);
        for (Refinement refinement : refinements) {
            verdict = refinement.refine(verdict, seen, fit);
        }
        // A pod that fits is about to be tried again.
        return verdict.passingIf(
                fit instanceof Fit.Fits && fit.isCertain() && verdict.evidence().isEmpty());
    }

    private Verdict narrowed(Fit fit, Pod pod) {
        Supplier<Verdict> fresh = () -> Verdict.of(
                        FitWording.cause(fit),
                        Obstacles.of(fit),
                        () -> Phrases.plus(FitWording.words(fit, pod), narrowedBy(fit)))
                .withSteps(FitWording.steps(fit))
                .sharpenedBy(fit.unseen().toArray(ApiResource[]::new));
        // The words for a pod that fits name its scheduler, which is no part of the fit.
        return fit instanceof Fit.Blocked ? shared.computeIfAbsent(fit, unused -> fresh.get()) : fresh.get();
    }

    private static Words nodesUnseen() {
        return new Words(
                ApiResource.NODES.plural(),
                "No cause can be named, because nodes could not be read since the wait began.",
                "Read the pod's events, and the exporter's log for why it cannot read nodes.");
    }

    /** Names each step before the last that removed nodes. */
    private String narrowedBy(Fit fit) {
        List<String> removals = new ArrayList<>();
        int all = context.index().nodes().size();
        int left = all;
        for (StepCount step : fit.steps()) {
            if (step.remaining() < left && step.remaining() > 0) {
                removals.add((left - step.remaining()) + " by " + FitWording.stepName(step.check()));
            }
            left = step.remaining();
        }
        return removals.isEmpty()
                ? ""
                : "Of the cluster's " + Text.count(all, "node") + ", earlier steps ruled out "
                        + String.join(", ", removals) + ".";
    }
}
