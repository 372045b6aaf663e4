package kraftlet.exporter.render.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.DrainView;
import kraftlet.exporter.render.text.Page.Cell;
import kraftlet.exporter.render.text.Page.Tone;

/** The answer of {@code drain-check}. */
public final class DrainText {
    private static final int FEW_PODS = 10;
    private static final int FEW_NODES = 20;

    /** One pod under the heading that it shares with others. */
    private record Row(String heading, String pod, String explanation) {}

    private DrainText() {}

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
        long blocked = drain.blocked().stream()
                .map(pod -> pod.namespace() + "/" + pod.name())
                .distinct()
                .count();
        page.line(Text.count(drain.moved(), "pod") + " would move, "
                + (blocked == 0 ? "" : blocked + " would block the drain, ")
                + (drain.lost().isEmpty() ? "" : drain.lost().size() + " would be lost, ")
                + drain.stranded().size() + " would find no place"
                + (drain.staying() == 0 ? "" : ", and " + drain.staying() + " would stay (DaemonSet and static pods)")
                + ".");
        Stream.of(
                        drain.blocked().stream().map(pod -> row("would block the drain", pod)),
                        drain.lost().stream().map(pod -> row("would be lost", pod)),
                        drain.stranded().stream()
                                .map(pod -> new Row(
                                        "would find no place: " + Page.cause(pod.cause(), pod.detail()),
                                        pod.namespace() + "/" + pod.name() + ", on " + pod.node(),
                                        pod.explanation())))
                .flatMap(rows -> rows)
                .collect(Collectors.groupingBy(Row::heading, LinkedHashMap::new, Collectors.toList()))
                .forEach((heading, rows) -> group(page, style, heading, rows));
        load(page, style, drain.load());
        List<String> notes = Stream.concat(Stream.ofNullable(drain.coverage()), drain.notes().stream())
                .toList();
        if (!notes.isEmpty()) {
            page.blank();
            page.notes(notes);
        }
        return page.toString();
    }

    private static Row row(String what, DrainView.HeldPod pod) {
        return new Row(
                what + ": " + Page.cause(pod.reason(), pod.detail()),
                pod.namespace() + "/" + pod.name() + ", on " + pod.node(),
                pod.explanation());
    }

    private static void group(Page page, Style style, String heading, List<Row> rows) {
        page.blank();
        page.line(Tone.BAD, Text.count(rows.size(), "pod") + " " + heading);
        List<String> lines = new ArrayList<>();
        style.first(FEW_PODS, rows).forEach(row -> lines.add(row.pod));
        if (lines.size() < rows.size()) {
            lines.add(Style.more(rows.size() - lines.size(), ""));
        }
        page.lines("Pods", lines);
        page.field(rows.size() == 1 ? "Why" : "Why, first", rows.get(0).explanation);
    }

    private static void load(Page page, Style style, List<DrainView.NodeLoad> nodes) {
        if (nodes.isEmpty()) {
            return;
        }
        List<DrainView.NodeLoad> shown = style.first(FEW_NODES, nodes);
        page.blank();
        page.table(
                List.of("NODE AFTERWARDS", "PODS", "CPU REQUESTS", "CPU LIMITS", "MEMORY REQUESTS", "MEMORY LIMITS"),
                shown.stream()
                        .map(node -> List.of(
                                Cell.of(node.name()),
                                Cell.of(node.pods() + (node.gained() > 0 ? " (+" + node.gained() + ")" : "")),
                                share(node.requested(), Resources.CPU),
                                share(node.committed(), Resources.CPU),
                                share(node.requested(), Resources.MEMORY),
                                share(node.committed(), Resources.MEMORY)))
                        .toList());
        if (shown.size() < nodes.size()) {
            page.line(Style.more(nodes.size() - shown.size(), ""));
        }
    }

    private static Cell share(Map<String, Double> shares, String resource) {
        Double share = shares.get(resource);
        return Cell.of(share == null ? "-" : Math.round(share * 100) + "%");
    }
}
