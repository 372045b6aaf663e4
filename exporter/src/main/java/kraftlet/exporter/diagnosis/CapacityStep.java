package kraftlet.exporter.diagnosis;

import java.util.List;
import kraftlet.exporter.model.Pod;

/** Keeps the nodes that fit the pod beside the pods that they hold. */
final class CapacityStep implements Step {
    @Override
    public String name() {
        return "free capacity";
    }

    @Override
    public Cause cause() {
        return Cause.INSUFFICIENT_CAPACITY;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        Shortage shortage = new Shortage(pod.constraints().requests(), Host::free);
        return Outcome.keeping(
                nodes,
                shortage::fits,
                () -> shortage.explain(
                        nodes,
                        "free",
                        resource -> "Add a suitable node, or free " + resource
                                + " on one. Pods that are bound there count whether or not they run."));
    }
}
