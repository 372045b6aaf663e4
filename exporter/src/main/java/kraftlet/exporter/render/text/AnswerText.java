package kraftlet.exporter.render.text;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.DrainView;
import kraftlet.exporter.render.DrainView.StrandedPod;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.FitView.NodeCopies;
import kraftlet.exporter.render.text.Page.Cell;
import kraftlet.exporter.render.text.Page.Tone;

/** The answers of {@code fit} and {@code drain-check}. */
public final class AnswerText {
    private static final int FEW_NODES = 20;
    private static final int FEW_PODS = 10;

    private AnswerText() {}

    public static String of(FitView fit, Style style) {
        Page page = new Page(style);
        if (fit.workloads().isEmpty()) {
            workload(page, style, Page.lead(fit.cluster()), fit);
            nodes(page, style, fit.nodes());
            notes(page, notes(fit));
            return page.toString();
        }
        long fitting = fit.workloads().stream().filter(FitView::fits).count();
        page.line(
                Page.tone(fit.known(), fit.fits()),
                Page.lead(fit.cluster()) + verdict(fit) + ": " + fitting + " of "
                        + fit.workloads().size() + " workloads "
                        + (fit.known() ? "would be placed." : "are known to fit."));
        for (FitView workload : fit.workloads()) {
            page.blank();
            workload(page, style, "", workload);
            page.fields("Note", notes(workload));
            if (style.all() || isNo(workload)) {
                nodes(page, style, workload.nodes());
            }
        }
        notes(
                page,
                fit.notes().stream()
                        .filter(note -> fit.workloads().stream()
                                .noneMatch(workload -> workload.notes().contains(note)))
                        .toList());
        return page.toString();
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
            page.field("Remedy", fit.remedy());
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

    public static String of(DrainView drain, Style style) {
        Page page = new Page(style);
        String verdict = drain.safe() ? "Safe to drain " : "Not safe to drain ";
        if (!drain.known()) {
            verdict = drain.stale()
                    ? "Not known, as the data is stale, whether it is safe to drain "
                    : "Not known whether it is safe to drain ";
        }
        page.line(
                Page.tone(drain.known(), drain.safe()),
                Page.lead(drain.cluster()) + verdict + String.join(", ", drain.nodes()) + ".");
        page.line(Text.count(drain.moved(), "pod") + " would move, "
                + drain.stranded().size() + " would find no place"
                + (drain.staying() == 0 ? "" : ", and " + drain.staying() + " would stay (DaemonSet and static pods)")
                + ".");
        drain.stranded().stream()
                .collect(groupingBy(pod -> Page.cause(pod.cause(), pod.detail()), LinkedHashMap::new, toList()))
                .forEach((cause, pods) -> stranded(page, style, cause, pods));
        notes(page, drain.notes());
        return page.toString();
    }

    private static void stranded(Page page, Style style, String cause, List<StrandedPod> pods) {
        page.blank();
        page.line(Tone.BAD, Text.count(pods.size(), "pod") + " would find no place: " + cause);
        List<String> lines = new ArrayList<>();
        style.first(FEW_PODS, pods)
                .forEach(pod -> lines.add(pod.namespace() + "/" + pod.name() + ", on " + pod.node()));
        if (lines.size() < pods.size()) {
            lines.add(Style.more(pods.size() - lines.size(), ""));
        }
        page.lines("Pods", lines);
        page.field(pods.size() == 1 ? "Why" : "Why, first", pods.get(0).explanation());
    }

    private static void notes(Page page, List<String> notes) {
        if (!notes.isEmpty()) {
            page.blank();
            page.notes(notes);
        }
    }
}
