package kraftlet.exporter.diagnosis;

import java.util.List;
import kraftlet.exporter.model.Pod;

/** Keeps the nodes that would fit the pod if they were empty. */
final class NodeSizeStep implements Step {
    @Override
    public String name() {
        return "node size";
    }

    @Override
    public Cause cause() {
        return Cause.EXCEEDS_NODE_SIZE;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        Shortage shortage =
                new Shortage(pod.constraints().requests(), host -> host.node().allocatable());
        return Outcome.keeping(
                nodes,
                shortage::fits,
                () -> shortage.explain(nodes, "allocatable", resource -> remedy(resource, nodes)));
    }

    private static String remedy(String resource, List<Host> nodes) {
        if (nodes.stream().allMatch(host -> host.node().allocatable().get(resource) == 0)) {
            return "No suitable node advertises any " + resource
                    + ". Check what should report it there (the kubelet, virtual or"
                    + " not, or a device plugin), or add a node that has it. Freeing room will not help.";
        }
        return "Lower the pod's " + resource
                + " request (init containers, sidecars and overhead count too), or add a larger node."
                + " Freeing room will not help.";
    }
}
