package kraftlet.exporter.scheduling.steps;

import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.devices.DeviceNeeds;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;

/** Keeps the nodes that would fit the pod if they were empty. Mirrors NodeResourcesFit. */
public final class NodeSizeStep implements Step<NodeSizeStep.Input> {
    /** The requests, and those of their resources that a DeviceClass serves. */
    public record Input(Resources requests, List<String> served) {}

    @Override
    public Check check() {
        return Check.NODE_SIZE;
    }

    @Override
    public Input read(Pod pod, ClusterIndex index) {
        return new Input(pod.constraints().requests(), DeviceNeeds.servedResources(pod, index));
    }

    @Override
    public Filter prepare(Input input, ClusterIndex index) {
        return new Demand(input.requests, input.served, index.allocatable(), Map.of(), index, Culprit.TooLarge::new);
    }
}
