package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StrandedTest {
    @Test
    void aPodOnADeletedNodeCountsFromFirstSight() {
        Finding finding = only(node("a"), running("p", "gone"));

        assertThat(finding.cause()).isEqualTo(Cause.NODE_LOST);
        assertThat(finding.since()).isEqualTo(NOW);
    }

    @Test
    void daemonAndStaticPodsAreNotLostWithTheirNode() {
        Report report = judge(
                lostNode("a", 600),
                running("daemon", "a").ownedBy("DaemonSet", "agent"),
                running("static", "a").metadata("annotations: {kubernetes.io/config.mirror: x}"),
                bound("done", "a").status("phase: Failed"));

        assertThat(report.findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "virtual-kubelet.io/provider: x | virtual-kubelet.io/provider DoesNotExist",
                "unikraft.com/virtual-kubelet: true | unikraft.com/virtual-kubelet DoesNotExist",
                "type: virtual-kubelet | type NotIn [virtual-kubelet]",
                "other: x | metadata.name NotIn [v]"
            })
    void aStraysRemedyUsesWhatTheNodeReallyHas(String label, String affinity) {
        Finding finding = only(
                node("v").labels(label).spec("taints: [{key: virtual-kubelet.io/provider, effect: NoSchedule}]"),
                bound("p", "v").ownedBy("DaemonSet", "agent"));

        assertThat(finding.words().remedy()).contains(affinity);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "state: {waiting: {reason: CrashLoopBackOff}}",
                "state: {terminated: {exitCode: 1, reason: Error}}",
                "state: {running: {}}, lastState: {terminated: {exitCode: 1}}",
                "state: {waiting: {reason: ErrImagePull}}"
            })
    void aFailingInitContainerIsTheTenantsFaultThroughoutItsCycle(String state) {
        Item pod = bound("p", "a")
                .status(
                        "containerStatuses: [{name: app, state: {waiting: {reason: PodInitializing}}}], initContainerStatuses: [{name: init, "
                                + state + "}]");

        assertThat(only(node("a"), pod).cause()).isEqualTo(Cause.BAD_IMAGE_OR_CONFIG);
    }

    @Test
    void anInitContainerThatPassedOnItsSecondTryIsNotFailing() {
        Item pod = bound("p", "a")
                .status(
                        "initContainerStatuses: [{name: init, state: {terminated: {exitCode: 0}}, lastState: {terminated: {exitCode: 1}}}]");

        assertThat(only(node("a"), pod).cause()).isEqualTo(Cause.NOT_STARTING);
    }

    @Test
    void aPodMayTakeItsGraceToLeave() {
        assertThat(judge(node("a"), running("p", "a").metadata("deletionTimestamp: " + ago(59)))
                        .findings())
                .isEmpty();
        assertThat(only(node("a"), running("p", "a").metadata("deletionTimestamp: " + ago(60)))
                        .cause())
                .isEqualTo(Cause.STUCK_TERMINATING);
    }

    @Test
    void aDeletedPodNoLongerWaitsForANode() {
        Item pod = rejected("p")
                .labels(MANAGED)
                .metadata("finalizers: [example.com/hold], deletionTimestamp: " + ago(600));

        assertThat(only(node("a"), pod).cause()).isEqualTo(Cause.STUCK_TERMINATING);
    }

    @Test
    void aWorkloadGivesOneFindingACauseWordedForItsOldestPod() {
        Report report = judge(
                lostNode("a", 100),
                lostNode("b", 900),
                node("c"),
                running("web-1", "a").labels("pod-template-hash: h1").ownedBy("ReplicaSet", "web-h1"),
                running("web-2", "b").labels("pod-template-hash: h2").ownedBy("ReplicaSet", "web-h2"),
                bound("web-3", "c").labels("pod-template-hash: h2").ownedBy("ReplicaSet", "web-h2"));

        assertThat(report.findings())
                .extracting(
                        finding -> finding.kind() + " " + finding.key(),
                        Finding::cause,
                        Finding::pods,
                        finding -> finding.words().detail())
                .containsExactly(
                        tuple("Deployment apps/web", Cause.NOT_STARTING, List.of("web-3"), "c"),
                        tuple("Deployment apps/web", Cause.NODE_LOST, List.of("web-1", "web-2"), "b"));
    }

    @Test
    void aDaemonThatKeepsExitingOnAVirtualNodeIsAStray() {
        assertThat(only(
                                node("k").labels(KRAFTLET),
                                ownedBy(podIn("Running", "p", 3600, BACKING_OFF), "DaemonSet", "agent"))
                        .cause())
                .isEqualTo(Cause.STRAY_ON_VIRTUAL_NODE);
    }

    @Test
    void aPodOnALostNodeThatIsAlsoTerminatingSaysSo() {
        Finding finding = only(lostNode("a", 900), running("p", "a").metadata("deletionTimestamp: " + ago(600)));

        assertThat(finding.cause()).isEqualTo(Cause.NODE_LOST);
        assertThat(finding.words().explanation()).contains("Terminating");
    }

    @Test
    void aLostKraftletPointsAtItsHostOrItsAgent() {
        Item kraftlet = lostNode("kraftlet-k", 900).labels(KRAFTLET);
        Item instance = running("i", "kraftlet-k").labels(MANAGED);
        Item agent = ownedBy(
                        podIn("Running", "agent", 3600, BACKING_OFF + restarts(9, 30, 20)), "DaemonSet", "kraftlet")
                .metadata("namespace: unikraft-system");

        assertThat(only(lostNode("k", 900), kraftlet, instance, agent).grounds().causedBy())
                .isEqualTo(new ObjectRef("Node", Key.of("k")));
        assertThat(judge(node("k"), kraftlet, instance, agent).findings())
                .filteredOn(finding -> finding.cause() == Cause.NODE_LOST)
                .extracting(one -> one.grounds().causedBy())
                .containsExactly(new ObjectRef("DaemonSet", new Key("unikraft-system", "kraftlet")));
    }

    @ParameterizedTest
    @CsvSource({"kube-system, ReplicaSet, true", "apps, ReplicaSet, false", "kube-system, Job, false"})
    void onlyAnAddOnWithTooManyReplicasIsToldOfInflatedCores(String namespace, String kind, boolean told) {
        Finding finding = only(
                node("a"),
                node("v").labels("type: virtual-kubelet").status("allocatable: {cpu: 10000}"),
                running("full", "a").requests("cpu: 4"),
                rejected("p1")
                        .requests("cpu: 1")
                        .metadata("namespace: " + namespace)
                        .ownedBy(kind, "w"),
                rejected("p2")
                        .requests("cpu: 1")
                        .metadata("namespace: " + namespace)
                        .ownedBy(kind, "w"));

        assertThat(finding.cause()).isEqualTo(Cause.INSUFFICIENT_CAPACITY);
        assertThat(finding.words().explanation().contains("10000 cores")).isEqualTo(told);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Succeeded", "Failed"})
    void aDeletedPodThatHasStoppedIsStillHeldByItsFinalizer(String phase) {
        Item pod = bound("p", "k")
                .status("phase: " + phase)
                .metadata("finalizers: [example.com/hold], deletionTimestamp: " + ago(600));

        for (Finding finding : List.of(only(node("k"), pod), only(node("k").labels(KRAFTLET), pod, instance("p")))) {
            assertThat(finding.cause()).isEqualTo(Cause.STUCK_TERMINATING);
            assertThat(finding.words().detail()).isEqualTo("example.com/hold");
        }
    }

    @Test
    void aContainerThatIsNotCreatedAgainCountsFromItsExit() {
        String notReady = conditions(condition("Ready", "False", "", 5000));

        assertThat(new History()
                        .findingsAt(
                                0,
                                podIn("Running", "p", 9000, CREATING + restarts(1, 950, 900))
                                        .status(notReady)))
                .containsExactly("not_starting platform 900");
        assertThat(new History()
                        .findingsAt(
                                0,
                                podIn("Running", "p", 9000, CREATING + restarts(1, 50, 2))
                                        .status(notReady)))
                .isEmpty();
    }

    @Test
    void theWaitForDataIsNotChargedToThePlatformThoughThePodIsOlder() {
        Item instance = born(instance("p"), "i", 7200)
                .status(conditions(
                        condition("ReferencedDataReady", "True", "Ready", 600),
                        condition("Ready", "False", "Provisioning", 7200)));

        assertThat(new History().findingsAt(0, instance, creating("p", 7200)))
                .containsExactly("not_starting platform 7200/600");
    }
}
