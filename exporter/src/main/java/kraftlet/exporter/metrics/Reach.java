package kraftlet.exporter.metrics;

import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;

/**
 * For how long one problem has reached many instances or projects. The clock is that of the last one needed, so one old
 * finding among passing ones is not a wide problem.
 */
final class Reach {
    static final int INSTANCES = 10;
    static final int PROJECTS = 3;

    private Reach() {}

    static void outages(Reading reading, MetricReader.Series series) {
        // An instance that cannot finish leaving was running too, but nobody misses it.
        reading.instanceProblems(Fault.PLATFORM)
                .filter(problem -> problem.cause() != Cause.STUCK_TERMINATING)
                .forEach(problem -> {
                    List<Finding> down = problem.findings().stream()
                            .filter(finding -> finding.clocks().wasRunning())
                            .toList();
                    List<Long> waits = down.stream()
                            .map(finding -> finding.faultSeconds(reading.now()))
                            .toList();
                    Stream.of(nthLongest(waits, INSTANCES), sharedByProjects(down, reading.now()))
                            .flatMap(Optional::stream)
                            .forEach(seconds -> add(series, problem, seconds));
                });
    }

    static void unexplained(Reading reading, MetricReader.Series series) {
        reading.instanceProblems(Fault.UNKNOWN)
                .forEach(problem -> sharedByProjects(problem.findings(), reading.now())
                        .ifPresent(seconds -> add(series, problem, seconds)));
    }

    private static Optional<Long> sharedByProjects(List<Finding> findings, Instant now) {
        Map<String, Long> longest = new HashMap<>();
        for (Finding finding : findings) {
            if (finding.tenancy() != null) {
                longest.merge(finding.tenancy().project(), finding.faultSeconds(now), Math::max);
            }
        }
        return nthLongest(longest.values(), PROJECTS);
    }

    private static Optional<Long> nthLongest(Collection<Long> waits, int n) {
        return waits.stream().sorted(Comparator.reverseOrder()).skip(n - 1).findFirst();
    }

    private static void add(MetricReader.Series series, Problem problem, long seconds) {
        series.add(
                (double) seconds,
                problem.runtime(),
                problem.state().label(),
                problem.cause().label());
    }
}
