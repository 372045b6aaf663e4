package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.diagnosis.Statuses.born;
import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.controller;
import static kraftlet.exporter.diagnosis.Statuses.creating;
import static kraftlet.exporter.diagnosis.Statuses.exit;
import static kraftlet.exporter.diagnosis.Statuses.ownedBy;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.diagnosis.Statuses.warning;
import static kraftlet.exporter.fixtures.Dumps.*;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.bound;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.only;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RejectedByNodeTest {
    private static Item refused(String name, long age) {
        return born(bound(name, "k"), name, age)
                .status("phase: Failed, reason: OutOfcpu, message: 'Pod was rejected: not enough cpu'");
    }

    private static Item web(Item pod) {
        return ownedBy(pod, "ReplicaSet", "web");
    }

    @Test
    void countsFromTheFirstRefusalSinceAPodLastRan() {
        Finding finding = only(
                node("k"),
                controller("ReplicaSet", "web", 2),
                web(refused("a", 3000)),
                web(up("b", 2999)),
                web(refused("c", 900)),
                web(refused("d", 20)),
                web(creating("e", 2)));

        assertThat(finding.cause()).isEqualTo(Cause.REJECTED_BY_NODE);
        assertThat(finding.pods()).containsExactly("c", "d");
        assertThat(finding.durationSeconds(NOW)).isEqualTo(900);
        assertThat(finding.words().detail()).isEqualTo("OutOfcpu");
        assertThat(finding.words().explanation()).contains("not enough cpu");
    }

    @Test
    void aProvidersRefusalCountsAndNeedsNoViewOfTheController() {
        String status = "phase: Failed, reason: ProviderFailed, message: no such region";

        assertThat(only(
                                node("k"),
                                ownedBy(refused("a", 300).status(status), "Job", "j"),
                                ownedBy(refused("b", 100).status(status), "Job", "j"))
                        .words()
                        .explanation())
                .contains("no such region");
    }

    static Stream<List<Item>> remains() {
        Item wantsOne = controller("ReplicaSet", "web", 1);
        return Stream.of(
                List.of(wantsOne, web(refused("a", 900)), web(refused("b", 800)), web(up("c", 800))),
                List.of(controller("ReplicaSet", "web", 0), web(refused("a", 900)), web(refused("b", 800))),
                List.of(wantsOne, web(up("old", 9000)), web(refused("a", 900)), web(refused("b", 800))),
                List.of(wantsOne, web(refused("a", 900)), web(creating("b", 5))),
                List.of(wantsOne, web(refused("a", 90_000)), web(refused("b", 80_000)), web(creating("c", 5))),
                List.of(web(refused("a", 9000)), web(refused("b", 8000))),
                List.of(
                        wantsOne,
                        web(refused("a", 900).status("reason: Evicted, message: The node was low on memory."))),
                List.of(
                        object("Job", "j")
                                .metadata("uid: j")
                                .status(conditions(condition("Failed", "True", "BackoffLimitExceeded", 90))),
                        ownedBy(refused("a", 300), "Job", "j"),
                        ownedBy(refused("b", 100), "Job", "j")),
                List.of(
                        object("Job", "j").metadata("uid: j"),
                        ownedBy(podIn("Failed", "a", 300, "state: " + exit(1, 290, 200)), "Job", "j"),
                        ownedBy(podIn("Failed", "b", 100, "state: " + exit(1, 90, 20)), "Job", "j")),
                List.of(wantsOne, web(refused("rebooted", 90_000))),
                List.of(refused("bare", 900)));
    }

    @ParameterizedTest
    @MethodSource("remains")
    void failedPodsThatAreLeftLyingAreNoFinding(List<Item> items) {
        assertThat(judge(Stream.concat(Stream.of(node("k")), items.stream()).toArray())
                        .findings())
                .isEmpty();
    }

    @Test
    void aSuccessorThatWasAdmittedSpeaksForItself() {
        assertThat(only(node("k"), web(refused("a", 900)), web(refused("b", 800)), web(creating("c", 799)))
                        .cause())
                .isEqualTo(Cause.NOT_STARTING);
    }

    @Test
    void aDaemonSetsPodOnAnotherNodeDoesNotRunInItsPlace() {
        assertThat(only(
                                node("k"),
                                node("other"),
                                ownedBy(refused("a", 300), "DaemonSet", "agent"),
                                ownedBy(up("b", 100).spec("nodeName: other"), "DaemonSet", "agent"))
                        .replicas()
                        .nodes())
                .containsExactly("k");
    }

    @Test
    void aStatefulSetThatDeletesEachFailedPodAtOnceIsSeenOverTime() {
        History history = new History();
        for (int age = 100; age > 0; age -= 10) {
            history.at(age, ownedBy(refused("db-0", age), "StatefulSet", "db"));
            history.at(age - 5, ownedBy(creating("db-0", age - 5), "StatefulSet", "db"));
        }

        assertThat(history.findingsAt(4, ownedBy(creating("db-0", 4), "StatefulSet", "db")))
                .containsExactly("rejected_by_node platform 100");
        assertThat(history.findingsAt(0, ownedBy(up("db-0", 4), "StatefulSet", "db")))
                .isEmpty();
    }

    private static Item evicted(long age, long ran) {
        return web(
                podIn("Failed", "e" + age, age, "state: " + exit(137, age, age - ran))
                        .status(
                                "reason: Evicted, message: Pod ephemeral local storage usage exceeds the total limit of containers 1Gi."));
    }

    @Test
    void podsThatAreEvictedAsTheyComeAreRejectedUntilOneRuns() {
        Finding finding = only(node("k"), evicted(900, 100), evicted(800, 100), evicted(700, 100));

        assertThat(finding.cause()).isEqualTo(Cause.REJECTED_BY_NODE);
        assertThat(finding.durationSeconds(NOW)).isEqualTo(900);
        assertThat(finding.words().remedy()).contains("storage limit");
        assertThat(judge(node("k"), evicted(900, 100), evicted(800, 100), evicted(700, 100), web(up("b", 600)))
                        .findings())
                .isEmpty();
        assertThat(judge(node("k"), evicted(900, 890), evicted(800, 790), evicted(700, 690))
                        .findings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"node-1, 1", "node-10, 0"})
    void aDaemonSetsDeletionsCountOnlyOnTheNodeThatTheyName(String named, int findings) {
        String deletions = warning(
                        "d",
                        "FailedDaemonPod",
                        "Found failed daemon pod apps/d-x on node " + named + ", will try to kill it",
                        40,
                        5)
                .replace("kind: Pod", "kind: DaemonSet")
                .replace("name: p,", "name: d,")
                .replace("count:", "firstTimestamp: " + ago(3000) + ", count:");
        Item set = object("DaemonSet", "d")
                .metadata("uid: d")
                .status("desiredNumberScheduled: 1, currentNumberScheduled: 1");

        assertThat(judge(
                                node("node-1"),
                                set,
                                deletions,
                                ownedBy(refused("a", 5).spec("nodeName: node-1"), "DaemonSet", "d"))
                        .findings())
                .hasSize(findings);
    }
}
