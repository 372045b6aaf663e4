package kraftlet.exporter.render;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static kraftlet.exporter.render.Views.ifAny;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.questions.FitAnswer;
import kraftlet.exporter.questions.InstanceShape;
import kraftlet.exporter.questions.Outcome;
import kraftlet.exporter.questions.Scenario;
import org.jspecify.annotations.Nullable;

/**
 * The answer to "would it fit?". For a manifest with several workloads it is that of the one that fares worst, so
 * {@code fits} holds only if all fit together.
 *
 * @param known false if the answer is neither yes nor no, as on stale data
 * @param nodesNeeded for a no, how many more nodes like {@code nodesLike} would make it a yes; null if none would
 * @param coverage what the dump covers; null for a live cluster
 * @param workloads one answer per workload, in the manifest's order, if it has several
 */
public record FitView(
        @Nullable String cluster,
        boolean stale,
        boolean fits,
        int replicas,
        int copies,
        boolean capped,
        @Nullable String cause,
        @Nullable String detail,
        String explanation,
        @Nullable String remedy,
        String subject,
        boolean known,
        boolean estimate,
        @Nullable String bound,
        @Nullable Integer nodesNeeded,
        @Nullable String nodesLike,
        @Nullable String coverage,
        List<NodeCopies> nodes,
        List<String> notes,
        @JsonInclude(Include.NON_EMPTY) List<FitView> workloads) {

    /** How many copies one node takes, and what stops the next there. */
    public record NodeCopies(
            String name, int copies, @Nullable String cause) {}

    private static final List<Outcome> WORST_FIRST = List.of(Outcome.NO, Outcome.UNKNOWN, Outcome.YES);

    public FitView {
        requireNonNull(subject);
        workloads = requireNonNullElse(workloads, List.of());
    }

    public static FitView of(Views views, InstanceShape shape, Scenario scenario) {
        return of(views, List.of(views.questions().fit(views.report(), shape, scenario)), List.of());
    }

    /** For the workloads of a manifest, of which there is at least one, with notes on what else it held. */
    public static FitView of(Views views, List<FitAnswer> answers, List<String> notes) {
        FitAnswer worst = answers.stream()
                .min(Comparator.comparing((FitAnswer answer) -> WORST_FIRST.indexOf(answer.outcome()))
                        .thenComparing(answer -> answer.copies() - answer.replicas()))
                .orElseThrow();
        List<FitView> each = answers.size() == 1
                ? List.of()
                : answers.stream()
                        .map(answer -> of(Provenance.UNNAMED, answer, "", List.of(), List.of()))
                        .toList();
        return of(views.provenance(), worst, views.report().coverage().summary(), notes, each);
    }

    private static FitView of(
            Provenance provenance, FitAnswer answer, String coverage, List<String> notes, List<FitView> workloads) {
        FitAnswer.MoreNodes needed = answer.needed();
        return new FitView(
                ifAny(provenance.cluster()),
                answer.stale(),
                answer.fits(),
                answer.replicas(),
                answer.copies(),
                answer.capped(),
                label(answer.cause()),
                ifAny(answer.words().detail()),
                answer.words().explanation(),
                ifAny(answer.words().remedy()),
                answer.subject(),
                answer.outcome() != Outcome.UNKNOWN,
                answer.estimate(),
                label(answer.bound()),
                needed == null ? null : needed.count(),
                needed == null ? null : needed.like(),
                ifAny(coverage),
                answer.nodes().stream()
                        .map(node -> new NodeCopies(node.name(), node.copies(), label(node.cause())))
                        .toList(),
                Stream.concat(answer.notes().stream(), notes.stream()).toList(),
                workloads);
    }

    private static @Nullable String label(@Nullable Labelled value) {
        return value == null ? null : value.label();
    }
}
