package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Causes and their words. That each step agrees with the scheduler is the differential test's job. */
class NarrowingTest {
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    private static String nodeAffinity(String terms) {
        return "affinity: {nodeAffinity: {" + REQUIRED + ": {nodeSelectorTerms: [" + terms + "]}}}";
    }

    private static String podRule(String kind, String terms) {
        return "affinity: {" + kind + ": {" + REQUIRED + ": [" + terms + "]}}";
    }

    private static String term(String labels, String more) {
        return "{labelSelector: {matchLabels: {" + labels + "}}, topologyKey: kubernetes.io/hostname" + more + "}";
    }

    private static String port(String fields) {
        return "containers: [{name: app, ports: [{" + fields + "}]}]";
    }

    private static Arguments row(String name, Cause cause, String detail, String mention, Object... items) {
        return argumentSet(name, cause, detail, mention, items);
    }

    static Stream<Arguments> cases() {
        String taint = "taints: [{key: %s, effect: NoSchedule}]";
        String spread =
                "topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: x}}, %s}]";
        return Stream.of(
                row(
                        "a misspelt key",
                        Cause.NO_MATCHING_NODE,
                        "disktype=ssd",
                        "nearest key that nodes carry is disk-type",
                        node("a").labels("disk-type: ssd"),
                        rejected("p").spec("nodeSelector: {disktype: ssd}")),
                row(
                        "a key without its prefix",
                        Cause.NO_MATCHING_NODE,
                        "zone=b",
                        "topology.kubernetes.io/zone",
                        node("a").labels("topology.kubernetes.io/zone: a"),
                        rejected("p").spec("nodeSelector: {zone: b}")),
                row(
                        "labels that no one node has",
                        Cause.NO_MATCHING_NODE,
                        "gpu=1,ssd=1",
                        "no node matches them all",
                        node("a").labels("gpu: 1"),
                        node("b").labels("ssd: 1"),
                        rejected("p").spec("nodeSelector: {gpu: 1, ssd: 1}")),
                row(
                        "a node that is gone",
                        Cause.NO_MATCHING_NODE,
                        "metadata.name=b",
                        "metadata.name=b",
                        node("a"),
                        rejected("p")
                                .spec(nodeAffinity(
                                        "{matchFields: [{key: metadata.name, operator: In, values: [b]}]}"))),
                row(
                        "a number too small",
                        Cause.NO_MATCHING_NODE,
                        "gen>4",
                        "gen with 4",
                        node("a").labels("gen: 4"),
                        rejected("p")
                                .spec(nodeAffinity("{matchExpressions: [{key: gen, operator: Gt, values: [4]}]}"))),
                row(
                        "an empty term",
                        Cause.NO_MATCHING_NODE,
                        "nodeSelectorTerms",
                        "empty terms",
                        node("a"),
                        rejected("p").spec(nodeAffinity("{}"))),
                row(
                        "a sidecar, an init container and overhead",
                        Cause.EXCEEDS_NODE_SIZE,
                        "cpu",
                        "4100m cpu",
                        node("a"),
                        rejected("p")
                                .spec(
                                        "overhead: {cpu: 100m}, initContainers: [{restartPolicy: Always, resources: {requests: {cpu: 1}}}, {resources: {limits: {cpu: 3}}}]")),
                row(
                        "a pod-level request",
                        Cause.EXCEEDS_NODE_SIZE,
                        "memory",
                        "a has 8Gi",
                        node("a"),
                        rejected("p").requests("memory: 1Gi").spec("resources: {requests: {memory: 9Gi}}")),
                row(
                        "a device that no node has",
                        Cause.EXCEEDS_NODE_SIZE,
                        "example.com/gpu",
                        "a has 0",
                        node("a"),
                        rejected("p").requests("example.com/gpu: 1")),
                row(
                        "nodes short of different things",
                        Cause.EXCEEDS_NODE_SIZE,
                        "cpu",
                        "b has 1Gi",
                        node("a"),
                        node("b").status("allocatable: {cpu: 8, memory: 1Gi, pods: 9}"),
                        rejected("p").requests("cpu: 6, memory: 2Gi")),
                row(
                        "only the control plane",
                        Cause.UNTOLERATED_TAINT,
                        "node-role.kubernetes.io/control-plane",
                        "(a)",
                        node("a").spec(taint.formatted("node-role.kubernetes.io/control-plane")),
                        rejected("p")),
                row(
                        "an unreachable node",
                        Cause.NODES_NOT_READY,
                        "a",
                        "unreachable",
                        node("a").spec(taint.formatted("node.kubernetes.io/unreachable")),
                        rejected("p")),
                row(
                        "a cordon whose taint has not come yet",
                        Cause.NODES_CORDONED,
                        "a",
                        "cordoned: a",
                        node("a").spec("unschedulable: true"),
                        rejected("p")),
                row(
                        "no place for another pod",
                        Cause.INSUFFICIENT_CAPACITY,
                        "pods",
                        "a has 0",
                        node("a").status("allocatable: {cpu: 1, memory: 1Gi, pods: 1}"),
                        running("q", "a"),
                        rejected("p")),
                row(
                        "a container that is still being shrunk",
                        Cause.INSUFFICIENT_CAPACITY,
                        "cpu",
                        "a has 1",
                        node("a"),
                        running("q", "a")
                                .requests("cpu: 1")
                                .status("containerStatuses: [{name: app, resources: {requests: {cpu: 3}}}]"),
                        rejected("p").requests("cpu: 2")),
                row(
                        "a partner on a full node",
                        Cause.INSUFFICIENT_CAPACITY,
                        "cpu",
                        "beside apps/db",
                        node("a"),
                        node("b"),
                        running("db", "a").labels("app: db").requests("cpu: 4"),
                        rejected("p").requests("cpu: 1").spec(podRule("podAffinity", term("app: db", "")))),
                row(
                        "two terms that no one pod meets",
                        Cause.POD_AFFINITY,
                        "app=db",
                        "one pod that matches them all",
                        node("a"),
                        running("db", "a").labels("app: db"),
                        running("web", "a").labels("app: web"),
                        rejected("p").spec(podRule("podAffinity", term("app: db", "") + "," + term("app: web", "")))),
                row(
                        "a port on every address",
                        Cause.HOST_PORT_CONFLICT,
                        "127.0.0.1:53/UDP",
                        "a by apps/q",
                        node("a"),
                        running("q", "a").spec(port("hostPort: 53, protocol: UDP")),
                        rejected("p").spec(port("hostPort: 53, protocol: UDP, hostIP: 127.0.0.1"))),
                row(
                        "nodes without the topology key",
                        Cause.TOPOLOGY_SPREAD,
                        "rack",
                        "missing on a",
                        node("a"),
                        rejected("p").spec(spread.formatted("topologyKey: rack"))),
                row(
                        "too few domains",
                        Cause.TOPOLOGY_SPREAD,
                        "kubernetes.io/hostname",
                        "minDomains 2",
                        node("a"),
                        running("q", "a").labels("app: x"),
                        rejected("p")
                                .labels("app: x")
                                .spec(spread.formatted("topologyKey: kubernetes.io/hostname, minDomains: 2"))),
                row(
                        "another pod's anti-affinity",
                        Cause.POD_ANTI_AFFINITY,
                        "kubernetes.io/hostname",
                        "app=x in any namespace",
                        node("a"),
                        running("q", "a").spec(podRule("podAntiAffinity", term("app: x", ", namespaceSelector: {}"))),
                        rejected("p").labels("app: x")),
                row(
                        "finished pods hold nothing",
                        Cause.UNKNOWN,
                        "default-scheduler",
                        "passed by a",
                        node("a"),
                        bound("q", "a").requests("cpu: 4").status("phase: Succeeded"),
                        rejected("p").requests("cpu: 4")),
                row(
                        "an overcommitted resource that is not asked for",
                        Cause.UNKNOWN,
                        "default-scheduler",
                        "passed by a",
                        node("a"),
                        running("q", "a").requests("cpu: 9"),
                        rejected("p").requests("memory: 1Gi")));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void namesTheCauseAndTheThingAtFault(Cause cause, String detail, String mention, Object[] items) {
        Finding finding = only(items);

        assertThat(finding.cause()).isEqualTo(cause);
        assertThat(finding.words().detail()).isEqualTo(detail);
        assertThat(finding.words().explanation()).contains(mention);
    }

    @Test
    void namesEveryResourceThatNoNodeHas() {
        assertThat(only(node("a"), rejected("p").requests("cpu: 5, memory: 9Gi"))
                        .words()
                        .explanation())
                .contains("5 cpu", "9Gi memory");
    }

    @Test
    void suggestsNoKeyWhenNoneIsAlike() {
        assertThat(only(node("a"), rejected("p").spec("nodeSelector: {accelerator: tpu}"))
                        .words()
                        .explanation())
                .isEqualTo("No node matches accelerator=tpu.");
    }

    @Test
    void showsTheSchedulersWordsAndEveryStepWhenTheCauseIsUnknown() {
        Finding finding = only(node("a"), rejected("p"));

        assertThat(finding.words().explanation()).endsWith("The scheduler says: no room");
        assertThat(finding.grounds().schedulerMessage()).isEqualTo("no room");
        assertThat(finding.grounds().steps()).hasSize(11).allMatch(step -> step.remaining() == 1);
    }

    @Test
    void podsShareAVerdictUnlessALabelThatMattersDiffers() {
        Report report = judge(
                node("a"),
                running("q", "a").spec(podRule("podAntiAffinity", term("app: x", ""))),
                rejected("p1").labels("app: x, id: 1"),
                rejected("p2").labels("app: x, id: 2"),
                rejected("p3").labels("app: y, id: 3"));

        assertThat(report.findings())
                .extracting(Finding::cause)
                .containsExactly(Cause.POD_ANTI_AFFINITY, Cause.POD_ANTI_AFFINITY, Cause.UNKNOWN);
        assertThat(report.findings().get(0).words())
                .isSameAs(report.findings().get(1).words());
    }

    @Test
    void boundsTheWordsHoweverLongTheSelector() {
        String values = IntStream.range(0, 5000).mapToObj(i -> "value-" + i).collect(Collectors.joining(","));
        Words words = only(
                        node("a"),
                        rejected("p")
                                .spec(nodeAffinity(
                                        "{matchExpressions: [{key: k, operator: In, values: [" + values + "]}]}")))
                .words();

        assertThat(words.detail()).hasSize(128);
        assertThat(words.explanation()).hasSize(2000);
    }
}
