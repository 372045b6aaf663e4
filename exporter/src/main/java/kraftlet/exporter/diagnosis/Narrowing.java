package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Spread;

/** Starts from all nodes and applies the steps in order. The cause is the step that leaves none. */
final class Narrowing {
    /** The first five ask which nodes the pod is meant for, the rest what is wrong with those nodes now. */
    private static final List<Step> STEPS = List.of(
            new NodeSelectorStep(),
            new NodeSizeStep(),
            new VolumeStep(),
            new PodAffinityStep(),
            new TaintStep(),
            new ReadinessStep(),
            new CordonStep(),
            new CapacityStep(),
            new HostPortStep(),
            new SpreadStep(),
            new AntiAffinityStep());

    private static final String SKIPPED = "skipped: what it needs is not in the dump or cannot be read";

    /** All that the steps read of a pod. Pods that agree in it share one verdict. */
    private record Question(
            Constraints constraints, String namespace, Map<String, String> labels, List<Object> storage) {}

    private final Cluster cluster;
    private final Map<Question, Verdict> answers = new HashMap<>();

    Narrowing(Cluster cluster) {
        this.cluster = cluster;
    }

    Verdict of(Pod pod) {
        Verdict shared = answers.computeIfAbsent(question(pod), unused -> narrow(pod));
        if (pod.claims().isEmpty()) {
            return shared;
        }
        // Claims that are alike give one cause, but the words name the pod's own.
        return new Verdict(shared.cause(), shared.steps(), () -> narrow(pod).words());
    }

    private Question question(Pod pod) {
        Constraints constraints = pod.constraints();
        Set<String> ownKeys = new HashSet<>();
        Stream.concat(
                        constraints.affinity().stream().map(AffinityTerm::selector),
                        constraints.spread().stream().map(Spread::selector))
                .forEach(selector -> selector.requirements().forEach(requirement -> ownKeys.add(requirement.key())));
        Map<String, String> labels = new HashMap<>(pod.labels());
        labels.keySet()
                .removeIf(key -> !ownKeys.contains(key) && !cluster.placed().isWatchedLabel(key));
        return new Question(
                constraints,
                pod.namespace(),
                labels,
                pod.claims().isEmpty() ? List.of() : new ClaimCheck(pod, cluster).likeness());
    }

    private Verdict narrow(Pod pod) {
        List<StepResult> results = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        List<Host> nodes = cluster.hosts();
        for (Step step : STEPS) {
            Step.Outcome outcome = step.apply(pod, nodes, cluster);
            results.add(new StepResult(
                    step.name(), outcome.kept().size(), outcome.skipped().isEmpty() ? "" : SKIPPED));
            remarks.add(outcome.skipped());
            if (outcome.kept().isEmpty()) {
                return verdict(step.cause(), results, outcome.whyNone().get(), remarks);
            }
            if (outcome.kept().size() < nodes.size()) {
                remarks.add(outcome.narrowedBy().get());
            }
            nodes = outcome.kept();
        }
        Words words = new Words(
                pod.constraints().schedulerName(),
                "Every step is passed by " + Words.some(nodes) + ", yet the scheduler has not placed the pod.",
                "Read the pod's events. The scheduler may be about to retry, or a rule that is not checked here applies:"
                        + " a device claim, a volume limit, storage capacity or a plugin.");
        return verdict(Cause.UNKNOWN, results, words, remarks);
    }

    private static Verdict verdict(Cause cause, List<StepResult> steps, Words words, List<String> remarks) {
        String more = remarks.stream().filter(remark -> !remark.isEmpty()).collect(Collectors.joining(" "));
        Words whole = more.isEmpty() ? words : words.plus(more);
        return new Verdict(cause, List.copyOf(steps), () -> whole);
    }
}
