package kraftlet.exporter.scheduling.steps;

import java.util.List;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.Check;
import kraftlet.exporter.scheduling.ClusterIndex;
import kraftlet.exporter.scheduling.Culprit;

/** Keeps the nodes that are not cordoned, or whose cordon the pod tolerates. Mirrors NodeUnschedulable and TaintToleration. */
public final class CordonStep extends TolerationStep {
    @Override
    public Check check() {
        return Check.CORDONS;
    }

    @Override
    public Filter prepare(List<Toleration> tolerations, ClusterIndex index) {
        Repellents repellents = new Repellents(tolerations, Taint::marksCordon);
        boolean heedsCordon = repellents.includes(Taint.CORDON);
        return Filter.of(node -> !(heedsCordon && node.isCordoned()) && repellents.noneOn(node), Culprit.Cordoned::new);
    }
}
