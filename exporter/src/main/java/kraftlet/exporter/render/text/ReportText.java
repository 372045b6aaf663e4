package kraftlet.exporter.render.text;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FindingView;
import kraftlet.exporter.render.Headline;
import kraftlet.exporter.render.ProblemView;
import kraftlet.exporter.render.ReportView;
import kraftlet.exporter.render.RuntimeView;
import kraftlet.exporter.render.SourceFailures;
import kraftlet.exporter.render.lookup.Finder;
import kraftlet.exporter.render.text.Page.Tone;
import kraftlet.exporter.report.Scope.Field;
import kraftlet.exporter.report.Serving;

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
        text.advertised();
        text.page.notes(view.notes());
        Set<Field> asked = filter.scope().filters().keySet();
        boolean oneName = asked.contains(Field.NAME) || asked.contains(Field.POD);
        // The first release sends no problems.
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
        if (view.stale() || (view.matching() == 0 && !view.certainty().known())) {
            page.line(Tone.WARNING, lead + headline.sentence());
        } else if (view.matching() > 0) {
            page.line(
                    headline.level() == Headline.Level.STUCK ? Tone.BAD : Tone.WARNING,
                    lead
                            + Headline.stuck(view)
                            + (outside().isEmpty() ? "" : " " + view.outside() + " more outside the filter."));
        } else if (!filter.isAll() && (view.outside() == null || !Finder.namesOnly(filter.scope()))) {
            // Something may be stuck through another's fault; and the first release does not say what is stuck
            // elsewhere.
            page.line(Tone.WARNING, lead + "No finding matches the filter" + outside() + ".");
        } else {
            boolean healthy = headline.level() == Headline.Level.HEALTHY;
            page.line(
                    healthy ? Tone.GOOD : Tone.WARNING,
                    lead + "Nothing is stuck" + (outside().isEmpty() ? "" : " here" + outside()) + "."
                            + (healthy ? "" : " " + headline.sentence()));
        }
        if (view.summary() != null) {
            page.line(Tone.BOLD, (view.stale() ? "When last seen, " : "") + view.summary() + ".");
        }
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
                    + view.asOf() + ".");
        }
        if (view.certainty().coverage() != null) {
            page.line(view.certainty().coverage());
        }
        SourceFailures.of(view.sources()).forEach(failure -> page.line(Tone.WARNING, "The exporter " + failure));
        view.certainty().gaps().forEach(gap -> page.line(Tone.WARNING, "Not known: " + gap));
    }

    private void advertised() {
        ReportView.membersByRuntime(view.advertised().stream())
                .forEach((runtime, members) -> page.line("This hub advertises " + runtime + " in " + members + "."));
    }

    private void runtime(RuntimeView runtime) {
        String nodes = runtime.nodes().entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(joining(", "));
        String room = runtime.headroom().entrySet().stream()
                .map(size -> size.getValue() + " more " + size.getKey())
                .collect(joining(" or "));
        page.line("Runtime " + runtime.name() + ": " + serving(runtime)
                + (nodes.isEmpty() ? " (no nodes)" : " (nodes: " + nodes + ")")
                + (runtime.available() && !room.isEmpty() ? "; room for " + room : "")
                + (runtime.available() && runtime.blocked() && !runtime.full() ? ", but starts fail there" : "")
                + (!runtime.available() && runtime.nodeCount() > 0 ? "; it " + runtime.obstacle() : ""));
        runtime.load().stream()
                .filter(node -> node.name().equals(filter.scope().filters().get(Field.NODE)))
                .forEach(node -> page.line("Node " + node.name() + ": " + node.state() + ", with "
                        + Text.count(node.instances(), "instance")));
    }

    private static String serving(RuntimeView runtime) {
        if (runtime.serving().equals(Serving.UNKNOWN.label())) {
            return (runtime.available() ? "available" : "not available") + ", serving not known";
        }
        return runtime.serving().equals(Serving.YES.label()) ? "serving" : "not serving";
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
            findings.story(
                    finding,
                    view.problems().stream()
                            .filter(problem -> problem.id().equals(finding.problem()))
                            .flatMap(problem -> problem.changeLines().stream())
                            .toList());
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
