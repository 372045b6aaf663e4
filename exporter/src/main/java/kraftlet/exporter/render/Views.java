package kraftlet.exporter.render;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import kraftlet.exporter.diagnosis.Finding;
import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.diagnosis.RuntimeStatus;
import kraftlet.exporter.diagnosis.Selection;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.render.ReportView.SourceView;
import org.jspecify.annotations.Nullable;

/**
 * Makes the views of one report.
 *
 * @param snapshot what the report was made from; without it a view has no {@code read}, {@code exists} or verdicts per node
 */
public record Views(Report report, @Nullable Snapshot snapshot) {
    /** Every finding that matches. */
    public ReportView of(Filter filter) {
        return of(filter, Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    /** Of the findings that match, at most {@code cap} per subject, shared out fairly; of those, the oldest {@code limit}. */
    public ReportView of(Filter filter, int cap, int limit) {
        return of(new Selection(filter.select(report.findings()), 0)
                .sharedOut(cap)
                .first(limit));
    }

    public ReportView of(Selection selection) {
        return new ReportView(
                null,
                null,
                seconds(report.time()),
                report.isStale(),
                selection.omitted(),
                null,
                null,
                null,
                runtimes().runtimes(),
                List.of(),
                selection.findings().stream().map(this::finding).toList(),
                report.sources().entrySet().stream()
                        .map(source -> new SourceView(
                                source.getKey().plural(),
                                source.getValue().state().label(),
                                report.ageSeconds(source.getValue()),
                                null))
                        .toList(),
                report.notes());
    }

    public RuntimesView runtimes() {
        return new RuntimesView(
                null,
                null,
                seconds(report.time()),
                report.isStale(),
                report.runtimes().stream().map(Views::runtime).toList());
    }

    private static RuntimeView runtime(RuntimeStatus runtime) {
        return new RuntimeView(
                runtime.name(),
                runtime.isAvailable(),
                counts(NodeState.values(), runtime::count),
                Map.of(),
                Map.of(),
                null,
                Map.of(),
                List.of());
    }

    private static <T extends Labelled> Map<String, Integer> counts(T[] states, ToLongFunction<T> count) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (T state : states) {
            counts.put(state.label(), (int) count.applyAsLong(state));
        }
        return counts;
    }

    private FindingView finding(Finding finding) {
        Finding.Owner owner = finding.owner();
        return new FindingView(
                finding.subject().label(),
                finding.kind(),
                finding.key().namespace(),
                finding.key().name(),
                finding.pods().size(),
                owner == null ? null : owner.runtime(),
                owner == null ? null : owner.project(),
                finding.cause().state().label(),
                finding.cause().label(),
                finding.cause().fault(),
                finding.words().detail(),
                seconds(finding.since()),
                finding.durationSeconds(report.time()),
                finding.words().explanation(),
                finding.words().remedy(),
                owner == null ? null : finding.consumerMessage(),
                finding.schedulerMessage(),
                finding.steps().stream()
                        .map(step -> new FindingView.Step(step.step(), step.remaining(), ifAny(step.note())))
                        .toList(),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                List.of(),
                List.of());
    }

    private static @Nullable String ifAny(String text) {
        return text.isEmpty() ? null : text;
    }

    private static Instant seconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }
}
