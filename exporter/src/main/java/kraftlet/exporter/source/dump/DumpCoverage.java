package kraftlet.exporter.source.dump;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;

/** Judges what a dump covers, and whether it shows signs of being only a part of its cluster. */
public final class DumpCoverage {
    private static final String SYSTEM = "kube-system";

    private DumpCoverage() {}

    /**
     * Of a dump with these objects.
     *
     * @param judgedAt its own newest timestamp if it is judged at that, or null
     */
    public static Coverage of(Inventory inventory, Set<ApiResource> dumped, @Nullable Instant judgedAt) {
        Set<String> namespaces = inventory.pods().stream().map(Pod::namespace).collect(Collectors.toSet());
        List<String> answerGaps = new ArrayList<>();
        if (namespaces.size() <= 1
                && !namespaces.contains(SYSTEM)
                && inventory.namespaces().stream()
                        .anyMatch(namespace -> namespace.name().equals(SYSTEM))) {
            answerGaps.add("The dump lists " + SYSTEM + " but has "
                    + (namespaces.isEmpty()
                            ? "no pod"
                            : "only the pods of "
                                    + Text.clip(namespaces.iterator().next(), 63))
                    + ", as when kubectl is run without -A.");
        }
        List<String> healthGaps = new ArrayList<>(answerGaps);
        if (inventory.instances().isEmpty()
                && inventory.pods().stream().anyMatch(pod -> pod.isControlledBy(ApiResource.INSTANCES))) {
            healthGaps.add(
                    "The dump's pods belong to Instances but it holds no Instance, so one that has no pod cannot be seen.");
        }
        return new Coverage(
                summary(inventory, namespaces.size(), dumped, judgedAt),
                List.copyOf(healthGaps),
                List.copyOf(answerGaps));
    }

    private static String summary(
            Inventory inventory, int namespaces, Set<ApiResource> dumped, @Nullable Instant judgedAt) {
        List<String> lacks = new ArrayList<>();
        if (!dumped.contains(ApiResource.INSTANCES)) {
            lacks.add("Instances");
        }
        if (Collections.disjoint(dumped, PodController.RESOURCES)) {
            lacks.add("controllers");
        }
        if (!dumped.contains(ApiResource.CLAIMS)) {
            lacks.add("volume claims");
        }
        if (!dumped.contains(ApiResource.EVENTS)) {
            lacks.add("Events");
        }
        int last = lacks.size() - 1;
        return "The dump covers " + Text.count(inventory.nodes().size(), "node")
                + (dumped.contains(ApiResource.INSTANCES)
                        ? ", " + Text.count(inventory.instances().size(), "Instance")
                        : "")
                + " and " + Text.count(inventory.pods().size(), "pod")
                + (namespaces == 0 ? "" : " in " + Text.count(namespaces, "namespace"))
                + (last < 0
                        ? ""
                        : ", with no " + (last == 0 ? "" : String.join(", ", lacks.subList(0, last)) + " or ")
                                + lacks.get(last))
                + (judgedAt == null ? "." : "; it is judged at its newest timestamp, " + judgedAt + ".");
    }
}
