package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.born;
import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.controller;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.diagnosis.Statuses.warning;
import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.report.Autoscaler;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.SubjectType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is wanted and has no pod to show for it. */
class NothingMadeTest {
    private static final Item SOME_POD = up("other", 3000);

    private static Item unobserved() {
        return controller("Deployment", "web", 2).metadata("generation: 1").status("replicas: 0");
    }

    private static Item lease(long renewed) {
        return object("Lease", "kube-controller-manager")
                .metadata("namespace: kube-system")
                .spec("leaseDurationSeconds: 15, renewTime: " + ago(renewed));
    }

    private static Item deployment(int wanted, int made, int ready) {
        return object("WorkloadDeployment", "web")
                .metadata("uid: web, generation: 1")
                .spec("template: {spec: {runtime: {class: unikernel}}}")
                .status("observedGeneration: 1, desiredReplicas: " + wanted + ", replicas: " + made
                        + ", readyReplicas: " + ready);
    }

    @Test
    void onlyALeaseThatRanOutIsQuoted() {
        assertThat(only(node("k"), SOME_POD, unobserved(), lease(7200)).words().explanation())
                .contains("Lease");
        assertThat(only(node("k"), SOME_POD, unobserved(), lease(2)).words().explanation())
                .doesNotContain("Lease");
        assertThat(only(node("k"), SOME_POD, unobserved()).words().explanation())
                .doesNotContain("Lease");
    }

    @Test
    void aDeadControllerManagerThatNothingWaitsForIsNoFinding() {
        assertThat(judge(node("k"), SOME_POD, lease(7200)).findings()).isEmpty();
        assertThat(judge(
                                node("k"),
                                SOME_POD,
                                lease(7200),
                                controller("Deployment", "off", 0).metadata("generation: 2"))
                        .findings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"3600, 0", "600, 1"})
    void aStatefulSetMayWaitForItsMinReadySeconds(int seconds, int findings) {
        Item set = controller("StatefulSet", "db", 2)
                .spec("minReadySeconds: " + seconds)
                .metadata("generation: 1")
                .status("observedGeneration: 1, replicas: 1");

        assertThat(judge(node("k"), set, up("db-0", 3000).ownedBy("StatefulSet", "db"))
                        .findings())
                .hasSize(findings);
    }

    @Test
    void aWorkloadDeploymentCountsTheInstancesThatItLacks() {
        Finding finding = only(node("k").labels(KRAFTLET), deployment(3, 0, 0));

        assertThat(finding.cause()).isEqualTo(Cause.NO_INSTANCE);
        assertThat(finding.subject()).isEqualTo(SubjectType.INSTANCE);
        assertThat(finding.fault()).isEqualTo(Fault.PLATFORM);
        assertThat(finding.podCount()).isEqualTo(3);
        assertThat(finding.durationSeconds(NOW)).isEqualTo(3600);
    }

    @Test
    void onAHubItsStatusSpeaksForInstancesThatAreElsewhere() {
        assertThat(judge(node("k"), deployment(2, 2, 2)).findings()).isEmpty();
        assertThat(judge(node("k"), deployment(2, 1, 0)).findings()).isEmpty();
        assertThat(judge(node("k"), deployment(0, 0, 0)).findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, tenant, true", "5, unknown, false"})
    void aMissingClaimNamesTheQuotaThatLetsNoneBeMade(int claims, String fault, boolean named) {
        Finding finding = only(
                node("k"),
                object("PersistentVolumeClaim", "elsewhere").metadata("namespace: other"),
                object("ResourceQuota", "storage")
                        .spec("hard: {persistentvolumeclaims: " + claims + "}")
                        .status("hard: {persistentvolumeclaims: " + claims + "}"),
                rejected("p").spec("volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]"));

        assertThat(finding.cause()).isEqualTo(Cause.VOLUME);
        assertThat(finding.fault().label()).isEqualTo(fault);
        assertThat(finding.words().explanation().contains("ResourceQuota storage"))
                .isEqualTo(named);
    }

    @ParameterizedTest
    @CsvSource({"2, SCALING", "3, FAILED"})
    void anAutoscalerThatNamesNodeAfterNodeHasFailed(int nodes, Autoscaler expected) {
        Stream<String> nominations = IntStream.range(0, nodes)
                .mapToObj(i -> warning("p", "Nominated", "Pod should schedule on: nodeclaim/n" + i, 1, 300 - 60 * i)
                        .replace("kubelet", "karpenter")
                        .replace("Warning", "Normal"));
        Item pod = rejected("p").metadata("uid: p").requests("cpu: 8");

        assertThat(only(Stream.concat(Stream.of(node("k"), pod), nominations).toArray())
                        .grounds()
                        .autoscaler())
                .isEqualTo(expected);
    }

    private static Item ofClass(String name, String runtimeClass, String ready) {
        return instance(name)
                .spec("runtime: {class: " + runtimeClass + ", sandbox: {}}")
                .status(conditions(condition("Ready", ready, "", 3000)));
    }

    @Test
    void aReadyInstanceOfAnUnclaimedClassNeedsAPodOnlyIfOthersOfItsClassHaveOne() {
        Item podless = ofClass("a", "vm", "True");

        assertThat(Diagnosis.DEFAULT
                        .report(snapshot(node("k"), podless, SOME_POD), NOW.plusSeconds(120))
                        .findings())
                .isEmpty();
        assertThat(Diagnosis.DEFAULT
                        .report(
                                snapshot(node("k"), podless, ofClass("b", "vm", "True"), up("b", 3000)),
                                NOW.plusSeconds(120))
                        .findings())
                .extracting(Finding::cause)
                .containsExactly(Cause.NO_POD);
    }

    @Test
    void tenantsCannotMakeUpRuntimesWithoutEnd() {
        Stream<Item> invented =
                IntStream.range(0, 40).mapToObj(i -> born(ofClass("i" + i, "a" + i, "False"), "i" + i, 3100));
        Report report = judge(Stream.concat(
                        invented,
                        Stream.of(
                                node("k"),
                                SOME_POD,
                                ofClass("old", "zeta", "False"),
                                ofClass("poser", "unikraft", "False")))
                .toArray());

        assertThat(report.findings()).hasSize(42);
        assertThat(report.census().wanted().keySet())
                .contains("zeta", "unclaimed")
                .doesNotContain("unikraft")
                .hasSizeLessThanOrEqualTo(11);
    }
}
