package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;

/** The ordered lists of rules for what has a node and is not running, or is not leaving. The first rule that holds gives the cause. */
public final class StrandedRules {
    private final Context context;
    private final List<Rule<? super Observation.OfPod>> anyPod;
    private final List<Rule<? super Observation.OfPod>> trying;
    private final List<Rule<? super Observation.Podless>> podless;
    private final List<Rule<Replaced>> replaced;
    private final OldRevision oldRevision;

    public StrandedRules(Context context) {
        this.context = context;
        FailedPull pull = new FailedPull(context);
        StuckTerminating terminating = new StuckTerminating(context);
        anyPod = List.of(
                new NodeLost(context), new StrayOnVirtualNode(context), terminating::ofPod, terminating::ofInstance);
        trying = List.of(
                pull,
                new BadImageOrConfig(context),
                new CrashLooping(context),
                new NotStarting(context, new NodePlugins(context)),
                new NotReady(context));
        podless = List.of(terminating::ofInstance, pull);
        replaced = List.of(new RefusedByNode(context), new EvictionLoop(context), new FailingJob(context));
        oldRevision = new OldRevision(context);
    }

    /** Empty for a pod that runs, and for one that still waits for a node. */
    public Optional<Verdict> of(Observation.OfPod seen) {
        Optional<Verdict> found = Rule.first(anyPod, seen);
        return found.isPresent() || !context.isTrying(seen)
                ? found
                : Rule.first(trying, seen)
                        .map(verdict -> StartErrors.withMemory(verdict, seen.pod(), context))
                        .map(verdict -> oldRevision.explain(verdict, seen.pod()));
    }

    public Optional<Verdict> of(Observation.Podless seen) {
        return Rule.first(podless, seen);
    }

    public Optional<Verdict> of(Observation.Succession seen) {
        return Rule.first(replaced, new Replaced(seen, context));
    }
}
