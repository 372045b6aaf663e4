package kraftlet.exporter.diagnosis;

import java.util.List;
import java.util.function.Function;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Taint;
import org.jspecify.annotations.Nullable;

/** Keeps the nodes with no untolerated not-ready or unreachable taint. */
final class ReadinessStep implements Step {
    @Override
    public String name() {
        return "node readiness";
    }

    @Override
    public Cause cause() {
        return Cause.NODES_NOT_READY;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        Function<Host, @Nullable Taint> repellent =
                host -> pod.constraints().repellent(host.node(), Taint::marksNotReady);
        return Outcome.keeping(
                nodes,
                host -> !host.repels(pod.constraints(), Taint::marksNotReady),
                () -> new Words(
                        nodes.get(0).name(),
                        "The pod is kept off " + Words.suitable(nodes) + " for not being ready: "
                                + Words.some(nodes, host -> host.name() + " (" + repellent.apply(host) + ")") + ".",
                        "Bring one of these nodes back (check its kubelet, virtual or not, and its network), or add a suitable node."));
    }
}
