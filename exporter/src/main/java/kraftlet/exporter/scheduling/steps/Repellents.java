package kraftlet.exporter.scheduling.steps;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.NodeInfo;
import org.jspecify.annotations.Nullable;

/** Finds the taints of one kind that keep a pod off. Each distinct taint is compared with the tolerations once. */
final class Repellents {
    private final List<Toleration> tolerations;
    private final Predicate<Taint> kind;
    private final Map<Taint, Boolean> verdicts = new HashMap<>();

    Repellents(List<Toleration> tolerations, Predicate<Taint> kind) {
        this.tolerations = tolerations;
        this.kind = kind;
    }

    boolean includes(Taint taint) {
        return kind.test(taint)
                && taint.repels()
                && verdicts.computeIfAbsent(
                        taint, unused -> tolerations.stream().noneMatch(one -> one.tolerates(taint)));
    }

    @Nullable
    Taint firstOn(NodeInfo node) {
        List<Taint> taints = node.taints();
        for (int i = 0; i < taints.size(); i++) {
            if (includes(taints.get(i))) {
                return taints.get(i);
            }
        }
        return null;
    }

    boolean noneOn(NodeInfo node) {
        return firstOn(node) == null;
    }
}
