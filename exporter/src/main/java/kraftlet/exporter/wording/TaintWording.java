package kraftlet.exporter.wording;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.TaintKind;
import kraftlet.exporter.wording.CulpritWording.Sentences;

/** Sentences for nodes that are tainted, down or cordoned. */
final class TaintWording {
    private TaintWording() {}

    static Sentences tainted(Culprit.Tainted culprit) {
        Taint taint = culprit.taint();
        String lead = "The pod does not tolerate the taint " + taint + ", which is on "
                + Phrases.suitable(culprit.tainted().size(), culprit.nodes()) + " (" + Phrases.some(culprit.tainted())
                + ").";
        String others = culprit.others().isEmpty()
                ? ""
                : " Nor does it tolerate " + Phrases.some(culprit.others()) + " on suitable nodes.";
        return switch (TaintKind.of(taint)) {
            case PROVIDER ->
                new Sentences(
                        lead + " That taint keeps ordinary pods off virtual nodes, which cannot run them." + others,
                        "If this is an ordinary pod, correct its node selector or add an ordinary node. If it is an"
                                + " instance, check the provider that made the pod.");
            case CONDITION ->
                new Sentences(
                        lead + " " + condition(taint, culprit.tainted().first()) + others, conditionRemedy(culprit));
            case STARTUP ->
                new Sentences(
                        lead + " A new node has that taint until it has been set up." + others,
                        "Check the cloud controller or the agent that should lift " + taint.key() + " from "
                                + Phrases.some(culprit.tainted()) + ".");
            default ->
                new Sentences(
                        lead + others,
                        "If the pod belongs there, give it a toleration for " + taint.key()
                                + ". If the taint should have been lifted, check the agent or condition that sets it.");
        };
    }

    private static String condition(Taint taint, NodeInfo node) {
        String type = TaintKind.conditionOf(taint);
        Condition condition = node.node().condition(type);
        String lead = "The node condition " + type + " sets that taint";
        if (condition == null) {
            return lead + ".";
        }
        String said = Stream.of(condition.reason(), condition.message())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(": "));
        return lead + ", and is True on " + node.name()
                + (condition.changed() == null ? "" : " since " + condition.changed())
                + (said.isEmpty() ? "" : " (" + said + ")") + ".";
    }

    private static String conditionRemedy(Culprit.Tainted culprit) {
        String nodes = Phrases.some(culprit.tainted());
        String fix = switch (TaintKind.conditionOf(culprit.taint())) {
            case "DiskPressure" -> "Free disk space or inodes on " + nodes + " (images, logs, emptyDir volumes)";
            case "MemoryPressure" -> "Find what uses the memory of " + nodes + ", and limit or move it";
            case "PIDPressure" -> "Find what uses up the process ids of " + nodes + ", and limit or move it";
            default -> "Check the network plugin and the routes of " + nodes;
        };
        return fix + ", or add a suitable node. The taint goes by itself once the condition clears.";
    }

    static Sentences notReady(Culprit.NotReady culprit) {
        Set<String> keys = culprit.longest().taints().stream().map(Taint::key).collect(Collectors.toSet());
        String name = culprit.longest().name();
        String remedy = "Bring one of these nodes back (check its kubelet, virtual or not, and its network)";
        if (keys.contains(TaintKind.OUT_OF_SERVICE)) {
            remedy = "Someone marked " + name + " as out of service. Once it is repaired, remove the taint "
                    + TaintKind.OUT_OF_SERVICE;
        } else if (keys.contains(TaintKind.SHUTDOWN)) {
            remedy = "The cloud reports the machine of " + name + " as shut down. Start it";
        }
        return new Sentences(
                "The pod is kept off " + Phrases.suitable(culprit.nodes()) + " for not being ready: "
                        + Phrases.some(culprit.taints(), one -> one.node() + " (" + one.taint() + ")") + "."
                        + NodeWording.readyMessage(culprit.longest().node()),
                remedy + ", or add a suitable node.");
    }

    static Sentences cordoned(Culprit.Cordoned culprit) {
        String lead = "Every suitable node that is ready is cordoned: " + Phrases.some(culprit.nodes()) + ".";
        String leaving = culprit.leaving().isEmpty()
                ? ""
                : " An autoscaler is removing "
                        + Phrases.some(
                                culprit.leaving(),
                                one -> one.node() + " (" + one.taint().key() + ")") + ".";
        return new Sentences(
                lead + leaving,
                culprit.leaving().total() == culprit.nodes().size()
                        ? "Check why the autoscaler has not finished the removal or added another node, or add a suitable node."
                        : "If its maintenance is over, run: "
                                + Phrases.command(
                                        "kubectl", "uncordon", culprit.longest().name()));
    }
}
