package kraftlet.exporter.chart;

import static kraftlet.exporter.testkit.Json.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class AlertValuesIT {
    // Jackson's own YAML reader leaves aliases unresolved.
    private static final JsonNode SOURCE =
            Json.tree(new Load(LoadSettings.builder().build())
                    .loadFromString(Scratch.read(Repository.path("alerts/kraftlet.rules.yaml"))));

    private static final String FRESH_EXPORTER = """
            - {series: 'kraftlet_exporter_build_info{cluster="a"}', values: 1x60}
            - {series: 'kraftlet_runtime_available{cluster="a", runtime="unikraft"}', values: 0x60}
            - {series: 'kraftlet_exporter_data_age_seconds{cluster="a", resource="pods"}', values: 0x60}
            """;

    @ParameterizedTest
    @CsvSource({
        "prometheusRule, PrometheusRule, monitoring.coreos.com/v1",
        "vmRule, VMRule, operator.victoriametrics.com/v1beta1"
    })
    void eachStackGetsTheRuleFileUnchanged(String key, String kind, String apiVersion) {
        JsonNode object = Chart.render(key + ": {enabled: true, labels: {release: stack}}")
                .one(kind);
        JsonNode expected = SOURCE.deepCopy();
        expected.findValues("annotations").forEach(annotations -> ((ObjectNode) annotations).remove("dashboard_url"));

        assertThat(object.get("apiVersion").asString()).isEqualTo(apiVersion);
        assertThat(object.at("/metadata/labels/release").asString()).isEqualTo("stack");
        assertThat(object.get("spec")).isEqualTo(expected);
    }

    @Test
    void anOverriddenAlertFiresAtItsNewThresholdAfterItsNewWait() {
        JsonNode rules = rules("""
                labels: {team: compute, severity: info}
                overrides:
                  KraftletRuntimeMissing: {threshold: 1200, for: 5m, labels: {severity: warning}}
                """);
        String firing = "ALERTS{alertname=\"KraftletRuntimeMissing\", alertstate=\"firing\", cluster=\"a\","
                + " runtime=\"unikraft\", severity=\"warning\", team=\"compute\"}";

        // The wait is first above 1,200 s at 21m.
        assertFiresFirstAt(26, firing, rules, FRESH_EXPORTER + """
                - series: 'kraftlet_stuck_instances_max_duration_seconds{cluster="a", runtime="unikraft", state="unschedulable", cause="runtime_missing", fault="platform"}'
                  values: 0+60x60
                """);
    }

    @Test
    void anInventoryQueryPagesForAClusterThatNeverReported() {
        JsonNode rules = rules("inventoryQuery: 'fleet_member{tier=\"edge\"} # from the inventory'");
        String firing =
                "ALERTS{alertname=\"KraftletClusterSilent\", alertstate=\"firing\", cluster=\"b\", severity=\"critical\"}";
        int wait = Integer.parseInt(
                alert(rules, "KraftletClusterSilent").get("for").asString().replace("m", ""));

        assertFiresFirstAt(wait, firing, rules, FRESH_EXPORTER + """
                - {series: 'fleet_member{cluster="a", tier="edge"}', values: 1x60}
                - {series: 'fleet_member{cluster="b", tier="edge"}', values: 1x60}
                - {series: 'fleet_member{cluster="c", tier="core"}', values: 1x60}
                """);
    }

    @Test
    void aRetiredClusterIsNotMissed() {
        String firing =
                "ALERTS{alertname=\"KraftletClusterSilent\", alertstate=\"firing\", cluster=\"b\", severity=\"critical\"}";

        assertFiresFirstAt(11, firing, rules("settings: {retiredClusters: old-1|old-2}"), FRESH_EXPORTER + """
                - {series: 'kraftlet_exporter_build_info{cluster="b"}', values: 1 stale}
                - {series: 'kraftlet_runtime_available{cluster="b"}', values: 1 stale}
                - {series: 'kraftlet_exporter_data_age_seconds{cluster="b", resource="pods"}', values: 1 stale}
                - {series: 'kraftlet_exporter_build_info{cluster="old-2"}', values: 1 stale}
                - {series: 'kraftlet_runtime_available{cluster="old-2"}', values: 1 stale}
                - {series: 'kraftlet_exporter_data_age_seconds{cluster="old-2", resource="pods"}', values: 1 stale}
                - {series: 'cluster:kraftlet_exporter:expected{cluster="old-1"}', values: 1 stale}
                """);
    }

    @Test
    void everyThresholdIsReplacedAloneAndExactly() {
        Map<String, String> thresholds = new HashMap<>(Map.of(
                "KraftletRuntimeMissing", "0",
                "KraftletInstancesUnschedulable", "600",
                "KraftletInstancesStranded", "1.5",
                "KraftletWorkloadStuck", "86400",
                "KraftletInstanceStuck", "2592000",
                "KraftletRuntimeNearlyFull", "0.75",
                "KraftletTenantFaultsWidespread", "5",
                "KraftletVirtualCapacityInflated", "100"));
        thresholds.putAll(Map.of(
                "KraftletInstancesStuck", "700",
                "KraftletOutage", "240",
                "KraftletInstancesUnexplained", "3600",
                "KraftletRuntimeFull", "10",
                "KraftletRuntimeOvercommitted", "3.5",
                "KraftletPlatformWorkloadFailing", "60",
                "KraftletStartBudgetBurn", "20",
                "KraftletOwnerNotice", "1800"));
        ObjectNode values = yaml("{}");
        thresholds.forEach(
                (name, value) -> values.withObject("/overrides/" + name).set("threshold", Json.parse(value)));

        JsonNode rules = rules(values.toString());

        for (JsonNode source : SOURCE.findParents("alert")) {
            String name = source.get("alert").asString();
            String expr = source.get("expr").asString().strip();
            assertThat(expr.matches("(?s).*\\d"))
                    .as("%s ends in a number", name)
                    .isEqualTo(thresholds.containsKey(name));
            assertThat(alert(rules, name).get("expr").asString().strip())
                    .isEqualTo(expr.replaceFirst("[\\d.]+$", thresholds.getOrDefault(name, "")));
        }
        Path file = Scratch.file("rules.yaml", rules.toString());
        assertThat(Command.of("promtool", "check", "rules", file).run().output())
                .contains("SUCCESS");
        assertThat(Command.of("vmalert", "-dryRun", "-rule=" + file).run().exitCode())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {KraftletInstancesStranded: {threshold: 600, for: 1m}}                                 | 900  | critical
            {KraftletInstancesStranded: {threshold: 3600}}                                         | 3600 | critical
            {KraftletInstancesUnschedulable: {for: 1h2m, labels: {severity: warning}}}             | 4500 | warning
            {KraftletRuntimeMissing: {threshold: 3600}, KraftletInstancesStuck: {threshold: 1000}} | 1000 | critical
            {KraftletRuntimeMissing: {enabled: false}, KraftletInstancesStuck: {enabled: true}}    | 900  | critical
            """)
    void thePageForAnyCauseFollowsThePagesByCause(String overrides, String threshold, String severity) {
        JsonNode page = alert(rules("overrides: " + overrides), "KraftletInstancesStuck");

        assertThat(page.get("expr").asString()).endsWith("> " + threshold);
        assertThat(page.at("/labels/severity").asString()).isEqualTo(severity);
    }

    @Test
    void aPageThatIsSwitchedOffDoesNotComeBackUnderAnotherName() {
        assertThat(rules("overrides: {KraftletInstancesStranded: {enabled: false}}")
                        .findValuesAsString("alert"))
                .contains("KraftletRuntimeMissing")
                .doesNotContain("KraftletInstancesStranded", "KraftletInstancesStuck");
    }

    @Test
    void everySettingReachesTheRulesAndItsDefaultChangesNothing() {
        ObjectNode defaults = yaml(Scratch.read(Repository.path("alerts/src/settings.yaml")));
        ObjectNode changed = yaml("{}");
        List<String> marks = new ArrayList<>();
        defaults.properties().forEach(setting -> {
            int mark = 7701 + marks.size();
            changed.set(
                    setting.getKey(), Json.parse(setting.getValue().isString() ? "\"" + mark + "m\"" : "0." + mark));
            marks.add(changed.get(setting.getKey()).asString());
        });

        JsonNode rules = rules("settings: " + changed);

        assertThat(rules("settings: " + defaults)).isEqualTo(rules("settings: {}"));
        assertThat(rules.toString()).contains(marks).doesNotContain("<<", ">= 300");
        assertThat(Command.of("promtool", "check", "rules", Scratch.file("rules.yaml", rules.toString()))
                        .run()
                        .output())
                .contains("SUCCESS");
        assertThat(Scratch.read(Repository.path("docs/alerts.md"))).contains(defaults.propertyNames());
        assertThat(Chart.refusal("alerts: {settings: {startTarget: 99}}")).contains("startTarget");
        assertThat(Chart.refusal("alerts: {settings: {youngHolds: 5m}}")).contains("youngHolds");
    }

    @Test
    void aFractionFromTheCommandLineIsAThresholdToo() {
        JsonNode rules = Chart.render(
                        "vmRule: {enabled: true}", "--set", "alerts.overrides.KraftletRuntimeNearlyFull.threshold=0.8")
                .one("VMRule");

        assertThat(alert(rules, "KraftletRuntimeNearlyFull").get("expr").asString())
                .endsWith("> 0.8");
    }

    @Test
    void switchingAlertsOffKeepsTheRecordingsAndLeavesNoEmptyGroup() {
        ObjectNode values = yaml("{}");
        for (String name : SOURCE.findValuesAsString("alert")) {
            values.withObject("/overrides/" + name).put("enabled", name.equals("KraftletRuntimeMissing"));
        }

        JsonNode rules = rules(values.toString());

        assertThat(rules.findValuesAsString("alert")).containsExactly("KraftletRuntimeMissing");
        assertThat(rules.findParents("record")).isEqualTo(SOURCE.findParents("record"));
        assertThat(rules.findValues("rules")).noneMatch(JsonNode::isEmpty);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/"})
    void baseUrlsMakeEveryLinkAbsoluteAndLabelsStayOffRecordings(String end) {
        JsonNode rules = rules("""
                runbookBaseUrl: https://git.example/runbooks%s
                grafanaBaseUrl: https://grafana.example%s
                labels: {team: compute}
                """.formatted(end, end));

        assertThat(SOURCE.findParents("alert")).isNotEmpty().allSatisfy(source -> {
            String name = source.get("alert").asString();
            assertThat(Json.strings(alert(rules, name).get("annotations")))
                    .containsEntry("runbook_url", "https://git.example/runbooks/" + name + ".md")
                    .containsEntry(
                            "dashboard_url",
                            "https://grafana.example"
                                    + source.at("/annotations/dashboard_url").asString());
        });
        assertThat(rules.findParents("record")).isEqualTo(SOURCE.findParents("record"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {KraftletRuntimeMising: {for: 1m}}                       | KraftletRuntimeMising: no such alert
            {KraftletRuntimeMising: {enabled: false}}                | KraftletRuntimeMising: no such alert
            {KraftletExporterBlind: {threshold: 0}}                  | KraftletExporterBlind.threshold: this alert has no threshold
            {KraftletRuntimeLost: {threshold: 1, enabled: false}}    | KraftletRuntimeLost.threshold: this alert has no threshold
            {KraftletRuntimeMissing: {threshold: 5m}}                | threshold
            {KraftletRuntimeMissing: {treshold: 5}}                  | treshold
            {KraftletRuntimeMissing: {for: 5}}                       | KraftletRuntimeMissing
            {KraftletRuntimeMissing: {labels: {cluster: a}}}         | cluster
            """)
    void aMistakenOverrideFailsTheRenderByName(String overrides, String cause) {
        assertThat(Chart.refusal("vmRule: {enabled: true}\nalerts: {overrides: " + overrides + "}"))
                .contains(cause);
    }

    private static JsonNode rules(String alertValues) {
        return Chart.render("prometheusRule: {enabled: true}\nalerts:\n" + alertValues.indent(2))
                .one("PrometheusRule")
                .get("spec");
    }

    private static JsonNode alert(JsonNode rules, String name) {
        return rules.findParents("alert").stream()
                .filter(rule -> rule.get("alert").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static void assertFiresFirstAt(int minute, String firing, JsonNode rules, String series) {
        String query = "ALERTS{alertstate=\"firing\"}";
        JsonNode test = Json.tree(Map.of(
                "rule_files",
                        List.of(Scratch.file("rules.yaml", rules.toString()).toString()),
                "group_eval_order",
                        rules.required("groups")
                                .valueStream()
                                .map(group -> group.required("name"))
                                .toList(),
                "tests",
                        List.of(Map.of(
                                "interval", "1m",
                                "input_series", yaml("series:\n" + series).get("series"),
                                "promql_expr_test",
                                        List.of(
                                                Map.of(
                                                        "expr",
                                                        query,
                                                        "eval_time",
                                                        (minute - 1) + "m",
                                                        "exp_samples",
                                                        List.of()),
                                                Map.of(
                                                        "expr",
                                                        query,
                                                        "eval_time",
                                                        minute + "m",
                                                        "exp_samples",
                                                        List.of(Map.of("labels", firing, "value", 1))))))));

        assertThat(Command.of("promtool", "test", "rules", Scratch.file("test.yaml", test.toString()))
                        .run()
                        .output())
                .contains("SUCCESS");
    }
}
