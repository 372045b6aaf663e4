package kraftlet.exporter.diagnosis;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Taint;

/** Keeps the nodes that match the nodeSelector and the required node affinity. */
final class NodeSelectorStep implements Step {
    static final String NAME = "node selector";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Cause cause() {
        return Cause.NO_MATCHING_NODE;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        Constraints constraints = pod.constraints();
        List<Host> matching = cluster.matching(constraints.nodeAffinity());
        Supplier<Words> whyNone = () -> explain(constraints.nodeAffinity(), cluster);
        // Nearly every pod fails on the control plane's taint, and that is hardly ever the reason.
        Outcome workers =
                Outcome.keeping(matching, host -> !host.repels(constraints, Taint::marksControlPlane), whyNone);
        return workers.kept().isEmpty() ? Outcome.of(matching, whyNone) : workers;
    }

    private static Words explain(NodeAffinity affinity, Cluster cluster) {
        if (cluster.hosts().isEmpty()) {
            return new Words("no nodes", "The cluster has no node at all.", "Add a node to the cluster.");
        }
        String remedy =
                "Correct the pod's nodeSelector or node affinity (a RuntimeClass or a webhook may have added to it), or add"
                        + " or label a node to match.";
        if (affinity.terms().isEmpty()) {
            return new Words(
                    "nodeSelectorTerms",
                    "The pod's required node affinity has only empty terms, which match no node.",
                    remedy);
        }
        List<Words> terms = affinity.terms().stream()
                .limit(3)
                .map(term -> explain(term, cluster))
                .toList();
        String lead = affinity.terms().size() == 1
                ? ""
                : "None of the pod's " + affinity.terms().size() + " node affinity terms matches. ";
        return new Words(
                terms.get(0).detail(),
                lead + terms.stream().map(Words::explanation).distinct().collect(Collectors.joining(" ")),
                remedy);
    }

    private static Words explain(NodeAffinity.Term term, Cluster cluster) {
        List<Requirement> unmet = term.labels().requirements().stream()
                .filter(requirement -> cluster.hostIndex()
                        .matching(new Selector(List.of(requirement)))
                        .isEmpty())
                .toList();
        if (!unmet.isEmpty()) {
            String sentences = unmet.stream()
                    .limit(3)
                    .map(requirement -> "No node matches " + requirement + "."
                            + cluster.nearMiss().describe(requirement))
                    .collect(Collectors.joining(" "));
            return new Words(unmet.get(0).toString(), sentences, "");
        }
        if (cluster.matching(new NodeAffinity(List.of(new NodeAffinity.Term(Selector.EVERYTHING, term.fields()))))
                .isEmpty()) {
            return new Words(term.fields().toString(), "No node matches " + term.fields() + ".", "");
        }
        return new Words(
                term.toString(), "Each of " + term + " is matched by some node, but no node matches them all.", "");
    }
}
