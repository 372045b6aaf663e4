package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.creating;
import static kraftlet.exporter.diagnosis.Statuses.exit;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.restarts;
import static kraftlet.exporter.diagnosis.Statuses.runningFor;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.fixtures.Dumps.Item;
import org.junit.jupiter.api.Test;

/** A kubelet stamps its pods' statuses by its own clock. */
class NodeClockTest {
    private static final long SKEW = 7200;

    /** A pod of that age, on a node whose clock is behind by that much. */
    private static Item unready(long age, long behind) {
        return podIn("Running", "p", age, "ready: false, " + runningFor(age + behind))
                .spec("containers: [{name: app, readinessProbe: {}}]")
                .status(conditions(condition("Ready", "False", "", age + behind)));
    }

    @Test
    void aSlowClockDoesNotMakeANewPodOld() {
        Item bound = creating("p", 5).status(conditions(condition("PodScheduled", "True", "", SKEW)));

        assertThat(new History().findingsAt(0, bound)).isEmpty();
        assertThat(new History().findingsAt(0, unready(5, SKEW))).isEmpty();
        assertThat(new History().findingsAt(0, unready(100, SKEW))).containsExactly("not_ready tenant 100");
    }

    @Test
    void aSlowClockDoesNotMakeAnExitOfAMomentAgoOneThatNobodyRetries() {
        Item pod = podIn(
                        "Running",
                        "p",
                        3600,
                        "state: " + exit(1, SKEW + 4, SKEW + 2) + restarts(14, SKEW + 310, SKEW + 305))
                .status("startTime: " + ago(3600 + SKEW))
                .status(conditions(condition("Ready", "False", "", 3600 + SKEW)));

        assertThat(new History().findingsAt(0, pod)).containsExactly("crash_looping tenant 3600");
    }

    @Test
    void aFastClockCountsFromFirstSight() {
        History history = new History();
        history.at(200);

        assertThat(history.findingsAt(100, unready(100, -SKEW))).isEmpty();
        assertThat(history.findingsAt(0, unready(100, -SKEW))).containsExactly("not_ready tenant 100");
    }

    @Test
    void aFastClockHidesNothingFromAFirstLook() {
        assertThat(new History().findingsAt(0, unready(900, -SKEW))).containsExactly("not_ready tenant 0");
    }
}
