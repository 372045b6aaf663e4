package kraftlet.exporter.scheduling.steps;

import java.util.EnumSet;
import java.util.List;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.TaintKind;

/**
 * Keeps the nodes that are neither cordoned nor about to be removed, unless the pod tolerates that. Mirrors
 * NodeUnschedulable and TaintToleration.
 */
public final class CordonStep extends TolerationStep {
    @Override
    public Check check() {
        return Check.CORDONS;
    }

    @Override
    public Filter prepare(List<Toleration> tolerations, ClusterIndex index) {
        Repellents closed = new Repellents(tolerations, EnumSet.of(TaintKind.CORDON, TaintKind.REMOVAL));
        Repellents removal = new Repellents(tolerations, EnumSet.of(TaintKind.REMOVAL));
        boolean heedsCordon = closed.includes(Taint.CORDON);
        return Filter.of(node -> !(heedsCordon && node.isCordoned()) && closed.noneOn(node), nodes -> {
            NodeSet staying = nodes.where(removal::noneOn);
            return new Culprit.Cordoned(
                    nodes,
                    longest(staying.isEmpty() ? nodes : staying, closed::addedTo),
                    removal.on(nodes.without(staying)));
        });
    }
}
