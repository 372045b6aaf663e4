package kraftlet.exporter.render.page;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.ReportView.SourceView;
import kraftlet.exporter.render.SourceFailures;

/**
 * How far each resource can be trusted.
 *
 * @param failures one line per distinct failure, since an outage fails every resource in the same way
 */
record Sources(String summary, List<String> failures, List<Row> rows) {
    record Row(String resource, String state, String age, boolean stale) {}

    static Sources of(List<SourceView> sources, boolean live) {
        List<Row> rows = sources.stream()
                .map(source -> live ? liveRow(source) : dumpRow(source))
                .toList();
        String summary =
                rows.stream().collect(groupingBy(Row::state, LinkedHashMap::new, counting())).entrySet().stream()
                        .map(state -> state.getValue() + " " + state.getKey())
                        .collect(joining(", "));
        return new Sources(summary, SourceFailures.of(sources), rows);
    }

    private static Row liveRow(SourceView source) {
        return new Row(
                source.resource(),
                state(source),
                source.listed() ? Text.duration(source.ageSeconds()) : "",
                source.stale());
    }

    private static Row dumpRow(SourceView source) {
        return new Row(
                source.resource(),
                source.listed() && source.state().equals("live") ? "read" : "not in the dump",
                "",
                false);
    }

    /** What has never been listed has no data that could be stale. */
    private static String state(SourceView source) {
        return !source.listed() && source.state().equals("stale") ? "not listed" : source.state();
    }
}
