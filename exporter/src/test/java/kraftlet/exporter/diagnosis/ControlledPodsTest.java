package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.BACKING_OFF;
import static kraftlet.exporter.diagnosis.Statuses.born;
import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.controller;
import static kraftlet.exporter.diagnosis.Statuses.exit;
import static kraftlet.exporter.diagnosis.Statuses.judged;
import static kraftlet.exporter.diagnosis.Statuses.ownedBy;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.restarts;
import static kraftlet.exporter.diagnosis.Statuses.runningFor;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.diagnosis.Statuses.warning;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.bound;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pods that mean something only beside their controller, or their replicas. The expected faults are model-labelled. */
class ControlledPodsTest {
    @Test
    void aStatefulSetThatDoesNotReplaceAPodThatHasEndedIsAFinding() {
        Item set = controller("StatefulSet", "db", 1).metadata("generation: 1").status("observedGeneration: 1");
        Item ended = ownedBy(podIn("Succeeded", "db-0", 3600, "state: " + exit(0, 3600, 900)), "StatefulSet", "db");
        History history = new History();
        history.at(100, set, ended);

        assertThat(history.findingsAt(0, set, ended)).containsExactly("controller_silent unknown 100");
    }

    @Test
    void aJobWhosePodsKeepFailingIsALoopAndOneThatEndsBesideASidecarIsNotReady() {
        Item job = object("Job", "j").metadata("uid: j").status("failed: 3");
        Stream<Item> tries = Stream.of(900, 800, 600)
                .map(age -> ownedBy(podIn("Failed", "j" + age, age, "state: " + exit(2, age, age - 5)), "Job", "j"));
        Item held = ownedBy(born(bound("p", "k"), "p", 3600), "Job", "j")
                .spec("restartPolicy: Never")
                .status("phase: Running")
                .status(conditions(condition("Ready", "False", "", 900)))
                .status("containerStatuses: [{name: app, state: " + exit(0, 3600, 900) + "}, {name: mesh, ready: true, "
                        + runningFor(3600) + "}]");

        assertThat(judged(Stream.concat(Stream.of(job), tries).toArray())).isEqualTo("crash_looping tenant");
        assertThat(judged(held)).isEqualTo("not_ready tenant");
    }

    @Test
    void aStatefulSetsEvictionsAreSeenThoughEachPodIsDeleted() {
        Stream<String> evictions = Stream.of(600, 400, 200)
                .map(age -> warning(
                                "gone" + age,
                                "Evicted",
                                "Usage of EmptyDir volume \"tmp\" exceeds the limit \"1Gi\".",
                                1,
                                age)
                        .replace("name: p,", "name: db-0,"));
        String deletions = warning("db", "SuccessfulDelete", "delete Pod db-0 in StatefulSet db successful", 3, 190)
                .replace("kind: Pod", "kind: StatefulSet")
                .replace("name: p,", "name: db,");

        assertThat(judged(Stream.concat(
                                Stream.of(
                                        controller("StatefulSet", "db", 1),
                                        ownedBy(up("db-0", 190), "StatefulSet", "db"),
                                        deletions),
                                evictions)
                        .toArray()))
                .isEqualTo("rejected_by_node tenant");
    }

    @Test
    void eachReplicaIsJudgedAndTimedByItsOwnContainer() {
        Item first = ownedBy(podIn("Running", "a", 3600, BACKING_OFF + restarts(9, 110, 100)), "ReplicaSet", "web")
                .status(conditions(condition("Ready", "False", "", 3000)));
        Item second = ownedBy(born(bound("b", "k"), "b", 3600), "ReplicaSet", "web")
                .status("phase: Running, containerStatuses: [{name: app, " + runningFor(3600) + "}, {name: proxy, "
                        + BACKING_OFF + restarts(9, 110, 100) + "}]")
                .status(conditions(condition("Ready", "False", "", 500)));
        History history = new History();

        assertThat(history.at(60, first, second).findings())
                .extracting(finding -> finding.words().detail())
                .containsExactly("app");
        assertThat(history.at(0, second).findings())
                .extracting(finding -> finding.words().detail(), finding -> finding.durationSeconds(NOW))
                .containsExactly(tuple("proxy", 500L));
    }

    @ParameterizedTest
    @CsvSource({"TaskRun, 0, 0", "TaskRun, 1, 1", "Job, 0, 1"})
    void aPipelinesPodBetweenItsStepsRunsButAJobBesideItsSidecarDoesNot(String owner, int code, int findings) {
        Item pod = ownedBy(born(bound("p", "k"), "p", 3600), owner, "build")
                .spec("restartPolicy: Never")
                .status("phase: Running, containerStatuses: [{name: app, state: " + exit(code, 3500, 3000)
                        + "}, {name: next, ready: true, " + runningFor(3500) + "}]")
                .status(conditions(condition("Ready", "False", "ContainersNotReady", 3000)));

        assertThat(judge(node("k"), pod).findings()).hasSize(findings);
    }
}
