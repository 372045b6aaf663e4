package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import kraftlet.exporter.report.Starts;
import org.junit.jupiter.api.Test;

class StartsTest {
    private final History history = new History();

    private static Item made(long age) {
        return born(instance("p"), "i", age);
    }

    private static Item overQuota(long age) {
        return made(age)
                .spec("controller: {schedulingGates: [{name: Quota}]}")
                .status(conditions(condition("QuotaGranted", "False", "QuotaExceeded", age)));
    }

    private Starts at(long secondsAgo, Object... items) {
        return history.at(secondsAgo, items).runtimes().get(0).starts();
    }

    @Test
    void aStartIsTimedByItsObjectsAndCountedOnce() {
        at(1000);
        at(900, made(901));
        at(880, made(901), podIn("Running", "p", 899, runningFor(893)));
        at(800, made(901), creating("p", 801));
        Starts starts = at(0, made(901), up("p", 801));

        assertThat(starts.results()).isEqualTo(Map.of(Starts.Result.ON_TIME, 1L));
        assertThat(starts.seconds()).isEqualTo(8);
        assertThat(starts.buckets().get(Starts.BOUNDS.indexOf(10.0))).isEqualTo(1);
    }

    @Test
    void oneThatRanBetweenTwoDiagnosesCountsToo() {
        at(100);

        assertThat(at(90, up("p", 95).labels(MANAGED)).results()).isEqualTo(Map.of(Starts.Result.ON_TIME, 1L));
        assertThat(at(80, up("p", 95).labels(MANAGED)).count()).isEqualTo(1);
    }

    @Test
    void oneThatNeverRunsIsLateWhenTheObjectivePasses() {
        at(400_000);
        assertThat(history.at(345_500, made(345_600)).validUntil()).isEqualTo(NOW.minusSeconds(345_300));
        assertThat(at(345_300, made(345_600)).results()).isEqualTo(Map.of(Starts.Result.LATE, 1L));

        Starts cured = at(0, made(345_600), up("p", 0));
        assertThat(cured.results()).isEqualTo(Map.of(Starts.Result.LATE, 1L));
        assertThat(cured.seconds()).isEqualTo(345_600);
    }

    @Test
    void timeOverQuotaIsTheTenantsAndIsLeftOutOfTheDuration() {
        at(1000);
        at(900, overQuota(900));
        at(600, overQuota(900));
        Item granted = made(900).status(conditions(condition("QuotaGranted", "True", "", 100)));
        at(99, granted);
        Starts starts = at(90, granted, up("p", 95));

        assertThat(starts.results()).isEqualTo(Map.of(Starts.Result.TENANT, 1L));
        assertThat(starts.seconds()).isEqualTo(5);
    }

    @Test
    void oneThatIsDeletedInTimeIsCancelled() {
        at(1000);
        at(900, made(900));
        at(890, made(900).metadata("deletionTimestamp: " + ago(890)));

        assertThat(at(0).results()).isEqualTo(Map.of(Starts.Result.CANCELLED, 1L));
    }

    @Test
    void aStuckPodThatIsMadeAgainWithoutAnInstanceIsOneLateStart() {
        at(1000);
        for (int born = 900; born > 0; born -= 125) {
            at(born - 70, creating("p", born).labels(MANAGED));
            at(born - 120);
        }

        assertThat(at(-600).results()).isEqualTo(Map.of(Starts.Result.LATE, 1L));
    }

    @Test
    void aRestartCountsOnlyWhatFallsAfterIt() {
        Item[] before = {
            made(2000), born(instance("up"), "up", 1010), up("up", 1005), born(instance("young"), "young", 1100)
        };

        assertThat(at(1000, (Object[]) before)).isEqualTo(Starts.NONE);
        assertThat(at(0, (Object[]) before).results()).isEqualTo(Map.of(Starts.Result.LATE, 1L));
    }

    @Test
    void anOldInstanceWhosePodIsReplacedDoesNotStartAgain() {
        at(1000, made(9000), up("p", 9000));
        at(900, made(9000), creating("p", 901));

        assertThat(at(0, made(9000), up("p", 901))).isEqualTo(Starts.NONE);
    }

    @Test
    void oneThatHasRunIsNotCountedAgainWhenItsPodChangesOrIsMadeAgain() {
        at(100);
        at(90, ofInstance(up("p", 95)));
        at(80, ofInstance(up("p", 95)).labels("new: label"));
        at(70);
        at(60, ofInstance(creating("p", 61)));

        assertThat(at(50, ofInstance(up("p", 61))).results()).isEqualTo(Map.of(Starts.Result.ON_TIME, 1L));
    }

    private static Item ofInstance(Item pod) {
        return pod.labels(MANAGED).metadata("ownerReferences: [{kind: Instance, name: p, uid: i, controller: true}]");
    }

    @Test
    void aNewInstanceOfTheSameNameIsANewStart() {
        at(100);
        at(90, made(96), up("p", 95));
        at(85, made(96), up("p", 95));

        assertThat(at(80, born(instance("p"), "other", 83), up("p", 82)).results())
                .isEqualTo(Map.of(Starts.Result.ON_TIME, 2L));
    }

    @Test
    void theMemoryHoldsNoStartOfAnInstanceThatRuns() {
        at(100);
        at(90, made(96), creating("p", 95));
        assertThat(history.starts()).hasSize(1);

        at(80, made(96), up("p", 95));
        assertThat(history.starts()).isEmpty();
    }
}
