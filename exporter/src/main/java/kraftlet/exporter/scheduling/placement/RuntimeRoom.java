package kraftlet.exporter.scheduling.placement;

import java.util.List;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Two bounds on a runtime's nodes that the scheduler does not know. The limits of instances that are sized by limits may
 * add up to some multiple of what a node advertises, and what other pods take of a virtual node's host is not free on
 * it. A resource that a node does not advertise sets no bound.
 */
public record RuntimeRoom(RuntimeSpec runtime, boolean byLimits) {
    public static final List<String> RESOURCES = List.of(Resources.CPU, Resources.MEMORY);

    /** How many more such pods the node may take, as it is in that index or fork. */
    public long slots(ClusterIndex index, NodeInfo node, Pod pod) {
        return Math.min(slots(index, node, pod, Resources.CPU), slots(index, node, pod, Resources.MEMORY));
    }

    public long slots(ClusterIndex index, NodeInfo node, Pod pod, String resource) {
        long advertised = node.node().allocatable().get(resource);
        if (advertised == 0 || !runtime.nodeSelector().matches(node.node().labels())) {
            return Integer.MAX_VALUE;
        }
        long reserved = ofHost(index, node, resource, false);
        if (!byLimits) {
            return reserved == 0
                    ? Integer.MAX_VALUE
                    : Slots.times(node.free().get(resource) - reserved, size(pod, resource));
        }
        // What the host's pods request cannot be overcommitted, and their limits add to those of the instances.
        long cap = Math.min(
                cap(advertised - reserved, resource), cap(advertised, resource) - ofHost(index, node, resource, true));
        return Slots.times(Math.max(0, cap) - node.committed().get(resource), size(pod, resource));
    }

    /** What the pod counts as. */
    public long size(Pod pod, String resource) {
        return (byLimits ? pod.spec().committed() : pod.constraints().requests()).get(resource);
    }

    /** Whether one such pod is over the bound even on the empty node. */
    public boolean exceeds(NodeInfo node, Pod pod) {
        return byLimits
                && RESOURCES.stream().anyMatch(resource -> {
                    long advertised = node.node().allocatable().get(resource);
                    return advertised > 0 && size(pod, resource) > cap(advertised, resource);
                });
    }

    private long cap(long amount, String resource) {
        return (long) (runtime.overcommit().of(resource) * (double) amount);
    }

    /** The machine that the node runs on, if that is another node of the cluster. */
    public @Nullable NodeInfo host(ClusterIndex index, NodeInfo node) {
        String prefix = runtime.nodePrefix();
        return prefix.isEmpty() || !node.name().startsWith(prefix)
                ? null
                : index.node(node.name().substring(prefix.length()));
    }

    /** The requests or limits of the host's pods, but for the runtime's own agent. They first use what the host has beyond the node. */
    public long ofHost(ClusterIndex index, NodeInfo node, String resource, boolean limits) {
        NodeInfo host = host(index, node);
        if (host == null) {
            return 0;
        }
        long taken = (limits ? host.committed() : host.requested()).get(resource);
        for (Pod pod : host.daemons()) {
            if (pod.workload().key().equals(runtime.agent())) {
                taken -= (limits ? pod.spec().committed() : pod.constraints().requests()).get(resource);
            }
        }
        long beyond = Math.max(
                0,
                host.node().allocatable().get(resource)
                        - node.node().allocatable().get(resource));
        return Math.max(0, taken - beyond);
    }
}
