package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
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
        // The node lists behind the words are large, so they are dropped here and worked out again if asked for.
        Supplier<Words> wording = () -> new Run(pod).words();
        Verdict shared = answers.computeIfAbsent(question(pod), unused -> {
            Run run = new Run(pod);
            return new Verdict(run.cause, List.copyOf(run.results), wording);
        });
        // Claims that are alike give one cause, but the words name the pod's own.
        return pod.claims().isEmpty() ? shared : new Verdict(shared.cause(), shared.steps(), wording);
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

    private final class Run {
        private final List<StepResult> results = new ArrayList<>();
        private final List<Supplier<String>> remarks = new ArrayList<>();
        private final Supplier<Words> wording;
        private final Cause cause;

        Run(Pod pod) {
            List<Host> nodes = cluster.hosts();
            for (Step step : STEPS) {
                Step.Outcome outcome = step.apply(pod, nodes, cluster);
                results.add(new StepResult(
                        step.name(), outcome.kept().size(), outcome.skipped().isEmpty() ? "" : SKIPPED));
                remarks.add(outcome::skipped);
                if (outcome.kept().isEmpty()) {
                    cause = step.cause();
                    wording = outcome.whyNone();
                    return;
                }
                if (outcome.kept().size() < nodes.size()) {
                    remarks.add(outcome.narrowedBy());
                }
                nodes = outcome.kept();
            }
            List<Host> survivors = nodes;
            cause = Cause.UNKNOWN;
            wording = () -> new Words(
                    pod.constraints().schedulerName(),
                    "Every step is passed by " + Words.some(survivors) + ", yet the scheduler has not placed the pod.",
                    "Read the pod's events. The scheduler may be about to retry, or a rule that"
                            + " is not checked here applies: a device claim, a volume limit, storage capacity or a plugin.");
        }

        Words words() {
            Words words = wording.get();
            for (Supplier<String> remark : remarks) {
                String sentence = remark.get();
                words = sentence.isEmpty() ? words : words.plus(sentence);
            }
            return words;
        }
    }
}
