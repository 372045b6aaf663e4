package kraftlet.exporter.render.text;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.DrainView;
import kraftlet.exporter.render.DrainView.StrandedPod;
import kraftlet.exporter.render.text.Page.Tone;

/** The answer of {@code drain-check}. */
public final class DrainText {
    private static final int FEW_PODS = 10;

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
        page.line(Text.count(drain.moved(), "pod") + " would move, "
                + drain.stranded().size() + " would find no place"
                + (drain.staying() == 0 ? "" : ", and " + drain.staying() + " would stay (DaemonSet and static pods)")
                + ".");
        drain.stranded().stream()
                .collect(groupingBy(pod -> Page.cause(pod.cause(), pod.detail()), LinkedHashMap::new, toList()))
                .forEach((cause, pods) -> stranded(page, style, cause, pods));
        AnswerText.notes(page, drain.notes());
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
}
