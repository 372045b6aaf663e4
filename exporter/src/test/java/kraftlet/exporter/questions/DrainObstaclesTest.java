package kraftlet.exporter.questions;

import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.degraded;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.lostNode;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.model.Obstacle;
import kraftlet.exporter.model.Obstacle.Reason;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What keeps a drain from finishing, and what it loses. Node a is drained, and node b is empty. */
class DrainObstaclesTest {
    private static final DrainRequest PLAIN = new DrainRequest(List.of("a"), false, false);
    private static final DrainRequest FORCED = new DrainRequest(List.of("a"), true, true);
    private static final String UNREADY = "conditions: [{type: Ready, status: 'False'}]";

    private static Snapshot cluster(Object... more) {
        return snapshot(
                Stream.concat(Stream.of(node("a"), node("b")), Stream.of(more)).toArray());
    }

    private static DrainAnswer drain(DrainRequest request, Snapshot snapshot) {
        return DrainQuestion.answer(
                new Questions(Diagnosis.DEFAULT.runtimes(), snapshot),
                Diagnosis.DEFAULT.report(snapshot, NOW),
                request);
    }

    private static DrainAnswer drain(Object... more) {
        return drain(PLAIN, cluster(more));
    }

    private static Item web(String name) {
        return running(name, "a").labels("app: web").ownedBy("ReplicaSet", "web");
    }

    private static Item budget(String name, int allowed, int healthy, int desired) {
        return object("PodDisruptionBudget", name)
                .spec("selector: {matchLabels: {app: web}}")
                .status("disruptionsAllowed: %d, currentHealthy: %d, desiredHealthy: %d, expectedPods: %2$d"
                        .formatted(allowed, healthy, desired));
    }

    private static void assertOnly(List<Obstacle> obstacles, Reason reason, String mention) {
        assertThat(obstacles).singleElement().satisfies(one -> {
            assertThat(one.reason()).isEqualTo(reason);
            assertThat(one.explanation()).contains(mention);
        });
    }

    @Test
    void aBarePodBlocksUnlessForcedAndIsThenLost() {
        Snapshot bare = cluster(running("p", "a"));
        assertOnly(drain(PLAIN, bare).blocked(), Reason.NO_CONTROLLER, "--force");
        assertThat(drain(PLAIN, bare).lost()).isEmpty();
        assertThat(drain(FORCED, bare).blocked()).isEmpty();
        assertOnly(drain(FORCED, bare).lost(), Reason.NO_CONTROLLER, "nothing would make it again");
        assertThat(drain(FORCED, cluster(running("p", "a"), instance("p"))).safe())
                .isTrue();
    }

    @Test
    void emptyDirDataBlocksUnlessItMayBeDeleted() {
        String scratch = "volumes: [{name: v, emptyDir: {medium: Memory}}]";
        Snapshot cluster = cluster(
                web("p").spec(scratch),
                running("agent", "a").ownedBy("DaemonSet", "agent").spec(scratch));
        assertOnly(drain(PLAIN, cluster).blocked(), Reason.EMPTY_DIR, "--delete-emptydir-data");
        assertThat(drain(FORCED, cluster).safe()).isTrue();
    }

    @Test
    void aBudgetThatAllowsNothingBlocksEvenAForcedDrain() {
        DrainAnswer answer = drain(FORCED, cluster(web("p"), budget("web", 0, 1, 1)));
        assertOnly(answer.blocked(), Reason.DISRUPTION_BUDGET, "needs 1 healthy pod and has 1");
        assertThat(answer)
                .extracting(DrainAnswer::outcome, DrainAnswer::estimate, DrainAnswer::moved)
                .containsExactly(Outcome.NO, false, 0);
    }

    @Test
    void oneAllowedEvictionIsEnoughAsLongAsEachPodComesBack() {
        assertThat(drain(web("p"), web("q"), web("r"), budget("web", 1, 3, 2)).safe())
                .isTrue();
        String pinned = "nodeSelector: {kubernetes.io/hostname: a}";
        assertOnly(
                drain(web("p").spec(pinned), web("q").spec(pinned), budget("web", 1, 2, 1))
                        .blocked(),
                Reason.DISRUPTION_BUDGET,
                "allows 1 eviction");
    }

