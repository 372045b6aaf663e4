package kraftlet.exporter.source.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static kraftlet.exporter.fixtures.Dumps.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.source.Dump;
import kraftlet.exporter.source.DumpReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a dump covers, when it was taken, and which of its files and copies count. */
class DumpMeaningTest {
    private static final Item SYSTEM = object("Namespace", "kube-system");
    private static final String HIDDEN = "  spec:\n    password: ***HIDDEN***\n";

    @TempDir
    Path folder;

    private void file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private static Dump dump(Object... items) {
        return DumpReader.read(new ByteArrayInputStream(yaml(items).getBytes(UTF_8)), "dump");
    }

    private static Item beating(String name, long secondsAgo) {
        return node(name)
                .status("conditions: [{type: Ready, status: 'True', lastHeartbeatTime: " + ago(secondsAgo) + "}]");
    }

    @Test
    void podsOfInstancesWithoutAnyInstanceCannotShowHealth() {
        Item owned = running("p", "a").ownedBy("Instance", "p");

        Coverage partial = snapshot(node("a"), owned).coverage();
        assertThat(partial.healthGaps()).singleElement().asString().contains("no Instance");
        assertThat(partial.answerGaps()).isEmpty();
        assertThat(snapshot(node("a"), owned, instance("p")).coverage().healthGaps())
                .isEmpty();
    }

    @Test
    void aDumpTakenWithoutAllNamespacesShowsNeitherHealthNorAYes() {
        for (Coverage partial : List.of(
                snapshot(node("a"), SYSTEM, running("p", "a")).coverage(),
                snapshot(node("a"), SYSTEM).coverage())) {
            assertThat(partial.answerGaps()).singleElement().asString().contains("-A");
            assertThat(partial.healthGaps()).isEqualTo(partial.answerGaps());
        }
        Item dns = running("dns", "a").metadata("namespace: kube-system");
        assertThat(snapshot(node("a"), SYSTEM, running("p", "a"), dns)
                        .coverage()
                        .healthGaps())
                .isEmpty();
        assertThat(snapshot(node("a"), running("p", "a")).coverage().healthGaps())
                .isEmpty();
    }

    @Test
    void itSaysWhatItCoversAndWhenItIsJudged() {
        assertThat(dump(beating("a", 0), running("p", "a"), instance("p"))
                        .snapshot(NOW)
                        .coverage()
                        .summary())
                .isEqualTo(
                        "The dump covers 1 node, 1 Instance and 1 pod in 1 namespace, with no controllers, volume claims or Events;"
                                + " it is judged at its newest timestamp, 2026-09-14T19:00:00Z.");
        assertThat(dump(beating("a", 60)).snapshot(NOW).coverage().summary()).doesNotContain("judged");
    }

    @Test
    void itWasTakenAtItsNewestTimestampIfItsNodesBeat() {
        Item young = pod("p").metadata("creationTimestamp: " + ago(2));

        assertThat(dump(beating("a", 200), young).taken()).contains(NOW.minusSeconds(2));
        assertThat(dump(beating("a", 0), young.metadata("deletionTimestamp: " + ago(-30)))
                        .taken())
                .contains(NOW);
        assertThat(dump(node("a"), young).taken()).isEmpty();
        assertThat(dump(node("a")
                                .status("conditions: [{type: Ready, status: Unknown, lastHeartbeatTime: " + ago(900)
                                        + "}]"))
                        .taken())
                .isEmpty();
    }

    @Test
    void neitherOneFastNodeNorATenantsEventMovesThatTime() {
        Item event = object("Event", "e");
        String future = event.toString().replaceFirst("\\}$", ", lastTimestamp: '2099-01-01T00:00:00Z'}");

        assertThat(dump(beating("a", 0), beating("b", 100), beating("fast", -7200), future)
                        .taken())
                .contains(NOW);
    }

    @Test
    void theNewerCopyWinsWhicheverFileComesLast() throws IOException {
        file(
                "dump-after.yaml",
                yaml(node("a"), running("p", "a").metadata("resourceVersion: '100'"), rejected("q", 10)));
        file("dump-before.yaml", yaml(node("a"), rejected("p").metadata("resourceVersion: '99'"), pod("q")));

        Dump dump = DumpReader.read(folder);

        assertThat(dump.snapshot(NOW).inventory().pods())
                .extracting(Pod::name, Pod::isBound, Pod::isRejected)
                .containsExactlyInAnyOrder(tuple("p", true, false), tuple("q", false, true));
        assertThat(dump.warnings()).singleElement().asString().contains("two versions", "Pod apps/p");
    }

    @Test
    void aBrokenFileOfAKindThatIsNotReadIsAWarning() throws IOException {
        file("cluster-resources/nodes.json", yaml(node("a")));
        file(
                "cluster-resources/custom-resources/policies.policy.karmada.io/apps.yaml",
                "- kind: Policy\n  target: {kind: Deployment}\n" + HIDDEN);
        file("cluster-resources/custom-resources/issuers.cert-manager.io.yaml", "- kind: Issuer\n" + HIDDEN);
        file("settings.yaml", "apiVersion: v1\ndata:\n" + HIDDEN + "kind: ConfigMap\n");

        assertThat(DumpReader.read(folder).warnings())
                .singleElement()
                .asString()
                .contains("3 broken files", "issuers");
    }

    @Test
    void aBrokenFileThatMayHoldWhatIsReadIsAnError() throws IOException {
        file("nodes.yaml", yaml(node("a")));
        Map<String, String> broken = Map.of(
                "custom-resources/instances.compute.datumapis.com/apps.yaml", "- apiVersion: v1\n" + HIDDEN,
                "mixed.yaml", "- kind: ConfigMap\n" + HIDDEN + "- kind: Pod\n",
                "cut.yaml", "apiVersion: v1\nitems:\n- kind: Service\n",
                "unnamed.yaml", "- apiVersion: v1\n" + HIDDEN);

        for (Map.Entry<String, String> file : broken.entrySet()) {
            file(file.getKey(), file.getValue());
            assertThatThrownBy(() -> DumpReader.read(folder))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(file.getKey());
            Files.delete(folder.resolve(file.getKey()));
        }
    }

    @Test
    void ofTwoNodesThatDisagreeTheOneNearTheControlPlanesClockCounts() {
        Item young = pod("young").metadata("creationTimestamp: " + ago(2));
        Item mirror = running("mirror", "fast")
                .status("conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: " + ago(-7000) + "}]");

        assertThat(dump(beating("a", 0), beating("fast", -7200), young, mirror).taken())
                .contains(NOW);
        assertThat(dump(beating("a", 0), beating("slow", 7200), young).taken()).contains(NOW);
    }
}
