package kraftlet.exporter.render;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.ReportView.SourceView;

/** Says why data is stale. An outage fails every resource in the same way, so each failure is said once. */
public final class SourceFailures {
    private SourceFailures() {}

    /** A line each, in lower case and with no full stop; none if no source is stale. */
    public static List<String> of(List<SourceView> sources) {
        List<SourceView> stale = sources.stream().filter(SourceView::stale).toList();
        return stale.stream()
                .filter(SourceView::unreachable)
                .findFirst()
                .map(first -> List.of(describe("cannot reach the API server", first, stale)))
                .orElseGet(() ->
                        stale.stream()
                                .collect(groupingBy(SourceFailures::problem, LinkedHashMap::new, toList()))
                                .values()
                                .stream()
                                .map(alike -> describe(
                                        alike.stream()
                                                .map(SourceView::resource)
                                                .collect(joining(", ", "cannot read ", "")),
                                        alike.get(0),
                                        alike))
                                .toList());
    }

    /** Without the resource's own name and address, which the same failure has in each. */
    private static String problem(SourceView source) {
        return requireNonNullElse(source.problem(), "")
                .replaceAll("\\S*" + Pattern.quote(source.resource()) + "\\S*", "");
    }

    private static String describe(String what, SourceView first, List<SourceView> alike) {
        OptionalLong age = alike.stream()
                .filter(SourceView::listed)
                .mapToLong(SourceView::ageSeconds)
                .max();
        return what
                + (first.problem() == null ? "" : ": " + first.problem())
                + (age.isPresent() ? "; last confirmed " + Text.duration(age.getAsLong()) + " ago" : "");
    }
}
