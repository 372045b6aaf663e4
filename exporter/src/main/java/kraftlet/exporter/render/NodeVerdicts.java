package kraftlet.exporter.render;

import java.util.List;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.FindingView.NodeVerdict;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.scheduling.Attempt;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.FitWording;

/** What keeps a finding's pod off each node. It is worked out on request, since the diagnosis keeps only the culprit. */
final class NodeVerdicts {
    private NodeVerdicts() {}

    /** Empty unless the finding has a pod that waits for a node; of several, the one with this name or else the first. */
    static List<NodeVerdict> of(Finding finding, String podName, ClusterIndex index) {
        Key key = new Key(
                finding.key().namespace(),
                finding.pods().contains(podName) ? podName : finding.pods().get(0));
        return index.snapshot().inventory().pods().stream()
                .filter(pod -> pod.key().equals(key) && pod.nodeName().isEmpty() && !pod.isUnjudged())
                .findFirst()
                .map(pod -> {
                    Attempt attempt = new Narrowing(index).attempt(pod);
                    return index.nodes().stream()
                            .map(node -> verdict(node.name(), attempt.on(node)))
                            .toList();
                })
                .orElse(List.of());
    }

    static boolean applyTo(Finding finding) {
        return finding.state() == InstanceState.UNSCHEDULABLE && !finding.pods().isEmpty();
    }

    private static NodeVerdict verdict(String node, Fit fit) {
        return fit instanceof Fit.Blocked blocked
                ? new NodeVerdict(
                        node,
                        FitWording.cause(fit).label(),
                        Views.ifAny(Text.clip(FitWording.detail(blocked.culprit()), 128)))
                : new NodeVerdict(node, null, null);
    }
}
