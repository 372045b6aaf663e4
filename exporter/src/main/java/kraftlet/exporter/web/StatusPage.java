package kraftlet.exporter.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Finding;
import kraftlet.exporter.diagnosis.InstanceState;
import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.diagnosis.RuntimeStatus;
import kraftlet.exporter.diagnosis.Selection;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.model.Text;

/** The page at {@code /}. The template escapes every value, and the page needs no script and no outside asset. */
final class StatusPage {
    /** More than anyone reads; the filter finds the rest. */
    private static final int MOST_FINDINGS = 200;

    private static final Template TEMPLATE = load();

    private StatusPage() {}

    private static Template load() {
        try (Reader template =
                new InputStreamReader(requireNonNull(StatusPage.class.getResourceAsStream("status.html")), UTF_8)) {
            return Mustache.compiler()
                    .emptyStringIsFalse(true)
                    .zeroIsFalse(true)
                    .withFormatter(value -> Text.printable(String.valueOf(value)))
                    .compile(template);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String render(Report report, Predicate<Finding> scope, String query, int maxSeries) {
        List<String> words = List.of(query.toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
        Selection selection = Selection.of(report, scope.and(finding -> mentions(finding, words)))
                .sharedOut(Math.min(maxSeries, MOST_FINDINGS));
        int matching = selection.findings().size() + selection.omitted();
        Map<String, Object> page = new HashMap<>();
        page.put("version", Build.VERSION);
        page.put("time", report.time().truncatedTo(ChronoUnit.SECONDS));
        page.put("ready", report.ready());
        page.put("stale", report.ready() && report.isStale());
        page.put("notes", report.notes());
        page.put("query", query);
        page.put("total", report.findings().size());
        page.put("matching", matching);
        page.put("filtered", matching < report.findings().size());
        page.put("omitted", selection.omitted());
        page.put("runtimes", report.runtimes().stream().map(StatusPage::runtime).toList());
        page.put(
                "findings",
                selection.findings().stream()
                        .map(finding -> finding(finding, report.time()))
                        .toList());
        page.put(
                "sources",
                report.sources().entrySet().stream()
                        .map(source -> source(source.getKey(), source.getValue(), report))
                        .toList());
        return TEMPLATE.execute(page);
    }

    private static boolean mentions(Finding finding, List<String> words) {
        Finding.Owner owner = requireNonNullElse(finding.owner(), new Finding.Owner("", ""));
        String text = String.join(
                        " ",
                        finding.key().toString(),
                        finding.kind(),
                        owner.project(),
                        owner.runtime(),
                        finding.cause().label(),
                        finding.cause().state().label(),
                        finding.cause().fault(),
                        finding.words().detail())
                .toLowerCase(Locale.ROOT);
        return words.stream().allMatch(text::contains);
    }

    private static Map<String, Object> runtime(RuntimeStatus runtime) {
        return Map.of(
                "name", runtime.name(),
                "available", runtime.isAvailable(),
                "installed", !runtime.nodes().isEmpty(),
                "nodes",
                        Stream.of(NodeState.values())
                                .map(state -> count(state, runtime.count(state)))
                                .toList(),
                "instances",
                        Stream.of(InstanceState.values())
                                .map(state -> count(state, runtime.count(state)))
                                .toList());
    }

    private static Map<String, Object> count(Labelled state, long count) {
        return Map.of("state", state.label().replace('_', ' '), "count", count);
    }

    private static Map<String, Object> finding(Finding finding, Instant now) {
        Map<String, Object> row = new HashMap<>();
        row.put("kind", finding.kind());
        row.put("name", finding.key().toString());
        row.put("about", finding.about());
        row.put("state", finding.cause().state().label());
        row.put("cause", finding.cause().label());
        row.put("fault", finding.cause().fault());
        row.put("duration", Text.duration(finding.durationSeconds(now)));
        row.put("since", finding.since().truncatedTo(ChronoUnit.SECONDS));
        row.put("words", finding.words());
        row.put("consumerMessage", finding.consumerMessage());
        row.put("schedulerMessage", finding.schedulerAside());
        row.put("narrowed", !finding.steps().isEmpty());
        row.put("steps", finding.steps());
        return row;
    }

    private static Map<String, Object> source(Resource resource, SourceHealth source, Report report) {
        return Map.of(
                "resource", resource.plural(),
                "state", source.state().label(),
                "age", Text.duration(report.ageSeconds(source)),
                "behind", report.isStale(source) || (resource.isRequired() && !source.listed()),
                "problem", source.problem());
    }
}
