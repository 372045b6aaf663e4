package kraftlet.exporter.metrics;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.diagnosis.Cause;
import kraftlet.exporter.diagnosis.Finding;
import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.diagnosis.Selection;

/** A report as the metrics read it, with what several of them share worked out once. */
final class Reading {
    /** The instances of one runtime that are stuck for one cause. */
    record Stuck(String runtime, Cause cause, int count, long longestSeconds) {}

    private record Group(String runtime, Cause cause) {}

    private final Report report;
    private final List<Finding> shown;
    private final Map<Group, Stuck> stuck = new LinkedHashMap<>();

    Reading(Report report, int maxSeries) {
        this.report = report;
        this.shown = new Selection(report.findings(), 0).sharedOut(maxSeries).findings();
        for (Finding finding : report.findings()) {
            if (finding.owner() != null) {
                String runtime = finding.owner().runtime();
                stuck.merge(
                        new Group(runtime, finding.cause()),
                        new Stuck(runtime, finding.cause(), 1, finding.durationSeconds(report.time())),
                        (oldest, next) -> new Stuck(runtime, oldest.cause, oldest.count + 1, oldest.longestSeconds));
            }
        }
    }

    Report report() {
        return report;
    }

    /** The findings that get series of their own. */
    List<Finding> shown() {
        return shown;
    }

    Collection<Stuck> stuck() {
        return stuck.values();
    }

    long dropped(Finding.Subject subject) {
        return count(report.findings(), subject) - count(shown, subject);
    }

    private static long count(List<Finding> findings, Finding.Subject subject) {
        return findings.stream().filter(finding -> finding.subject() == subject).count();
    }
}
