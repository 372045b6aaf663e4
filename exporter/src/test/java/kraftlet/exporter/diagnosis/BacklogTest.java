package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Selection;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private long nanos;

    /** Each pod costs one tick of the clock, so the budget is five pods. */
    private final Diagnosis.Budget fivePods = new Diagnosis.Budget(Duration.ofNanos(4), () -> nanos++);

    private static Snapshot flood(Object... more) {
        Stream<Item> pods = IntStream.range(0, 12)
                .mapToObj(i -> rejected("p" + i).requests("cpu: " + (10 + i)).metadata("namespace: flood"));
        return snapshot(Stream.concat(pods, Stream.of(more)).toArray());
    }

    @Test
    void nodeCountsAndOtherNamespacesDoNotWaitForAFlood() {
        Report report = Diagnosis.DEFAULT
                .next(
                        flood(
                                node("a"),
                                rejected("other").requests("cpu: 9"),
                                rejected("i").labels(MANAGED)),
                        NOW,
                        Memory.EMPTY,
                        fivePods)
                .report();

        assertThat(report.runtimes().get(0).isAvailable()).isFalse();
        assertThat(Selection.of(report, Scope.ALL.with(Scope.Field.NAMESPACE, "apps"))
                        .findings())
                .extracting(Finding::cause, one -> one.grounds().diagnosed())
                .containsExactly(tuple(Cause.RUNTIME_MISSING, true), tuple(Cause.EXCEEDS_NODE_SIZE, true));
        assertThat(report.backlog()).isEqualTo(new Report.Backlog(8, NOW));
        assertThat(report.findings())
                .filteredOn(finding -> !finding.grounds().diagnosed())
                .hasSize(8)
                .allSatisfy(finding -> {
                    assertThat(finding.cause()).isEqualTo(Cause.UNKNOWN);
                    assertThat(finding.durationSeconds(NOW)).isEqualTo(3600);
                });
        assertThat(report.validUntil()).isEqualTo(NOW);
    }

    @Test
    void laterDiagnosesWorkOffTheBacklogAndEndWhereACompleteOneDoes() {
        Snapshot snapshot = flood(node("a"));
        Diagnosis.Outcome first = Diagnosis.DEFAULT.next(snapshot, NOW, Memory.EMPTY, fivePods);
        Diagnosis.Outcome second = Diagnosis.DEFAULT.next(snapshot, NOW.plusSeconds(1), first.memory(), fivePods);
        Diagnosis.Outcome third = Diagnosis.DEFAULT.next(snapshot, NOW.plusSeconds(2), second.memory(), fivePods);

        assertThat(second.report().backlog()).isEqualTo(new Report.Backlog(2, NOW));
        assertThat(third.report().backlog()).isEqualTo(Report.Backlog.NONE);
        assertThat(third.report().findings())
                .isEqualTo(Diagnosis.DEFAULT.report(snapshot, NOW).findings());
    }

    @Test
    void aPodThatIsPutOffAfterAChangeKeepsItsCauseAndIsMarked() {
        Memory memory =
                Diagnosis.DEFAULT.next(flood(node("a")), NOW, Memory.EMPTY).memory();
        Report report = Diagnosis.DEFAULT
                .next(flood(node("a"), node("b")), NOW, memory, fivePods)
                .report();

        assertThat(report.findings()).extracting(Finding::cause).containsOnly(Cause.EXCEEDS_NODE_SIZE);
        assertThat(report.findings())
                .filteredOn(one -> one.grounds().diagnosed())
                .hasSize(5);
    }
}
