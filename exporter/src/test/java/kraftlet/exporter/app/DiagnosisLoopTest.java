package kraftlet.exporter.app;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Map;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;

class DiagnosisLoopTest {
    private Instant now = NOW;
    private Snapshot cluster =
            snapshot(node("a"), rejected("old"), bound("new", "a").metadata("creationTimestamp: " + ago(0)));
    private final DiagnosisLoop loop = newLoop();

    private DiagnosisLoop newLoop() {
        return new DiagnosisLoop(
                Provenance.UNNAMED,
                unused -> cluster,
                Diagnosis.DEFAULT,
                ((InstantSource) () -> now).withZone(ZoneOffset.UTC),
                new Throttle(Throttle.DEFAULT_MIN_PAUSE));
    }

    @Test
    void timeAloneCostsADiagnosisOnlyWhenAGraceRunsOut() {
        now = NOW.plusSeconds(59);
        assertThat(loop.refresh()).isFalse();
        assertThat(loop.get().findings())
                .singleElement()
                .satisfies(old ->
                        assertThat(old.durationSeconds(loop.get().time())).isEqualTo(3659));

        now = NOW.plusSeconds(60);
        assertThat(loop.refresh()).isTrue();
        assertThat(loop.get().findings()).hasSize(2);
    }

    @Test
    void aDiagnosisIsTimedOnlyOnceTheClusterIsListed() {
        assertThat(loop.lastDuration())
                .hasValueSatisfying(took -> assertThat(took).isPositive());

        cluster = degraded(cluster, ApiResource.PODS, SourceHealth.State.SYNCING, false, NOW);
        assertThat(newLoop().lastDuration()).isEmpty();
    }

    @Test
    void aFindingOutlastsThePodThatItWasMadeFor() {
        Item replacement =
                bound("db-0", "a").ownedBy("StatefulSet", "db").metadata("uid: second, creationTimestamp: " + ago(0));
        cluster = snapshot(
                node("a"), bound("db-0", "a").ownedBy("StatefulSet", "db").metadata("uid: first"));
        loop.refresh();

        cluster = snapshot(node("a"), replacement);
        loop.refresh();

        assertThat(loop.get().findings())
                .singleElement()
                .extracting(Finding::since)
                .isEqualTo(NOW.minusSeconds(3600));
        assertThat(newLoop().get().findings())
                .as("a loop that has seen only the new pod")
                .isEmpty();
    }

    @Test
    void aReportThatIsNotKeptUpTurnsStaleByItself() {
        Map<ApiResource, SourceHealth> confirmed = new EnumMap<>(cluster.sources());
        confirmed.put(ApiResource.PODS, new SourceHealth(SourceHealth.State.LIVE, true, NOW, null, 0, ""));
        cluster = new Snapshot(cluster.inventory(), confirmed, cluster.coverage());
        assertThat(loop.refresh()).isFalse();
        assertThat(loop.get().isStale()).isFalse();

        now = NOW.plusSeconds(301);
        assertThat(loop.get().isStale()).isTrue();
    }
}
