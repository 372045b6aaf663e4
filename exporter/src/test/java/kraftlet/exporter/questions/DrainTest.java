package kraftlet.exporter.questions;

import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.degraded;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.lostNode;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static kraftlet.exporter.fixtures.Dumps.storageClass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.function.Function;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.model.Obstacle;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.api.Test;

class DrainTest {
    private static DrainAnswer drain(String nodes, Object... cluster) {
        return drain(nodes, snapshot(cluster));
    }

    private static DrainAnswer drain(String nodes, Snapshot snapshot) {
        return DrainQuestion.answer(
                new Questions(Diagnosis.DEFAULT.runtimes(), snapshot),
                Diagnosis.DEFAULT.report(snapshot, NOW),
                new DrainRequest(List.of(nodes.split(" ")), false, false));
    }

    private static Item running(String name, String node) {
        return Dumps.running(name, node).ownedBy("ReplicaSet", name);
    }

    private static Item using(String name, String node, String cpu) {
        return running(name, node).requests("cpu: " + cpu);
    }

    private static Item instanceOn(String name, String node) {
        return using(name, node, "1").labels(MANAGED).spec("nodeSelector: {" + KRAFTLET + "}");
    }

    private static String affinity(String kind, String app) {
        return "affinity: {" + kind + ": {requiredDuringSchedulingIgnoredDuringExecution:"
                + " [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: " + app + "}}}]}}";
    }

    @Test
    void daemonSetAndStaticPodsStayAndThoseThatHaveEndedDoNotCount() {
        DrainAnswer answer = drain(
                "a",
                node("a"),
                node("b"),
                using("web", "a", "1"),
                using("agent", "a", "9").ownedBy("DaemonSet", "agent"),
                using("etcd", "a", "9").metadata("annotations: {kubernetes.io/config.mirror: x}"),
                using("done", "a", "9").status("phase: Succeeded"),
                using("leaving", "a", "9").metadata("deletionTimestamp: " + ago(1)));

        assertThat(answer)
                .extracting(DrainAnswer::safe, DrainAnswer::moved, DrainAnswer::staying, DrainAnswer::estimate)
                .containsExactly(true, 1, 2, false);
    }

    @Test
    void podsThatEachFitAloneMayNotFitTogether() {
        DrainAnswer answer =
                drain("a b", node("a"), node("b"), node("c"), using("one", "a", "3"), using("two", "b", "3"));

        assertThat(answer.moved()).isOne();
        assertThat(answer.estimate()).isFalse();
        assertThat(answer.stranded())
                .extracting(DrainAnswer.StrandedPod::cause)
                .containsExactly(Cause.INSUFFICIENT_CAPACITY);
    }

    @Test
    void aDrainThatWorksOnlyInTheRightOrderIsNotSafe() {
        DrainAnswer answer = drain(
                "a",
                node("a"),
                node("b"),
                node("c"),
                using("small-1", "a", "1"),
                using("small-2", "a", "1"),
                using("wide", "a", "4"));

        assertThat(answer.safe()).isFalse();
        assertThat(answer.estimate()).isTrue();
        assertThat(answer.notes()).anyMatch(note -> note.contains("another order"));
    }

    @Test
    void namingAHostIncludesItsKraftlet() {
        DrainAnswer answer = drain(
                "host",
                node("host"),
                node("other"),
                node("kraftlet-host").labels(KRAFTLET),
                instanceOn("i", "kraftlet-host"));

        assertThat(answer.nodes()).containsExactly("host", "kraftlet-host");
        assertThat(answer.stranded())
                .extracting(pod -> pod.key().name(), DrainAnswer.StrandedPod::node)
                .containsExactly(tuple("i", "kraftlet-host"));
        assertThat(answer.stranded().get(0).words().remedy()).doesNotContain("uncordon");
    }

