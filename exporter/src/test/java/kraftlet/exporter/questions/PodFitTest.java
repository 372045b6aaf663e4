package kraftlet.exporter.questions;

import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static kraftlet.exporter.fixtures.Dumps.storageClass;
import static kraftlet.exporter.questions.Asking.kraftlet;
import static kraftlet.exporter.questions.Asking.manifest;
import static kraftlet.exporter.questions.Asking.questions;
import static kraftlet.exporter.questions.Asking.report;
import static kraftlet.exporter.questions.Asking.withPod;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.questions.FitAnswer.NodeVerdict;
import kraftlet.exporter.report.Cause;
import org.junit.jupiter.api.Test;

/** How many copies of one pod the nodes take. */
class PodFitTest {
    private static Item inZone(String name, String zone) {
        return node(name).labels("kubernetes.io/hostname: " + name + ", zone: " + zone);
    }

    private static FitAnswer fit(String kind, Item pod, List<Item> claimTemplates, Object... cluster) {
        Inventory manifest = snapshot(Stream.concat(Stream.of(node("any"), pod), claimTemplates.stream())
                        .toArray())
                .inventory();
        Snapshot snapshot = withPod(cluster);
        return questions(snapshot)
                .fit(report(snapshot), manifest(kind, manifest.pods().get(0), manifest.claims()), Scenario.AS_IT_IS)
                .get(0);
    }

    private static FitAnswer fit(Item pod, Object... cluster) {
        return fit("Pod", pod, List.of(), cluster);
    }

    @Test
    void stopsCountingAtTheCapHoweverMuchANodeAdvertises() {
        String absurd = "allocatable: {cpu: 9E, memory: 8Ei, pods: 9E}";
        Object[] cluster = {node("a").status(absurd), node("b").status(absurd), node("c")};
        Item spread = pod("p").labels("app: p")
                .spec("topologySpreadConstraints: [{topologyKey: kubernetes.io/hostname, maxSkew: 9000,"
                        + " whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: p}}}]");

        for (FitAnswer answer : List.of(fit(pod("p"), cluster), fit(spread, cluster))) {
            assertThat(answer.capped()).isTrue();
            assertThat(answer.cause()).isNull();
            assertThat(answer.copies()).isEqualTo(FitAnswer.MOST_COPIES);
            assertThat(answer.nodes().get(2).copies()).isEqualTo(110);
        }
    }

    @Test
    void aSpreadLetsTheSmallestDomainLimitTheOthers() {
        FitAnswer answer = fit(
                pod("p").labels("app: p")
                        .requests("cpu: 1")
                        .spec("topologySpreadConstraints: [{topologyKey: zone, maxSkew: 1,"
                                + " whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: p}}}]"),
                inZone("a", "east"),
                inZone("b", "east"),
                inZone("c", "west"));

        assertThat(answer.copies()).isEqualTo(9);
        assertThat(answer.cause()).isEqualTo(Cause.TOPOLOGY_SPREAD);
        assertThat(answer.estimate()).isFalse();
    }

    @Test
    void copiesThatFollowTheFirstAreAnEstimate() {
        FitAnswer answer = fit(
                pod("p").labels("app: p")
                        .requests("cpu: 1")
                        .spec("affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                                + " [{topologyKey: zone, labelSelector: {matchLabels: {app: p}}}]}}"),
                inZone("a", "east"),
                inZone("b", "east"),
                inZone("c", "west"));

