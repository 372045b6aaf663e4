package kraftlet.exporter.scheduling.steps;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import org.jspecify.annotations.Nullable;

/** A step that needs nothing of a pod but its tolerations. */
abstract class TolerationStep implements Step<List<Toleration>> {
    @Override
    public final List<Toleration> read(Pod pod, ClusterIndex index) {
        return pod.constraints().tolerations();
    }

    /** The node whose state is oldest, so that the culprit keeps its name when others join it; among equals, the first. */
    static NodeInfo longest(NodeSet nodes, Function<NodeInfo, @Nullable Instant> since) {
        return Collections.min(nodes, Comparator.comparing(node -> requireNonNullElse(since.apply(node), Instant.MAX)));
    }
}
