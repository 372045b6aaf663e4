package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kraftlet.exporter.web.Runbooks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AlertPackTest {
    private static final String ALERTS = "kraftlet.exporter.monitoring.Rule#alerts";

    @Test
    void onlyStuckInstancesAndBlindnessPage() {
        assertThat(Rule.alerts())
                .filteredOn(alert -> alert.severity().equals("critical"))
                .extracting(Rule::name)
                .containsExactlyInAnyOrder(
                        "KraftletOutage",
                        "KraftletRuntimeMissing",
                        "KraftletInstancesUnschedulable",
                        "KraftletInstancesStranded",
                        "KraftletInstancesStuck",
                        "KraftletExporterBlind",
                        "KraftletClusterSilent");
    }

    @ParameterizedTest
    @MethodSource(ALERTS)
    void anAlertHasAStaticSummaryADescriptionAndADashboard(Rule alert) {
        List<String> dashboards = Dashboard.all().stream()
                .map(dashboard -> "/d/" + dashboard.json().required("uid").asString())
                .toList();

        assertThat(alert.annotations().get("summary")).isNotBlank().doesNotContain("{{");
        assertThat(alert.annotations().get("description")).isNotBlank();
        assertThat(alert.annotations().get("dashboard_url").replaceAll("\\?.*", ""))
                .isIn(dashboards);
    }

    @ParameterizedTest
    @MethodSource(ALERTS)
    void anAlertHasARunbookAndARowInTheManual(Rule alert) {
        String path = "alerts/runbooks/" + alert.name() + ".md";
        Page runbook = Page.at(path);

        assertThat(alert.annotations())
                .containsEntry("runbook_url", "http://localhost:8080/runbooks/" + alert.name() + ".md");
        assertThat(Runbooks.text(alert.name() + ".md")).contains(runbook.text());
        assertThat(runbook.headings()).containsExactly("Meaning", "Impact", "Diagnosis", "Mitigation");
        assertThat(runbook.blocks("sh")).isNotEmpty();
        assertThat(Page.at("docs/alerts.md").text())
                .contains("| [%s](../%s) | %s |".formatted(alert.name(), path, alert.severity()));
    }

    @Test
    void onlyTheAlertsThatStandInForOthersReadThem() {
        assertThat(Rule.all())
                .filteredOn(rule -> rule.expr()
                        .replace("ALERTS{alertname=\"" + rule.name() + "\"", "")
                        .contains("ALERTS"))
                .extracting(Rule::name)
                .containsExactly(
                        "cluster_runtime:kraftlet_wait_seconds:unpaged",
                        "KraftletInstancesStuck",
                        "KraftletInstancesUnexplained");
    }

    @Test
    void noAlertPerSubjectRunsAQueryForItsText() {
        assertThat(Rule.alerts())
                .filteredOn(
                        alert -> alert.expr()
                                .matches(
                                        "(?s)(topk[^\\n]*\\s*)?(max|group) by \\([^)]*\\b(instance_name|workload_name|node_name|project)\\b.*"))
                .anyMatch(alert -> alert.name().equals("KraftletInstanceStuck"))
                .allSatisfy(alert -> assertThat(alert.annotations().toString()).doesNotContainPattern("\\bquery "));
    }

    @Test
    void noRuleDependsOnHowItsSeriesArrive() {
        assertThat(Rule.all())
                .allSatisfy(rule -> assertThat(rule.expr()).doesNotContainPattern("(?<!\")\\b(job|instance|up)\\b"));
    }

    /** Under vmalert, a recording that reads another is later than it. The inventory changes too seldom to matter. */
    @Test
    void theRecordingsThatThePagesCompareReadNoOtherRecording() {
        List<String> compared = List.of(
                "cluster:kraftlet_exporter:fresh",
                "cluster:kraftlet_exporter:doubt",
                "cluster_runtime:kraftlet_runtime_available:max",
                "cluster_runtime_cause:kraftlet_stuck_instances_max_duration_seconds:max");

        assertThat(Rule.all())
                .filteredOn(rule -> compared.contains(rule.name()))
                .hasSameSizeAs(compared)
                .allSatisfy(recording -> assertThat(recording.expr().replace("cluster:kraftlet_exporter:expected", ""))
                        .doesNotContain(":kraftlet_"));
    }
}
