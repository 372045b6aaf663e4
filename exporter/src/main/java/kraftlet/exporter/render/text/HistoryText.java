package kraftlet.exporter.render.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.ChangeView;
import kraftlet.exporter.render.HistoryView;
import kraftlet.exporter.render.HistoryView.PastProblem;
import kraftlet.exporter.render.ProblemView;
import kraftlet.exporter.render.text.Page.Tone;

/** The history, for a terminal: what was wrong, when, for whom, and what changed around then. */
public final class HistoryText {
    private static final int FIRST_FEW = 10;

    private HistoryText() {}

    public static String of(HistoryView view, Style style) {
        // A cluster that was read once has no past to show.
        boolean watched = view.seenSince().isBefore(view.time());
        Page page = new Page(style);
        int most = style.all() ? Integer.MAX_VALUE : FIRST_FEW;
        List<PastProblem> open =
                view.problems().stream().filter(one -> one.resolved() == null).toList();
        List<PastProblem> resolved =
                view.problems().stream().filter(one -> one.resolved() != null).toList();
        page.line(
                Tone.BOLD,
                Page.lead(view.cluster()) + Text.count(open.size(), "open problem")
                        + (watched
                                ? " and " + resolved.size() + " resolved. The exporter has watched since "
                                        + view.seenSince()
                                : " at " + view.time())
                        + ".");
        if (!watched) {
            page.line("Only a running exporter knows the problems that have ended; ask one with --server.");
        }
        if (view.certainty().coverage() != null) {
            page.line(view.certainty().coverage());
        }
        view.certainty().gaps().forEach(gap -> page.line(Tone.WARNING, "Not known: " + gap));
        if (view.stale()) {
            page.line(Tone.WARNING, "The data is stale: what has opened or ended since is not known.");
        }
        if (view.forgottenUntil() != null) {
            page.line(
                    Tone.WARNING,
                    "Some problems that ended up to " + view.forgottenUntil() + " were dropped for room.");
        }
        for (List<PastProblem> problems : List.of(open, resolved)) {
            problems.stream().limit(most).forEach(problem -> problem(page, problem, most));
            if (problems.size() > most) {
                page.blank();
                page.line("... and " + (problems.size() - most) + " more; --all lists them.");
            }
        }
        return page.toString();
    }

    private static void problem(Page page, PastProblem past, int most) {
        ProblemView problem = past.problem();
        boolean open = past.resolved() == null;
        String status = open ? "OPEN" : past.continuedAs().isEmpty() ? "RESOLVED" : "ENDED";
        page.blank();
        page.line(
                open ? Tone.BAD : Tone.BOLD,
                status + "  " + problem.id() + "  " + Page.cause(problem.cause(), problem.detail()) + ", fault "
                        + problem.fault());
        page.field(open ? "At its most" : "It was", problem.summary());
        page.field(
                "When",
                problem.since() + " to " + (open ? "now" : past.resolved()) + ", "
                        + Text.duration(problem.durationSeconds()));
        page.field(problem.projects().isEmpty() ? "Namespaces" : "Projects", tenants(past, most));
        page.field("Workloads", String.join(", ", past.workloads()));
        if (!problem.projects().isEmpty()) {
            page.field("Lost", past.instanceSecondsLost() + " instance-seconds");
        }
        if (!past.continuedAs().isEmpty()) {
            page.field("Still stuck", "as problem " + String.join(", ", past.continuedAs()));
        }
        page.field("Why", problem.explanation());
        if (!problem.changes().isEmpty()) {
            page.field("Changes", ChangeView.HEADING + ":");
            page.lines("", problem.changeLines());
        }
    }

    private static String tenants(PastProblem past, int most) {
        Map<String, Integer> findings = past.problem().tenants();
        return findings.entrySet().stream()
                        .limit(most)
                        .map(tenant -> {
                            Long lost = past.instanceSecondsLostByProject().get(tenant.getKey());
                            return tenant.getKey() + " (" + tenant.getValue() + " stuck"
                                    + (lost == null ? "" : ", " + Text.duration(lost) + " lost") + ")";
                        })
                        .collect(joining(", "))
                + (findings.size() > most || past.moreTenants() != null ? " and more" : "");
    }
}