    @Test
    void aPodThatReturnsToItsNodeGivesItsBudgetBack() {
        DrainAnswer answer = drain(
                web("p"),
                web("q"),
                budget("web", 1, 2, 1),
                object("ReplicaSet", "web").spec("template: {spec: {nodeName: a}}"));
        assertThat(answer.blocked()).isEmpty();
        assertThat(answer.lost()).hasSize(2);
    }

    @Test
    void twoBudgetsOnOnePodBlockWhateverTheyAllow() {
        assertOnly(
                drain(web("p"), budget("one", 9, 9, 0), budget("two", 9, 9, 0)).blocked(),
                Reason.DISRUPTION_BUDGET,
                "one, two");
    }

    @Test
    void aPodThatIsNotReadyGoesOnlyIfItsBudgetIsMetOrSaysSo() {
        Item unready = web("p").status(UNREADY);
        assertThat(drain(unready, budget("web", 0, 1, 1)).safe()).isTrue();
        assertThat(drain(unready, budget("web", 0, 0, 1)).safe()).isFalse();
        assertThat(drain(unready, budget("web", 0, 0, 1).spec("unhealthyPodEvictionPolicy: AlwaysAllow"))
                        .safe())
                .isTrue();
        assertThat(drain(web("p").status("phase: Pending"), budget("web", 0, 0, 1))
                        .safe())
                .isTrue();
    }

