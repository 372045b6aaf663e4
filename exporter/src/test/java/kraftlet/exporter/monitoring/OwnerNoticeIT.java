package kraftlet.exporter.monitoring;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import org.junit.jupiter.api.Test;

class OwnerNoticeIT {
    private final Timeline timeline = new Timeline(Duration.ofMinutes(1));
    private final List<Map<String, ?>> notices = new ArrayList<>();

    @Test
    void everyCauseAndFaultGetsTheDiagnosisSentenceAndANewerCauseAPlainOne() {
        for (Cause cause : Cause.values()) {
            for (Fault fault : Fault.values()) {
                stuck(cause.label(), fault.label(), cause.consumerMessage(fault));
            }
        }
        stuck("from_a_newer_exporter", "platform", "Your instance is stuck.");

        timeline.expectAlerts("KraftletOwnerNotice", notices);
        timeline.check();
    }

    private void stuck(String cause, String fault, String sentence) {
        String labels = "cluster='inner', project='p', instance_name='%1$s-%2$s', cause='%1$s', fault='%2$s'";
        timeline.put(0, "kraftlet_instance_stranded_duration_seconds{" + labels.formatted(cause, fault) + "}", 901);
        Map<String, String> annotations = Map.of(
                "summary", "An instance has been stuck for long enough that its owner should be told.",
                "description", "Project p has an instance stuck on " + cause + ". Send its owner the consumer_message.",
                "consumer_message", "Project p: " + sentence,
                "runbook_url", "http://localhost:8080/runbooks/KraftletOwnerNotice.md",
                "dashboard_url", "/d/kraftlet-fleet?var-project=p");
        notices.add(Map.of(
                "exp_labels",
                Map.of("severity", "info", "project", "p", "cause", cause, "fault", fault),
                "exp_annotations",
                annotations));
    }
}
