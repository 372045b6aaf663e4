package kraftlet.exporter.render.text;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.render.ChangeView;
import kraftlet.exporter.render.FindingView;
import kraftlet.exporter.render.FindingView.Evidence;
import kraftlet.exporter.render.FindingView.NodeVerdict;
import kraftlet.exporter.render.FindingView.Reference;
import kraftlet.exporter.render.FindingView.Step;
import kraftlet.exporter.render.ProblemView;
import kraftlet.exporter.render.text.Page.Tone;
import org.jspecify.annotations.Nullable;

/** One problem with a few of its findings, or the whole story of one finding. */
record FindingText(Page page, Style style, Instant now) {
    private static final int FEW_MEMBERS = 5;
    private static final int FEW_TENANTS = 8;
    private static final int FEW_NODES = 20;

    /** Takes the findings of the problem that the view lists, oldest first; a cap may have left out some or all. */
    void problem(ProblemView problem, List<FindingView> members) {
        FindingView oldest = members.isEmpty() ? null : members.get(0);
        page.line(tone(problem.fault()), problem.summary());
        cause(problem.cause(), problem.detail());
        fault(problem.fault(), problem.faultReason(), problem.faultSince(), problem.since());
        members(problem, members);
        if (problem.findings() > 1) {
            page.field("Projects", counts(problem.projects()));
            page.field("Namespaces", counts(problem.namespaces()));
        }
        // The words are those of the oldest, and may name its pod or its node.
        boolean differ =
                members.stream().anyMatch(member -> !member.explanation().equals(problem.explanation()));
        page.field(differ ? "Why, oldest" : "Why", problem.explanation());
        signs(oldest == null ? null : oldest.causedBy(), problem.autoscaler());
        evidence(problem.evidence(), problem.explanation());
        narrowing(problem.steps());
        changes(problem.changeLines());
        page.remedy(problem.remedy());
        if (oldest != null) {
            asides(oldest);
        }
    }

    /** Takes the changes of its problem. */
    void story(FindingView finding, List<String> changes) {
        page.line(tone(finding.fault()), title(finding));
        cause(finding.cause(), finding.detail());
        fault(finding.fault(), finding.faultReason(), finding.faultSince(), finding.since());
        page.field("Since", finding.since().toString());
        page.field("Node", finding.node());
        page.field("Workload", finding.workload());
        page.field("Replicas", finding.replicas());
        page.field("Location", finding.location());
        page.field("Upstream", finding.upstreamNamespace() == null ? null : "namespace " + finding.upstreamNamespace());
        page.field("Why", finding.explanation());
        signs(finding.causedBy(), finding.autoscaler());
        evidence(finding.evidence(), finding.explanation());
        narrowing(finding.steps());
        verdicts(finding.nodes());
        changes(changes);
        page.remedy(finding.remedy());
        asides(finding);
        page.field("Problem", finding.problem());
    }

    static Tone tone(String fault) {
        return fault.equals("tenant") ? Tone.WARNING : Tone.BAD;
    }

    private static String title(FindingView finding) {
        return finding.kind() + " " + finding.key() + " (" + finding.about() + "): " + finding.state() + " for "
                + Text.duration(finding.durationSeconds())
                + (Boolean.FALSE.equals(finding.diagnosed()) ? ", not diagnosed yet" : "");
    }

    private void cause(String cause, String detail) {
        page.field("Cause", cause + (detail.isEmpty() ? "" : ": " + detail));
    }

    private void fault(String fault, @Nullable String reason, @Nullable Instant faultSince, Instant since) {
        String held = faultSince == null || faultSince.equals(since)
                ? ""
                : ", for " + Text.duration(Times.secondsBetween(faultSince, now));
        page.field("Fault", fault + held + (reason == null ? "" : ". " + reason));
    }

