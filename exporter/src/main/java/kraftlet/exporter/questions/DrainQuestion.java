package kraftlet.exporter.questions;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.placement.Drain;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.FitWording;
import kraftlet.exporter.wording.Phrases;

/** Whether the pods of some nodes would find room elsewhere. */
final class DrainQuestion {
    private DrainQuestion() {}

    static DrainAnswer answer(ClusterIndex index, List<RuntimeSpec> runtimes, List<String> names, Freshness freshness) {
        List<String> notes = new ArrayList<>(freshness.notes());
        Map<String, NodeInfo> nodes = new LinkedHashMap<>();
        for (String name : names) {
            List<NodeInfo> meant = meant(index, runtimes, name.replaceFirst("^nodes?/", ""));
            // Stale data cannot show that a node does not exist.
            if (meant.isEmpty() && !freshness.stale()) {
                throw new BadInputException("the cluster has no node " + SizedInstance.echo(name));
            }
            meant.forEach(node -> nodes.put(node.name(), node));
        }
        List<Pod> pods = nodes.values().stream()
                .flatMap(node ->
                        node.pods().stream().filter(pod -> pod.nodeName().equals(node.name())))
                .filter(pod -> pod.deletion() == null)
                .toList();
        List<Pod> leaving =
                pods.stream().filter(pod -> !pod.isDaemon() && !pod.isStatic()).toList();
        Drain.Result result = Drain.of(index, nodes.values(), leaving);
        boolean safe = result.stranded().isEmpty();
        addNotes(notes, leaving, result);
        return new DrainAnswer(
                List.copyOf(nodes.keySet()),
                freshness.stale() || (safe && !result.certain()) ? Outcome.UNKNOWN : safe ? Outcome.YES : Outcome.NO,
                freshness.stale(),
                leaving.size() - result.stranded().size(),
                pods.size() - leaving.size(),
                result.estimate(),
                describe(result.stranded()),
                List.copyOf(notes));
    }

    /** The node itself, and the virtual nodes that go down with it. Their host need not be a node of the cluster. */
    private static List<NodeInfo> meant(ClusterIndex index, List<RuntimeSpec> runtimes, String name) {
        Stream<NodeInfo> hosted = runtimes.stream()
                .filter(runtime -> !runtime.nodePrefix().isEmpty())
                .flatMap(runtime -> Stream.ofNullable(index.node(runtime.nodePrefix() + name))
                        .filter(node ->
                                runtime.nodeSelector().matches(node.node().labels())));
        return Stream.concat(Stream.ofNullable(index.node(name)), hosted).toList();
    }

    private static List<DrainAnswer.StrandedPod> describe(List<Drain.Stranded> stranded) {
        IdentityHashMap<Fit, Words> words = new IdentityHashMap<>();
        return stranded.stream()
                .map(one -> new DrainAnswer.StrandedPod(
                        one.pod().key(),
                        one.pod().nodeName(),
                        FitWording.cause(one.why()),
                        words.computeIfAbsent(one.why(), why -> words(why, one.pod()))))
                .sorted(Comparator.comparing(DrainAnswer.StrandedPod::key))
                .toList();
    }

    /** The usual remedy for a cordon is to lift it, but here the cordon is the question. */
    private static Words words(Fit why, Pod pod) {
        Words words = FitWording.words(why, pod);
        return FitWording.cause(why) == Cause.NODES_CORDONED
                ? new Words(
                        words.detail(),
                        "Once the drain begins, no open node suits the pod. " + words.explanation(),
                        "Provide another node that suits the pod, or accept that it is down until the drain is over.")
                : words;
    }

    private static void addNotes(List<String> notes, List<Pod> leaving, Drain.Result result) {
        List<Key> bare = leaving.stream()
                .filter(pod -> pod.controller() == null)
                .map(Pod::key)
                .sorted()
                .toList();
        if (!bare.isEmpty()) {
            notes.add("No controller would make these pods again: " + Phrases.some(bare) + ".");
        }
        if (!result.certain()) {
            notes.add(
                    "Some pods' volumes or devices could not be checked: what that needs is not in the dump or cannot be read.");
        }
        if (result.luckier()) {
            notes.add("Fewer pods are stranded in another order. Moving the largest first may help.");
        } else if (result.estimate()) {
            notes.add("The answer is an estimate: it can depend on the order in which the pods are placed.");
        }
    }
}
