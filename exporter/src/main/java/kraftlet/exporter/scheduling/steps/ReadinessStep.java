package kraftlet.exporter.scheduling.steps;

import java.util.EnumSet;
import java.util.List;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.TaintKind;

/** Keeps the nodes with no untolerated taint that says they are down. Mirrors TaintToleration. */
public final class ReadinessStep extends TolerationStep {
    @Override
    public Check check() {
        return Check.READINESS;
    }

    @Override
    public Filter prepare(List<Toleration> tolerations, ClusterIndex index) {
        Repellents down = new Repellents(tolerations, EnumSet.of(TaintKind.DOWN));
        return Filter.of(
                down::noneOn,
                nodes -> new Culprit.NotReady(
                        nodes,
                        longest(
                                nodes,
                                node -> node.node().ready()
                                        ? down.addedTo(node)
                                        : node.node().readyChanged()),
                        down.on(nodes)));
    }
}
