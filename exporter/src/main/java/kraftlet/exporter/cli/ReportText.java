package kraftlet.exporter.cli;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Cause;
import kraftlet.exporter.diagnosis.Finding;
import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.diagnosis.RuntimeStatus;
import kraftlet.exporter.diagnosis.Selection;
import kraftlet.exporter.diagnosis.StepResult;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Text;

/** The report for a person at a terminal. */
final class ReportText {
    private static final int WIDTH = 100;
    private static final String INDENT = " ".repeat(14);

    private final StringBuilder out = new StringBuilder();

    private ReportText() {}

    static String render(Report report, Selection selection) {
        ReportText text = new ReportText();
        report.runtimes().forEach(text::runtime);
        report.notes().forEach(note -> text.line("Note: " + note));
        selection.findings().forEach(finding -> text.finding(finding, report.time()));
        int elsewhere = report.findings().size() - selection.findings().size();
        text.line("");
        text.line((selection.findings().isEmpty()
                        ? "Nothing is stuck"
                        : Text.count(selection.findings().size(), "finding"))
                + (elsewhere == 0 ? "" : " here (" + elsewhere + " outside the filter)")
                + " at " + report.time().truncatedTo(ChronoUnit.SECONDS) + ".");
        return text.out.toString();
    }

    private void runtime(RuntimeStatus runtime) {
        String nodes = Stream.of(NodeState.values())
                .filter(state -> runtime.count(state) > 0)
                .map(state -> runtime.count(state) + " " + state.label())
                .collect(Collectors.joining(", "));
        line("Runtime " + runtime.name() + ": " + (runtime.isAvailable() ? "available" : "not available")
                + (nodes.isEmpty() ? " (no nodes)" : " (nodes: " + nodes + ")"));
    }

    private void finding(Finding finding, Instant now) {
        Cause cause = finding.cause();
        line("");
        line(finding.kind() + " " + finding.key() + " ("
                + finding.about()
                + "): " + cause.state().label() + " for " + Text.duration(finding.durationSeconds(now)));
        field(
                "Cause",
                cause.label() + " (" + cause.fault() + " fault): "
                        + finding.words().detail());
        field("Why", finding.words().explanation());
        String label = "Narrowing";
        for (StepResult step : finding.steps()) {
            line(String.format(
                    "  %-12s%-19s%s left%s",
                    label,
                    step.step(),
                    Text.count(step.remaining(), "node"),
                    step.note().isEmpty() ? "" : " (skipped)"));
            label = "";
        }
        field("Remedy", finding.words().remedy());
        field("Scheduler", finding.schedulerAside());
        field("For owner", finding.consumerMessage());
    }

    private void field(String label, String value) {
        if (value.isEmpty()) {
            return;
        }
        StringBuilder current = new StringBuilder(String.format("  %-12s", label));
        for (String word : value.split(" ", -1)) {
            if (current.length() > INDENT.length() && current.length() + word.length() > WIDTH) {
                line(current.toString());
                current = new StringBuilder(INDENT);
            }
            current.append(word).append(' ');
        }
        line(current.toString());
    }

    private void line(String text) {
        out.append(Text.printable(text).stripTrailing()).append('\n');
    }
}
