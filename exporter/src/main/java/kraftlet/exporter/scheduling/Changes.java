package kraftlet.exporter.scheduling;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;

/**
 * What differs between two indexes, of all that the steps read.
 *
 * @param nodes the nodes, the namespaces, or how far a source can be trusted
 * @param supplies volumes or devices
 * @param load the pods that hold a place on a node, or are nominated for one
 * @param room by index, the nodes that may have more or less room than they had
 */
record Changes(boolean nodes, boolean supplies, boolean load, BitSet room) {
    private static final List<ApiResource> SUPPLIES = List.of(
            ApiResource.CLAIMS,
            ApiResource.VOLUMES,
            ApiResource.STORAGE_CLASSES,
            ApiResource.CSI_NODES,
            ApiResource.CSI_DRIVERS,
            ApiResource.STORAGE_CAPACITIES,
            ApiResource.RESOURCE_CLAIMS,
            ApiResource.DEVICE_CLASSES,
            ApiResource.RESOURCE_SLICES,
            ApiResource.DEVICE_TAINT_RULES);

    static Changes between(ClusterIndex before, ClusterIndex after) {
        Predicate<ApiResource> differs = resource -> differs(resource, before.snapshot(), after.snapshot());
        if (differs.test(ApiResource.NODES) || differs.test(ApiResource.NAMESPACES)) {
            return new Changes(true, true, true, new BitSet());
        }
        boolean nominations = !before.nominated().equals(after.nominated());
        BitSet room = after.nodes()
                .where(node -> nominations
                        || !node.requested().equals(before.node(node.index()).requested()))
                .bits();
        boolean load = nominations
                || after.nodes().stream()
                        .anyMatch(node -> !holdAlike(before.node(node.index()).pods(), node.pods()));
        return new Changes(false, SUPPLIES.stream().anyMatch(differs), load, room);
    }

    private static boolean differs(ApiResource resource, Snapshot before, Snapshot after) {
        SourceHealth was = before.health(resource);
        SourceHealth is = after.health(resource);
        return was.state() != is.state()
                || was.listed() != is.listed()
                || !Objects.equals(was.lost(), is.lost())
                || !Objects.equals(
                        before.inventory().unreadable().get(resource),
                        after.inventory().unreadable().get(resource))
                || !before.inventory().all(resource).equals(after.inventory().all(resource));
    }

    private static boolean holdAlike(List<Pod> before, List<Pod> after) {
        return before.size() == after.size()
                && IntStream.range(0, before.size()).allMatch(i -> holdAlike(before.get(i), after.get(i)));
    }

    /** All that a step reads of a pod in place. Its status is not among it. */
    @SuppressWarnings("ReferenceEquality") // Nearly every pod is the very same object.
    private static boolean holdAlike(Pod before, Pod after) {
        return before == after
                || (before.key().equals(after.key())
                        && before.labels().equals(after.labels())
                        && Objects.equals(before.deletion(), after.deletion())
                        && before.constraints().equals(after.constraints())
                        && before.claims().equals(after.claims())
                        && before.ephemeralClaims().equals(after.ephemeralClaims())
                        && before.spec().equals(after.spec()));
    }

    /** Whether a step that the pod reached on its way to that answer reads something that has changed. */
    boolean touch(Pod pod, Fit fit) {
        Check last = fit instanceof Fit.Blocked blocked ? blocked.check() : Check.ATTACH_LIMITS;
        Predicate<Check> reached = check -> last.compareTo(check) >= 0;
        boolean readsSupplies = reached.test(Check.NODE_SIZE)
                && !(pod.claims().isEmpty()
                        && pod.spec().inlineVolumes().isEmpty()
                        && pod.spec().deviceClaims().isEmpty()
                        && pod.constraints().requests().others().isEmpty());
        // Where no node had room, only the room on the nodes that were left counts, and not which pods take it.
        boolean readsLoad = ((fit instanceof Fit.Blocked blocked && blocked.culprit() instanceof Culprit.NoRoom lack)
                        ? !lack.shortage().nodes().within(room).isEmpty()
                        : reached.test(Check.CAPACITY))
                || (reached.test(Check.VOLUMES) && !pod.claims().isEmpty())
                || (reached.test(Check.POD_AFFINITY)
                        && !pod.constraints().affinity().isEmpty());
        return nodes || (supplies && readsSupplies) || (load && readsLoad);
    }
}
