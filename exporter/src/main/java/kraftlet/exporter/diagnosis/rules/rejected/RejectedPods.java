package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.rules.AgentCheck;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Refusals;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.scheduling.result.ClaimLimit;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.scheduling.result.SchedulerWord;
import kraftlet.exporter.scheduling.result.StepCount;
import kraftlet.exporter.wording.FitWording;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** Why the scheduler has turned a pod down: the narrowing's verdict, sharpened by what else the cluster says. */
public final class RejectedPods {
    private final Context context;
    private final AgentCheck agents;
    private final ClaimQuota quotas;
    private final OwnRollout rollouts;
    private final IdentityHashMap<Fit, Verdict> shared = new IdentityHashMap<>();

    public RejectedPods(Context context, AgentCheck agents) {
        this.context = context;
        this.agents = agents;
        this.quotas = new ClaimQuota(context);
        this.rollouts = new OwnRollout(context);
    }

    public Verdict of(Observation.OfPod seen) {
        Pod pod = seen.pod();
        if (!context.knowsNodes(seen.since())) {
            return quote(
                    nodesUnknown(
                            "No cause can be named, because nodes could not be read since the wait began.",
                            "it cannot read nodes"),
                    pod);
        }
        Fit fit = context.answers().of(pod);
        // Where two apply, the later one's remedy stands.
        Verdict verdict =
                byCause(narrowed(fit, pod), seen, fit instanceof Fit.Blocked blocked ? blocked.culprit() : null);
        verdict = new AutoscalerVerdict(context).explain(verdict, pod);
        verdict = rollouts.explain(verdict, pod);
        verdict = new Preemption(context).explain(verdict, pod);
        // A pod that fits is about to be tried again.
        return verdict.passingIf(
                fit instanceof Fit.Fits && fit.isCertain() && verdict.evidence().isEmpty());
    }

    private Verdict byCause(Verdict narrowed, Observation.OfPod seen, @Nullable Culprit culprit) {
        Pod pod = seen.pod();
        boolean lacksANode = AutoscalerVerdict.NO_SUCH_NODE.contains(narrowed.cause());
        Verdict verdict =
                Obstacles.weigh(lacksANode ? ifNodesDoNotDecode(context).orElse(narrowed) : narrowed, seen, culprit);
        ProvisionerEvents provisioners = new ProvisionerEvents(context);
        if (verdict.cause() == Cause.UNKNOWN) {
            return provisioners.explain(quote(verdict, pod), pod, provisioners::hasFailed);
        }
        if (culprit instanceof Culprit.ClaimUnusable claim) {
            return claim.limit() instanceof ClaimLimit.Missing
                    ? withWhyMissing(verdict, pod, claim.claim())
                    : provisioners.explain(verdict, pod, one -> one.name().equals(claim.claim()));
        }
        return verdict.cause() == Cause.NODES_NOT_READY && seen.runtime() != null
                ? agents.ofNodes(seen.runtime())
                        .map(below -> below.explain(verdict))
                        .orElse(verdict)
                : verdict;
    }

    /** Only an Event says why the claim of an ephemeral volume is not made. */
    private Verdict withWhyMissing(Verdict verdict, Pod pod, String claim) {
        List<Event> warnings = pod.ephemeralClaims().contains(claim) ? otherWarnings(pod) : List.of();
        return warnings.isEmpty()
                ? quotas.explain(verdict, pod.namespace())
                : Refusals.in(warnings).map(verdict::following).orElse(verdict).quoting(warnings);
    }

    /** Where no cause is found, the scheduler is quoted, and whoever else has warned about the pod. */
    private Verdict quote(Verdict verdict, Pod pod) {
        String said = SchedulerWord.on(pod).message();
        return verdict.adding(() -> said.isEmpty() ? "" : "The scheduler says: " + said)
                .quoting(otherWarnings(pod));
    }

    /** The condition has the scheduler's latest word. Its Events repeat that, or tell of what is over. */
    private List<Event> otherWarnings(Pod pod) {
        return context.events(pod)
                .filter(event -> event.warning() && ScaleUp.of(event, pod) == null)
                .filter(event -> SchedulerWord.on(pod).message().isEmpty()
                        || !event.reason().equals("FailedScheduling"))
                .toList();
    }

    /** A node that does not decode may be the very one that a pod is meant for, so its lack is no cause. */
    public static Optional<Verdict> ifNodesDoNotDecode(Context context) {
        return Optional.ofNullable(context.inventory().unreadable().get(ApiResource.NODES))
                .filter(nodes -> !nodes.isEmpty())
                .map(nodes -> nodesUnknown(
                        "No cause can be named: no node that could be read is suitable, and "
                                + Phrases.some(new TreeSet<>(nodes)) + " could not be decoded.",
                        "the node does not decode"));
    }

    private static Verdict nodesUnknown(String explanation, String trouble) {
        Hint hint =
                new Hint(Obstacle.UNCLEAR, "Read the pod's events, and the exporter's log for why " + trouble + ".");
        return Verdict.of(Cause.UNKNOWN, hint, ApiResource.NODES.plural(), () -> explanation);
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
