package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.BACKING_OFF;
import static kraftlet.exporter.diagnosis.Statuses.TYPO;
import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.exit;
import static kraftlet.exporter.diagnosis.Statuses.ownedBy;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.restarts;
import static kraftlet.exporter.diagnosis.Statuses.runningFor;
import static kraftlet.exporter.diagnosis.Statuses.uid;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.diagnosis.Statuses.warning;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.only;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What kills a container, or holds it unready, is named wherever it shows. The expected values are model-labelled. */
class KilledContainersTest {
    private static final String POD = uid("p", 600);
    private static final String LIMITED =
            "containers: [{name: app, resources: {limits: {memory: 64Mi}}}, {name: db, resources: {limits: {memory: 32Mi}}}]";
    private static final String UNREADY = conditions(condition("Ready", "False", "ContainersNotReady", 500));

    private static String oomKilled(int restarts) {
        return restarts(restarts, 200, 100).replace("exitCode: 1", "exitCode: 137, reason: OOMKilled");
    }

    private static Item podWith(String container) {
        return podIn("Running", "p", 600, container).spec(LIMITED);
    }

    @Test
    void twoOomKillsInARowAreALoopAndOneIsNot() {
        Finding finding = only(node("k"), podWith(runningFor(90) + oomKilled(2)));

        assertThat(finding)
                .extracting(Finding::cause, Finding::fault)
                .containsExactly(Cause.CRASH_LOOPING, Fault.TENANT);
        assertThat(judge(node("k"), podWith(runningFor(90) + oomKilled(1))).findings())
                .isEmpty();
    }

    @Test
    void anOomKillIsNamedBesideAnotherCause() {
        Item pulling = podWith(TYPO + oomKilled(1)).status(UNREADY);
        Item beside = podWith(BACKING_OFF + restarts(9, 130, 129) + "}, {name: db, " + runningFor(90) + oomKilled(1));

        assertThat(only(node("k"), pulling).words().explanation()).contains("manifest unknown", "OOMKilled", "64Mi");
        assertThat(only(node("k"), beside).words().explanation()).contains("Container db", "OOMKilled", "32Mi");
    }

    @Test
    void aSecondKillCountsThoughItsEventWasDropped() {
        String kill = warning(POD, "Killing", "Container app failed liveness probe", 1, 200);

        assertThat(only(node("k"), podWith(runningFor(90) + restarts(2, 200, 100)), kill)
                        .words()
                        .explanation())
                .contains("liveness probe");
        assertThat(judge(node("k"), podWith(runningFor(90) + restarts(1, 200, 100)), kill)
                        .findings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, false", "40, true"})
    void aLivenessProbeThatKeepsFailingIsNamedWithoutAnyKillingEvent(int count, boolean named) {
        String failed = warning(POD, "Unhealthy", "Liveness probe failed", count, 130);

        Finding finding = only(node("k"), podWith(BACKING_OFF + restarts(9, 130, 129)), failed);

        assertThat(finding.words().explanation().contains("liveness")).isEqualTo(named);
    }

    @Test
    void aContainerThatRunsUnreadyWithoutAProbeBlamesNobody() {
        assertThat(only(node("k"), podWith("started: true, " + runningFor(500)).status(UNREADY)))
                .extracting(Finding::cause, Finding::fault)
                .containsExactly(Cause.NOT_READY, Fault.UNKNOWN);
    }

    @Test
    void theSidecarThatKeepsAJobRunningIsNamed() {
        Item pod = podIn(
                "Running",
                "p",
                600,
                "state: " + exit(0, 550, 500) + "}, {name: mesh-proxy, ready: true, " + runningFor(550));

        Finding finding = only(
                node("k"), ownedBy(pod, "Job", "j").spec("restartPolicy: Never").status(UNREADY));

        assertThat(finding.words().explanation()).contains("mesh-proxy");
    }

    @Test
    void aJobWhoseFailedPodsAreGoneDoesNotAccuseItsController() {
        Item job = object("Job", "j")
                .metadata("uid: j, generation: 1")
                .spec("backoffLimit: 100")
                .status("failed: 12, startTime: " + ago(3600));

        assertThat(only(node("k"), up("other", 3000), job))
                .extracting(Finding::cause, Finding::fault)
                .containsExactly(Cause.CRASH_LOOPING, Fault.UNKNOWN);
    }
}
