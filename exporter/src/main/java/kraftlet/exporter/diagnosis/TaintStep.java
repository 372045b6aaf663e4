package kraftlet.exporter.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Taint;

/** Keeps the nodes with no untolerated taint, other than those that say a node is down or cordoned. */
final class TaintStep implements Step {
    @Override
    public String name() {
        return "taints";
    }

    @Override
    public Cause cause() {
        return Cause.UNTOLERATED_TAINT;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        Constraints constraints = pod.constraints();
        return Outcome.keeping(
                nodes,
                host -> constraints.repellent(host.node(), TaintStep::counts) == null,
                () -> explain(constraints, nodes));
    }

    private static boolean counts(Taint taint) {
        return !taint.marksNotReady() && !taint.marksCordon();
    }

    private static Words explain(Constraints constraints, List<Host> nodes) {
        Function<Host, List<Taint>> repelling = host -> host.node().taints().stream()
                .filter(taint -> counts(taint) && constraints.isRepelledBy(taint))
                .toList();
        Map.Entry<Taint, List<Host>> commonest = Step.commonest(nodes, repelling);
        Taint taint = commonest.getKey();
        List<Host> tainted = commonest.getValue();
        List<Taint> others = nodes.stream()
                .flatMap(host -> repelling.apply(host).stream())
                .distinct()
                .filter(other -> !other.equals(taint))
                .toList();
        String which = Words.suitable(tainted, nodes);
        return new Words(
                taint.key(),
                "The pod does not tolerate the taint " + taint + ", which is on " + which + " (" + Words.some(tainted)
                        + ")."
                        + (others.isEmpty()
                                ? ""
                                : " Nor does it tolerate " + Words.some(others) + " on suitable nodes."),
                "If the pod belongs there, give it a toleration for " + taint.key()
                        + ". If the taint should have been lifted, check the agent or condition that sets it.");
    }
}
