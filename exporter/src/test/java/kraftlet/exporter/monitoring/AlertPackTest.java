package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
                        "KraftletRuntimeMissing",
                        "KraftletInstancesUnschedulable",
                        "KraftletInstancesStranded",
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

        assertThat(alert.annotations()).containsEntry("runbook_url", path);
        assertThat(runbook.headings()).containsExactly("Meaning", "Impact", "Diagnosis", "Mitigation");
        assertThat(runbook.blocks("sh")).isNotEmpty();
        assertThat(Page.at("docs/alerts.md").text())
                .contains("| [%s](../%s) | %s |".formatted(alert.name(), path, alert.severity()));
    }

    @ParameterizedTest
    @MethodSource(ALERTS)
    void anAlertWorksWithEveryOtherSwitchedOff(Rule alert) {
        assertThat(alert.expr().replace("ALERTS{alertname=\"" + alert.name() + "\"", ""))
                .doesNotContain("ALERTS");
    }

    @Test
    void noRuleDependsOnHowItsSeriesArrive() {
        assertThat(Rule.all())
                .allSatisfy(rule -> assertThat(rule.expr()).doesNotContainPattern("\\b(job|instance|up)\\b"));
    }

    @Test
    void noRecordingReadsAnotherSinceVmalertWouldMakeItLater() {
        assertThat(Rule.all())
                .filteredOn(rule -> !rule.isAlert())
                .isNotEmpty()
                .allSatisfy(recording -> assertThat(recording.expr()).doesNotContain(":kraftlet_"));
    }
}
