package kraftlet.exporter.monitoring;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class FloodIT {
    private final Timeline timeline = new Timeline(Duration.ofMinutes(1));

    @Test
    void oneProjectsFloodLeavesRoomForAYoungerInstanceOfAnother() {
        stuck("flood", 300, 9000);
        stuck("other", 1, 4000);

        timeline.expect(Duration.ZERO, "count(ALERTS{alertname='KraftletInstanceStuck', project='flood'})", 100);
        timeline.expect(Duration.ZERO, "count(ALERTS{alertname='KraftletInstanceStuck', project='other'})", 1);
        timeline.check();
    }

    @Test
    void aFloodOfManyProjectsIsBoundedAndStillTellsEachOwner() {
        for (int project = 0; project < 6; project++) {
            stuck("p" + project, 100, 9000 + project);
        }

        timeline.expect(Duration.ZERO, "count(ALERTS{alertname='KraftletInstanceStuck'})", 200);
        timeline.expect(Duration.ZERO, "count(ALERTS{alertname='KraftletOwnerNotice'})", 6);
        timeline.check();
    }

    @Test
    void tenantsOldFaultsLeaveRoomForTheVictimsOfThePlatform() {
        for (String project : List.of("a", "b")) {
            for (int i = 0; i < 100; i++) {
                String labels =
                        "project='%1$s', instance_namespace='%1$s', instance_name='web-%2$d'".formatted(project, i);
                timeline.put(
                        0,
                        "kraftlet_instance_stranded_duration_seconds{%s, cause='crash_looping', fault='tenant'}"
                                .formatted(labels),
                        90_000 + i);
                timeline.put(0, "kraftlet_stuck_instance_info{%s, workload='w%d'}".formatted(labels, i), 1);
            }
        }
        stuck("victim", 2, 4000);
        stuck("too-young", 50, 100);

        timeline.expect(Duration.ZERO, "count(ALERTS{alertname='KraftletOwnerNotice', project='victim'})", 1);
        timeline.expect(Duration.ZERO, "count(ALERTS{alertname='KraftletOwnerNotice'})", 200);
        timeline.expect(Duration.ZERO, "count(ALERTS{alertname='KraftletInstanceStuck', project='victim'})", 2);
        timeline.expect(Duration.ZERO, "count(ALERTS{alertname='KraftletInstanceStuck'})", 200);
        timeline.check();
    }

    private void stuck(String project, int instances, int seconds) {
        for (int i = 0; i < instances; i++) {
            String labels =
                    "project='%1$s', instance_namespace='%1$s', instance_name='web-%2$d', cause='no_pod', fault='platform'";
            timeline.put(
                    0,
                    "kraftlet_instance_unschedulable_duration_seconds{" + labels.formatted(project, i) + "}",
                    seconds);
        }
    }
}
