package kraftlet.exporter.questions;

import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.degraded;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static kraftlet.exporter.questions.Asking.ONE_CPU;
import static kraftlet.exporter.questions.Asking.cpu;
import static kraftlet.exporter.questions.Asking.kraftlet;
import static kraftlet.exporter.questions.Asking.questions;
import static kraftlet.exporter.questions.Asking.report;
import static kraftlet.exporter.questions.Asking.web;
import static kraftlet.exporter.questions.Asking.withPod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.questions.FitAnswer.NodeVerdict;
import kraftlet.exporter.report.Cause;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fit by size, headroom, and the nodes that a no needs. */
class InstanceFitTest {
    private static final InstanceShape STANDARD = new InstanceShape("", "d1-standard-2", "", "");
    private static final String BY_LIMITS =
            "containers: [{name: app, resources: {requests: {cpu: 0, memory: 0}, limits: {cpu: 1, memory: 2Gi}}}]";

    private static FitAnswer fit(InstanceShape shape, int replicas, Object... cluster) {
        return fit(shape, Scenario.of(replicas), cluster);
    }

    private static FitAnswer fit(InstanceShape shape, Scenario scenario, Object... cluster) {
        Snapshot snapshot = withPod(cluster);
        return questions(snapshot).fit(report(snapshot), shape, scenario);
    }

    private static int headroom(Object... cluster) {
        return report(snapshot(cluster))
                .runtimes()
                .get(0)
                .headroom()
                .instances()
                .get("d1-standard-2");
    }

    @Test
    void countsTheCopiesAndSaysWhatStopsTheNextOnEachNode() {
        Object[] cluster = {
            node("cp"), kraftlet("a"), kraftlet("b"), running("big", "a").requests("memory: 5Gi")
        };
        FitAnswer answer = fit(STANDARD, 5, cluster);

        assertThat(answer.fits()).isTrue();
        assertThat(answer.copies()).isEqualTo(5);
        assertThat(answer.cause()).isEqualTo(Cause.INSUFFICIENT_CAPACITY);
        assertThat(answer.words().detail()).isEqualTo("memory");
        assertThat(answer.estimate()).isFalse();
        assertThat(answer.nodes())
                .containsExactly(
                        new NodeVerdict("b", 4, Cause.INSUFFICIENT_CAPACITY),
                        new NodeVerdict("a", 1, Cause.INSUFFICIENT_CAPACITY),
                        new NodeVerdict("cp", 0, Cause.NO_MATCHING_NODE));
        assertThat(fit(STANDARD, 6, cluster).outcome()).isEqualTo(Outcome.NO);
    }

    @Test
    void anInstanceInAClusterWithoutItsRuntimeIsTheIncident() {
        assertThat(fit(STANDARD, 1, node("a")).cause()).isEqualTo(Cause.RUNTIME_MISSING);
        assertThat(Asking.fit(web(1, ONE_CPU + ", nodeSelector: {" + KRAFTLET + "}"), node("a"))
                        .cause())
                .isEqualTo(Cause.RUNTIME_MISSING);
    }

    @Test
    void limitsAreHeldToTheOvercommitAndTheAnswerSaysWhichBoundItMet() {
        Item sized = running("i", "a").labels(MANAGED).spec(BY_LIMITS);
        FitAnswer capped = fit(STANDARD, 1, kraftlet("a"), sized);
        FitAnswer noCpu = fit(STANDARD, 1, kraftlet("a").status("allocatable: {pods: 20}"), sized);
        FitAnswer huge = fit(new InstanceShape("", "", "9", "1Gi"), 1, kraftlet("a"), sized);

        assertThat(capped.copies()).isEqualTo(7);
        assertThat(capped.bound()).isEqualTo(FitAnswer.Bound.OVERCOMMIT);
        assertThat(capped.nodes()).containsExactly(new NodeVerdict("a", 7, Cause.INSUFFICIENT_CAPACITY));
        assertThat(noCpu.copies()).isEqualTo(19);
        assertThat(noCpu.bound()).isEqualTo(FitAnswer.Bound.SCHEDULER);
        assertThat(noCpu.words().detail()).isEqualTo("pods");
        assertThat(huge.cause()).isEqualTo(Cause.EXCEEDS_NODE_SIZE);
        assertThat(huge.words().detail()).isEqualTo("cpu");
    }

