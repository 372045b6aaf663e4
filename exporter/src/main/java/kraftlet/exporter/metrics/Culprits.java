package kraftlet.exporter.metrics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;

/** What lies behind the instances that are stuck through the platform's fault, for the text of a page. */
final class Culprits {
    private static final int MOST_PER_CAUSE = 3;

    private record Culprit(String runtime, Cause cause, ObjectRef object) {}

    private Culprits() {}

    static void autoscaler(Reading reading, MetricReader.Series series) {
        reading.instanceProblems(Fault.PLATFORM)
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
        Map<Culprit, Integer> counts = new LinkedHashMap<>();
        reading.instanceProblems(Fault.PLATFORM)
                .forEach(problem -> problem.findings().forEach(finding -> {
                    if (finding.grounds().causedBy() != null) {
                        counts.merge(
                                new Culprit(
                                        problem.runtime(),
                                        problem.cause(),
                                        finding.grounds().causedBy()),
                                1,
                                Integer::sum);
                    }
                }));
        Map<List<?>, Integer> shown = new HashMap<>();
        List<Map.Entry<Culprit, Integer>> largestFirst = new ArrayList<>(counts.entrySet());
        largestFirst.sort(Map.Entry.<Culprit, Integer>comparingByValue().reversed());
        for (Map.Entry<Culprit, Integer> count : largestFirst) {
            Culprit behind = count.getKey();
            if (shown.merge(List.of(behind.runtime, behind.cause), 1, Integer::sum) <= MOST_PER_CAUSE) {
                series.count(
                        count.getValue(),
                        behind.runtime,
                        behind.cause.label(),
                        behind.object.key().namespace(),
                        behind.object.kind(),
                        behind.object.key().name(),
                        causeOf(behind.object, reading));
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
}
