package kraftlet.exporter.scheduling.steps;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.TaintKind;
import org.jspecify.annotations.Nullable;

/** Finds the taints of some kinds that keep a pod off. Each distinct taint is compared with the tolerations once. */
final class Repellents {
    private final List<Toleration> tolerations;
    private final Set<TaintKind> kinds;
    private final Map<String, List<Toleration>> byKey = new HashMap<>();
    private final Map<Taint, Boolean> verdicts = new HashMap<>();

    Repellents(List<Toleration> tolerations, Set<TaintKind> kinds) {
        this.tolerations = tolerations;
        this.kinds = kinds;
    }

    boolean includes(Taint taint) {
        return taint.repels()
                && kinds.contains(TaintKind.of(taint))
                && verdicts.computeIfAbsent(taint, unused -> !isTolerated(taint));
    }

    private boolean isTolerated(Taint taint) {
        if (byKey.isEmpty()) {
            tolerations.forEach(one -> byKey.computeIfAbsent(one.key(), unused -> new ArrayList<>())
                    .add(one));
        }
        return Stream.of(taint.key(), "")
                .flatMap(key -> byKey.getOrDefault(key, List.of()).stream())
                .anyMatch(one -> one.tolerates(taint));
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

    /** The first few of the nodes, each with its taint. */
    Sample<Culprit.NodeTaint> on(NodeSet nodes) {
        return Sample.of(nodes, Sample.SIZE, node -> new Culprit.NodeTaint(node.name(), requireNonNull(firstOn(node))));
    }

    /** When the node got its taint, if it says. */
    @Nullable
    Instant addedTo(NodeInfo node) {
        Taint taint = firstOn(node);
        return taint == null ? null : node.node().taintsAdded().get(taint.key());
    }

    boolean noneOn(NodeInfo node) {
        return !node.isTainted() || firstOn(node) == null;
    }
}
