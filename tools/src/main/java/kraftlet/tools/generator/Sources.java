package kraftlet.tools.generator;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Metric;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;

/** What the rules and the dashboards share: the settings, the pieces of PromQL, and the catalogue's labels. */
final class Sources {
    private static final Pattern METRIC = Pattern.compile("(?<![\\w:])kraftlet_\\w+");
    private static final Pattern PARENTHESES = Pattern.compile("\\([^()]*\\)");

    private Sources() {}

    static String text(String path) {
        return Scratch.read(Repository.path(path));
    }

    static Map<String, String> pieces(String path) {
        return Json.strings(Json.yaml(text(path)));
    }

    static Map<String, String> settings() {
        return pieces("alerts/src/settings.yaml");
    }

    static Pieces queries() {
        return new Pieces()
                .with(settings())
                .with(pieces("alerts/src/queries.yaml"))
                .with("labelsOf", query -> labelsOf(query.get(0)))
                .with("operand", query -> operand(query.get(0)));
    }

    /** `or` binds more loosely than `unless`, which would otherwise filter only its last part. */
    private static String operand(String query) {
        String outermost = query;
        while (PARENTHESES.matcher(outermost).find()) {
            outermost = PARENTHESES.matcher(outermost).replaceAll("");
        }
        return outermost.matches("(?s).*\\sor\\s.*") ? "(" + query + ")" : query;
    }

    private static String labelsOf(String query) {
        Map<String, List<String>> labels = new HashMap<>();
        for (Metric metric : Catalogue.metrics()) {
            metric.seriesNames().forEach(series -> labels.put(series, metric.labels()));
        }
        return METRIC.matcher(query)
                .results()
                .flatMap(found -> {
                    List<String> own = labels.get(found.group());
                    if (own == null) {
                        throw new IllegalArgumentException(found.group() + " is not in the catalogue");
                    }
                    return Stream.concat(
                            own.stream(), found.group().endsWith("_bucket") ? Stream.of("le") : Stream.of());
                })
                .distinct()
                .collect(joining(", "));
    }
}
