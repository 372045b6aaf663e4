package kraftlet.exporter.scheduling.steps;

import java.util.List;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.Check;
import kraftlet.exporter.scheduling.ClusterIndex;
import kraftlet.exporter.scheduling.Culprit;
import kraftlet.exporter.scheduling.NodeInfo;
import kraftlet.exporter.scheduling.Sample;
import kraftlet.exporter.scheduling.devices.DeviceNeeds;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the nodes that fit the pod beside the pods that they hold, and those that are nominated for them. Mirrors
 * NodeResourcesFit.
 */
public final class CapacityStep implements Step<CapacityStep.Input> {
    /**
     * The requests, and what decides for whom room is held.
     *
     * @param served those of the resources that a DeviceClass serves
     * @param self the pod, if it is nominated itself
     */
    public record Input(
            Resources requests,
            List<String> served,
            int priority,
            @Nullable Key self) {}

    @Override
    public Check check() {
        return Check.CAPACITY;
    }

    @Override
    public Input read(Pod pod, ClusterIndex index) {
        return new Input(
                pod.constraints().requests(),
                DeviceNeeds.servedResources(pod, index),
                pod.spec().priority(),
                pod.status().nominatedNode().isEmpty() || pod.isBound() ? null : pod.key());
    }

    @Override
    public Filter prepare(Input input, ClusterIndex index) {
        Demand beforeHolds = Demand.of(input.requests, input.served, NodeInfo::free);
        Demand demand = index.nominated().isEmpty()
                ? beforeHolds
                : Demand.of(input.requests, input.served, node -> {
                    Resources left = node.free();
                    for (Pod nominee : nominees(input, node, index)) {
                        left = left.less(nominee.constraints().requests());
                    }
                    return left;
                });
        return Filter.of(demand::fits, nodes -> {
            List<Key> heldFor = index.nominated().isEmpty()
                    ? List.of()
                    : nodes.where(beforeHolds::fits).stream()
                            .flatMap(node -> nominees(input, node, index).stream())
                            .map(Pod::key)
                            .sorted()
                            .toList();
            return new Culprit.NoRoom(demand.shortage(nodes), Sample.of(heldFor));
        });
    }

    /** The scheduler holds a node's room for the pods that are nominated for it, against pods of no higher priority. */
    private static List<Pod> nominees(Input input, NodeInfo node, ClusterIndex index) {
        List<Pod> nominated = index.nominated().getOrDefault(node.name(), List.of());
        return nominated.isEmpty()
                ? nominated
                : nominated.stream()
                        .filter(pod -> pod.spec().priority() >= input.priority
                                && !pod.key().equals(input.self))
                        .toList();
    }
}
