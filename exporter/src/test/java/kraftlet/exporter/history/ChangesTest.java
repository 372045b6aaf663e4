package kraftlet.exporter.history;

import static kraftlet.exporter.fixtures.Dumps.*;
import static kraftlet.exporter.history.Replay.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.report.Problem;
import org.junit.jupiter.api.Test;

/** Which changes a problem is shown with. Each is written as its second, a ~ if it may be earlier, and its summary. */
class ChangesTest {
    private static final String TAINTS = "'f:spec': {'f:taints': {}}";
    private static final String IMAGE =
            "'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{\"name\":\"app\"}': {'f:image': {}}}}}}";

    private final Replay replay = new Replay();
    private final Item host = node("host");

    private static List<String> changes(History history) {
        return history.open().values().stream()
                .flatMap(open -> open.changes().stream())
                .map(change -> (change.time().getEpochSecond() - NOW.getEpochSecond())
                        + (change.exact() ? " " : "~ ")
                        + change.summary())
                .distinct()
                .toList();
    }

    private static Item written(Item object, String... managers) {
        return object.metadata("managedFields: [" + String.join(", ", managers) + "]");
    }

    private static Item tainted(String name, String manager, long second, String taints) {
        return written(
                kraftlet(name).spec("taints: [" + PROVIDER + ", " + taints + "]"), manager(manager, second, TAINTS));
    }

    private static Item controller(String kind, String name, String image) {
        return object(kind, name)
                .metadata("generation: 2")
                .spec("template: {spec: {containers: [{name: app, image: '" + image + "'}]}}")
                .status("observedGeneration: 2, replicas: 1");
    }

    private static Item agent(String image) {
        return controller("DaemonSet", "kraftlet", image).metadata("namespace: unikraft-system");
    }

    private static Item crashing(String name, String image, long second) {
        return running(name, "host")
                .metadata("uid: " + name + second + ", creationTimestamp: " + ago(-second))
                .spec("containers: [{name: app, image: '" + image + "'}]")
                .status("conditions: [{type: Ready, status: 'False', lastTransitionTime: " + ago(-second) + "}]")
                .status("containerStatuses: [{name: app, restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}},"
                        + " lastState: {terminated: {exitCode: 1}}}]");
    }

    @Test
    void aTaintThatBlocksComesWithItsTimeAndManagerHoweverOldAndNoOtherNodesChangeDoes() {
        Item blocked = tainted("k", "kubectl-taint", 5, "{key: maintenance, effect: NoSchedule}");
        Item otherCordoned = node("host").spec("unschedulable: true");
        replay.at(0, host, kraftlet("k"));
        replay.at(6, host, blocked);
        replay.at(7000, otherCordoned, blocked);

        assertThat(changes(replay.at(7100, otherCordoned, blocked, waiting("orchard", "web", 7010))))
                .containsExactly("5 Node k got the taint maintenance:NoSchedule (by kubectl-taint)");
    }

    @Test
    void aTaintThatWasThereAllAlongIsNotShownAsTheWorkOfWhoeverLastWroteTheList() {
        Item rewritten = written(kraftlet("k"), manager("kubectl-taint", 5, TAINTS));
        replay.at(0, host, kraftlet("k"));
        replay.at(6, host, rewritten);

        History history = replay.at(100, host, rewritten, rejected("big", -10).requests("cpu: 64"));

        assertThat(history.open()).hasSize(1);
        assertThat(changes(history)).isEmpty();
    }

    @Test
    void aDumpTellsWhatItsManagedFieldsAllow() {
        Item web = waiting("orchard", "web", -100);
        String maintenance = "{key: maintenance, effect: NoSchedule}";

        assertThat(changes(new Replay().at(0, host, tainted("k", "ops", -200, maintenance), web)))
                .containsExactly("-200~ Node k got the taint maintenance:NoSchedule (by ops)");
        assertThat(changes(new Replay().at(0, host, tainted("k", "kube-controller-manager", -200, maintenance), web)))
                .as("the node controller holds the list, and did not write this taint")
                .isEmpty();
        Item relabelled = written(
                node("k").labels("unikraft.com/virtual-kubelet: 'false', team: a"),
                manager(
                        "kubectl-label",
                        -150,
                        "'f:metadata': {'f:labels': {'f:unikraft.com/virtual-kubelet': {}, 'f:team': {}}}"));
        assertThat(changes(new Replay().at(0, host, relabelled, web)))
                .containsExactly("-150~ Node k got the label unikraft.com/virtual-kubelet=false (by kubectl-label)");
        assertThat(changes(new Replay().at(0, host, written(agent("k:2"), manager("helm", -160, IMAGE)), web)))
                .containsExactly("-160~ the agent DaemonSet unikraft-system/kraftlet got the image k:2 (by helm)");
    }

    @Test
    void managedFieldsThatMakeNoSenseCostNoNode() {
        assertThat(snapshot(written(node("a"), "{manager: [], time: never, fieldsV1: 3}"))
                        .inventory()
                        .nodes())
                .hasSize(1);
    }

