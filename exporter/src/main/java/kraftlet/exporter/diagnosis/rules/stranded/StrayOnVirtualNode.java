package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.nodes.NodeInfo;

/** A DaemonSet's pod landed on a virtual node, and does not run there. */
record StrayOnVirtualNode(Context context) implements Rule<Observation.OfPod> {
    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        Pod pod = seen.pod();
        NodeInfo info = context.index().node(pod.nodeName());
        if (info == null || pod.isFinished() || !pod.isDaemon() || !info.node().isVirtual()) {
            return Optional.empty();
        }
        Container failing = context.container(pod, one -> one.waitsOnError() || CrashLoop.holds(one, null))
                .orElse(null);
        boolean running = pod.phase() == Pod.Phase.RUNNING;
        if (running && (failing == null || !context.isTrying(seen))) {
            return Optional.empty();
        }
        PodEvidence said = PodEvidence.of(pod, failing, context);
        return Optional.of(Verdict.of(Cause.STRAY_ON_VIRTUAL_NODE, Obstacle.DEMAND, () -> words(info.node(), said))
                .citing(said.events())
                .began(failing != null && running ? failing.failingSince(seen) : seen.since()));
    }

    private static Words words(Node node, PodEvidence said) {
        Requirement label = node.virtualLabel();
        String affinity = label == null
                ? "matchFields metadata.name NotIn [" + node.name() + "], as this node has the taint " + Node.PROVIDER
                        + " but no such label"
                : label.key() + (label.key().equals("type") ? " NotIn [virtual-kubelet]" : " DoesNotExist");
        return new Words(
                node.name(),
                "The DaemonSet's pod was placed on the virtual node " + node.name() + ", and does not run there."
                        + said.sentences(),
                "Keep the DaemonSet off virtual nodes with a required node affinity: " + affinity
                        + ". Deleting the pod will not help.");
    }
}
