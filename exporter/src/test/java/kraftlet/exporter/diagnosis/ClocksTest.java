package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.diagnosis.Statuses.NO_SECRET;
import static kraftlet.exporter.diagnosis.Statuses.TYPO;
import static kraftlet.exporter.diagnosis.Statuses.born;
import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.creating;
import static kraftlet.exporter.diagnosis.Statuses.ownedBy;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.uid;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.diagnosis.Statuses.warning;
import static kraftlet.exporter.fixtures.Dumps.*;
import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.bound;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.api.Test;

class ClocksTest {

    private final History history = new History();

    private static Item replica(Item pod) {
        return ownedBy(pod, "ReplicaSet", "web");
    }

    @Test
    void anInstanceWithoutAnObjectKeepsItsFindingThroughNewPods() {
        history.at(900, creating("p", 1000).labels(MANAGED));

        assertThat(history.findingsAt(880)).containsExactly("not_starting platform 1000");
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
                .containsExactly("no_matching_node unknown 1000");
        assertThat(history.findingsAt(740, replica(up("old", 5000)), replica(creating("b", 801))))
                .containsExactly("not_starting platform 1000/801");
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
    void podsThatComeAndGoWithoutRunningAreOneEpisodeUnderAnyName() {
        assertThat(history.findingsAt(880, replica(creating("a", 900)))).isEmpty();
        assertThat(history.findingsAt(850, replica(creating("b", 870)))).isEmpty();
        assertThat(history.findingsAt(820, replica(creating("c", 840)))).containsExactly("not_starting platform 900");
    }

    @Test
    void aPodThatWasScaledAwayWithinItsGraceLeavesNothingBehind() {
        history.at(880, replica(creating("a", 900)));
        history.at(870);

        assertThat(history.findingsAt(700, replica(creating("b", 701)))).isEmpty();
    }

    @Test
    void aDeletedPodsFindingEndsIfNoneIsMadeAgain() {
        history.at(900, creating("p", 1000).labels(MANAGED));
        history.at(880);

        assertThat(history.findingsAt(820)).isEmpty();
    }

    @Test
    void aHealthyStartAfterAGapIsNoFindingAndAFailedOneKeepsTheOldStart() {
        history.at(900, replica(creating("a", 1000)));
        history.at(890);

        assertThat(history.findingsAt(500, replica(creating("b", 500)))).isEmpty();
        assertThat(history.findingsAt(440, replica(creating("b", 500)))).containsExactly("not_starting platform 1000");
    }

    @Test
    void anUncordonRaisesNoNewFault() {
        Item instance = instance("p");
        Item cordoned = node("k").labels(KRAFTLET).spec("unschedulable: true");
        history.among(
                List.of(cordoned), 100, instance, rejected("p").labels(MANAGED).metadata("uid: p"));
        Item placed = bound("p", "k")
                .labels(MANAGED)
                .metadata("uid: p")
                .status(conditions(condition("PodScheduled", "True", "", 90)));

        assertThat(history.findingsAt(87, instance, placed)).containsExactly("nodes_cordoned platform 3600");
        assertThat(history.findingsAt(30, instance, placed)).containsExactly("not_starting platform 3600");
    }

    @Test
    void aFindingThatWentLongAgoIsForgotten() {
        history.at(3000, creating("p", 3600));
        history.at(2900);

        assertThat(history.findingsAt(0, creating("p", 5))).isEmpty();
    }

    @Test
    void anInstanceTakesOverFromOneOfItsWorkloadThatNeverRan() {
        String workload = "compute.datumapis.com/workload-name: shop";
        history.at(100, born(instance("a"), "a", 3600).labels(workload));

        assertThat(history.findingsAt(
                        90, born(instance("b"), "b", 91).labels(workload), born(instance("other"), "other", 91)))
                .containsExactly("no_pod platform 3600");
    }

    @Test
    void aTenantsMistakeStaysTheirsWhileItsPodIsMadeAgain() {
        Item instance = instance("p");
        history.at(900, instance, podIn("Pending", "p", 1000, TYPO));

        assertThat(history.findingsAt(880, instance)).containsExactly("bad_image_or_config tenant 3600/1000");
        assertThat(history.findingsAt(870, instance, creating("p", 875)))
                .containsExactly("bad_image_or_config tenant 3600/1000");
        assertThat(history.findingsAt(850, instance, podIn("Pending", "p", 875, TYPO)))
                .containsExactly("bad_image_or_config tenant 3600/1000");
    }

    @Test
    void onceTheTenantsPartIsOverThePlatformsClockAndGraceStartAgain() {
        Item instance = instance("p");
        history.at(900, instance, podIn("Pending", "p", 1000, TYPO));

        assertThat(history.findingsAt(500, instance, creating("p", 1000)))
                .containsExactly("bad_image_or_config tenant 3600/1000");
        assertThat(history.findingsAt(440, instance, creating("p", 1000)))
                .containsExactly("not_starting platform 3600/500");
        assertThat(history.findingsAt(0, instance, creating("p", 5))).containsExactly("not_starting platform 3600/500");
    }

    @Test
    void aReplicaThatNoEventReachedDoesNotBringTheTenantsTimeAlong() {
        Item quiet = replica(creating("a", 3600)).spec("volumes: [{name: creds, secret: {secretName: db-pass}}]");
        history.at(900, quiet, replica(creating("b", 3600)), warning(uid("b", 3600), "FailedMount", NO_SECRET, 9, 910));
        Item moved = replica(creating("b", 3600))
                .status(conditions(condition("PodReadyToStartContainers", "True", "", 500)));

        assertThat(history.findingsAt(500, quiet, moved)).containsExactly("not_starting tenant 3600");
        assertThat(history.findingsAt(0, quiet, moved)).containsExactly("not_starting platform 3600/500");
    }

    @Test
    void silentPodsDoNotStayTheTenantsFaultForever() {
        Item instance = instance("p");
        history.at(1000, instance, podIn("Pending", "p", 2000, TYPO));
        for (int age = 900; age > 0; age -= 30) {
            history.at(age, instance, creating("p", age));
        }

        assertThat(history.findingsAt(0, instance, creating("p", 0))).containsExactly("not_starting platform 3600/900");
    }

    @Test
    void quotaThatIsGrantedRaisesNoFaultUntilThePodIsLate() {
        history.at(
                900,
                instance("p")
                        .spec("controller: {schedulingGates: [{name: Quota}]}")
                        .status(conditions(condition("QuotaGranted", "False", "QuotaExceeded", 3600))));
        Item granted = instance("p").status(conditions(condition("QuotaGranted", "True", "", 503)));

        assertThat(history.findingsAt(500, granted)).containsExactly("quota_exceeded tenant 3600");
        assertThat(history.findingsAt(400, granted)).containsExactly("no_pod platform 3600/503");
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

    @Test
    void soDoesThatOfAPodWhichCameBackOftenBeforeItWent() {
        for (int age = 900; age > 800; age -= 10) {
            history.at(age, born(pod("p"), "p", 5000).labels(MANAGED));
            history.at(
                    age - 2,
                    born(rejected("p", 5000), "p", 5000).labels(MANAGED).requests("cpu: 9"));
            history.at(age - 5);
        }
        for (int age = 800; age > 745; age -= 5) {
            assertThat(history.findingsAt(age)).hasSize(1);
        }

        assertThat(history.findingsAt(740)).isEmpty();
    }
}
