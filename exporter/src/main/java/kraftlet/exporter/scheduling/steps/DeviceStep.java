package kraftlet.exporter.scheduling.steps;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.devices.DeviceAllocator;
import kraftlet.exporter.scheduling.devices.DeviceNeeds;
import kraftlet.exporter.scheduling.devices.DeviceNeeds.Want;
import kraftlet.exporter.scheduling.devices.Truth;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Remark;
import kraftlet.exporter.scheduling.result.Shortage;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the nodes that have devices for the pod's claims. Mirrors DynamicResources. Like requests it is applied twice:
 * early, as if no device were in use, and late, to those that are free.
 */
public record DeviceStep(boolean onlyFree) implements Step<DeviceNeeds> {
    @Override
    public Check check() {
        return onlyFree ? Check.FREE_DEVICES : Check.DEVICES;
    }

    @Override
    public boolean isAlwaysListed() {
        return false;
    }

    @Override
    public @Nullable DeviceNeeds read(Pod pod, ClusterIndex index) {
        return DeviceNeeds.of(pod, index);
    }

    @Override
    public Filter prepare(DeviceNeeds needs, ClusterIndex index) {
        Culprit fault = needs.fault();
        return fault != null
                ? Filter.of(node -> false, nodes -> fault)
                : new Allocation(needs, new DeviceAllocator(needs, index, onlyFree), onlyFree);
    }

    private record Allocation(DeviceNeeds needs, DeviceAllocator allocator, boolean onlyFree) implements Filter {
        private Truth judge(NodeInfo node) {
            return needs.allocated().stream().allMatch(claim -> claim.nodes().matches(node.node()))
                    ? allocator.judge(node)
                    : Truth.NO;
        }

        /** What cannot be judged passes, unless the scheduler has said otherwise; and that is heeded last of all. */
        @Override
        public boolean allows(NodeInfo node) {
            Truth verdict = judge(node);
            return verdict == Truth.YES || (verdict == Truth.UNKNOWN && !(onlyFree && needs.rejected()));
        }

        @Override
        public boolean orderMatters() {
            return needs.wants().size() > 1
                    || needs.wants().stream()
                            .anyMatch(want -> want.extendedResource().isEmpty());
        }

        @Override
        public List<Remark> remarks(NodeSet before, NodeSet after) {
            if (onlyFree) {
                return after.stream().anyMatch(node -> judge(node) == Truth.UNKNOWN)
                        ? List.of(new Remark.DevicesUnjudged(needs.unseen()))
                        : List.of();
            }
            return after.size() < before.size() ? List.of(new Remark.HasDevices(after)) : List.of();
        }

        @Override
        public Culprit blame(NodeSet nodes) {
            NodeSet left = nodes;
            for (DeviceNeeds.Allocated claim : needs.allocated()) {
                NodeSet reached = left.where(node -> claim.nodes().matches(node.node()));
                if (reached.isEmpty()) {
                    return new Culprit.DevicesElsewhere(claim.claim(), claim.nodes(), left);
                }
                left = reached;
            }
            NodeSet uncertain = left.where(node -> judge(node) == Truth.UNKNOWN);
            if (!uncertain.isEmpty()) {
                List<String> classes =
                        needs.wants().stream().map(Want::className).distinct().toList();
                return new Culprit.DevicesRefused(Sample.of(classes), uncertain, needs.unseen());
            }
            Map.Entry<Want, NodeSet> commonest = left.commonest(
                    needs.wants(),
                    (want, node) ->
                            allocator.wantsOn(node).contains(want) && allocator.judge(List.of(want), node) == Truth.NO);
            Want want = commonest.getKey();
            NodeSet lacking = commonest.getValue();
            List<Shortage.Room> roomiest = lacking.stream()
                    .map(node -> new Shortage.Room(node.name(), allocator.count(want, node)))
                    .sorted(Comparator.comparingLong(Shortage.Room::amount).reversed())
                    .toList();
            return new Culprit.NoDevices(
                    want.options().get(0), want.extendedResource(), onlyFree, Sample.of(roomiest), left);
        }
    }
}
