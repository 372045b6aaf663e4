package kraftlet.exporter.scheduling;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ListChanges;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.model.Spread;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;

/** What differs between two indexes, of all that the steps read, and which answers that can touch. */
final class Changes {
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

    /** Tenants choose the number of terms. After so many comparisons it is cheaper to take an answer as touched. */
    private static final int MOST_COMPARISONS = 200_000;

    /** What is compared of an earlier index. The index itself holds much more. */
    record Basis(Snapshot snapshot, List<Resources> requested, Map<String, List<Pod>> nominated) {
        static Basis of(ClusterIndex index) {
            return new Basis(
                    index.snapshot(),
                    index.nodes().stream().map(NodeInfo::requested).toList(),
                    index.nominated());
        }
    }

    /**
     * How far a narrowing went.
     *
     * @param lacking the nodes that were left, if none of them had room; otherwise empty
     */
    record Reach(Check last, BitSet lacking) {
        static Reach of(Fit fit) {
            if (!(fit instanceof Fit.Blocked blocked)) {
                return new Reach(Check.ATTACH_LIMITS, new BitSet(0));
            }
            return new Reach(
                    blocked.check(),
                    blocked.culprit() instanceof Culprit.NoRoom lack
                            ? lack.shortage().nodes().bits()
                            : new BitSet(0));
        }

        boolean has(Check check) {
            return last.compareTo(check) >= 0;
        }
    }

    private final Basis before;
    private final ClusterIndex after;

    /** The nodes, the namespaces, or how far a source can be trusted. */
    private final boolean nodes;

    /** Volumes or devices. */
    private final boolean supplies;

    private final boolean nominations;

    /** The pods that have taken or left a place on a node. */
    private final List<Pod> moved;

    /** The nodes that have more or less room than they had. */
    private final BitSet resized;

    private long comparisons;

    Changes(Basis before, ClusterIndex after) {
        this.before = before;
        this.after = after;
        Predicate<ApiResource> differs = resource -> differs(resource, before.snapshot, after.snapshot());
        nodes = differs.test(ApiResource.NODES) || differs.test(ApiResource.NAMESPACES);
        supplies = SUPPLIES.stream().anyMatch(differs);
        nominations = !before.nominated.equals(after.nominated());
        moved = nodes
                ? List.of()
                : moved(
                        before.snapshot.inventory().pods(),
                        after.snapshot().inventory().pods());
        resized = after.nodes()
                .where(node -> !nodes && !node.requested().equals(before.requested.get(node.index())))
                .bits();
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

    private static List<Pod> moved(List<Pod> before, List<Pod> after) {
        ListChanges<Pod> changes = new ListChanges<>(before, after);
        Map<Key, Pod> left = new HashMap<>();
        changes.removed().stream().filter(Changes::holdsAPlace).forEach(pod -> left.put(pod.key(), pod));
        List<Pod> moved = new ArrayList<>();
        for (Pod pod : changes.added()) {
            Pod earlier = left.get(pod.key());
            if (holdsAPlace(pod) && earlier != null && holdAlike(earlier, pod)) {
                left.remove(pod.key());
            } else if (holdsAPlace(pod)) {
                moved.add(pod);
            }
        }
        moved.addAll(left.values());
        return moved;
    }

    private static boolean holdsAPlace(Pod pod) {
        return pod.isBound() && !pod.isFinished();
    }

    /** All that a step reads of a pod in place. Its status is not among it. */
    static boolean holdAlike(Pod before, Pod after) {
        return before.key().equals(after.key())
                && before.nodeName().equals(after.nodeName())
                && Objects.equals(before.labels(), after.labels())
                && Objects.equals(before.deletion(), after.deletion())
                && Objects.equals(before.constraints(), after.constraints())
                && before.claims().equals(after.claims())
                && before.ephemeralClaims().equals(after.ephemeralClaims())
                && Objects.equals(before.spec(), after.spec());
    }

    /** Whether a step that the pod reached on its way to that answer reads something that has changed. */
    boolean touch(Pod pod, Reach reach) {
        Constraints asked = pod.constraints();
        boolean needsSupplies = reach.has(Check.NODE_SIZE)
                && !(pod.claims().isEmpty()
                        && pod.spec().inlineVolumes().isEmpty()
                        && pod.spec().deviceClaims().isEmpty()
                        && asked.requests().others().isEmpty());
        // These are rare, and any pod in place may matter to them.
        boolean readsAllPods = (needsSupplies
                        && (reach.has(Check.CAPACITY) || !pod.claims().isEmpty()))
                || (reach.has(Check.POD_AFFINITY) && !asked.affinity().isEmpty())
                || (reach.has(Check.CAPACITY)
                        && !(asked.hostPorts().isEmpty() && after.nominated().isEmpty()));
        return nodes
                || (supplies && needsSupplies)
                || (nominations && (readsAllPods || reach.has(Check.CAPACITY)))
                || (readsAllPods && !moved.isEmpty())
                || (reach.has(Check.CAPACITY) && touchesRoom(asked.requests(), reach))
                || (reach.has(Check.SPREAD) && touchesNeighbours(pod));
    }

    /** Whether any of these nodes has more or less room than it had. */
    boolean hasResized(BitSet some) {
        return resized.intersects(some);
    }

    /** An answer for want of room says how much there is. Any other rests only on which nodes have enough. */
    private boolean touchesRoom(Resources requests, Reach reach) {
        if (!reach.lacking.isEmpty()) {
            return hasResized(reach.lacking);
        }
        for (int i = resized.nextSetBit(0); i >= 0; i = resized.nextSetBit(i + 1)) {
            NodeInfo node = after.node(i);
            if (++comparisons > MOST_COMPARISONS
                    || requests.fitsIn(node.free())
                            != requests.fitsIn(node.node().allocatable().less(before.requested.get(i)))) {
                return true;
            }
        }
        return false;
    }

    private boolean touchesNeighbours(Pod pod) {
        Constraints asked = pod.constraints();
        for (Pod other : moved) {
            List<AffinityTerm> theirs = other.constraints().antiAffinity();
            comparisons += 1 + asked.spread().size() + asked.antiAffinity().size() + theirs.size();
            if (comparisons > MOST_COMPARISONS || mayMatter(pod, other) || selects(theirs, pod)) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayMatter(Pod pod, Pod other) {
        for (Spread spread : pod.constraints().spread()) {
            if (pod.namespace().equals(other.namespace()) && spread.selector().matches(other.labels())) {
                return true;
            }
        }
        return selects(pod.constraints().antiAffinity(), other);
    }

    /** By its labels alone. A term's namespaces seldom rule out more. */
    private static boolean selects(List<AffinityTerm> terms, Pod pod) {
        for (int i = 0; i < terms.size(); i++) {
            if (terms.get(i).selector().matches(pod.labels())) {
                return true;
            }
        }
        return false;
    }
}
