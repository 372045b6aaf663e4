package kraftlet.exporter.diagnosis.rules.rejected;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.wording.Phrases;

/** A rollout's new pod that would fit but for the old pods, which its controller keeps until the new one runs. */
final class OwnRollout {
    private static final Set<Cause> BY_OTHER_PODS = EnumSet.of(
            Cause.INSUFFICIENT_CAPACITY,
            Cause.HOST_PORT_CONFLICT,
            Cause.TOPOLOGY_SPREAD,
            Cause.POD_ANTI_AFFINITY,
            Cause.VOLUME,
            Cause.DEVICE_CLAIM);

    /** A StatefulSet is absent: it removes each old pod before it makes the new one. */
    private static final Map<String, String> REVISION_LABELS =
            Map.of("Deployment", "pod-template-hash", "DaemonSet", "controller-revision-hash");

    private record Revision(ObjectRef workload, String hash) {}

    private final Context context;
    private final Map<Revision, List<Pod>> blockers = new HashMap<>();
    private final Map<String, Map<ObjectRef, List<Pod>>> placedByNamespace = new HashMap<>();

    OwnRollout(Context context) {
        this.context = context;
    }

    Verdict explain(Verdict verdict, Pod pod) {
        if (!BY_OTHER_PODS.contains(verdict.cause()) || revision(pod).isEmpty()) {
            return verdict;
        }
        // One trial per revision: a workload's finding has the words of one pod.
        List<Pod> old = blockers.computeIfAbsent(new Revision(pod.workload(), revision(pod)), unused -> blocking(pod));
        if (old.isEmpty()) {
            return verdict;
        }
        String remedy = old.stream().allMatch(one -> one.deletion() != null)
                ? "The old pods are being deleted. If they stay, check their finalizers and their kubelet."
                : "Let the rollout remove an old pod first: set maxUnavailable to 1 or more"
                        + (pod.isDaemon() ? " and maxSurge to 0" : ", or use the Recreate strategy")
                        + ", or delete an old pod. Room for one more pod also does it.";
        return verdict.advising(remedy)
                .adding(() -> "The rollout is blocked by its own old pods: it would fit without "
                        + Phrases.some(old, Pod::name) + ".");
    }

    private List<Pod> blocking(Pod pod) {
        Map<ObjectRef, List<Pod>> placed = placedByNamespace.computeIfAbsent(pod.namespace(), this::placedIn);
        List<Pod> old = placed.getOrDefault(pod.workload(), List.of()).stream()
                .filter(other -> !revision(other).equals(revision(pod)) && !isNewer(other, pod))
                .sorted(Comparator.comparing(Pod::key))
                .toList();
        if (old.isEmpty()) {
            return old;
        }
        Set<String> freed = context.answers().fittingWithout(old, pod).stream()
                .map(NodeInfo::name)
                .collect(Collectors.toSet());
        if (freed.isEmpty()) {
            return List.of();
        }
        List<Pod> inTheWay =
                old.stream().filter(other -> freed.contains(other.nodeName())).toList();
        return inTheWay.isEmpty() ? old : inTheWay;
    }

    private static boolean isNewer(Pod one, Pod other) {
        return one.created() != null && other.created() != null && one.created().isAfter(other.created());
    }

    private static String revision(Pod pod) {
        String label = REVISION_LABELS.get(pod.workload().kind());
        return label == null ? "" : pod.labels().getOrDefault(label, "");
    }

    private Map<ObjectRef, List<Pod>> placedIn(String namespace) {
        return context.index().placed().in(namespace).collect(Collectors.groupingBy(Pod::workload));
    }
}
