package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.AgentCheck;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.rejected.AutoscalerVerdict;
import kraftlet.exporter.diagnosis.rules.rejected.ProvisionerEvents;
import kraftlet.exporter.diagnosis.rules.rejected.RejectedPods;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.scheduling.Narrowing;

/** Why something has no node. The first rule that holds gives the cause; if none does, the narrowing gives it. */
public final class WaitingRules {

    private final List<Rule<Observation>> withOrWithoutPod;
    private final List<Rule<Observation.OfPod>> withPod;
    private final AutoscalerVerdict autoscaler;
    private final RejectedPods rejected;

    public WaitingRules(Context context) {
        AgentCheck agents = new AgentCheck(context);

        // What the owner must correct comes first, since the instance would not run with a node either.
        this.withOrWithoutPod = List.of(Gated::forItsOwner, new RuntimeMissing(context, agents), new Gated(context));
        this.withPod = List.of(
                new DeviceClaimMissing(context, new Narrowing(context.index())),
                new ClaimPending(context, new ProvisionerEvents(context)),
                new SchedulerSilent(context));
        this.autoscaler = new AutoscalerVerdict(context);
        this.rejected = new RejectedPods(context, agents);
    }

    /** The causes that need no narrowing, and so cost little. */
    public Optional<Verdict> beforeScheduler(Observation.OfPod seen) {
        return Rule.first(withOrWithoutPod, seen)
                .map(verdict ->
                        verdict.cause() == Cause.RUNTIME_MISSING ? autoscaler.explain(verdict, seen.pod()) : verdict)
                .or(() -> Rule.first(withPod, seen));
    }

    /** For a pod of which {@link #beforeScheduler} says nothing. */
    public Verdict atScheduler(Observation.OfPod seen) {
        return rejected.of(seen);
    }

    /** What holds back an Instance before anybody would make its pod. */
    public Optional<Verdict> beforePod(Observation.Podless seen) {
        return Rule.first(withOrWithoutPod, seen);
    }
}
