package kraftlet.exporter.model;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a pod asks of a node. Replicas share one.
 *
 * @param nodeAffinity the nodeSelector and the required node affinity together
 * @param requests what the scheduler counts, the pod's own slot included
 */
public record Constraints(
        NodeAffinity nodeAffinity,
        List<Toleration> tolerations,
        Resources requests,
        List<HostPort> hostPorts,
        List<AffinityTerm> affinity,
        List<AffinityTerm> antiAffinity,
        List<Spread> spread,
        List<String> gates,
        String schedulerName) {
    public static final String DEFAULT_SCHEDULER = "default-scheduler";

    public boolean isRepelledBy(Taint taint) {
        if (!taint.repels()) {
            return false;
        }
        for (Toleration toleration : tolerations) {
            if (toleration.tolerates(taint)) {
                return false;
            }
        }
        return true;
    }

    /** The first of the node's taints of that kind that keeps the pod off. */
    public @Nullable Taint repellent(Node node, Predicate<Taint> kind) {
        for (int i = 0; i < node.taints().size(); i++) {
            Taint taint = node.taints().get(i);
            if (kind.test(taint) && isRepelledBy(taint)) {
                return taint;
            }
        }
        return null;
    }

    public Constraints with(NodeAffinity nodes, List<Toleration> tolerated, Resources amounts) {
        return new Constraints(
                nodes, tolerated, amounts, hostPorts, affinity, antiAffinity, spread, gates, schedulerName);
    }
}
