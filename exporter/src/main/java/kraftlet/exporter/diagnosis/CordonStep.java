package kraftlet.exporter.diagnosis;

import java.util.List;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Taint;

/** Keeps the nodes that are not cordoned, or whose cordon the pod tolerates. */
final class CordonStep implements Step {
    @Override
    public String name() {
        return "cordons";
    }

    @Override
    public Cause cause() {
        return Cause.NODES_CORDONED;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        Constraints constraints = pod.constraints();
        boolean heedsCordon = constraints.isRepelledBy(Taint.CORDON);
        return Outcome.keeping(
                nodes,
                host -> !(heedsCordon && host.node().cordoned()) && !host.repels(constraints, Taint::marksCordon),
                () -> new Words(
                        nodes.get(0).name(),
                        "Every suitable node that is ready is cordoned: " + Words.some(nodes) + ".",
                        "If its maintenance is over, run: kubectl uncordon "
                                + nodes.get(0).name()));
    }
}
