package kraftlet.exporter.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;

/**
 * The findings that share a subject, runtime, cause, fault and detail, and so one fix.
 *
 * @param id the same across restarts and replicas
 * @param runtime empty for workloads
 * @param findings oldest first; never empty
 * @param projects how many of the findings each project has, the most first; empty for workloads
 */
public record Problem(
        String id,
        SubjectType subject,
        String runtime,
        Cause cause,
        Fault fault,
        String detail,
        List<Finding> findings,
        int pods,
        Map<String, Integer> projects) {

    private static final Comparator<Problem> WORST_FIRST = Comparator.comparing(Problem::fault)
            .thenComparing(Problem::subject)
            .thenComparing(problem -> -problem.findings.size())
            .thenComparing(problem -> -problem.pods)
            .thenComparing(Problem::since)
            .thenComparing(Problem::id);

    record Signature(
            SubjectType subject, String runtime, Cause cause, InstanceState state, Fault fault, String detail) {
        static Signature of(Finding finding) {
            return new Signature(
                    finding.subject(),
                    finding.tenancy() == null ? "" : finding.tenancy().runtime(),
                    finding.cause(),
                    finding.state(),
                    finding.fault(),
                    finding.words().detail());
        }

        /** Twelve hexadecimal digits; with six, two of a few thousand problems would often share an id. */
        String id() {
            String text = String.join("\n", subject.label(), runtime, cause.label(), fault.label(), detail)
                    + (state == cause.state() ? "" : "\n" + state.label());
            return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(24);
        }
    }

    /**
     * Groups findings, given oldest first: the platform's before the tenants', instances before workloads, then by
     * size. Filter the findings first and cap them afterwards, so that the counts follow the filters and are exact.
     */
    public static List<Problem> of(List<Finding> findings) {
        Map<Signature, List<Finding>> groups = new HashMap<>();
        for (Finding finding : findings) {
            groups.computeIfAbsent(Signature.of(finding), unused -> new ArrayList<>())
                    .add(finding);
        }
        return groups.entrySet().stream()
                .map(group -> of(group.getKey(), group.getValue()))
                .sorted(WORST_FIRST)
                .toList();
    }

    private static Problem of(Signature shared, List<Finding> members) {
        Map<String, Integer> counts = new HashMap<>();
        int pods = 0;
        for (Finding member : members) {
            pods += member.podCount();
            if (member.tenancy() != null) {
                counts.merge(member.tenancy().project(), 1, Integer::sum);
            }
        }
        Map<String, Integer> projects = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .forEach(project -> projects.put(project.getKey(), project.getValue()));
        return new Problem(
                shared.id(),
                shared.subject,
                shared.runtime,
                shared.cause,
                shared.fault,
                shared.detail,
                List.copyOf(members),
                pods,
                Collections.unmodifiableMap(projects));
    }

    public InstanceState state() {
        return oldest().state();
    }

    /** The finding whose explanation, remedy, evidence and steps stand for the problem. */
    public Finding oldest() {
        return findings.get(0);
    }

    public Instant since() {
        return oldest().since();
    }

    public long durationSeconds(Instant now) {
        return Times.secondsBetween(since(), now);
    }

    /** One sentence, such as "3 unikraft instances of project orchard cannot be placed: ...". */
    public String summary() {
        String who;
        if (subject == SubjectType.INSTANCE) {
            who = Text.count(findings.size(), runtime + " instance") + " of "
                    + (projects.size() == 1
                            ? "project " + projects.keySet().iterator().next()
                            : projects.size() + " projects");
        } else {
            who = (findings.size() == 1 ? oldest().kind() + " " + oldest().key() : findings.size() + " workloads")
                    + " (" + Text.count(pods, "pod") + ")";
        }
        return who + (findings.size() == 1 ? " is " : " are ") + state().label() + ": " + why() + ".";
    }

    /** Its cause in words, with the detail. */
    public String why() {
        return cause.summary() + (detail.isEmpty() ? "" : " (" + detail + ")");
    }

    /** At most {@code limit}, in their order. Causes take turns, each giving its worst, so a flood of one hides no other. */
    public static List<Problem> sharedOut(List<Problem> problems, int limit) {
        return FairShare.of(
                problems, limit, List.of(problem -> List.of(problem.subject, problem.cause, problem.fault)));
    }
}
