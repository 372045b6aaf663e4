package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Taint;
import org.jspecify.annotations.Nullable;

/** A node with the pods that it holds. Hosts are compared by identity. */
final class Host {
    private final Node node;
    private final int index;
    private final boolean tainted;
    private final List<Pod> pods = new ArrayList<>();
    private @Nullable Resources requested;
    private @Nullable Resources free;
    private @Nullable List<Pod> withHostPorts;

    Host(Node node, int index) {
        this.index = index;
        this.tainted = !node.taints().isEmpty();
        this.node = node;
    }

    void add(Pod pod) {
        pods.add(pod);
    }

    Node node() {
        return node;
    }

    /** Its place among the cluster's hosts. */
    int index() {
        return index;
    }

    /** Whether a taint of that kind keeps the pod off. */
    boolean repels(Constraints pod, Predicate<Taint> kind) {
        return tainted && pod.repellent(node, kind) != null;
    }

    String name() {
        return node.name();
    }

    @Nullable
    String label(String key) {
        return node.labels().get(key);
    }

    Resources requested() {
        if (requested == null) {
            Resources sum = Resources.NONE;
            for (Pod pod : pods) {
                sum = sum.plus(pod.constraints().requests());
            }
            requested = sum;
        }
        return requested;
    }

    Resources free() {
        if (free == null) {
            free = node.allocatable().less(requested());
        }
        return free;
    }

    List<Pod> podsWithHostPorts() {
        if (withHostPorts == null) {
            withHostPorts = pods.stream()
                    .filter(pod -> !pod.constraints().hostPorts().isEmpty())
                    .sorted(Comparator.comparing(Pod::key))
                    .toList();
        }
        return withHostPorts;
    }

    @Override
    public String toString() {
        return name();
    }
}
