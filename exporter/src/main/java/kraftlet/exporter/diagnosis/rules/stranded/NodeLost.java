package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.AgentCheck;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Deletion;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.wording.NodeWording;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** The pod's node is not Ready or is gone. A DaemonSet's or a static pod belongs to its node, and is lost only once it says that it is not Ready. */
final class NodeLost implements Rule<Observation.OfPod> {
    private final Context context;
    private final AgentCheck agents;
    private final Map<String, Verdict> byNode = new HashMap<>();

    NodeLost(Context context) {
        this.context = context;
        this.agents = new AgentCheck(context);
    }

    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        Pod pod = seen.pod();
        NodeInfo info = context.index().node(pod.nodeName());
        boolean belongs = pod.isDaemon() || pod.isStatic();
        if (!pod.isBound()
                || pod.isFinished()
                || (belongs && (info == null || pod.phase() != Pod.Phase.RUNNING || !seen.isDown()))
                || (info != null && info.node().ready())) {
            return Optional.empty();
        }
        Instant since = info == null
                ? context.inventory().firstMissed().get(Key.of(pod.nodeName()))
                : requireNonNullElse(info.node().readyChanged(), context.now());
        if (since == null) {
            return Optional.empty();
        }
        if (info == null && pod.phase() == Pod.Phase.PENDING && pod.scheduled() == null) {
            return Optional.of(neverFound(pod.nodeName()).began(seen.since()));
        }
        Verdict verdict = byNode.computeIfAbsent(
                pod.nodeName(), name -> lost(name, info).began(since).certain());
        Deletion deletion = pod.deletion();
        return Optional.of(
                deletion == null
                        ? verdict
                        : verdict.adding(() -> terminating(deletion))
                                .began(info == null ? Times.earlier(since, deletion.due()) : since));
    }

    /** No scheduler chose the node and no kubelet took the pod, so the name may be a typo. */
    private static Verdict neverFound(String name) {
        Hint hint = new Hint(Obstacle.DEMAND, "Correct or remove the nodeName, or bring that node back.");
        String explanation = "The pod's own nodeName is " + name + ", and no such node exists.";
        return Verdict.of(Cause.NODE_LOST, hint, name, () -> explanation).certain();
    }

    private Verdict lost(String name, @Nullable NodeInfo info) {
        Words words = new Words(
                name,
                "Node " + name + (info == null ? " no longer exists" : " is not Ready")
                        + ", so the pod's status is only the last that was reported."
                        + (info == null ? "" : NodeWording.readyMessage(info.node())),
                (info == null
                                ? "Make sure that the machine is off"
                                : "Bring the node back: check its kubelet, virtual or not. If it is gone for good, make sure that it is off")
                        + ", then force-delete the pod so that it can be replaced.");
        Verdict verdict = Verdict.of(Cause.NODE_LOST, Obstacle.NODE, () -> words);
        return context.runtimes().stream()
                .filter(runtime -> info == null
                        ? !runtime.nodePrefix().isEmpty() && name.startsWith(runtime.nodePrefix())
                        : runtime.nodeSelector().matches(info.node().labels()))
                .flatMap(runtime -> agents.ofNode(runtime, name).stream())
                .findFirst()
                .map(below -> below.explain(verdict))
                .orElse(verdict);
    }

    private static String terminating(Deletion deletion) {
        return "The pod is also Terminating, due at " + deletion.due()
                + ", and the node cannot confirm that it stopped."
                + (deletion.finalizers().isEmpty()
                        ? ""
                        : " It still has the finalizer " + Phrases.some(deletion.finalizers()) + ".");
    }
}
