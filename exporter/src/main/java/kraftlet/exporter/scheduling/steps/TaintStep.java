package kraftlet.exporter.scheduling.steps;

import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.TaintKind;

/** Keeps the nodes with no untolerated taint, other than those that say a node is down or cordoned. Mirrors TaintToleration. */
public final class TaintStep extends TolerationStep {
    @Override
    public Check check() {
        return Check.TAINTS;
    }

    @Override
    public Filter prepare(List<Toleration> tolerations, ClusterIndex index) {
        Repellents repellents = new Repellents(
                tolerations, EnumSet.complementOf(EnumSet.of(TaintKind.DOWN, TaintKind.CORDON, TaintKind.REMOVAL)));
        return Filter.of(repellents::noneOn, nodes -> blame(repellents, nodes));
    }

    private static Culprit blame(Repellents repellents, NodeSet nodes) {
        Map<Taint, Integer> carriers = new LinkedHashMap<>();
        for (NodeInfo node : nodes) {
            for (Taint taint : node.taints()) {
                carriers.merge(taint, 1, Integer::sum);
            }
        }
        carriers.keySet().removeIf(taint -> !repellents.includes(taint));
        Taint commonest = Collections.max(carriers.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        carriers.remove(commonest);
        return new Culprit.Tainted(
                commonest, nodes.where(node -> node.taints().contains(commonest)), nodes, Sample.of(carriers.keySet()));
    }
}
