package kraftlet.exporter.monitoring.histories;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.diagnosis.Memory;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Metric;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.monitoring.Timeline;
import kraftlet.exporter.source.DumpReader;

/** One exporter: what befalls it, its real diagnosis of what it sees, and the series that it serves. */
final class Replica {
    /** The rules' cost goes by the number of series, so those that no page or notice reads are left out. */
    private static final Pattern UNREAD = Pattern.compile(
            "kraftlet_(problem|instance_start|cluster|node_info|runtime_(?!available)|exporter_(?!source|data|build)).*"
                    + "|kraftlet_exporter.*resource=\"(?!pods|instances).*"
                    + "|kraftlet_(instances|nodes)\\{.*state=\"(?!starting|usable).*");

    enum State {
        WELL,
        DOWN,
        SYNCING,
        WITHOUT_INSTANCES,
        STALE
    }

    private final String name;
    private final NavigableMap<Integer, State> states = new TreeMap<>();
    private Memory memory = Memory.EMPTY;
    private String dump = "";
    private Inventory seen;
    private int seenAt;
    private int startedAt = Cell.LONG_AGO;

    Replica(String name, State first) {
        this.name = name;
        states.put(Cell.LONG_AGO, first);
    }

    /** It is in the state from then on. Coming back from {@code DOWN}, it has forgotten everything. */
    Replica from(int second, State state) {
        states.put(second, state);
        return this;
    }

    /** Too short for a scrape to miss it. */
    Replica restartsAt(int second) {
        return from(second, State.DOWN).from(second + 1, State.WELL);
    }

    /** Since when it has watched the whole cluster without a break; {@code now} if it does not. */
    int wellSince(int now) {
        Map.Entry<Integer, State> present = states.floorEntry(now);
        return present.getValue() == State.WELL ? present.getKey() : now;
    }

    void scrape(Cell cell, int now, String cluster, Timeline timeline) {
        State state = states.floorEntry(now).getValue();
        if (state == State.DOWN || states.subMap(now - timeline.step(), now + 1).containsValue(State.DOWN)) {
            memory = Memory.EMPTY;
            startedAt = now;
        }
        if (state == State.DOWN) {
            return;
        }
        Diagnosis.Outcome outcome = Diagnosis.DEFAULT.next(look(cell, state, now), at(now), memory);
        memory = outcome.memory();

        String target = "cluster=\"%s\", instance=\"%s\"".formatted(cluster, name);
        timeline.put(now, "process_start_time_seconds{" + target + "}", startedAt);
        for (Metric.Family family : new Catalogue(5000).collect(outcome.report())) {
            for (Metric.Sample sample : family.samples()) {
                String series = series(family.metric(), target, sample.labelValues());
                if (!UNREAD.matcher(series).matches()) {
                    timeline.put(now, series, sample.value());
                }
            }
        }
    }

    private Snapshot look(Cell cell, State state, int now) {
        if (state != State.STALE || seen == null) {
            String text = cell.yaml(state != State.WITHOUT_INSTANCES);
            if (!text.equals(dump)) {
                dump = text;
                seen = DumpReader.read(new ByteArrayInputStream(text.getBytes(UTF_8)), name)
                        .snapshot(at(now))
                        .inventory();
            }
            seenAt = now;
        }
        Map<ApiResource, SourceHealth> sources = new EnumMap<>(ApiResource.class);
        for (ApiResource resource : ApiResource.values()) {
            sources.put(resource, health(resource, state));
        }
        return new Snapshot(seen, sources, Coverage.WHOLE);
    }

    private SourceHealth health(ApiResource resource, State state) {
        if (state == State.SYNCING) {
            return new SourceHealth(SourceHealth.State.SYNCING, false, at(startedAt), null, 0, "");
        }
        if (state == State.STALE) {
            return new SourceHealth(SourceHealth.State.STALE, true, at(seenAt), at(seenAt), 0, "HTTP 500");
        }
        return state == State.WITHOUT_INSTANCES && resource == ApiResource.INSTANCES
                ? new SourceHealth(SourceHealth.State.FORBIDDEN, false, at(startedAt), at(startedAt), 0, "HTTP 403")
                : new SourceHealth(SourceHealth.State.LIVE, true, at(seenAt), null, 0, "");
    }

    private static String series(Metric metric, String target, List<String> values) {
        StringJoiner series = new StringJoiner(", ", metric.name() + "{", "}").add(target);
        for (int i = 0; i < values.size(); i++) {
            if (!values.get(i).isEmpty()) {
                series.add(metric.labels().get(i) + "=\"" + values.get(i) + "\"");
            }
        }
        return series.toString();
    }

    private static Instant at(int second) {
        return Cell.START.plusSeconds(second);
    }
}
