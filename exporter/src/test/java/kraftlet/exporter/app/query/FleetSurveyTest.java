package kraftlet.exporter.app.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import kraftlet.exporter.app.query.FleetSurvey.Unread;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FleetView;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.source.Demo;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.Test;

class FleetSurveyTest {
    @Test
    void clustersThatHangHoldUpNoOther() throws InterruptedException {
        CompletableFuture<String> lastWasRead = new CompletableFuture<String>()
                .completeOnTimeout("held up", Wait.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        List<Unread> targets = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            targets.add(new Unread("hung-" + i, "hung-" + i, () -> {
                throw new BadInputException(lastWasRead.join());
            }));
        }
        try (Clusters clusters = new Clusters(Diagnosis.DEFAULT, Duration.ZERO)) {
            Instant now = Instant.now();
            targets.add(new Unread("last", "last", () -> clusters.offline(Provenance.UNNAMED, Demo.at(now), now)));

            FleetView fleet = FleetSurvey.of(targets, Filter.ALL, null, waiting -> {
                if (!waiting.contains("last")) {
                    lastWasRead.complete("no answer");
                }
            });

            assertThat(fleet.clusters().subList(0, 40)).allMatch(member -> "no answer".equals(member.error()));
            assertThat(fleet.clusters().get(40).state()).isEqualTo("stuck");
        }
    }
}
