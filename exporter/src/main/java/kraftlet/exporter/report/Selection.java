package kraftlet.exporter.report;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The findings that an output shows, oldest first.
 *
 * @param omitted how many more there are
 */
public record Selection(List<Finding> findings, int omitted) {

    public static Selection of(Report report, Predicate<Finding> filter) {
        return new Selection(report.findings().stream().filter(filter).toList(), 0);
    }

    /** The oldest few. */
    public Selection first(int limit) {
        int kept = Math.min(limit, findings.size());
        return new Selection(findings.subList(0, kept), omitted + findings.size() - kept);
    }

    /**
     * At most {@code limit} findings a subject. Projects take turns (for workloads, namespaces), and within a project
     * its causes do, each giving its oldest; so one flood hides nothing else.
     */
    public Selection sharedOut(int limit) {
        if (findings.size() <= limit) {
            return this;
        }
        List<Finding> kept = Stream.of(SubjectType.values())
                .flatMap(subject -> FairShare.of(
                        findings.stream()
                                .filter(finding -> finding.subject() == subject)
                                .toList(),
                        limit,
                        List.of(Selection::tenant, Finding::cause))
                        .stream())
                .sorted(Finding.OLDEST_FIRST)
                .toList();
        return new Selection(kept, omitted + findings.size() - kept.size());
    }

    private static String tenant(Finding finding) {
        return finding.tenancy() == null
                ? finding.key().namespace()
                : finding.tenancy().project();
    }
}
