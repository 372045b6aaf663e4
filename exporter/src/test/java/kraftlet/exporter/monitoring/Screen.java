package kraftlet.exporter.monitoring;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Prometheus;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Sample;
import tools.jackson.databind.JsonNode;

/** What a dashboard holds, as text, when its data source is this server and these variables are chosen. */
record Screen(String url, Dashboard dashboard, Map<String, String> chosen) {
    private static final Pattern LABEL_VALUES = Pattern.compile("label_values\\((.+), (\\w+)\\)");

    /** Shown for an age that runs with the clock, once it has been checked. */
    private static final double RUNNING_AGE = 42;

    /** Grafana's library takes a second to load, and both databases should give it the same input. */
    private static final Map<JsonNode, String> DRAWN = new HashMap<>();

    String text() {
        List<Map<String, ?>> panels = new ArrayList<>();
        for (JsonNode panel : dashboard.panels()) {
            Map<String, Object> results = new HashMap<>();
            panel.required("targets")
                    .forEach(target -> results.put(target.required("refId").asString(), run(target)));
            panels.add(Map.of("panel", panel, "results", results));
        }
        String drawn = DRAWN.computeIfAbsent(
                Json.tree(panels),
                input -> Command.of("node", Repository.path("dashboards/tests/draw.cjs"))
                        .stdin(input.toString())
                        .run()
                        .output());
        return (options("runtime") + options("project") + drawn).replaceAll("(version): \\d\\S*:", "$1: VERSION:");
    }

    /** The values that a variable offers. */
    List<String> values(String variable) {
        Matcher query = LABEL_VALUES.matcher(
                dashboard.variable(variable).required("query").asString());
        assertThat(query.matches()).as("%s is a label_values query", variable).isTrue();
        String series = Http.encode(dashboard.interpolate(query.group(1), chosen));
        String start = "&start=" + Instant.now().minusSeconds(3600).getEpochSecond();
        return get("/api/v1/label/" + query.group(2) + "/values?match%5B%5D=" + series + start)
                .required("data")
                .valueStream()
                .map(JsonNode::asString)
                .sorted()
                .toList();
    }

    private String options(String variable) {
        return values(variable).stream().collect(joining(", ", "$" + variable + ": [", "]\n"));
    }

    private List<Map<String, ?>> run(JsonNode target) {
        String query = dashboard.interpolate(target.required("expr").asString(), chosen);
        if (target.required("range").asBoolean()) {
            long now = Instant.now().getEpochSecond();
            get("/api/v1/query_range?step=15&start=%d&end=%d&query=%s".formatted(now - 600, now, Http.encode(query)));
        }
        // Backwards, so that a sort which does nothing shows.
        return Prometheus.query(url, query).stream()
                .sorted(Comparator.comparing((Sample sample) -> new TreeMap<>(sample.labels()).toString())
                        .reversed())
                .<Map<String, ?>>map(sample -> Map.of("labels", labels(sample), "value", value(query, sample)))
                .toList();
    }

    private static Map<String, String> labels(Sample sample) {
        Map<String, String> labels = new HashMap<>(sample.labels());
        if (!sample.name().isEmpty()) {
            labels.put("__name__", sample.name());
        }
        return labels;
    }

    private double value(String query, Sample sample) {
        String cluster = sample.labels().getOrDefault("cluster", chosen.getOrDefault("cluster", ""));
        boolean isAge = query.contains("time()") || query.contains("group_right");
        if (isAge && List.of(Fleet.BLIND, Fleet.SILENT).contains(cluster)) {
            assertThat(sample.value()).as("the data age of " + cluster).isStrictlyBetween(0.0, 3600.0);
            return RUNNING_AGE;
        }
        if (query.startsWith("1000 * (time() -")) {
            // A start, counted back from now. The dumps were judged at another time.
            long minutesAgo = Math.round((System.currentTimeMillis() - sample.value()) / 60_000);
            return (double) Fleet.JUDGED_AT.minusSeconds(60 * minutesAgo).toEpochMilli();
        }
        return sample.value();
    }

    private JsonNode get(String path) {
        return Json.parse(Http.body(Http.get(url + path)));
    }
}