    @Test
    void aPodThatToleratesTheCordonComesBack() {
        Item tolerant = using("p", "a", "1").spec("tolerations: [{operator: Exists}]");
        assertThat(drain("a", node("a"), node("b"), tolerant, using("big", "b", "4"))
                        .lost())
                .extracting(Obstacle::reason, Obstacle::sure)
                .containsExactly(tuple(Obstacle.Reason.RETURNS_TO_NODE, true));
        assertThat(drain("a", node("a"), node("b"), tolerant))
                .extracting(DrainAnswer::outcome, DrainAnswer::estimate)
                .containsExactly(Outcome.NO, true);
        assertThat(drain("a", node("a"), node("b"), tolerant.spec("nodeSelector: {kubernetes.io/hostname: b}"))
                        .safe())
                .isTrue();
    }

    @Test
    void replicasThatMustBeApartNeedAFreeNode() {
        Item one = running("one", "a").labels("app: db").spec(affinity("podAntiAffinity", "db"));
        Item two = running("two", "b").labels("app: db").spec(affinity("podAntiAffinity", "db"));

        assertThat(drain("a", node("a"), node("b"), one, two).stranded())
                .extracting(DrainAnswer.StrandedPod::cause)
                .containsExactly(Cause.POD_ANTI_AFFINITY);
        assertThat(drain("a", node("a"), node("b"), node("c"), one, two).safe()).isTrue();
    }

    @Test
    void ofTwoPodsThatAskTheSameOnlyTheOneThatIsUnwelcomeIsStranded() {
        DrainAnswer answer = drain(
                "a",
                node("a"),
                node("b"),
                running("cache", "a").labels("app: cache"),
                running("web", "a").labels("app: web"),
                running("loner", "b").spec(affinity("podAntiAffinity", "web")));

        assertThat(answer.stranded()).extracting(pod -> pod.key().name()).containsExactly("web");
    }

    @Test
    void aPodFollowsItsPartnerEvenIfItIsTriedFirst() {
        assertThat(drain(
                                "a",
                                node("a"),
                                node("b"),
                                running("cache", "a").spec(affinity("podAffinity", "web")),
                                running("web", "a").labels("app: web"))
                        .moved())
                .isEqualTo(2);
    }

    @Test
    void aLocalVolumeHoldsItsPodUnlessItIsEphemeral() {
        Function<String, DrainAnswer> mounting = volume -> drain(
                "a",
                node("a"),
                node("b"),
                running("p", "a").spec("volumes: [{name: v, " + volume + "}]"),
                storageClass("disk", "provisioner: csi.example, volumeBindingMode: WaitForFirstConsumer"),
                object("PersistentVolumeClaim", "p-v")
                        .metadata("annotations: {pv.kubernetes.io/bind-completed: 'yes'}")
                        .spec("storageClassName: disk, volumeName: pv")
                        .status("phase: Bound"),
                object("PersistentVolume", "pv")
                        .spec("nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions:"
                                + " [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]}}"));

        assertThat(mounting.apply("persistentVolumeClaim: {claimName: p-v}").outcome())
                .isEqualTo(Outcome.NO);
        assertThat(mounting.apply("ephemeral: {}").outcome()).isEqualTo(Outcome.YES);
    }

    @Test
    void whatCannotBeSeenIsNeverSafe() {
        Snapshot stale =
                degraded(snapshot(node("a"), node("b")), ApiResource.NODES, SourceHealth.State.STALE, true, NOW);
        Item mounting = running("p", "a").spec("volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]");

        assertThat(drain("a", stale).outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(drain("a", node("a"), node("b"), mounting).outcome()).isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void anUnknownNodeIsAnError() {
        assertThatThrownBy(() -> drain("a z", node("a")))
                .isInstanceOf(BadInputException.class)
                .hasMessage("the cluster has no node 'z'");
    }

    @Test
    void theInstancesAtRiskAreThoseOfTheFullestNodeThatFindNoOther() {
        Report report = judge(
                node("a").labels(KRAFTLET),
                node("b").labels(KRAFTLET),
                node("worker"),
                lostNode("down", 900).labels(KRAFTLET).spec("unschedulable: true"),
                instanceOn("d1", "down"),
                instanceOn("d2", "down"),
                instanceOn("d3", "down"),
                instanceOn("d4", "down"),
                instanceOn("a1", "a"),
                instanceOn("a2", "a"),
                instanceOn("b1", "b"),
                instanceOn("b2", "b"),
                instanceOn("b3", "b"));

        assertThat(report.runtimes().get(0).headroom().atRisk()).isOne();
    }
}
