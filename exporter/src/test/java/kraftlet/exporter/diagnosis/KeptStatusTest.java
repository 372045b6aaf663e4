package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.BACKING_OFF;
import static kraftlet.exporter.diagnosis.Statuses.creating;
import static kraftlet.exporter.diagnosis.Statuses.exit;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.Snapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What of a pod's status reaches a diagnosis, and what never does. */
class KeptStatusTest {
    @ParameterizedTest
    @CsvSource({"Running, true", "Pending, true", "Failed, true", "Pending, false", "Failed, false"})
    void aContainersOwnOutputIsNeverKeptWhateverItSays(String phase, boolean onAKraftlet) {
        String exit = "{terminated: {exitCode: 1, startedAt: " + ago(99) + ", finishedAt: " + ago(90)
                + ", message: 'image pull failed: postgres://app:hunter2@db/shop password=hunter2 not found'}}";
        Snapshot snapshot = snapshot(
                onAKraftlet ? node("k").labels(KRAFTLET) : node("k"),
                podIn(phase, "p", 3600, "restartCount: 9, state: " + exit + ", lastState: " + exit)
                        .labels(MANAGED));

        assertThat(snapshot.inventory().pods().toString()).doesNotContain("hunter2", "postgres");
        assertThat(Diagnosis.DEFAULT.report(snapshot, NOW).findings().toString().contains("image pull failed"))
                .isEqualTo(onAKraftlet && !phase.equals("Running"));
    }

    @Test
    void anInitContainerThatHasCompletedLeavesAPodSettled() {
        Item pod = up("p", 3600)
                .status("initContainerStatuses: [{name: init, restartCount: 2, state: " + exit(0, 3600, 3590) + "}]");

        assertThat(snapshot(node("k"), pod).inventory().podList().isSettled(0)).isTrue();
    }

    @Test
    void aMessageThatExplainsNothingChangesNoPod() {
        for (Supplier<Item> pod : List.<Supplier<Item>>of(
                () -> rejected("p"), () -> up("p", 900), () -> podIn("Running", "p", 900, BACKING_OFF))) {
            assertThat(snapshot(node("k"), pod.get().status("message: news"))
                            .inventory()
                            .pods())
                    .isEqualTo(snapshot(node("k"), pod.get()).inventory().pods());
        }
        assertThat(snapshot(node("k"), creating("p", 900).status("message: news"))
                        .inventory()
                        .pods()
                        .get(0)
                        .status()
                        .message())
                .isEqualTo("news");
    }
}