    @Test
    void headroomIsWhatFitPromisesAndZeroWithNoNode() {
        Item byLimits = running("i", "a").labels(MANAGED).spec(BY_LIMITS);
        Item byRequests = running("i", "a").labels(MANAGED).requests("cpu: 1500m");
        for (Object[] cluster : List.of(
                new Object[] {kraftlet("a"), kraftlet("b"), byLimits},
                new Object[] {kraftlet("a"), kraftlet("b").spec("unschedulable: true"), byRequests},
                new Object[] {node("a")})) {
            assertThat(report(snapshot(cluster)).runtimes().get(0).headroom().instances())
                    .isEqualTo(Map.of("d1-standard-2", fit(STANDARD, 1, cluster).copies()));
        }
    }

    @Test
    void roomThatWaitingInstancesWillTakeIsNotOffered() {
        Object[] cluster = {
            kraftlet("a"),
            instance("without-pod"),
            instance("with-pod"),
            pod("with-pod").labels(MANAGED).requests("cpu: 2"),
            instance("refused").status("conditions: [{type: QuotaGranted, status: 'False', reason: QuotaExceeded}]"),
            instance("suspended").status("suspended: true")
        };

        assertThat(fit(STANDARD, 1, cluster).copies()).isEqualTo(1);
        assertThat(fit(STANDARD, 1, cluster).notes()).anyMatch(note -> note.contains("2 waiting Instances"));
        assertThat(headroom(cluster)).isEqualTo(1);
    }

    @Test
    void whatOtherPodsTakeOfAHostIsNotFreeOnItsKraftlet() {
        Item kata = running("kata", "h").requests("cpu: 3");
        Item agent = running("agent", "h")
                .metadata("namespace: unikraft-system")
                .ownedBy("DaemonSet", "kraftlet")
                .requests("cpu: 1");
        Item sized = running("i", "kraftlet-h").labels(MANAGED).spec(BY_LIMITS);
        Item largeHost = node("h").status("allocatable: {cpu: 6, memory: 8Gi, pods: 110}");

        assertThat(fit(STANDARD, 1, node("h"), kraftlet("kraftlet-h"), agent).copies())
                .isEqualTo(4);
        assertThat(fit(STANDARD, 2, node("h"), kraftlet("kraftlet-h"), agent, kata))
                .satisfies(answer -> {
                    assertThat(answer.copies()).isEqualTo(1);
                    assertThat(answer.words().explanation()).contains("Other pods take 3 cpu of the host");
                });
        assertThat(headroom(node("h"), kraftlet("kraftlet-h"), kata)).isEqualTo(1);
        assertThat(headroom(largeHost, kraftlet("kraftlet-h"), kata)).isEqualTo(3);
        assertThat(headroom(node("h"), kraftlet("kraftlet-h"), kata, sized)).isEqualTo(1);
    }

    @Test
    void theRuntimeAndTheSizeGoByThePlatformsNamesToo() {
        for (String size : List.of("datumcloud-d1-standard-2", "datumcloud/d1-standard-2")) {
            assertThat(fit(new InstanceShape("unikernel", size, "", ""), 1, kraftlet("a"))
                            .copies())
                    .isEqualTo(4);
        }
    }

    @ParameterizedTest
    @CsvSource({"5, 0", "9, 0", "100, 0", "14, 3", "10000, 0", "7, 25"})
    void theNodesNeededAreTheFewestThatMakeItAYes(int replicas, int waiting) {
        Object[] cluster = Stream.concat(
                        Stream.of(
                                node("worker").status("allocatable: {cpu: 64, memory: 1Ti, pods: 110}"),
                                kraftlet("small").status("allocatable: {cpu: 1, memory: 8Gi, pods: 110}"),
                                kraftlet("wide"),
                                running("agent", "wide")
                                        .ownedBy("DaemonSet", "agent")
                                        .requests("cpu: 1")),
                        IntStream.range(0, waiting).mapToObj(number -> instance("i" + number)))
                .toArray();
        int needed = (replicas + waiting - 4 + 2) / 3;

        assertThat(fit(STANDARD, replicas, cluster).needed()).isEqualTo(new FitAnswer.MoreNodes(needed, "wide"));
        assertThat(fit(STANDARD, new Scenario(replicas, needed, List.of()), cluster)
                        .fits())
                .isTrue();
        assertThat(fit(STANDARD, new Scenario(replicas, needed - 1, List.of()), cluster)
                        .needed()
                        .count())
                .isOne();
    }