    @Test
    void budgetsThatCannotBeReadMakeUnknownOnlyADrainThatEvicts() {
        UnaryOperator<Snapshot> forbidden =
                cluster -> degraded(cluster, ApiResource.DISRUPTION_BUDGETS, SourceHealth.State.FORBIDDEN, false, NOW);
        assertThat(drain(PLAIN, forbidden.apply(cluster(web("p")))).outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(drain(PLAIN, forbidden.apply(cluster(running("p", "b")))).outcome())
                .isEqualTo(Outcome.YES);
        assertThat(drain(web("p")).notes()).anyMatch(note -> note.contains("no poddisruptionbudgets"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "parallelism: 2 | 0 | true",
                "backoffLimit: 0 | 0 | false",
                "backoffLimit: 1 | 0 | false",
                "backoffLimit: 3 | 1 | true",
                "backoffLimit: 3 | 2 | false",
                "backoffLimitPerIndex: 1 | 0 | true",
                "backoffLimitPerIndex: 0 | 0 | false",
                "backoffLimit: 0, podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [42]}}, {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]} | 0 | true",
                "podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: NotIn, values: [42]}}]} | 0 | false",
                "podFailurePolicy: {rules: [{action: FailJob, onPodConditions: [{type: DisruptionTarget}]}]} | 0 | false"
            })
    void aJobSurvivesTheEvictionOfTwoPodsOnlyIfItHasTheRetries(String spec, int failed, boolean survives) {
        DrainAnswer answer = drain(
                object("Job", "j").spec(spec).status("active: 2, failed: " + failed),
                running("p", "a").ownedBy("Job", "j"),
                running("q", "a").ownedBy("Job", "j"));
        assertThat(answer.safe()).isEqualTo(survives);
        assertThat(answer.lost()).hasSize(survives ? 0 : 2).allMatch(one -> one.reason() == Reason.JOB_FAILS);
    }

    @Test
    void aTaskWhoseControllerCannotBeSeenIsNotKnownToRunAgain() {
        assertThat(drain(running("p", "a").ownedBy("Job", "j")).outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(drain(running("p", "a").ownedBy("Workflow", "w").spec("restartPolicy: Never"))
                        .outcome())
                .isEqualTo(Outcome.UNKNOWN);
        assertThat(drain(running("p", "a").ownedBy("CloneSet", "c")).outcome()).isEqualTo(Outcome.YES);
    }

    @Test
    void aPodIsLostIfItsControllerIsGoneRefusedOrSendsItBack() {
        assertOnly(drain(web("p"), object("ReplicaSet", "other")).lost(), Reason.NO_CONTROLLER, "no longer exists");
        assertOnly(
                drain(web("p"), object("ReplicaSet", "web").spec("template: {spec: {nodeName: a}}"))
                        .lost(),
                Reason.RETURNS_TO_NODE,
                "nodeName a");
        assertOnly(
                drain(web("p").spec("serviceAccountName: gone"), object("ServiceAccount", "default"))
                        .lost(),
                Reason.CONTROLLER_REFUSED,
                "ServiceAccount gone");
        assertOnly(
                drain(
                                web("p"),
                                object("ResourceQuota", "q")
                                        .spec("hard: {pods: 0}")
                                        .status("hard: {pods: 0}, used: {pods: 1}"))
                        .lost(),
                Reason.CONTROLLER_REFUSED,
                "pods");
        assertThat(drain(
                                web("p"),
                                object("ResourceQuota", "q")
                                        .spec("hard: {pods: 1}")
                                        .status("hard: {pods: 1}, used: {pods: 1}"))
                        .safe())
                .isTrue();
    }

    @Test
    void aQuotaIsSureToRefuseOnlyThePodThatIsEvictedAlone() {
        Item quota = object("ResourceQuota", "q").spec("hard: {pods: 0}").status("hard: {pods: 0}, used: {pods: 2}");
        assertThat(drain(web("p"), quota).estimate()).isFalse();

        DrainAnswer together = drain(web("p"), web("q"), quota, budget("b", 1, 2, 1));
        assertThat(together.lost()).hasSize(2);
        assertThat(together.blocked()).hasSize(1);
        assertThat(together.safe()).isFalse();
        assertThat(together.estimate()).isTrue();
    }

    @Test
    void aStatefulSetMakesNoPodWhileAnEarlierOneIsNotReady() {
        Item first = running("db-0", "b").ownedBy("StatefulSet", "db").status(UNREADY);
        Item second = running("db-1", "a").ownedBy("StatefulSet", "db");
        assertOnly(drain(first, second, object("StatefulSet", "db")).lost(), Reason.WAITS_FOR_EARLIER_POD, "db-0");
        assertThat(drain(first, second, object("StatefulSet", "db").spec("podManagementPolicy: Parallel"))
                        .safe())
                .isTrue();
    }

    @Test
    void kubectlWaitsWithoutEndForAPodThatNeverGoes() {
        assertOnly(
                drain(PLAIN, snapshot(lostNode("a", 900), node("b"), web("p"))).blocked(),
                Reason.NEVER_TERMINATES,
                "kubelet");
        assertOnly(
                drain(web("p").metadata("finalizers: [x], deletionTimestamp: " + ago(900)))
                        .blocked(),
                Reason.NEVER_TERMINATES,
                "should have gone");
    }

    @Test
    void aNodeThatHasJustGoneDownIsNoPlaceToGo() {
        assertThat(drain(PLAIN, snapshot(node("a"), lostNode("b", 5), web("p"))).stranded())
                .hasSize(1);
    }

    @Test
    void limitsBoundTheDrainAndTheInstancesAtRisk() {
        List<Object> items =
                new ArrayList<>(List.of(node("a").labels(KRAFTLET), node("b").labels(KRAFTLET)));
        for (int i = 0; i < 11; i++) {
            items.add(
                    running("i" + i, i < 6 ? "a" : "b")
                            .labels(MANAGED)
                            .ownedBy("Instance", "i" + i)
                            .spec(
                                    "nodeSelector: {" + KRAFTLET
                                            + "}, containers: [{name: app, resources: {requests: {cpu: 0, memory: 0}, limits: {cpu: 500m, memory: 2Gi}}}]"));
            items.add(instance("i" + i));
        }
        Snapshot cluster = snapshot(items.toArray());

        DrainAnswer answer = drain(PLAIN, cluster);

        assertThat(answer.moved()).isEqualTo(3);
        assertThat(answer.stranded())
                .hasSize(3)
                .allMatch(pod -> pod.words().detail().equals("memory")
                        && pod.words().explanation().contains("overcommit"));
        assertThat(answer.load())
                .extracting(
                        load -> load.node().name(),
                        DrainAnswer.Load::gained,
                        load -> load.node().committed().memory())
                .containsExactly(tuple("b", 3, 16L << 30));
        assertThat(Diagnosis.DEFAULT
                        .report(cluster, NOW)
                        .runtimes()
                        .get(0)
                        .headroom()
                        .atRisk())
                .isEqualTo(3);

        items.add(Dumps.pod("waiting")
                .labels(MANAGED)
                .spec("containers: [{name: app, resources: {requests: {cpu: 0, memory: 0}, limits: {memory: 2Gi}}}]"));
        assertThat(drain(PLAIN, snapshot(items.toArray())).moved()).isEqualTo(2);
    }
}
