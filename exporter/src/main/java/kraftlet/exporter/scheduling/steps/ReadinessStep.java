package kraftlet.exporter.scheduling.steps;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.Check;
import kraftlet.exporter.scheduling.ClusterIndex;
import kraftlet.exporter.scheduling.Culprit;
import kraftlet.exporter.scheduling.Sample;

/** Keeps the nodes with no untolerated taint that says they are down. Mirrors TaintToleration. */
public final class ReadinessStep extends TolerationStep {
    @Override
    public Check check() {
        return Check.READINESS;
    }

    @Override
    public Filter prepare(List<Toleration> tolerations, ClusterIndex index) {
        Repellents repellents = new Repellents(tolerations, Taint::marksNotReady);
        return Filter.of(
                repellents::noneOn,
                nodes -> new Culprit.NotReady(
                        nodes,
                        Sample.of(
                                nodes,
                                Sample.SIZE,
                                node -> new Culprit.NodeTaint(node.name(), requireNonNull(repellents.firstOn(node))))));
    }
}
