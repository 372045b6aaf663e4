package kraftlet.exporter.render;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kraftlet.exporter.questions.DrainAnswer;
import kraftlet.exporter.questions.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * The answer to "can these nodes be drained?".
 *
 * @param known false if the answer is neither yes nor no, as on stale data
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
        List<StrandedPod> stranded,
        List<String> notes) {

    /** A pod that would find no place, and the node that it is on now. */
    public record StrandedPod(
            String namespace, String name, String cause, String node, String detail, String explanation) {}

    public DrainView {
        requireNonNull(stranded);
    }

    public static DrainView of(Provenance provenance, DrainAnswer answer) {
        return new DrainView(
                Views.ifAny(provenance.cluster()),
                answer.stale(),
                answer.safe(),
                answer.outcome() != Outcome.UNKNOWN,
                answer.estimate(),
                answer.nodes(),
                answer.moved(),
                answer.staying(),
                answer.stranded().stream()
                        .map(pod -> new StrandedPod(
                                pod.key().namespace(),
                                pod.key().name(),
                                pod.cause().label(),
                                pod.node(),
                                pod.words().detail(),
                                pod.words().explanation()))
                        .toList(),
                answer.notes());
    }
}
