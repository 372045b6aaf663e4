package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.lostNode;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which nodes a pod is kept off, and what is advised about each kind of taint. */
class NodeTaintsTest {
    private static Item tainted(Item node, String key) {
        return node.spec("taints: [{key: " + key + ", effect: NoSchedule}]");
    }

    private static Item kraftlet() {
        return tainted(node("kraftlet-a"), Node.PROVIDER)
                .labels(KRAFTLET)
                .status("allocatable: {cpu: 1000, memory: 1Ti, pods: 110}");
    }

    @Test
    void aPodTooLargeForTheWorkersIsNotSentToAVirtualNode() {
        Finding finding = only(node("a"), kraftlet(), rejected("p").requests("cpu: 64"));

        assertThat(finding.cause()).isEqualTo(Cause.EXCEEDS_NODE_SIZE);
        assertThat(finding.words().toString()).doesNotContain("kraftlet", Node.PROVIDER);
    }

    @Test
    void theControlPlaneIsBlamedBeforeAVirtualNode() {
        Item controlPlane = tainted(node("z"), "node-role.kubernetes.io/control-plane");

        assertThat(only(controlPlane, kraftlet(), rejected("p")).words().detail())
                .contains("control-plane");
    }

    @ParameterizedTest
    @CsvSource({
        "virtual-kubelet.io/provider, UNTOLERATED_TAINT, ordinary node",
        "node.kubernetes.io/disk-pressure, UNTOLERATED_TAINT, Free disk space",
        "node.kubernetes.io/memory-pressure, UNTOLERATED_TAINT, memory",
        "node.kubernetes.io/pid-pressure, UNTOLERATED_TAINT, process ids",
        "node.kubernetes.io/network-unavailable, UNTOLERATED_TAINT, network plugin",
        "node.cloudprovider.kubernetes.io/uninitialized, UNTOLERATED_TAINT, cloud controller",
        "node.cloudprovider.kubernetes.io/shutdown, NODES_NOT_READY, shut down",
        "node.kubernetes.io/out-of-service, NODES_NOT_READY, out of service",
        "ToBeDeletedByClusterAutoscaler, NODES_CORDONED, autoscaler",
        "karpenter.sh/disrupted, NODES_CORDONED, autoscaler"
    })
    void aTaintThatProtectsThePodIsNeverToBeTolerated(String key, Cause cause, String advice) {
        Finding finding = only(tainted(node("a"), key), rejected("p"));

        assertThat(finding.cause()).isEqualTo(cause);
        assertThat(finding.words().remedy()).contains(advice).doesNotContain("tolerat", "uncordon");
    }

    @Test
    void quotesTheConditionThatSetsATaint() {
        Item full = tainted(node("a"), "node.kubernetes.io/disk-pressure")
                .status(
                        "conditions: [{type: Ready, status: 'True'}, {type: DiskPressure, status: 'True', reason: KubeletHasDiskPressure}]");

        assertThat(only(full, rejected("p")).words().explanation())
                .contains("DiskPressure sets", "KubeletHasDiskPressure");
    }

    @Test
    void theDetailStaysWhenAnotherNodeGoesDown() {
        Item first = tainted(lostNode("b", 900), Taint.UNREACHABLE);
        Item second = tainted(lostNode("a", 60), Taint.UNREACHABLE);

        assertThat(only(first, second, rejected("p")).words().detail()).isEqualTo("b");
    }

    @Test
    void theDetailStaysWhenAnotherNodeIsCordoned() {
        BiFunction<String, Integer, Item> cordoned = (name, seconds) -> node(name)
                .spec(
                        "unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: "
                                + ago(seconds) + "}]");

        assertThat(only(cordoned.apply("b", 900), cordoned.apply("a", 60), rejected("p"))
                        .words()
                        .detail())
                .isEqualTo("b");
    }

    @Test
    void roomIsHeldForANominatedPodAgainstThoseOfNoHigherPriority() {
        Function<Integer, Item> rival =
                priority -> rejected("p" + priority).requests("cpu: 3").spec("priority: " + priority);
        List<Finding> findings = judge(
                        node("a"),
                        rejected("nominee")
                                .requests("cpu: 3")
                                .spec("priority: 5")
                                .status("nominatedNodeName: a"),
                        rival.apply(5),
                        rival.apply(6))
                .findings();

        assertThat(findings)
                .extracting(Finding::cause)
                .containsExactly(Cause.UNKNOWN, Cause.INSUFFICIENT_CAPACITY, Cause.UNKNOWN);
        assertThat(findings.get(1).words().explanation()).contains("held for apps/nominee");
    }
}
