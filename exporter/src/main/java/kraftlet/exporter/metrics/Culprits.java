package kraftlet.exporter.metrics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.SubjectType;

/** What lies behind the instances that are stuck through the platform's fault, for the text of a page. */
final class Culprits {
    private static final int MOST_PER_CAUSE = 3;

    private record Blame(String runtime, Cause cause, ObjectRef culprit) {}

    private Culprits() {}

    static void autoscaler(Reading reading, MetricReader.Series series) {
        paging(reading)
                .forEach(problem -> problem.findings().forEach(finding -> {
                    if (finding.grounds().autoscaler() != null) {
                        series.count(
                                1,
                                problem.runtime(),
                                problem.cause().label(),
                                finding.grounds().autoscaler().label());
                    }
                }));
    }

    static void causedBy(Reading reading, MetricReader.Series series) {
        Map<Blame, Integer> counts = new LinkedHashMap<>();
        paging(reading)
                .forEach(problem -> problem.findings().forEach(finding -> {
                    if (finding.grounds().causedBy() != null) {
                        counts.merge(
                                new Blame(
                                        problem.runtime(),
                                        problem.cause(),
                                        finding.grounds().causedBy()),
                                1,
                                Integer::sum);
                    }
                }));
        Map<List<?>, Integer> shown = new HashMap<>();
        List<Map.Entry<Blame, Integer>> largestFirst = new ArrayList<>(counts.entrySet());
        largestFirst.sort(Map.Entry.<Blame, Integer>comparingByValue().reversed());
        for (Map.Entry<Blame, Integer> count : largestFirst) {
            Blame blame = count.getKey();
            if (shown.merge(List.of(blame.runtime, blame.cause), 1, Integer::sum) <= MOST_PER_CAUSE) {
                series.count(
                        count.getValue(),
                        blame.runtime,
                        blame.cause.label(),
                        blame.culprit.key().namespace(),
                        blame.culprit.kind(),
                        blame.culprit.key().name(),
                        causeOf(blame.culprit, reading));
            }
        }
    }

    private static String causeOf(ObjectRef culprit, Reading reading) {
        return reading.report().findings().stream()
                .filter(finding ->
                        finding.key().equals(culprit.key()) && finding.kind().equals(culprit.kind()))
                .findFirst()
                .map(finding -> finding.cause().label())
                .orElse("");
    }

    private static Stream<Problem> paging(Reading reading) {
        return reading.report().problems().stream()
                .filter(problem -> problem.subject() == SubjectType.INSTANCE && problem.fault() == Fault.PLATFORM);
    }
}
