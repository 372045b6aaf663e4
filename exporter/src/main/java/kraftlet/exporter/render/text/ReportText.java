package kraftlet.exporter.render.text;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FindingView;
import kraftlet.exporter.render.Headline;
import kraftlet.exporter.render.ProblemView;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.RuntimeView;
import kraftlet.exporter.render.text.Page.Tone;
import kraftlet.exporter.report.Scope.Field;

/** The report: the cluster and its problems or, where one name was asked about, the whole story of that name. */
public final class ReportText {
    private static final int FEW_PROBLEMS = 10;
    private static final int FEW_SUMMARIES = 30;
    private static final int FEW_STORIES = 5;

    private final ReportView view;
    private final Filter filter;
    private final Style style;
    private final Page page;
    private final FindingText findings;

    private ReportText(ReportView view, Filter filter, Style style) {
        this.view = view;
        this.filter = filter;
        this.style = style;
        this.page = new Page(style);
        this.findings = new FindingText(page, style, view.time());
    }

    /** Takes the filter that the view was made with. */
    public static String of(ReportView view, Filter filter, Style style) {
        ReportText text = new ReportText(view, filter, style);
        text.headline();
        text.sources();
        view.runtimes().forEach(text::runtime);
        text.page.notes(view.notes());
        Set<Field> asked = filter.scope().filters().keySet();
        boolean oneName = asked.contains(Field.NAME) || asked.contains(Field.POD);
        // An exporter of version 0.1 sends no problems.
        if ((oneName && view.matching() <= FEW_STORIES && view.omitted() == 0)
                || view.problems().isEmpty()) {
            text.stories();
        } else {
            text.problems();
        }
        text.total();
        return text.page.toString();
    }

    private void headline() {
        Headline headline = Headline.of(view);
        String lead = Page.lead(view.cluster());
        if (view.stale() || headline.level() == Headline.Level.UNKNOWN) {
            page.line(Tone.WARNING, lead + headline.sentence());
        } else if (view.matching() > 0) {
            page.line(
                    view.problems().isEmpty()
                            ? Tone.BAD
                            : FindingText.tone(view.problems().get(0).fault()),
                    lead + stuck() + (outside().isEmpty() ? "" : " " + view.outside() + " more outside the filter."));
        } else if (Boolean.FALSE.equals(view.exists())) {
            page.line(Tone.WARNING, lead + "No object matches the filter" + outside() + ".");
        } else if (view.outside() == null && !filter.isAll()) {
            // An exporter of version 0.1 says neither whether the name exists, nor what is stuck elsewhere.
            page.line(Tone.WARNING, lead + "No finding matches the filter.");
        } else {
            boolean healthy = headline.level() == Headline.Level.HEALTHY;
            page.line(
                    healthy ? Tone.GOOD : Tone.WARNING,
                    lead + "Nothing is stuck" + (outside().isEmpty() ? "" : " here" + outside()) + "."
                            + (healthy ? "" : " " + headline.sentence()));
        }
    }

    private String stuck() {
        if (view.problems().isEmpty() || view.omittedProblems() != null) {
            return Text.count(view.matching(), "finding") + ".";
        }
        List<String> who = new ArrayList<>();
        for (String subject : List.of("instance", "workload")) {
            int count = view.problems().stream()
                    .filter(problem -> problem.subject().equals(subject))
                    .mapToInt(ProblemView::findings)
                    .sum();
            if (count > 0) {
                who.add(Text.count(count, subject));
            }
        }
        long oldest = view.problems().stream()
                .mapToLong(ProblemView::durationSeconds)
                .max()
                .orElse(0);
        return Text.count(view.problems().size(), "problem") + "; " + String.join(" and ", who)
                + (view.matching() == 1 ? " has been stuck for " : " are stuck, the oldest for ")
                + Text.duration(oldest) + ".";
    }

    private String outside() {
        int outside = requireNonNullElse(view.outside(), 0);
        return outside == 0 ? "" : " (" + outside + " outside the filter)";
    }

    private void sources() {
        if (view.read() != null) {
            page.line("Read " + Text.count(view.read().nodes(), "node") + " and "
                    + Text.count(view.read().pods(), "pod")
                    + switch (requireNonNullElse(view.origin(), "")) {
                        case "file" -> " from a dump, judged at ";
                        case "demo" -> " from the built-in demo, judged at ";
                        default -> view.stale() ? " from the cluster, as of " : " from the live cluster at ";
                    }
                    + Headline.of(view).asOf() + ".");
        }
        view.sources().stream()
                .filter(ReportView.SourceView::stale)
                .collect(groupingBy(
                        source -> requireNonNullElse(source.problem(), "not confirmed lately"),
                        TreeMap::new,
                        mapping(ReportView.SourceView::resource, joining(", "))))
                .forEach((problem, resources) -> page.line("Cannot read " + resources + ": " + problem));
        if (view.backlog() != null) {
            page.line("Not diagnosed yet: " + Text.count(view.backlog().pods(), "pod") + ", for "
                    + Text.duration(view.backlog().ageSeconds()) + ".");
        }
    }

    private void runtime(RuntimeView runtime) {
        String nodes = runtime.nodes().entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(joining(", "));
        String room = runtime.headroom().entrySet().stream()
                .map(size -> size.getValue() + " more " + size.getKey())
                .collect(joining(" or "));
        page.line("Runtime " + runtime.name() + ": " + (runtime.available() ? "available" : "not available")
                + (nodes.isEmpty() ? " (no nodes)" : " (nodes: " + nodes + ")")
                + (runtime.available() && !room.isEmpty() ? "; room for " + room : ""));
        runtime.load().stream()
                .filter(node -> node.name().equals(filter.scope().filters().get(Field.NODE)))
                .forEach(node -> page.line("Node " + node.name() + ": " + node.state() + ", with "
                        + Text.count(node.instances(), "instance")));
    }

    private void problems() {
        Map<String, List<FindingView>> members =
                view.findings().stream().collect(groupingBy(finding -> requireNonNullElse(finding.problem(), "")));
        List<ProblemView> whole = style.first(FEW_PROBLEMS, view.problems());
        for (ProblemView problem : whole) {
            page.blank();
            findings.problem(problem, members.getOrDefault(problem.id(), List.of()));
        }
        List<ProblemView> rest =
                view.problems().subList(whole.size(), view.problems().size());
        if (!rest.isEmpty()) {
            page.blank();
            page.line(Tone.BOLD, Text.count(rest.size(), "more problem") + "; --problem ID shows one, and --all each:");
            style.first(FEW_SUMMARIES, rest)
                    .forEach(problem -> page.line("  " + problem.id() + "  " + problem.summary()));
            if (rest.size() > FEW_SUMMARIES) {
                page.line("  and " + (rest.size() - FEW_SUMMARIES) + " more");
            }
        }
    }

    private void stories() {
        List<FindingView> shown = style.first(FEW_STORIES, view.findings());
        for (FindingView finding : shown) {
            page.blank();
            findings.story(finding);
        }
        if (shown.size() < view.findings().size()) {
            page.blank();
            page.line(Style.more(view.findings().size() - shown.size(), ""));
        }
    }

    private void total() {
        if (view.matching() > 0) {
            page.blank();
            page.line(Text.count(view.matching(), "finding") + (outside().isEmpty() ? "" : " here" + outside()) + " at "
                    + view.time() + (view.stale() ? ", from stale data." : "."));
        }
    }
}
