package kraftlet.exporter.metrics;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.history.History;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Selection;
import kraftlet.exporter.report.SubjectType;

/** A report as the metrics read it, with what several of them share worked out once. */
final class Reading {
    /** The instances of one runtime that are stuck for one cause, through one party's fault. */
    record Stuck(String runtime, Cause cause, InstanceState state, Fault fault, int count, long longestSeconds) {}

    private record Group(String runtime, Cause cause, InstanceState state, Fault fault) {}

    private final Report report;
    private final List<Finding> shown;
    private final List<Problem> problems;
    private final Optional<Duration> diagnosisTook;
    private final History history;
    private final Map<Group, Stuck> stuck = new LinkedHashMap<>();

    Reading(Report report, int maxSeries, Optional<Duration> diagnosisTook, History history) {
        this.report = report;
        this.shown = new Selection(report.findings(), 0).sharedOut(maxSeries).findings();
        this.problems = Problem.sharedOut(report.problems(), maxSeries);
        this.diagnosisTook = diagnosisTook;
        this.history = history;
        for (Finding finding : report.findings()) {
            if (finding.tenancy() != null) {
                String runtime = finding.tenancy().runtime();
                stuck.merge(
                        new Group(runtime, finding.cause(), finding.state(), finding.fault()),
                        new Stuck(
                                runtime,
                                finding.cause(),
                                finding.state(),
                                finding.fault(),
                                1,
                                finding.faultSeconds(report.time())),
                        (oldest, next) -> new Stuck(
                                runtime,
                                oldest.cause,
                                oldest.state,
                                oldest.fault,
                                oldest.count + 1,
                                Math.max(oldest.longestSeconds, next.longestSeconds)));
            }
        }
    }

    Instant now() {
        return report.time();
    }

    Optional<Duration> diagnosisTook() {
        return diagnosisTook;
    }

    History history() {
        return history;
    }

    /** The problems that get series. */
    List<Problem> problems() {
        return problems;
    }

    Stream<Problem> instanceProblems(Fault fault) {
        return report.problems().stream()
                .filter(problem -> problem.subject() == SubjectType.INSTANCE && problem.fault() == fault);
    }

    Stream<Finding> workloads() {
        return shown.stream().filter(finding -> finding.tenancy() == null);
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

    long dropped(SubjectType subject) {
        return count(report.findings(), subject) - count(shown, subject);
    }

    private static long count(List<Finding> findings, SubjectType subject) {
        return findings.stream().filter(finding -> finding.subject() == subject).count();
    }
}
