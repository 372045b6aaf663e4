package kraftlet.exporter.render;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Predicate;
import kraftlet.exporter.history.History;
import kraftlet.exporter.history.HistoryQuery;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.questions.DrainQuestion;
import kraftlet.exporter.questions.Questions;
import kraftlet.exporter.render.ReportView.SourceView;
import kraftlet.exporter.render.lookup.Finder;
import kraftlet.exporter.render.lookup.Match;
import kraftlet.exporter.render.lookup.Search;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Selection;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import org.jspecify.annotations.Nullable;

/**
 * Makes the views of one report. Making this is free; the work is in its methods.
 *
 * @param questions over the objects that the report was made from
 */
public record Views(Provenance provenance, Report report, Questions questions, History history) {
    /** A small cap on findings leaves the problems whole, since they stand for what was left out. */
    private static final int LEAST_PROBLEM_CAP = 1000;

    /** A name can be in many namespaces, and each verdict is as long as the list of nodes. */
    private static final int MOST_WITH_VERDICTS = 5;

    public HistoryView history(HistoryQuery query) {
        return HistoryView.of(
                of(Filter.ALL, 0, 0),
                history,
                query.select(history, report.time()).stream()
                        .map(one -> HistoryView.PastProblem.of(one, report.time()))
                        .toList());
    }

    /** Every finding that matches. */
    public ReportView of(Filter filter) {
        return of(filter, Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    /** Of the findings that match, at most {@code cap} per subject, shared out fairly; of those, the oldest {@code limit}. */
    public ReportView of(Filter filter, int cap, int limit) {
        List<Finding> matching = select(filter);
        return of(filter, new Selection(matching, 0).sharedOut(cap).first(limit), problems(matching), cap);
    }

    private ReportView of(Filter filter, Selection selection, List<Problem> problems, int cap) {
        List<Problem> kept = Problem.sharedOut(problems, Math.max(cap, LEAST_PROBLEM_CAP));
        int matching = selection.findings().size() + selection.omitted();
        Report.Backlog backlog = report.backlog();
        Snapshot snapshot = questions.snapshot();
        Finder finder = finder();
        Match match = Finder.namesSomething(filter.scope()) ? finder.match(filter.scope()) : null;
        List<String> gaps = report.gaps(finder.namespaces(filter.scope()));
        return new ReportView(
                ifAny(provenance.cluster()),
                provenance.origin().label(),
                seconds(report.time()),
                report.isStale(),
                new Certainty(!report.isStale() && gaps.isEmpty(), seconds(report.confirmed()), coverage(), gaps),
                selection.omitted(),
                kept.size() == problems.size() ? null : problems.size() - kept.size(),
                report.findings().size() - matching,
                match == null ? null : matching > 0 || match.summary() != null,
                match,
                new ReportView.Read(
                        snapshot.inventory().nodes().size(),
                        snapshot.inventory().pods().size()),
                backlog.pods() == 0 ? null : new ReportView.Backlog(backlog.pods(), backlog.ageSeconds(report.time())),
                report.runtimes().stream()
                        .map(runtime -> RuntimeView.of(runtime, report.serving(runtime), true))
                        .toList(),
                report.census().advertised(),
                kept.stream().map(this::problem).toList(),
                findings(selection.findings(), filter),
                report.sources().entrySet().stream()
                        .map(source -> source(source.getKey(), source.getValue()))
                        .toList(),
                report.notes());
    }

    public RuntimesView runtimes() {
        return new RuntimesView(
                ifAny(provenance.cluster()),
                provenance.origin().label(),
                seconds(report.time()),
                report.isStale(),
                coverage(),
                report.runtimes().stream()
                        .map(runtime -> RuntimeView.of(runtime, report.serving(runtime), false))
                        .toList(),
                report.census().advertised());
    }

    private @Nullable String coverage() {
        return provenance.origin() == Provenance.Origin.FILE
                ? ifAny(report.coverage().summary())
                : null;
    }

    public Finder finder() {
        return new Finder(questions.snapshot().inventory(), questions.runtimes(), report.findings());
    }

    public DrainView drainCheck(DrainRequest drain) {
        return DrainView.of(provenance, report.coverage(), DrainQuestion.answer(questions, report, drain));
    }

    /** The findings that match, oldest first. A controller's name finds those of its pods too. */
    public List<Finding> select(Filter filter) {
        Predicate<Finding> inScope = finder().findingsOf(filter.scope());
        return report.findings().stream()
                .filter(inScope.and(Search.of(filter.words(), report.findings())))
                .toList();
    }

    /** The problems of some of the report's findings. */
    public List<Problem> problems(List<Finding> findings) {
        return findings.size() == report.findings().size() ? report.problems() : Problem.of(findings);
    }

    public ProblemView problem(Problem problem) {
        return ProblemView.of(problem, history.changes(problem), report.time());
    }

    /** Findings that this filter selected. If it asks for one name, they have a verdict per node. */
    public List<FindingView> findings(List<Finding> findings, Filter filter) {
        String name = filter.scope()
                .filters()
                .getOrDefault(Scope.Field.POD, filter.scope().value(Scope.Field.NAME));
        ClusterIndex index = !name.isEmpty()
                        && findings.size() <= MOST_WITH_VERDICTS
                        && findings.stream().anyMatch(NodeVerdicts::applyTo)
                ? questions.index()
                : null;
        return findings.stream()
                .map(finding -> FindingView.of(
                        finding,
                        report.time(),
                        index != null && NodeVerdicts.applyTo(finding)
                                ? NodeVerdicts.of(finding, name, index)
                                : List.of()))
                .toList();
    }

    private SourceView source(ApiResource resource, SourceHealth source) {
        return new SourceView(
                resource.plural(),
                source.state().label(),
                report.ageSeconds(source),
                source.listed(),
                !resource.isSupplementary() && (report.isStale(source) || (resource.isRequired() && !source.listed())),
                resource.isRequired() && source.isUnreachable(),
                source.isCurrent() ? null : ifAny(source.problem()));
    }

    static @Nullable String ifAny(String text) {
        return text.isEmpty() ? null : text;
    }

    static Instant seconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }
}
