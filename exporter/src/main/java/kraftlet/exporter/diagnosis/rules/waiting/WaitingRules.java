package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.AgentCheck;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Shortfall;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.rejected.AutoscalerVerdict;
import kraftlet.exporter.diagnosis.rules.rejected.RejectedPods;
import kraftlet.exporter.report.Cause;

/** Why something has no node. The first rule that holds gives the cause; if none does, the narrowing gives it. */
public final class WaitingRules {
    private final Context context;
    private final List<Rule<Candidate>> withOrWithoutPod;
    private final List<Rule<Candidate.OfPod>> withPod;
    private final AutoscalerVerdict autoscaler;
    private final RejectedPods rejected;

    public WaitingRules(Context context) {
        AgentCheck agents = new AgentCheck(context);
        this.context = context;
        // What the owner must correct comes first, since the instance would not run with a node either.
        this.withOrWithoutPod = List.of(
                new QuotaExceeded(),
                new MissingReference(),
                new InvalidRequest(),
                new RuntimeMissing(context, agents),
                new Gated(context));
        this.withPod =
                List.of(new DeviceClaimMissing(context), new ClaimPending(context), new SchedulerSilent(context));
        this.autoscaler = new AutoscalerVerdict(context);
        this.rejected = new RejectedPods(context, agents);
    }

    /** The causes that need no narrowing, and so cost little. */
    public Optional<Verdict> beforeScheduler(Candidate.OfPod candidate) {
        return Rule.first(withOrWithoutPod, candidate)
                .map(verdict -> verdict.cause() == Cause.RUNTIME_MISSING
                        ? autoscaler.explain(verdict, candidate.pod())
                        : verdict)
                .or(() -> Rule.first(withPod, candidate));
    }

    /** For a pod of which {@link #beforeScheduler} says nothing. */
    public Verdict atScheduler(Candidate.OfPod candidate) {
        return rejected.of(candidate);
    }

    public Verdict ofPodless(Candidate.Podless candidate) {
        return Rule.first(withOrWithoutPod, candidate).orElseGet(() -> NoPod.of(candidate));
    }

    public List<Shortfall> refusedControllers() {
        return new PodRefused(context).all();
    }
}
