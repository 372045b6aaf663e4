package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.TYPO;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.judge;
import static kraftlet.exporter.fixtures.Dumps.lostNode;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.Serving;
import org.junit.jupiter.api.Test;

/** Whether a runtime could start an instance now, which is more than having a usable node. */
class ServingTest {
    private static final String DISK_FULL =
            "state: {waiting: {reason: ErrImagePull, message: 'write /var/lib/x: no space left on device'}}";

    private static Item kraftlet(String name) {
        return node(name).labels(KRAFTLET);
    }

    private static Serving serving(Object... items) {
        Report report = judge(items);
        return report.serving(report.census().runtimes().get(0));
    }

    @Test
    void itTakesAReadyNodeWithRoomThatInstancesTolerate() {
        assertThat(serving(kraftlet("k"))).isEqualTo(Serving.YES);
        assertThat(serving(node("host"))).isEqualTo(Serving.NO);
        assertThat(serving(lostNode("k", 600).labels(KRAFTLET))).isEqualTo(Serving.NO);
        assertThat(serving(kraftlet("k").spec("unschedulable: true"))).isEqualTo(Serving.NO);
        assertThat(serving(kraftlet("k").spec("taints: [{key: repair, effect: NoSchedule}]")))
                .isEqualTo(Serving.NO);
        assertThat(serving(kraftlet("k"), running("big", "k").requests("cpu: 4, memory: 8Gi")))
                .isEqualTo(Serving.NO);
    }

    @Test
    void aNodeOnWhichStartsFailDoesNotServeUntilOneSucceeds() {
        Item failing = podIn("Pending", "a", 900, DISK_FULL).labels(MANAGED);

        assertThat(serving(kraftlet("k"), failing)).isEqualTo(Serving.NO);
        assertThat(serving(kraftlet("k"), failing, up("older", 2000).labels(MANAGED)))
                .isEqualTo(Serving.NO);
        assertThat(serving(kraftlet("k"), failing, up("newer", 100).labels(MANAGED)))
                .isEqualTo(Serving.YES);
        assertThat(serving(kraftlet("k"), kraftlet("other"), failing)).isEqualTo(Serving.YES);
    }

    @Test
    void aTenantsMistakeStopsNobodyElse() {
        assertThat(serving(kraftlet("k"), podIn("Pending", "a", 900, TYPO).labels(MANAGED)))
                .isEqualTo(Serving.YES);
    }

    @Test
    void aProviderThatMakesNoPodStopsEveryNode() {
        assertThat(serving(kraftlet("k"), pod("unrelated").status("phase: Succeeded"), instance("a")))
                .isEqualTo(Serving.NO);
    }

    @Test
    void aStaleViewKnowsNeither() {
        Snapshot stale = Dumps.degraded(
                snapshot(kraftlet("k")), ApiResource.NODES, SourceHealth.State.STALE, true, NOW.minusSeconds(600));
        Report report = Diagnosis.DEFAULT.report(stale, NOW);

        assertThat(report.serving(report.census().runtimes().get(0))).isEqualTo(Serving.UNKNOWN);
    }
}
