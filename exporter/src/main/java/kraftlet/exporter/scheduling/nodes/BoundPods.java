package kraftlet.exporter.scheduling.nodes;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Resources;

/** The snapshot's pods on one node, as a range of positions in the list of all pods. Immutable. */
public final class BoundPods extends AbstractList<Pod> implements RandomAccess {
    private final PodList all;
    private final int[] positions;
    private final int from;
    private final int to;

    public BoundPods(PodList all, int[] positions, int from, int to) {
        this.all = all;
        this.positions = positions;
        this.from = from;
        this.to = to;
    }

    @Override
    public int size() {
        return to - from;
    }

    @Override
    public Pod get(int i) {
        return all.get(positions[from + Objects.checkIndex(i, size())]);
    }

    /** Its DaemonSet pods, found without reading the others. */
    public List<Pod> daemons() {
        List<Pod> daemons = new ArrayList<>();
        for (int i = from; i < to; i++) {
            if (all.isDaemon(positions[i])) {
                daemons.add(all.get(positions[i]));
            }
        }
        return daemons;
    }

    public Resources requested() {
        Resources.Sum sum = new Resources.Sum();
        for (int i = from; i < to; i++) {
            sum.add(all.constraints(positions[i]).requests());
        }
        return sum.total();
    }

    /** The namespaces are those of the keys. They spare a look at most pods. */
    public BoundPods without(Set<Key> pods, Set<String> namespaces) {
        int[] left = new int[size()];
        int count = 0;
        for (int i = from; i < to; i++) {
            int position = positions[i];
            if (!namespaces.contains(all.namespace(position))
                    || !pods.contains(all.get(position).key())) {
                left[count++] = position;
            }
        }
        return new BoundPods(all, left, 0, count);
    }
}