        assertThat(answer.estimate()).isTrue();
        assertThat(answer.copies()).isIn(4, 8);
    }

    @Test
    void roomThatAPreemptionIsClearingIsNotOffered() {
        Item urgent = rejected("urgent").requests("cpu: 3").spec("priority: 10").status("nominatedNodeName: a");

        assertThat(fit(pod("p").requests("cpu: 1"), node("a"), urgent).copies()).isEqualTo(1);
        assertThat(fit(pod("p").requests("cpu: 1").spec("priority: 11"), node("a"), urgent)
                        .copies())
                .isEqualTo(4);
    }

    @Test
    void aDaemonSetFitsOnlyIfEachOfItsNodesHasRoom() {
        Item agent = pod("agent").requests("cpu: 1");
        Object[] roomy = {node("a"), node("b").spec("unschedulable: true"), kraftlet("k")};
        FitAnswer full = fit(
                "DaemonSet",
                agent,
                List.of(),
                node("a"),
                node("b"),
                running("big", "b").requests("cpu: 4"));

        assertThat(fit("DaemonSet", agent, List.of(), roomy))
                .extracting(FitAnswer::fits, FitAnswer::replicas, FitAnswer::copies)
                .containsExactly(true, 2, 2);
        assertThat(full.outcome()).isEqualTo(Outcome.NO);
        assertThat(full.words().explanation()).contains("b has 0");
    }

    @Test
    void aPodThatRequestsNothingIsToldSo() {
        assertThat(fit(pod("p"), node("a")).notes()).anyMatch(note -> note.contains("requests no cpu or memory"));
        assertThat(fit(pod("p").requests("cpu: 1"), node("a")).notes()).noneMatch(note -> note.contains("requests"));
    }

    @Test
    void aPodThatNamesItsNodeIsJudgedThere() {
        FitAnswer answer = fit(pod("p").requests("cpu: 1").spec("nodeName: k"), node("a"), kraftlet("k"));

        assertThat(answer.notes()).anyMatch(note -> note.contains("only that node is tried"));
        assertThat(answer.nodes())
                .containsExactly(
                        new NodeVerdict("k", 4, Cause.INSUFFICIENT_CAPACITY),
                        new NodeVerdict("a", 0, Cause.NO_MATCHING_NODE));
    }

    @Test
    void eachCopyOfAClaimTemplateTakesAVolumeOfItsOwn() {
        Item pod = pod("db").spec("volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]");
        List<Item> claim = List.of(object("PersistentVolumeClaim", "data").spec("storageClassName: disk"));
        Function<String, Item> volume = name -> object("PersistentVolume", name)
                .spec("storageClassName: disk, capacity: {storage: 1Gi}")
                .status("phase: Available");
        Item local = storageClass(
                "disk", "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer");

        assertThat(fit("StatefulSet", pod, claim, node("a"), local, volume.apply("one"), volume.apply("two")))
                .extracting(FitAnswer::copies, FitAnswer::cause)
                .containsExactly(2, Cause.VOLUME);
        assertThat(fit("StatefulSet", pod, claim, node("a"), storageClass("disk", "provisioner: csi.example"))
                        .fits())
                .as("a class that binds at once")
                .isTrue();
        assertThat(fit("StatefulSet", pod, claim, node("a"), storageClass("other", "provisioner: csi.example"))
                        .outcome())
                .isEqualTo(Outcome.NO);
        assertThat(fit("StatefulSet", pod, claim, node("a")).outcome())
                .as("storage is not in the dump")
                .isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void aClaimTemplateThatNamesNoClassGetsTheDefault() {
        Item pod = pod("db").spec("volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]");
        Item local = storageClass(
                        "disk", "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer")
                .metadata("annotations: {storageclass.kubernetes.io/is-default-class: 'true'}");

        assertThat(fit(
                                "StatefulSet",
                                pod,
                                List.of(object("PersistentVolumeClaim", "data")),
                                node("a"),
                                local,
                                object("PersistentVolume", "of-no-class"))
                        .cause())
                .isEqualTo(Cause.VOLUME);
    }

    @Test
    void aPodThatTheSchedulerHasYetToTryTakesItsRoomFirst() {
        Item queued = pod("queued").requests("cpu: 3");
        assertThat(fit(pod("p").requests("cpu: 1"), node("a"), queued).copies()).isOne();
        assertThat(fit(pod("p").requests("cpu: 1"), node("a"), queued.spec("schedulingGates: [{name: held}]"))
                        .copies())
                .isEqualTo(4);
    }
}
