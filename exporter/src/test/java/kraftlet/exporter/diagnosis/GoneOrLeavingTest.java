package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.judged;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.bound;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.running;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.fixtures.Dumps.Item;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pods whose node is gone, or that do not go themselves. The expected faults are model-labelled. */
class GoneOrLeavingTest {
    @Test
    void aNodeNameThatNoSchedulerChoseMayBeATypo() {
        Item pinned = bound("p", "nosuch");
        Item placed = bound("p", "gone").status(conditions(condition("PodScheduled", "True", "", 3600)));

        assertThat(judged(pinned)).isEqualTo("node_lost unknown");
        assertThat(judged(placed)).isEqualTo("node_lost platform");
    }

    @Test
    void aPodOnADeletedNodeHasWaitedSinceItsOwnDeletionWasDue() {
        Item pod = running("p", "gone").metadata("deletionTimestamp: " + ago(900));

        assertThat(only(node("k"), pod).durationSeconds(NOW)).isEqualTo(900);
    }

    @ParameterizedTest
    @CsvSource({"batch.kubernetes.io/job-tracking, platform", "example.com/mine, unknown"})
    void aFinalizerIsThePlatformsOnlyIfKubernetesOwnsIt(String finalizer, String fault) {
        Item pod = up("p", 3600).metadata("deletionTimestamp: " + ago(900) + ", finalizers: [" + finalizer + "]");

        assertThat(judged(pod)).isEqualTo("stuck_terminating " + fault);
    }
}
