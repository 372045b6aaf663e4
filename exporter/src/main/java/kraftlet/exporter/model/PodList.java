package kraftlet.exporter.model;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.function.IntPredicate;

/**
 * A cluster's pods, with the few fields that a diagnosis reads of every one copied into arrays. Reading them from the
 * pods would miss the processor's cache several times for each. The next list reads only the pods that are new.
 */
public final class PodList extends AbstractList<Pod> implements RandomAccess {
    public static final PodList EMPTY = new PodList();

    private static final int FINISHED = 1;
    private static final int SETTLED = 2;
    private static final int DAEMON = 4;
    private static final int REPLICA = 8;

    private final List<Pod> pods;
    private final String[] namespaces;
    private final String[] nodeNames;
    private final Map<?, ?>[] labels;
    private final Pod.Lineage[] lineages;
    private final Constraints[] constraints;
    private final byte[] flags;

    private PodList() {
        pods = List.of();
        namespaces = new String[0];
        nodeNames = new String[0];
        labels = new Map<?, ?>[0];
        lineages = new Pod.Lineage[0];
        constraints = new Constraints[0];
        flags = new byte[0];
    }

    private PodList(PodList earlier, List<Pod> pods) {
        this.pods = pods;
        ListChanges<Pod> changes = new ListChanges<>(earlier.pods, pods);
        namespaces = changes.carry(earlier.namespaces, new String[pods.size()]);
        nodeNames = changes.carry(earlier.nodeNames, new String[pods.size()]);
        labels = changes.carry(earlier.labels, new Map<?, ?>[pods.size()]);
        lineages = changes.carry(earlier.lineages, new Pod.Lineage[pods.size()]);
        constraints = changes.carry(earlier.constraints, new Constraints[pods.size()]);
        flags = changes.carry(earlier.flags, new byte[pods.size()]);
        for (int i = changes.kept(); i < pods.size(); i++) {
            read(pods.get(i), i);
        }
    }

    private void read(Pod pod, int i) {
        namespaces[i] = pod.namespace();
        nodeNames[i] = pod.nodeName();
        labels[i] = pod.labels();
        lineages[i] = pod.lineage();
        constraints[i] = pod.constraints();
        flags[i] = (byte) ((pod.isFinished() ? FINISHED : 0)
                | (pod.isSettled() ? SETTLED : 0)
                | (pod.isDaemon() ? DAEMON : 0)
                | (pod.isReplica() ? REPLICA : 0));
    }

    public static PodList of(List<Pod> pods) {
        return pods instanceof PodList list ? list : EMPTY.next(pods);
    }

    /** The list of these pods, at a cost that depends on how far they differ from this one's. */
    @SuppressWarnings("ReferenceEquality") // A source keeps its list while nothing in it changes.
    public PodList next(List<Pod> changed) {
        return changed == pods ? this : new PodList(this, List.copyOf(changed));
    }

    @Override
    public int size() {
        return flags.length;
    }

    @Override
    public Pod get(int i) {
        return pods.get(i);
    }

    @Override
    public Object[] toArray() {
        return pods.toArray();
    }

    public String namespace(int i) {
        return namespaces[i];
    }

    public String nodeName(int i) {
        return nodeNames[i];
    }

    @SuppressWarnings("unchecked") // Java has no arrays of a generic type.
    public Map<String, String> labels(int i) {
        return (Map<String, String>) labels[i];
    }

    public Pod.Lineage lineage(int i) {
        return lineages[i];
    }

    public Constraints constraints(int i) {
        return constraints[i];
    }

    public boolean isFinished(int i) {
        return (flags[i] & FINISHED) != 0;
    }

    public boolean isSettled(int i) {
        return (flags[i] & SETTLED) != 0;
    }

    public boolean isDaemon(int i) {
        return (flags[i] & DAEMON) != 0;
    }

    public boolean isReplica(int i) {
        return (flags[i] & REPLICA) != 0;
    }

    /** The pods at the positions that pass the test. */
    public List<Pod> where(IntPredicate test) {
        List<Pod> found = new ArrayList<>();
        for (int i = 0; i < flags.length; i++) {
            if (test.test(i)) {
                found.add(pods.get(i));
            }
        }
        return found;
    }
}
