package kraftlet.exporter.scheduling.steps;

import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.Check;
import kraftlet.exporter.scheduling.ClusterIndex;
import kraftlet.exporter.scheduling.Culprit;
import kraftlet.exporter.scheduling.NodeInfo;

/** Keeps the nodes that fit the pod beside the pods that they hold. Mirrors NodeResourcesFit. */
public final class CapacityStep implements Step<Resources> {
    @Override
    public Check check() {
        return Check.CAPACITY;
    }

    @Override
    public Resources read(Pod pod, ClusterIndex index) {
        return pod.constraints().requests();
    }

    @Override
    public Filter prepare(Resources requests, ClusterIndex index) {
        Demand demand = new Demand(requests, NodeInfo::free);
        return Filter.of(demand::fits, nodes -> new Culprit.NoRoom(demand.shortage(nodes)));
    }
}