    @Test
    void noNodesAreNeededWhereNoneWouldHelp() {
        assertThat(fit(new InstanceShape("", "", "5", ""), 1, kraftlet("a")).needed())
                .isNull();
        assertThat(fit(STANDARD, 1, node("a")).needed()).isNull();
        assertThat(fit(STANDARD, 1, kraftlet("a")).needed()).isNull();
    }

    @Test
    void theInstancesOfANodeThatIsLostTakeRoomOnTheOthers() {
        Item vm = running("vm", "kraftlet-h")
                .ownedBy("Instance", "vm")
                .labels(MANAGED)
                .requests("cpu: 1")
                .spec("nodeSelector: {" + KRAFTLET + "}, tolerations: [{operator: Exists}]");
        Object[] cluster = {node("h"), kraftlet("kraftlet-h"), kraftlet("b"), vm};

        assertThat(fit(STANDARD, new Scenario(4, 0, List.of("h")), cluster)).satisfies(answer -> {
            assertThat(answer.nodes()).containsExactly(new NodeVerdict("b", 3, Cause.INSUFFICIENT_CAPACITY));
            assertThat(answer.needed().count()).isOne();
        });
        assertThatThrownBy(() -> fit(STANDARD, new Scenario(1, 0, List.of("typo")), cluster))
                .hasMessageContaining("no node 'typo'");
    }

    @Test
    void aDumpOfNodesAloneAnswersNoYes() {
        Snapshot nodes = snapshot(kraftlet("a"));

        assertThat(questions(nodes).fit(report(nodes), STANDARD, Scenario.of(4)).outcome())
                .isEqualTo(Outcome.UNKNOWN);
        assertThat(questions(nodes).fit(report(nodes), STANDARD, Scenario.of(5)).outcome())
                .isEqualTo(Outcome.NO);
    }

    @Test
    void aNodeThatIsDownAndNotYetTaintedIsNoHeadroomAndGetsANote() {
        Item down = kraftlet("a").status("conditions: [{type: Ready, status: Unknown}]");

        assertThat(report(snapshot(down, kraftlet("b")))
                        .runtimes()
                        .get(0)
                        .headroom()
                        .instances())
                .containsValue(4);
        assertThat(fit(STANDARD, 1, down, kraftlet("b")).notes()).anyMatch(note -> note.contains("not Ready"));
    }

    @Test
    void staleDataNeverAnswersFits() {
        Snapshot fresh = snapshot(kraftlet("a"));
        Snapshot stale = degraded(fresh, ApiResource.PODS, SourceHealth.State.STALE, true, NOW);

        assertThat(questions(stale).fit(report(stale), STANDARD, Scenario.AS_IT_IS))
                .extracting(FitAnswer::outcome, FitAnswer::stale, FitAnswer::fits)
                .containsExactly(Outcome.UNKNOWN, true, false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kata | d1-standard-2 | ''  | ''  | 1     | the runtimes are unikraft
            ''   | d9            | ''  | ''  | 1     | its sizes are d1-standard-2
            ''   | ''            | 1   | 2GB | 1     | is not a quantity
            ''   | ''            | -1  | 1Gi | 1     | is negative
            ''   | d1-standard-2 | 1   | ''  | 1     | not both
            ''   | ''            | ''  | ''  | 1     | give a size
            ''   | d1-standard-2 | ''  | ''  | 0     | replicas must be
            ''   | d1-standard-2 | ''  | ''  | 10001 | replicas must be
            """)
    void badInputGetsOneLine(String runtime, String size, String cpu, String memory, int replicas, String message) {
        assertThatThrownBy(() -> fit(new InstanceShape(runtime, size, cpu, memory), replicas, kraftlet("a")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aLineBreakThatWasTypedStaysOutOfTheError() {
        assertThatThrownBy(() -> fit(new InstanceShape("", "", "1\n2", ""), 1, kraftlet("a")))
                .hasMessageNotContaining("\n");
    }
}
