package kraftlet.exporter.render;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kraftlet.exporter.history.Change;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.SubjectType;
import org.jspecify.annotations.Nullable;

/**
 * The findings that share a culprit. Its words, evidence and steps are those of its oldest finding.
 *
 * @param runtime null for workloads
 * @param projects findings by project, the largest first; empty for workloads
 * @param namespaces findings by namespace, the largest first; empty for instances
 * @param changes what changed shortly before it; only a running exporter has watched
 */
public record ProblemView(
        String id,
        String subject,
        @Nullable String runtime,
        String state,
        String cause,
        String fault,
        @Nullable String faultReason,
        String detail,
        int findings,
        int pods,
        @JsonInclude(Include.NON_EMPTY) Map<String, Integer> projects,
        @JsonInclude(Include.NON_EMPTY) Map<String, Integer> namespaces,
        Instant since,
        long durationSeconds,
        @Nullable Instant faultSince,
        String summary,
        String explanation,
        String remedy,
        @Nullable String autoscaler,
        @JsonInclude(Include.NON_EMPTY) List<FindingView.Evidence> evidence,
        @JsonInclude(Include.NON_EMPTY) List<FindingView.Step> steps,
        List<ChangeView> changes) {

    public ProblemView {
        projects = requireNonNullElse(projects, Map.of());
        namespaces = requireNonNullElse(namespaces, Map.of());
        evidence = requireNonNullElse(evidence, List.of());
        steps = requireNonNullElse(steps, List.of());
        changes = requireNonNullElse(changes, List.of());
    }

    static ProblemView of(Problem problem, List<Change> changes, Instant now) {
        FindingView oldest = FindingView.of(problem.oldest(), now, List.of());
        return new ProblemView(
                problem.id(),
                oldest.subject(),
                oldest.runtime(),
                oldest.state(),
                oldest.cause(),
                oldest.fault(),
                oldest.faultReason(),
                oldest.detail(),
                problem.findings().size(),
                problem.pods(),
                problem.projects(),
                problem.subject() == SubjectType.WORKLOAD ? namespaces(problem) : Map.of(),
                oldest.since(),
                oldest.durationSeconds(),
                problem.findings().stream()
                        .map(finding -> Views.seconds(finding.clocks().faultSince()))
                        .min(Instant::compareTo)
                        .orElseThrow(),
                problem.summary(),
                oldest.explanation(),
                oldest.remedy(),
                oldest.autoscaler(),
                oldest.evidence(),
                oldest.steps(),
                ChangeView.of(changes));
    }

    /** Findings by project, or for workloads by namespace. */
    public Map<String, Integer> tenants() {
        return projects.isEmpty() ? namespaces : projects;
    }

    /** Each change with its time, and how long before the fault it was made. */
    public List<String> changeLines() {
        return changes.stream()
                .map(change -> change.line(requireNonNullElse(faultSince, since)))
                .toList();
    }

    /** "platform's fault", "tenant's fault" or "fault unknown". */
    public String whose() {
        return fault.equals(Fault.UNKNOWN.label()) ? "fault unknown" : fault + "'s fault";
    }

    private static Map<String, Integer> namespaces(Problem problem) {
        Map<String, Integer> counts = new TreeMap<>();
        problem.findings().forEach(finding -> counts.merge(finding.key().namespace(), 1, Integer::sum));
        Map<String, Integer> largestFirst = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .forEach(count -> largestFirst.put(count.getKey(), count.getValue()));
        return largestFirst;
    }
}
