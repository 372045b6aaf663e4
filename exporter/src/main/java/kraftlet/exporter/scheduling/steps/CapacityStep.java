package kraftlet.exporter.scheduling.steps;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.devices.DeviceNeeds;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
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
        // The scheduler holds a node's room for the pods that are nominated for it, against pods of no higher priority.
        Map<Integer, Resources> held = new HashMap<>();
        List<Placed> nominees = new ArrayList<>();
        index.nominated().forEach((name, pods) -> {
            NodeInfo node = index.node(name);
            for (Pod pod : pods) {
                if (node != null
                        && pod.spec().priority() >= input.priority
                        && !pod.key().equals(input.self)) {
                    nominees.add(new Placed(pod, node.index()));
                }
            }
        });
        nominees.forEach(one -> held.merge(one.node(), one.pod().constraints().requests(), Resources::plus));
        return new Demand(
                input.requests,
                input.served,
                index.free(),
                held,
                index,
                shortage -> new Culprit.NoRoom(shortage, heldFor(input, nominees, shortage.nodes(), index)));
    }

    /** The nominees on those nodes that would otherwise have room. */
    private static Sample<Key> heldFor(Input input, List<Placed> nominees, NodeSet nodes, ClusterIndex index) {
        return Sample.of(nominees.stream()
                .filter(one -> nodes.has(index.node(one.node()))
                        && input.requests.fitsIn(index.node(one.node()).free()))
                .map(one -> one.pod().key())
                .sorted()
                .toList());
    }
}
