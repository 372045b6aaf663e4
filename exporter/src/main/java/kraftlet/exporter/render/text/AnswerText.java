package kraftlet.exporter.render.text;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.FitView.NodeCopies;
import kraftlet.exporter.render.text.Page.Cell;

/** The answers of {@code fit} and {@code drain-check}. */
public final class AnswerText {
    private static final int FEW_NODES = 20;

    private AnswerText() {}

    public static String of(FitView fit, Style style) {
        Page page = new Page(style);
        List<String> notes = notes(fit);
        if (fit.workloads().isEmpty()) {
            workload(page, style, Page.lead(fit.cluster()), fit);
            needed(page, fit);
            nodes(page, style, fit.nodes());
        } else {
            notes = workloads(page, style, fit);
        }
        notes(
                page,
                Stream.concat(notes.stream(), Stream.ofNullable(fit.coverage())).toList());
        return page.toString();
    }

    /** Returns the notes that are about no one workload. */
    private static List<String> workloads(Page page, Style style, FitView fit) {
        long fitting = fit.workloads().stream().filter(FitView::fits).count();
        page.line(
                Page.tone(fit.known(), fit.fits()),
                Page.lead(fit.cluster()) + verdict(fit) + ": " + fitting + " of "
                        + fit.workloads().size() + " workloads "
                        + (fit.known() ? "would be placed." : "are known to fit."));
        needed(page, fit);
        List<String> common = fit.notes().stream()
                .filter(note -> fit.workloads().stream()
                                .map(workload -> workload.notes().contains(note))
                                .distinct()
                                .count()
                        == 1)
                .toList();
        for (FitView workload : fit.workloads()) {
            page.blank();
            workload(page, style, "", workload);
            page.fields(
                    "Note",
                    notes(workload).stream()
                            .filter(note -> !common.contains(note))
                            .toList());
            if (style.all() || isNo(workload)) {
                nodes(page, style, workload.nodes());
            }
        }
        return common;
    }

    private static void needed(Page page, FitView fit) {
        if (fit.nodesNeeded() != null) {
            page.field("Needs", Text.count(fit.nodesNeeded(), "more node") + " like " + fit.nodesLike());
        }
    }

    private static String verdict(FitView fit) {
        if (!fit.known()) {
            return fit.stale() ? "Not known, as the data is stale" : "Not known";
        }
        return fit.fits() ? "Fits" : "Does not fit";
    }

    /** "12", "about 12" or "10000 or more". */
    static String copies(FitView fit) {
        if (fit.capped()) {
            return fit.copies() + " or more";
        }
        return (fit.estimate() && fit.copies() > 0 ? "about " : "") + fit.copies();
    }

    private static void workload(Page page, Style style, String lead, FitView fit) {
        page.line(
                Page.tone(fit.known(), fit.fits()),
                lead + verdict(fit) + ": " + fit.subject() + "; " + fit.replicas() + " wanted, " + room(fit) + ".");
        page.field(fit.copies() == 0 ? "Cause" : "Limited by", Page.cause(fit.cause(), fit.detail()));
        page.field("Why", fit.explanation());
        if (style.all() || isNo(fit)) {
            page.remedy(fit.remedy());
        }
    }

    private static String room(FitView fit) {
        if (fit.known()) {
            return "room for " + copies(fit);
        }
        return "room for " + copies(fit) + (fit.stale() ? " when last seen" : " as far as could be checked");
    }

    private static boolean isNo(FitView fit) {
        return fit.known() && !fit.fits();
    }

    /** Those that the explanation does not already hold. */
    private static List<String> notes(FitView fit) {
        return fit.notes().stream()
                .filter(note -> !fit.explanation().contains(note))
                .toList();
    }

    private static void nodes(Page page, Style style, List<NodeCopies> nodes) {
        if (nodes.isEmpty()) {
            return;
        }
        List<NodeCopies> shown = style.first(FEW_NODES, nodes);
        page.blank();
        page.table(
                List.of("NODE", "COPIES", "WHAT STOPS THE NEXT"),
                shown.stream()
                        .map(node -> List.of(
                                Cell.of(node.name()),
                                Cell.of(node.copies()),
                                Cell.of(requireNonNullElse(node.cause(), "-"))))
                        .toList());
        if (shown.size() < nodes.size()) {
            page.line(Style.more(
                    nodes.size() - shown.size(),
                    FindingText.byCause(nodes.stream()
                            .skip(shown.size())
                            .map(node -> requireNonNullElse(node.cause(), "with room left"))
                            .toList())));
        }
    }

    static void notes(Page page, List<String> notes) {
        if (!notes.isEmpty()) {
            page.blank();
            page.notes(notes);
        }
    }
}
