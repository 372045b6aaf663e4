package kraftlet.exporter.publish;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.model.Snapshot;
import org.junit.jupiter.api.Test;

class NoticesTest {
    private final Notices notices = new Notices();

    private List<String> publish(Object... cluster) {
        Snapshot snapshot = snapshot(cluster);
        List<Notice> due = notices.of(Diagnosis.DEFAULT.report(snapshot, NOW).findings(), snapshot.inventory(), NOW);
        due.forEach(notice -> notices.written(notice, NOW));
        return due.stream()
                .map(notice -> notice.event(NOW, Duration.ofMinutes(10), "v1"))
                .map(event -> event.path("reason").asString() + " on "
                        + event.at("/involvedObject/kind").asString() + " "
                        + event.at("/metadata/labels/kraftlet-exporter~1cause").asString(""))
                .map(String::strip)
                .toList();
    }

    private static Item deployment(int made) {
        return object("WorkloadDeployment", "shop")
                .status("desiredReplicas: 2, replicas: " + made + ", readyReplicas: " + made);
    }

    @Test
    void instancesThatWereNeverMadeAreToldOnTheirDeploymentAndNotOnAPodOfItsName() {
        assertThat(publish(node("a"), running("shop", "a"), deployment(0)))
                .singleElement()
                .asString()
                .startsWith("InstanceStuck on WorkloadDeployment ");
        assertThat(publish(node("a"), running("shop", "a"), deployment(2)))
                .containsExactly("InstanceRecovered on WorkloadDeployment");
    }

    @Test
    void aRecoveryIsToldOnceAndOnlyWhenTheInstanceRuns() {
        Item kraftlet = node("a").labels(KRAFTLET);
        Item ready = instance("web").status("conditions: [{type: Ready, status: 'True'}]");
        assertThat(publish(kraftlet, ready, running("web", "a")))
                .as("it was never stuck")
                .isEmpty();
        assertThat(publish(node("a"), instance("web"))).containsExactly("InstanceStuck on Instance runtime_missing");

        assertThat(publish(kraftlet, instance("web").metadata("creationTimestamp: " + ago(1))))
                .as("it is only starting")
                .isEmpty();
        assertThat(publish(kraftlet, ready, running("web", "a"))).containsExactly("InstanceRecovered on Instance");
        assertThat(publish(kraftlet, ready, running("web", "a"))).isEmpty();
    }
}
