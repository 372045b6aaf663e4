package kraftlet.exporter.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.diagnosis.Finding;
import kraftlet.exporter.model.Labelled;
import org.jspecify.annotations.Nullable;

/** The findings that someone asks about: the same for a command, the API and the page. Every field matches exactly. */
public record Filter(Map<Field, String> values) {
    public static final Filter ALL = new Filter(Map.of());

    /** The query's parameters. */
    public enum Field implements Labelled {
        /** An empty one matches nothing, so that an unset variable cannot hand one tenant the findings of all. */
        PROJECT,
        NAMESPACE,
        /** {@code Pod} asks about any finding's pods; any other kind, without regard to case, about the finding's own. */
        KIND,
        /** Of an instance, a workload, or one of a workload's pods. */
        NAME,
        NODE,
        PROBLEM,
        RUNTIME,
        CAUSE,
        FAULT,
        /** Words; see {@link Search}. */
        Q
    }

    public Filter {
        Map<Field, String> ordered = new EnumMap<>(Field.class);
        ordered.putAll(values);
        ordered.entrySet().removeIf(entry -> entry.getValue().isEmpty() && entry.getKey() != Field.PROJECT);
        values = Collections.unmodifiableMap(ordered);
    }

    public Filter with(Field field, String value) {
        Map<Field, String> more = new EnumMap<>(Field.class);
        more.putAll(values);
        more.put(field, value);
        return new Filter(more);
    }

    public Filter without(Field field) {
        Map<Field, String> fewer = new EnumMap<>(Field.class);
        fewer.putAll(values);
        fewer.remove(field);
        return new Filter(fewer);
    }

    public @Nullable String get(Field field) {
        return values.get(field);
    }

    public boolean isAll() {
        return values.isEmpty();
    }

    /** As a URL's query, with no question mark. */
    public String query() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey().label() + "=" + URLEncoder.encode(entry.getValue(), UTF_8))
                .collect(joining("&"));
    }

    /** The findings that match, in their order. */
    public List<Finding> select(List<Finding> findings) {
        Search search = search(findings);
        return findings.stream()
                .filter(finding -> values.entrySet().stream()
                        .allMatch(entry -> matches(finding, entry.getKey(), entry.getValue(), search)))
                .toList();
    }

    Search search(List<Finding> findings) {
        return Search.of(values.getOrDefault(Field.Q, ""), findings);
    }

    private boolean matches(Finding finding, Field field, String value, Search search) {
        Finding.Owner owner = finding.owner();
        return switch (field) {
            case PROJECT -> owner != null && !value.isEmpty() && owner.project().equals(value);
            case NAMESPACE -> finding.key().namespace().equals(value);
            case KIND ->
                asksForPods() ? !finding.pods().isEmpty() : finding.kind().equalsIgnoreCase(value);
            case NAME ->
                (!asksForPods() && finding.key().name().equals(value))
                        || ((asksForPods() || !values.containsKey(Field.KIND))
                                && finding.pods().contains(value));
            case NODE, PROBLEM -> false;
            case RUNTIME -> owner != null && owner.runtime().equals(value);
            case CAUSE -> finding.cause().label().equals(value);
            case FAULT -> finding.cause().fault().equals(value);
            case Q -> search.test(finding);
        };
    }

    private boolean asksForPods() {
        return "pod".equalsIgnoreCase(values.get(Field.KIND));
    }
}