    @Test
    void aRuntimeThatGoesIsShownWithTheAgentsImageAndWhatBecameOfItsNodes() {
        Item updated = written(agent("k:0.6.1"), manager("helm", -3000, IMAGE), manager("kubectl-set", 9, IMAGE));
        replay.at(0, host, agent("k:0.6.0"), kraftlet("gone"), kraftlet("relabelled"), node("unrelated"));
        replay.at(10, host, updated, kraftlet("gone"), kraftlet("relabelled"), node("unrelated"));
        Item relabelled = kraftlet("relabelled").labels("team: a");
        replay.at(20, host, updated, relabelled);

        assertThat(changes(replay.at(100, host, updated, relabelled, waiting("orchard", "web", 30))))
                .containsExactly(
                        "9 the agent DaemonSet unikraft-system/kraftlet went from image k:0.6.0 to k:0.6.1 (by kubectl-set)",
                        "20 Node relabelled lost the label unikraft.com/virtual-kubelet=true",
                        "20 Node gone was removed");
    }

    @Test
    void aLostNodeIsShownWithItsHostsRebootEvenAfterAnotherNodeHasFlappedForLong() {
        Item pod = running("web", "kraftlet-host").labels(MANAGED);
        replay.at(0, node("host").status("nodeInfo: {bootID: a}"), kraftlet("kraftlet-host"), node("noisy"), pod);
        Item rebooted = node("host").status("nodeInfo: {bootID: b}");
        Item lost = lostNode("kraftlet-host", -8).labels(KRAFTLET).spec("taints: [" + PROVIDER + "]");
        for (int round = 0; round < 3; round++) {
            String value = "v" + round;
            String labels = String.join(
                    ", ",
                    IntStream.range(0, 600)
                            .mapToObj(i -> "l" + i + ": " + value)
                            .toList());
            replay.at(10 + round, rebooted, lost, node("noisy").labels(labels), pod);
        }

        assertThat(changes(replay.at(100, rebooted, lost, pod)))
                .containsExactly("8 Node kraftlet-host became NotReady", "10 Node host rebooted");
    }

    @Test
    void aChangeThatIsSeenLateIsShownAndOneThatIsMadeLaterIsNot() {
        Item web = waiting("orchard", "web", -100);
        replay.at(0, host, agent("k:1"));
        replay.at(10, host, agent("k:1"), web);
        replay.at(11, host, written(agent("k:2"), manager("helm", 9, IMAGE)), web);

        assertThat(changes(replay.at(20, host, written(agent("k:1"), manager("helm", 19, IMAGE)), web)))
                .containsExactly("9 the agent DaemonSet unikraft-system/kraftlet went from image k:1 to k:2 (by helm)");
    }

    @Test
    void aChangeOfLongBeforeIsNotShown() {
        replay.at(0, host, kraftlet("gone"));
        replay.at(10, host);

        assertThat(changes(replay.at(4000, host, waiting("orchard", "web", 3900))))
                .isEmpty();
    }

    @Test
    void aCrashLoopIsShownWithItsOwnNewImageAndAFilteredOneWithNoOtherTenants() {
        Object[] before = Stream.of("orchard", "harbor")
                .map(project -> running("web", "host")
                        .metadata("namespace: " + project)
                        .labels(MANAGED)
                        .spec("containers: [{name: app, image: 'shop:1'}]"))
                .toArray();
        replay.at(0, host, before[0], before[1]);
        replay.at(5, host);
        Item orchard =
                crashing("web", "shop:2", 10).metadata("namespace: orchard").labels(MANAGED);
        Item harbor =
                crashing("web", "shop:3", 10).metadata("namespace: harbor").labels(MANAGED);
        replay.at(11, host, orchard, harbor);
        History history = replay.at(100, host, orchard, harbor);

        assertThat(changes(history))
                .containsExactlyInAnyOrder(
                        "10 Pod orchard/web went from image shop:1 to shop:2",
                        "10 Pod harbor/web went from image shop:1 to shop:3");
        Problem ofHarbor = Problem.of(replay.report.findings().stream()
                        .filter(finding -> finding.key().namespace().equals("harbor"))
                        .toList())
                .get(0);
        assertThat(history.changes(ofHarbor)).map(Change::after).containsExactly("shop:3");
    }

    @Test
    void aDumpInTheMiddleOfARolloutShowsBothImages() {
        Item old =
                running("db-0", "host").ownedBy("StatefulSet", "db").spec("containers: [{name: app, image: 'db:1'}]");

        assertThat(changes(replay.at(
                        0,
                        host,
                        controller("StatefulSet", "db", "db:2"),
                        old,
                        crashing("db-1", "db:2", -300).ownedBy("StatefulSet", "db"))))
                .containsExactly("-300~ StatefulSet apps/db went from image db:1 to db:2");
    }
}