    private void members(ProblemView problem, List<FindingView> members) {
        List<String> lines = new ArrayList<>();
        for (FindingView member : style.first(FEW_MEMBERS, members)) {
            lines.add(title(member)
                    + (member.node() == null ? "" : ", on " + member.node())
                    + (member.replicas().isEmpty()
                            ? ""
                            : "; " + (member.workload() == null ? "" : member.workload() + ": ") + member.replicas()));
        }
        int rest = problem.findings() - lines.size();
        if (rest > 0) {
            lines.add("and " + rest + " more"
                    + (style.all()
                            ? ", beyond the exporter's --max-series"
                            : "; --problem " + problem.id() + " --all shows them"));
        }
        page.lines("Stuck", lines);
    }

    private String counts(Map<String, Integer> counts) {
        List<Map.Entry<String, Integer>> shown = style.first(FEW_TENANTS, List.copyOf(counts.entrySet()));
        return shown.stream()
                        .map(count -> count.getKey() + " (" + count.getValue() + ")")
                        .collect(joining(", "))
                + (shown.size() < counts.size() ? " and " + (counts.size() - shown.size()) + " more" : "");
    }

    private void signs(@Nullable Reference culprit, @Nullable String autoscaler) {
        if (culprit != null) {
            page.field(
                    "Caused by",
                    culprit.kind() + " " + (culprit.namespace().isEmpty() ? "" : culprit.namespace() + "/")
                            + culprit.name());
        }
        if (autoscaler != null) {
            page.field(
                    "Autoscaler",
                    autoscaler
                            + switch (autoscaler) {
                                case "scaling" -> ": a node is on its way";
                                case "failed" -> ": it tried to add a node, and could not";
                                case "refused" -> ": it will add no node for this pod";
                                default -> "";
                            });
        }
    }

    private void evidence(List<Evidence> events, String explanation) {
        page.fields(
                "Evidence",
                events.stream()
                        .map(event -> source(event) + ": "
                                + (explanation.contains(event.message()) ? "quoted above" : event.message()))
                        .toList());
    }

    private void changes(List<String> lines) {
        if (!lines.isEmpty()) {
            page.field("Changes", ChangeView.HEADING + ":");
            page.lines("", lines);
        }
    }

    private void narrowing(List<Step> steps) {
        page.lines(
                "Narrowing",
                steps.stream()
                        .map(step -> String.format(
                                "%-18s %s left%s",
                                step.step(),
                                Text.count(step.remaining(), "node"),
                                step.note() == null ? "" : " (skipped)"))
                        .toList());
    }

    private String source(Evidence event) {
        List<String> facts = new ArrayList<>();
        if (event.from() != null) {
            facts.add(event.from());
        }
        if (event.count() > 1) {
            facts.add(event.count() + " times");
        }
        if (event.lastSeen() != null) {
            facts.add(Text.duration(Times.secondsBetween(event.lastSeen(), now)) + " ago");
        }
        return event.reason() + (facts.isEmpty() ? "" : " (" + String.join(", ", facts) + ")");
    }

    private void verdicts(List<NodeVerdict> nodes) {
        List<NodeVerdict> shown = style.first(FEW_NODES, nodes);
        int width = shown.stream().mapToInt(node -> node.name().length()).max().orElse(0);
        List<String> lines = new ArrayList<>();
        for (NodeVerdict node : shown) {
            lines.add(node.name()
                    + " ".repeat(width - node.name().length() + 2)
                    + (node.cause() == null ? "fits" : Page.cause(node.cause(), node.detail())));
        }
        if (shown.size() < nodes.size()) {
            lines.add(Style.more(
                    nodes.size() - shown.size(),
                    byCause(nodes.stream()
                            .skip(shown.size())
                            .map(node -> node.cause() == null ? "fits" : node.cause())
                            .toList())));
        }
        page.lines("Nodes", lines);
    }

    /** " (3 untolerated_taint, 40 insufficient_capacity)". */
    static String byCause(List<String> causes) {
        return causes.stream().collect(groupingBy(cause -> cause, LinkedHashMap::new, counting())).entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(joining(", ", " (", ")"));
    }

    private void asides(FindingView finding) {
        page.field("Scheduler", finding.schedulerAside());
        page.field("For owner", finding.consumerMessage());
        page.fields("Note", finding.notes());
    }
}
