package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.diagnosis.engine.Memory;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.api.Test;

class ClocksTest {
    private static final String TYPO = "state: {waiting: {reason: ImagePullBackOff}}";

    private final History history = new History();

    private static Item replica(Item pod) {
        return ownedBy(pod, "ReplicaSet", "web");
    }

    @Test
    void anInstanceWithoutAnObjectKeepsItsFindingThroughNewPods() {
        history.at(900, creating("p", 1000).labels(MANAGED));

        assertThat(history.findingsAt(880)).isEmpty();
        assertThat(history.findingsAt(879, born(pod("p"), "p", 879).labels(MANAGED)))
                .containsExactly("not_starting platform 1000");
        assertThat(history.findingsAt(878, creating("p", 879).labels(MANAGED)))
                .containsExactly("not_starting platform 1000");
        assertThat(history.findingsAt(800, up("p", 879).labels(MANAGED))).isEmpty();
        assertThat(history.findingsAt(700, creating("p", 701).labels(MANAGED))).isEmpty();
    }

    @Test
    void podsThatAreEachReplacedWithinTheGraceStillMakeAFinding() {
        assertThat(history.findingsAt(100, creating("p", 100))).isEmpty();
        assertThat(history.findingsAt(70, creating("p", 70))).isEmpty();
        assertThat(history.findingsAt(40, creating("p", 40))).containsExactly("not_starting platform 100");
    }

    @Test
    void aWorkloadKeepsItsStartThroughPodsOfOtherNamesAndAChangeOfCause() {
        history.at(
                900,
                replica(up("old", 5000)),
                replica(born(rejected("a", 1000), "a", 1000).spec("nodeSelector: {pool: none}")));

        assertThat(history.findingsAt(800, replica(up("old", 5000)), replica(creating("b", 801))))
                .containsExactly("not_starting platform 1000");
        assertThat(history.findingsAt(
                        700, replica(up("old", 5000)), replica(up("b", 801)), replica(creating("c", 701))))
                .isEmpty();
    }

    @Test
    void aRolloutsYoungPodsDoNotJoinAPodThatIsStillStuck() {
        history.at(900, replica(creating("a", 1000)));

        assertThat(history.at(800, replica(creating("a", 1000)), replica(creating("b", 801)))
                        .findings())
                .flatExtracting(Finding::pods)
                .containsExactly("a");
    }

    @Test
    void podsThatComeAndGoWithinTheirGraceAreNoFinding() {
        for (int age = 900; age > 0; age -= 30) {
            assertThat(history.findingsAt(age - 20, replica(creating("p" + age, age))))
                    .isEmpty();
        }
    }

    @Test
    void aFindingThatWentLongAgoIsForgotten() {
        history.at(3000, creating("p", 3600));
        history.at(2900);

        assertThat(history.findingsAt(0, creating("p", 5))).isEmpty();
    }

    @Test
    void anotherInstanceOfTheSameNameStartsAfresh() {
        history.at(100, born(instance("p"), "i", 3600), creating("p", 3600));

        assertThat(history.findingsAt(0, born(instance("p"), "i", 5), creating("p", 4)))
                .isEmpty();
    }

    @Test
    void aTenantsMistakeStaysTheirsWhileItsPodIsMadeAgain() {
        Item instance = instance("p");
        history.at(900, instance, podIn("Pending", "p", 1000, TYPO));

        assertThat(history.findingsAt(880, instance)).containsExactly("bad_image_or_config tenant 3600");
        assertThat(history.findingsAt(870, instance, creating("p", 875)))
                .containsExactly("bad_image_or_config tenant 3600");
        assertThat(history.findingsAt(850, instance, podIn("Pending", "p", 875, TYPO)))
                .containsExactly("bad_image_or_config tenant 3600");
    }

    @Test
    void onceTheTenantsPartIsOverThePlatformsClockAndGraceStartAgain() {
        Item instance = instance("p");
        history.at(900, instance, podIn("Pending", "p", 1000, TYPO));

        assertThat(history.findingsAt(500, instance, creating("p", 1000))).isEmpty();
        assertThat(history.findingsAt(440, instance, creating("p", 1000))).containsExactly("not_starting platform 500");
        assertThat(history.findingsAt(0, instance, creating("p", 5))).containsExactly("not_starting platform 500");
    }

    @Test
    void aReplicaThatNoEventReachedDoesNotBringTheTenantsTimeAlong() {
        Item quiet = replica(creating("a", 3600));
        history.at(900, quiet, replica(creating("b", 3600)), warning(uid("b", 3600), "FailedMount", NO_SECRET, 9, 910));
        Item moved = replica(creating("b", 3600))
                .status(conditions(condition("PodReadyToStartContainers", "True", "", 500)));

        assertThat(history.findingsAt(500, quiet, moved)).isEmpty();
        assertThat(history.findingsAt(0, quiet, moved)).containsExactly("not_starting platform 500");
    }

    @Test
    void silentPodsDoNotStayTheTenantsFaultForever() {
        Item instance = instance("p");
        history.at(1000, instance, podIn("Pending", "p", 2000, TYPO));
        for (int age = 900; age > 0; age -= 30) {
            history.at(age, instance, creating("p", age));
        }

        assertThat(history.findingsAt(0, instance, creating("p", 0))).containsExactly("not_starting platform 900");
    }

    @Test
    void quotaThatIsGrantedEndsItsFindingAtOnce() {
        history.at(
                900,
                instance("p")
                        .spec("controller: {schedulingGates: [{name: Quota}]}")
                        .status(conditions(condition("QuotaGranted", "False", "QuotaExceeded", 3600))));
        Item granted = instance("p").status(conditions(condition("QuotaGranted", "True", "", 503)));

        assertThat(history.findingsAt(500, granted)).isEmpty();
        assertThat(history.findingsAt(400, granted)).containsExactly("no_pod platform 503");
    }

    @Test
    void timeSpentSuspendedIsNobodysFault() {
        history.at(100, instance("p").status("suspended: true"));

        assertThat(history.findingsAt(90, instance("p"))).isEmpty();
        assertThat(history.findingsAt(0, instance("p"), creating("p", 80))).containsExactly("not_starting platform 90");
    }

    @Test
    void aDeletionIsTimedFromItsOwnDeadline() {
        history.at(900, creating("p", 1000));

        assertThat(history.findingsAt(0, creating("p", 1000).metadata("deletionTimestamp: " + ago(100))))
                .containsExactly("stuck_terminating platform 100");
    }

    @Test
    void aDiagnosisLeavesTheMemoryThatItWasGivenAsItWas() {
        Memory memory = Diagnosis.DEFAULT
                .next(snapshot(node("k"), creating("p", 1000)), NOW, Memory.EMPTY)
                .memory();
        Snapshot retried = snapshot(node("k"), creating("p", 1));
        Report first = Diagnosis.DEFAULT.next(retried, NOW, memory).report();
        Diagnosis.DEFAULT.next(snapshot(node("k"), up("p", 1)), NOW, memory);

        assertThat(first.findings()).hasSize(1);
        assertThat(Diagnosis.DEFAULT.next(retried, NOW, memory).report()).isEqualTo(first);
    }
}
