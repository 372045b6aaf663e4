package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Scratch;

/** Samples at a fixed step, as a scrape would store them, for promtool to run the shipped rules over. */
public final class Timeline {
    private final int step;
    private final Map<String, NavigableMap<Integer, Double>> series = new TreeMap<>();
    private final List<Map<String, ?>> checks = new ArrayList<>();
    private final List<Map<String, ?>> alertChecks = new ArrayList<>();

    public Timeline(Duration step) {
        this.step = (int) step.toSeconds();
    }

    public int step() {
        return step;
    }

    /** Of two values at one time, the larger stays. */
    public void put(int second, String name, double value) {
        series.computeIfAbsent(name, any -> new TreeMap<>()).merge(second / step, value, Math::max);
    }

    public void expectNothing(Duration at, String query) {
        checks.add(Map.of("eval_time", at.toSeconds() + "s", "expr", query, "exp_samples", List.of()));
    }

    /** The query gives one sample, with no labels. */
    public void expect(Duration at, String query, double value) {
        List<Map<String, ?>> sample = List.of(Map.of("labels", "{}", "value", value));
        checks.add(Map.of("eval_time", at.toSeconds() + "s", "expr", query, "exp_samples", sample));
    }

    /** The alerts of a name at the start, each as promtool's `exp_labels` and `exp_annotations`. */
    void expectAlerts(String name, List<Map<String, ?>> alerts) {
        alertChecks.add(Map.of("eval_time", "0s", "alertname", name, "exp_alerts", alerts));
    }

    public void check() {
        List<Map<String, String>> input = new ArrayList<>();
        series.forEach((name, samples) -> input.add(Map.of("series", name, "values", values(samples))));
        Map<String, ?> test = Map.of(
                "rule_files", List.of(Rule.FILE.toString()),
                "group_eval_order", Rule.groupNames(),
                "evaluation_interval", step + "s",
                "tests",
                        List.of(Map.of(
                                "interval",
                                step + "s",
                                "input_series",
                                input,
                                "promql_expr_test",
                                checks,
                                "alert_rule_test",
                                alertChecks)));

        assertThat(Command.of(
                                "promtool",
                                "test",
                                "rules",
                                Scratch.file("timeline.yaml", Json.tree(test).toString()))
                        .timeout(Duration.ofMinutes(8))
                        .run()
                        .output())
                .contains("SUCCESS");
    }

    private static String values(NavigableMap<Integer, Double> samples) {
        StringJoiner values = new StringJoiner(" ");
        for (int i = 0; i <= samples.lastKey() + 1; i++) {
            values.add(samples.containsKey(i) ? samples.get(i).toString() : samples.containsKey(i - 1) ? "stale" : "_");
        }
        return values.toString();
    }
}
