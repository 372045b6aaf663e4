package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CrashLoopTest {
    private static final long MONTH = 30 * 86_400;

    static Stream<String> loops() {
        return Stream.of(
                BACKING_OFF + restarts(212, 22, 20),
                runningFor(5) + restarts(212, 310, 305),
                runningFor(599) + restarts(40, 620, 609),
                runningFor(5) + restarts(4, 50, 45),
                "state: " + exit(1, 4, 2) + restarts(30, 310, 305),
                "state: " + exit(0, 4, 2) + restarts(30, 310, 305),
                "state: {waiting: {reason: RunContainerError}}, restartCount: 12, lastState: {terminated: {exitCode: 128,"
                        + " reason: StartError, startedAt: '1970-01-01T00:00:00Z', finishedAt: " + ago(3) + "}}");
    }

    @ParameterizedTest
    @MethodSource("loops")
    void aLoopShowsWhereverInItsCycleItIsCaught(String container) {
        Report report = judge(
                node("k"),
                podIn("Running", "p", MONTH, container)
                        .labels(MANAGED)
                        .status(conditions(condition("Ready", "False", "", 2))));

        assertThat(report.findings())
                .extracting(Finding::cause, Finding::fault)
                .containsExactly(tuple(Cause.CRASH_LOOPING, Fault.TENANT));
        assertThat(report.findings().get(0).words().explanation()).contains("exit code");
        assertThat(report.runtimes().get(0).instances()).isEqualTo(Map.of(InstanceState.STRANDED, 1));
    }

    static Stream<String> sound() {
        return Stream.of(
                runningFor(600) + restarts(212, 910, 905),
                runningFor(120) + restarts(1, 130, 125),
                runningFor(120) + restarts(2, 140, 130),
                runningFor(30) + restarts(25, 86_400, 31),
                runningFor(200) + restarts(5, 215, 210),
                BACKING_OFF + restarts(25, 86_400, 8),
                "state: " + exit(137, 86_400, 2) + restarts(25, 200_000, 86_401),
                "state: " + exit(0, 4000, 3900),
                "state: {waiting: {reason: Standby}}");
    }

    @ParameterizedTest
    @MethodSource("sound")
    void restartsThatAreOverOrFarApartAreNoLoop(String container) {
        assertThat(judge(node("k"), podIn("Running", "p", MONTH, container)).findings())
                .isEmpty();
    }

    @Test
    void aJobsFirstRetriesAndItsFinishedContainersAreNoLoop() {
        assertThat(judge(
                                node("k"),
                                ownedBy(podIn("Running", "retry", 300, BACKING_OFF + restarts(2, 110, 10)), "Job", "a")
                                        .spec("restartPolicy: OnFailure"),
                                ownedBy(
                                                podIn(
                                                        "Running",
                                                        "done",
                                                        300,
                                                        "state: " + exit(0, 9, 2) + restarts(4, 99, 90)),
                                                "Job",
                                                "b")
                                        .spec("restartPolicy: OnFailure"))
                        .findings())
                .isEmpty();
    }

    @Test
    void anInstanceThatIsOftenScaledToZeroIsNoLoop() {
        assertThat(judge(
                                node("k").labels(KRAFTLET),
                                podIn(
                                        "Running",
                                        "p",
                                        MONTH,
                                        runningFor(5) + ", restartCount: 90, lastState: " + exit(0, 90, 60)))
                        .findings())
                .isEmpty();
    }

    @Test
    void anInstanceThatIsCalledCrashingNeedsNoCountOfRestarts() {
        Item instance = instance("p").status(conditions(condition("Ready", "False", "InstanceCrashing", 1800)));

        assertThat(new History()
                        .findingsAt(
                                0,
                                instance.metadata("creationTimestamp: " + ago(MONTH)),
                                podIn("Running", "p", MONTH, runningFor(3) + restarts(1, 30, 28))))
                .containsExactly("crash_looping tenant 1800/28");
    }

    @Test
    void aContainerThatItsNodeNeverRestartsIsNotRunning() {
        Item pod = podIn("Running", "p", MONTH, "state: " + exit(1, MONTH, 900))
                .status(conditions(condition("Ready", "False", "", 900)));

        assertThat(new History().findingsAt(0, pod)).containsExactly("not_starting platform 900");
        assertThat(new History().findingsAt(0, pod.spec("restartPolicy: Never")))
                .containsExactly("not_ready tenant 900");
    }

    @Test
    void theReportExpiresWhenTheRunHasLastedTenMinutes() {
        assertThat(judge(node("k"), podIn("Running", "p", 3600, runningFor(500) + restarts(9, 810, 800)))
                        .validUntil())
                .isEqualTo(NOW.plusSeconds(100));
    }

    @Test
    void theBackOffEventDatesALoopWhoseReadinessFlips() {
        String backOff = warning(uid("p", MONTH), "BackOff", "Back-off restarting failed container app", 90, 10)
                .replace("count:", "firstTimestamp: " + ago(5000) + ", count:");

        assertThat(only(node("k"), podIn("Running", "p", MONTH, BACKING_OFF + restarts(20, 22, 20)), backOff)
                        .durationSeconds(NOW))
                .isEqualTo(5000);
    }

    @Test
    void aSidecarThatKeepsExitingIsALoopAndRunningOutOfMemoryIsNamed() {
        Finding finding = only(
                node("k"),
                up("p", 3600)
                        .spec("initContainers: [{name: mesh, restartPolicy: Always}]")
                        .status("initContainerStatuses: [{name: mesh, " + BACKING_OFF
                                + restarts(9, 30, 20).replace("exitCode: 1", "exitCode: 137, reason: OOMKilled")
                                + "}]"));

        assertThat(finding.cause()).isEqualTo(Cause.CRASH_LOOPING);
        assertThat(finding.words().explanation()).contains("Sidecar container mesh", "OOMKilled");
        assertThat(finding.words().remedy()).contains("memory limit");
    }

    @Test
    void aLoopThatWasSeenLastsUntilARunOfTenMinutes() {
        History history = new History();

        assertThat(history.findingsAt(900, podIn("Pending", "p", 1000, BACKING_OFF)))
                .containsExactly("crash_looping tenant 1000");
        assertThat(history.findingsAt(300, podIn("Running", "p", 1000, runningFor(800))))
                .containsExactly("crash_looping tenant 1000");
        assertThat(history.findingsAt(200, podIn("Running", "p", 1000, runningFor(800))))
                .isEmpty();
    }

    @Test
    void aNewPodThatRunsEndsTheEpisode() {
        History history = new History();
        history.at(900, podIn("Pending", "p", 1000, BACKING_OFF));

        assertThat(history.findingsAt(100, up("p", 101))).isEmpty();
        assertThat(history.findingsAt(30, podIn("Running", "p", 101, BACKING_OFF + restarts(1, 99, 95))))
                .containsExactly("crash_looping tenant 95");
    }
}
