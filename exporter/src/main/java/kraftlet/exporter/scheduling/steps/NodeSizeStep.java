package kraftlet.exporter.scheduling.steps;

import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.Check;
import kraftlet.exporter.scheduling.ClusterIndex;
import kraftlet.exporter.scheduling.Culprit;

/** Keeps the nodes that would fit the pod if they were empty. Mirrors NodeResourcesFit. */
public final class NodeSizeStep implements Step<Resources> {
    @Override
    public Check check() {
        return Check.NODE_SIZE;
    }

    @Override
    public Resources read(Pod pod, ClusterIndex index) {
        return pod.constraints().requests();
    }

    @Override
    public Filter prepare(Resources requests, ClusterIndex index) {
        Demand demand = new Demand(requests, node -> node.node().allocatable());
        return Filter.of(demand::fits, nodes -> new Culprit.TooLarge(demand.shortage(nodes)));
    }
}
