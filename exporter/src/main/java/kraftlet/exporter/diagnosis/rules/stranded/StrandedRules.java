package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;

/** The ordered lists of rules for what has a node and is not running, or is not leaving. The first rule that holds gives the cause. */
public final class StrandedRules {
    private final List<Rule<? super Observation.OfPod>> anyPod;
    private final List<Rule<? super Observation.OfPod>> failing;
    private final List<Rule<? super Observation.Podless>> podless;
    private final List<Rule<Observation.Succession>> replaced;
    private final OldRevision oldRevision;

    public StrandedRules(Context context) {
        FailedPull pull = new FailedPull(context);
        anyPod = List.of(
                new NodeLost(context),
                new StrayOnVirtualNode(context),
                new StuckTerminating(context),
                new InstanceTerminating(context));
        failing = List.of(
                pull,
                new BadImageOrConfig(context),
                new CrashLooping(context),
                new NotStarting(context, new NodePlugins(context)),
                new NotReady(context));
        podless = List.of(new InstanceTerminating(context), pull);
        replaced = List.of(new RejectedByNode(context), new FailingJob(context));
        oldRevision = new OldRevision(context);
    }

    /** Empty for a pod that runs, and for one that still waits for a node. */
    public Optional<Verdict> of(Observation.OfPod seen) {
        return Rule.first(anyPod, seen)
                .or(() -> Rule.first(failing, seen).map(verdict -> oldRevision.explain(verdict, seen.pod())));
    }

    public Optional<Verdict> of(Observation.Podless seen) {
        return Rule.first(podless, seen);
    }

    public Optional<Verdict> of(Observation.Succession seen) {
        return Rule.first(replaced, seen);
    }
}
