package kraftlet.exporter.scheduling.steps;

import java.util.EnumSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Remark;
import kraftlet.exporter.scheduling.result.TaintKind;

/** Keeps the nodes that match the nodeSelector and the required node affinity, and declare the features that the pod needs. Mirrors NodeAffinity and NodeDeclaredFeatures. */
public final class NodeSelectorStep implements Step<NodeSelectorStep.Input> {
    public record Input(
            NodeAffinity affinity, List<Toleration> tolerations, boolean storedOnControlPlane, List<String> features) {}

    @Override
    public Check check() {
        return Check.NODE_SELECTOR;
    }

    @Override
    public Input read(Pod pod, ClusterIndex index) {
        return new Input(
                pod.constraints().nodeAffinity(),
                pod.constraints().tolerations(),
                ControlPlaneNodes.holdsVolumeOf(pod, index),
                pod.spec().features());
    }

    @Override
    public Filter prepare(Input input, ClusterIndex index) {
        NodeSet selected = index.matching(input.affinity);
        // Where no node declares anything, either the scheduler does not ask or no node will do.
        boolean undeclared = !input.features.isEmpty()
                && index.nodes().stream()
                        .allMatch(node -> node.node().declaredFeatures().isEmpty());
        NodeSet matching = input.features.isEmpty() || undeclared
                ? selected
                : selected.where(node -> node.node().declaredFeatures().containsAll(input.features));
        // Nearly every pod is kept off virtual nodes and the control plane, and that is hardly ever the reason.
        Repellents virtual = new Repellents(input.tolerations, EnumSet.of(TaintKind.PROVIDER));
        Repellents reserved = new Repellents(input.tolerations, EnumSet.of(TaintKind.CONTROL_PLANE));
        NodeSet controlPlane = ControlPlaneNodes.labelled(index);
        NodeSet physical = matching.where(virtual::noneOn);
        NodeSet untainted = physical.where(reserved::noneOn);
        // Where there are workers, some installers close the control plane with a cordon and no taint.
        BooleanSupplier hasWorkers = () -> index.nodes().without(controlPlane).stream()
                .anyMatch(node -> virtual.noneOn(node) && reserved.noneOn(node));
        NodeSet cordoned = controlPlane.where(node -> node.node().cordoned());
        NodeSet workers = cordoned.isEmpty()
                        || input.storedOnControlPlane
                        || input.tolerations.stream().anyMatch(one -> one.tolerates(Taint.CORDON))
                        || !hasWorkers.getAsBoolean()
                ? untainted
                : untainted.without(cordoned);
        boolean onlyControlPlane = workers.isEmpty()
                && !physical.isEmpty()
                && !input.storedOnControlPlane
                && !ControlPlaneNodes.mayBeAskedForBy(input.affinity)
                && hasWorkers.getAsBoolean();
        return new Filter() {
            @Override
            public boolean allows(NodeInfo node) {
                return matching.has(node);
            }

            @Override
            public NodeSet keep(NodeSet nodes) {
                return nodes.within(matching.bits());
            }

            @Override
            public NodeSet suitable(NodeSet allowed) {
                if (onlyControlPlane) {
                    return allowed.without(matching);
                }
                NodeSet kept = allowed.within((workers.isEmpty() ? physical : workers).bits());
                return kept.isEmpty() ? allowed : kept;
            }

            @Override
            public List<Remark> remarks(NodeSet before, NodeSet after) {
                return undeclared ? List.of(new Remark.FeaturesUndeclared(input.features)) : List.of();
            }

            @Override
            public Culprit blame(NodeSet nodes) {
                if (nodes.isEmpty()) {
                    return new Culprit.NoNodes();
                }
                if (onlyControlPlane && nodes.stream().anyMatch(matching::has)) {
                    return new Culprit.OnlyControlPlane(input.affinity, physical);
                }
                NodeSet lacking = nodes.within(selected.bits());
                if (!lacking.isEmpty()) {
                    return new Culprit.FeatureMissing(
                            lacking.commonest(
                                            input.features,
                                            (feature, node) -> !node.node()
                                                    .declaredFeatures()
                                                    .contains(feature))
                                    .getKey(),
                            lacking);
                }
                return selected.isEmpty()
                        ? new Culprit.NoMatchingNode(
                                Sample.of(input.affinity.terms(), Sample.SIZE, term -> miss(term, index)),
                                index.nearMiss())
                        : notSelected(input.affinity, nodes.first());
            }
        };
    }

    /** The node matches no term, so it fails a requirement of the first. */
    private static Culprit notSelected(NodeAffinity affinity, NodeInfo node) {
        NodeAffinity.Term term = affinity.alternatives().get(0);
        Stream<Requirement> labels = Stream.concat(
                        affinity.common().requirements().stream(), term.labels().requirements().stream())
                .filter(one -> !one.accepts(node.label(one.key())));
        Stream<Requirement> fields = term.fields().requirements().stream()
                .filter(one -> !one.accepts(one.key().equals(NodeAffinity.NAME_FIELD) ? node.name() : null));
        return new Culprit.NotSelected(
                node.name(), Stream.concat(labels, fields).findFirst().orElseThrow());
    }

    private static Culprit.TermMiss miss(NodeAffinity.Term term, ClusterIndex index) {
        List<Requirement> unmet = term.labels().requirements().stream()
                .filter(requirement ->
                        index.matching(new Selector(List.of(requirement))).isEmpty())
                .limit(Sample.SIZE)
                .toList();
        if (!unmet.isEmpty()) {
            return new Culprit.TermMiss.Labels(unmet);
        }
        NodeAffinity byName = new NodeAffinity(List.of(new NodeAffinity.Term(Selector.EVERYTHING, term.fields())));
        return index.matching(byName).isEmpty()
                ? new Culprit.TermMiss.Fields(term.fields())
                : new Culprit.TermMiss.Combination(term);
    }
}
