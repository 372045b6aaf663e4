package kraftlet.exporter.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.render.lookup.Finder;
import kraftlet.exporter.render.lookup.Search;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Scope;
import kraftlet.exporter.report.Scope.Field;

/**
 * The findings that a command, the API or the page is asked about.
 *
 * @param words what was typed in the search box
 */
public record Filter(Scope scope, String words) {
    public static final Filter ALL = new Filter(Scope.ALL, "");

    /** The parameter that holds the words. */
    public static final String WORDS = "q";

    public Filter {
        words = words.strip();
    }

    public Filter with(Field field, String value) {
        return new Filter(scope.with(field, value), words);
    }

    public Filter without(Field field) {
        return new Filter(scope.without(field), words);
    }

    public boolean namesSomething() {
        return Finder.namesSomething(scope);
    }

    public boolean isAll() {
        return parameters().isEmpty();
    }

    public Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        scope.filters().forEach((field, value) -> parameters.put(field.label(), value));
        if (!words.isEmpty()) {
            parameters.put(WORDS, words);
        }
        return parameters;
    }

    /** As a URL's query, with no question mark. */
    public String query() {
        return parameters().entrySet().stream()
                .map(entry -> entry.getKey() + "=" + URLEncoder.encode(entry.getValue(), UTF_8))
                .collect(joining("&"));
    }

    /** The words that are no finding's whole name or value, and so match parts of them. */
    public List<String> partialWords(List<Finding> findings) {
        return Search.of(words, findings).partial();
    }
}
