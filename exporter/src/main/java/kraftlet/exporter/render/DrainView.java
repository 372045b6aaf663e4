package kraftlet.exporter.render;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Obstacle;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.questions.DrainAnswer;
import kraftlet.exporter.questions.Outcome;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/**
 * The answer to "can these nodes be drained?".
 *
 * @param known false if the answer is neither yes nor no, as on stale data
 * @param coverage what the dump covers; null for a live cluster
 */
public record DrainView(
        @Nullable String cluster,
        boolean stale,
        boolean safe,
        boolean known,
        boolean estimate,
        List<String> nodes,
        int moved,
        int staying,
        List<HeldPod> blocked,
        List<HeldPod> lost,
        List<StrandedPod> stranded,
        List<NodeLoad> load,
        @Nullable String coverage,
        List<String> notes) {
    /** A pod that would find no place, and the node that it is on now. */
    public record StrandedPod(
            String namespace, String name, String cause, String node, String detail, String explanation) {}

    /** A pod that blocks the drain, or that it would lose. */
    public record HeldPod(
            String namespace, String name, String reason, String node, String detail, String explanation) {}

    /**
     * A node afterwards.
     *
     * @param requested by resource, requests over allocatable, for those that the node advertises
     * @param committed the same for limits
     */
    public record NodeLoad(
            String name, long pods, int gained, Map<String, Double> requested, Map<String, Double> committed) {}

    public DrainView {
        requireNonNull(stranded);
        if (blocked == null) {
            notes = Stream.concat(
                            notes.stream(),
                            Stream.of(
                                    "The exporter is of an older release, which checks only for room, and not that the drain finishes."))
                    .toList();
        }
        blocked = requireNonNullElse(blocked, List.of());
        lost = requireNonNullElse(lost, List.of());
        load = requireNonNullElse(load, List.of());
    }

    public static DrainView of(Provenance provenance, Coverage coverage, DrainAnswer answer) {
        return new DrainView(
                Views.ifAny(provenance.cluster()),
                answer.stale(),
                answer.safe(),
                answer.outcome() != Outcome.UNKNOWN,
                answer.estimate(),
                answer.nodes(),
                answer.moved(),
                answer.staying(),
                answer.blocked().stream().map(DrainView::held).toList(),
                answer.lost().stream().map(DrainView::held).toList(),
                answer.stranded().stream()
                        .map(pod -> new StrandedPod(
                                pod.key().namespace(),
                                pod.key().name(),
                                pod.cause().label(),
                                pod.node(),
                                pod.words().detail(),
                                pod.words().explanation()))
                        .toList(),
                answer.load().stream().map(DrainView::load).toList(),
                Views.ifAny(coverage.summary()),
                answer.notes());
    }

    private static HeldPod held(Obstacle one) {
        Pod pod = one.pod();
        return new HeldPod(
                pod.namespace(), pod.name(), one.reason().label(), pod.nodeName(), one.detail(), one.explanation());
    }

    private static NodeLoad load(DrainAnswer.Load load) {
        NodeInfo node = load.node();
        Resources allocatable = node.node().allocatable();
        return new NodeLoad(
                node.name(),
                node.requested().pods(),
                load.gained(),
                RuntimeView.ratios(node.requested(), allocatable),
                RuntimeView.ratios(node.committed(), allocatable));
    }
}
