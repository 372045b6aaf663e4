package kraftlet.exporter.diagnosis.rules.rejected;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.wording.Phrases;

/** A pod for which the scheduler has evicted others, and that waits for them to leave. */
record Preemption(Context context) {
    Verdict explain(Verdict verdict, Pod pod) {
        NodeInfo node = context.index().node(pod.status().nominatedNode());
        List<Pod> victims = node == null ? List.of() : victims(pod, node);
        if (node == null || victims.isEmpty()) {
            return verdict;
        }
        String names = Phrases.some(victims, victim -> victim.key().toString());
        return verdict.causedBy(ObjectRef.of(ApiResource.PODS, victims.get(0).key()))
                .reworded(words -> new Words(
                        words.detail(),
                        "The pod is nominated for node " + node.name()
                                + ", and waits for what it preempted there to leave: " + names + ". "
                                + words.explanation(),
                        "If " + names
                                + " is past its grace period, find out why it does not end: check its finalizers and the kubelet on "
                                + node.name() + ". The scheduler preempts nowhere else meanwhile."));
    }

    /** The longest overdue first. Older schedulers mark no victim, and then any lower pod that is leaving counts. */
    private List<Pod> victims(Pod pod, NodeInfo node) {
        List<Pod> leaving = node.pods().stream()
                .filter(other -> other.deletion() != null)
                .sorted(Comparator.comparing(
                                (Pod other) -> requireNonNull(other.deletion()).due())
                        .thenComparing(Pod::key))
                .toList();
        List<Pod> marked = leaving.stream().filter(this::wasPreempted).toList();
        return !marked.isEmpty()
                ? marked
                : leaving.stream()
                        .filter(other -> other.spec().priority() < pod.spec().priority())
                        .toList();
    }

    private boolean wasPreempted(Pod pod) {
        Condition disruption = pod.status().condition("DisruptionTarget");
        return (disruption != null && disruption.reason().equals("PreemptionByScheduler"))
                || context.events(pod).anyMatch(event -> event.reason().equals("Preempted"));
    }
}
