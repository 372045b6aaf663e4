package kraftlet.exporter.metrics;

import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.bound;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Tenancy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The series that pages run on. A finding is written as its project's letter and the seconds of its fault. */
class PageClocksTest {
    private static final Report BASE = judge(node("a"), bound("p", "a").labels(MANAGED));
    private static final int WAITED = 1000;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a9 a8 a7 a6 a5 a4 a3 a2 b1      | NODE_LOST         | PLATFORM | true  |
            a9 a9 a9 a9 a9 a9 a9 a9 a9 a5 a1 | NODE_LOST        | PLATFORM | true  | 5
            a900 a800 b70 c60 d50           | NODE_LOST         | PLATFORM | true  | 60
            a9 b9 c9                        | NODE_LOST         | PLATFORM | false |
            a9 b9 c9                        | STUCK_TERMINATING | PLATFORM | true  |
            a9 b9 c9                        | CRASH_LOOPING     | TENANT   | true  |
            a9 b9 c9                        | NOT_READY         | UNKNOWN  | true  |
            """)
    void anOutageCountsFromItsTenthInstanceOrThirdProject(
            String findings, Cause cause, Fault fault, boolean wasRunning, Double seconds) {
        assertThat(only("kraftlet_outage_duration_seconds", findings, cause, fault, wasRunning))
                .isEqualTo(seconds);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a900 b800 c70 c60             | UNKNOWN | 70
            a9 a9 a9 a9 a9 a9 a9 a9 a9 b9 | UNKNOWN |
            a9 b9 c9                      | TENANT  |
            """)
    void anUnexplainedProblemIsSharedFromItsThirdProject(String findings, Fault fault, Double seconds) {
        assertThat(only("kraftlet_shared_unexplained_duration_seconds", findings, Cause.NOT_READY, fault, false))
                .isEqualTo(seconds);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kraftlet_instance_stranded_duration_seconds   | a70  | 1000
            kraftlet_stuck_instances_max_duration_seconds | a70  | 70
            kraftlet_instance_fault_duration_seconds      | a70  | 70
            kraftlet_instance_fault_duration_seconds      | a995 |
            """)
    void theOwnersWaitAndTheFaultHaveAClockEach(String metric, String finding, Double seconds) {
        assertThat(only(metric, finding, Cause.NOT_READY, Fault.PLATFORM, false))
                .isEqualTo(seconds);
    }

    /** The value of the metric's one series, or null. */
    private static Double only(String metric, String written, Cause cause, Fault fault, boolean wasRunning) {
        Finding like = BASE.findings().get(0);
        List<Finding> findings = new ArrayList<>();
        for (String finding : written.split(" ", -1)) {
            findings.add(new Finding(
                    new ObjectRef("Instance", new Key("apps", "i" + findings.size())),
                    new Tenancy("unikraft", finding.substring(0, 1), "", "", ""),
                    cause,
                    cause.state(),
                    like.words(),
                    new Finding.Blame(fault, "", ""),
                    new Finding.Clocks(
                            NOW.minusSeconds(WAITED),
                            NOW.minusSeconds(Integer.parseInt(finding.substring(1))),
                            wasRunning),
                    like.replicas(),
                    like.grounds()));
        }
        Report report = new Report(
                NOW,
                BASE.sources(),
                BASE.coverage(),
                Map.of(),
                true,
                BASE.census(),
                findings,
                List.of(),
                NOW,
                Problem.of(findings),
                BASE.backlog());
        List<Metric.Sample> samples = new Catalogue(100)
                .collect(report).stream()
                        .filter(family -> family.metric().name().equals(metric))
                        .flatMap(family -> family.samples().stream())
                        .toList();
        assertThat(samples).hasSizeLessThan(2);
        return samples.isEmpty() ? null : samples.get(0).value();
    }
}
