package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/** The ordered lists of rules for stranded pods and Instances. The first rule that holds gives the cause. */
public final class StrandedRules {
    private final Context context;
    private final List<Rule<? super Candidate.OfPod>> podRules;
    private final List<Rule<? super Candidate.Podless>> podlessRules;

    public StrandedRules(Context context) {
        this.context = context;
        podRules = List.of(
                new NodeLost(context),
                new StrayOnVirtualNode(context),
                new StuckTerminating(context),
                new InstanceTerminating(context),
                new BadImageOrConfig(context),
                new CrashLooping(context),
                new NotStarting(context));
        podlessRules = List.of(new InstanceTerminating(context), new FailedPull(context));
    }

    /** Empty for a pod that runs, and for one that still waits for a node. */
    public Optional<Verdict> ofPod(Candidate.OfPod candidate) {
        return Rule.first(podRules, candidate);
    }

    /** A kubelet gives a deleted pod its final phase, so one that a finalizer holds is mostly Succeeded or Failed. */
    public Optional<Verdict> ofFinishedPod(Candidate.OfPod candidate) {
        return new StuckTerminating(context).apply(candidate);
    }

    public Optional<Verdict> ofPodless(Candidate.Podless candidate) {
        return Rule.first(podlessRules, candidate);
    }

    /** For an instance's pod that has failed, where there is no Instance object. */
    public Optional<Verdict> ofFailedPod(Pod pod) {
        return new FailedPull(context).of(pod, null);
    }

    /** Adds to {@code no_pod} what the failed pod, the Instance and their Events say, and decides the fault by that. */
    public Verdict sharpen(Verdict noPod, Candidate.Podless candidate) {
        Pod failed = candidate.failedPod();
        PodEvidence said = failed == null
                ? PodEvidence.of(candidate.instance())
                : PodEvidence.of(failed, null, candidate.instance(), context);
        boolean owners = said.instanceBlamesOwner();
        List<Event> warnings = PodEvents.warningsSince(candidate.instance().uid(), candidate.since(), context);
        return noPod.withFault(owners ? Fault.TENANT : Fault.PLATFORM)
                .reworded(words -> new Words(
                        words.detail(),
                        words.explanation() + said.sentences() + PodEvidence.quote(warnings),
                        owners ? said.ownersRemedy(context, candidate.key()) : words.remedy()))
                .citing(Stream.concat(said.events().stream(), warnings.stream()).toList())
                .sharpenedBy(ApiResource.EVENTS);
    }

    /** Whether any rule could hold for the pod at that position of the inventory. This spares nearly every pod the list. */
    public boolean concerns(int position, @Nullable Instance instance) {
        PodList pods = context.snapshot().inventory().podList();
        return !pods.isSettled(position)
                || (instance != null && instance.deletion() != null)
                || context.wasLooping(position)
                || context.index().isLost(pods.nodeName(position));
    }
}
