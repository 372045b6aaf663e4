package kraftlet.exporter.source.budget;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Deletion;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.PodStatus;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Submission;
import kraftlet.exporter.model.Text;

/** Cuts a pod down to what is small in it, so that it still counts, takes room on its node and shows how it fares. */
final class PodOutline {
    private static final int MOST_LABELS = 12;
    private static final int MOST_CONTAINERS = 4;

    private PodOutline() {}

    static Pod of(Pod pod, String reason) {
        Constraints asked = pod.constraints();
        PodSpec spec = pod.spec();
        Deletion deletion = pod.deletion();
        return new Pod(
                pod.key(),
                pod.uid(),
                labels(pod.labels()),
                pod.lineage(),
                pod.created(),
                deletion == null ? null : new Deletion(deletion.due(), small(deletion.finalizers())),
                pod.nodeName(),
                new Constraints(
                        isSmall(asked.nodeAffinity()) ? asked.nodeAffinity() : NodeAffinity.ANY,
                        small(asked.tolerations()),
                        small(asked.requests()),
                        small(asked.hostPorts()),
                        small(asked.affinity()),
                        small(asked.antiAffinity()),
                        small(asked.spread()),
                        small(asked.gates()),
                        Text.clip(asked.schedulerName(), 253)),
                small(pod.claims()),
                small(pod.ephemeralClaims()),
                isSmall(spec)
                        ? spec
                        : new PodSpec(
                                spec.priority(),
                                spec.preempts(),
                                spec.restartPolicy(),
                                small(spec.limits()),
                                small(spec.committed()),
                                List.of(),
                                List.of(),
                                Launch.NONE,
                                Submission.NONE,
                                spec.features()),
                status(pod.status()),
                reason);
    }

    private static boolean isSmall(Object value) {
        return Footprint.of(value) < Footprint.LARGE;
    }

    /** The first elements, for as long as they are small together. */
    private static <T> List<T> small(List<T> list) {
        int count = 0;
        while (count < list.size() && isSmall(list.subList(0, count + 1))) {
            count++;
        }
        return List.copyOf(list.subList(0, count));
    }

    private static Resources small(Resources amounts) {
        return isSmall(amounts) ? amounts : new Resources(amounts.cpu(), amounts.memory(), amounts.pods(), Map.of());
    }

    private static Map<String, String> labels(Map<String, String> labels) {
        return labels.size() <= MOST_LABELS
                ? labels
                : Map.copyOf(labels.keySet().stream()
                        .sorted()
                        .limit(MOST_LABELS)
                        .collect(Collectors.toMap(key -> key, labels::get)));
    }

    /** The containers that are in trouble are kept first, so that the pod never looks healthier than it is. */
    private static PodStatus status(PodStatus status) {
        if (status.containers().size() <= MOST_CONTAINERS) {
            return status;
        }
        List<ContainerStatus> containers = status.containers().stream()
                .sorted(Comparator.comparing(ContainerStatus::isCompletedInit)
                        .thenComparing(container -> container.running() != null)
                        .thenComparing(container -> container.lastExit() == null))
                .limit(MOST_CONTAINERS)
                .sorted(Comparator.comparing(container -> container.role() == ContainerStatus.Role.MAIN))
                .toList();
        return new PodStatus.Full(
                status.phase(),
                status.scheduled(),
                status.reason(),
                status.message(),
                status.nominatedNode(),
                status.conditions(),
                containers);
    }
}
