package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
                nodes, host -> !host.repels(constraints, TaintStep::counts), () -> explain(constraints, nodes));
    }

    private static boolean counts(Taint taint) {
        return !taint.marksNotReady() && !taint.marksCordon();
    }

    private static Words explain(Constraints constraints, List<Host> nodes) {
        Map<Taint, List<Host>> carriers = new LinkedHashMap<>();
        nodes.forEach(host -> host.node()
                .taints()
                .forEach(one -> carriers.computeIfAbsent(one, unused -> new ArrayList<>())
                        .add(host)));
        carriers.keySet().removeIf(one -> !counts(one) || !constraints.isRepelledBy(one));
        Map.Entry<Taint, List<Host>> commonest = Collections.max(
                carriers.entrySet(),
                Comparator.comparingInt(one -> one.getValue().size()));
        Taint taint = commonest.getKey();
        List<Host> tainted = commonest.getValue();
        List<Taint> others =
                carriers.keySet().stream().filter(other -> !other.equals(taint)).toList();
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
