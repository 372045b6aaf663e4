package kraftlet.exporter.monitoring;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Metric;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Starts;

/** The metrics, labels, label values and alerts that exist, and the names in a text that are none of them. */
final class Vocabulary {
    private static final Set<String> TARGET_LABELS =
            Set.of("cluster", "region", "instance", "job", "service_instance_id", "__name__");
    private static final Set<String> FOREIGN_METRICS = Set.of("up", "ALERTS", "kube_pod_container_resource_requests");
    private static final Set<String> FOREIGN_LABELS =
            Set.of("alertname", "alertstate", "namespace", "pod", "container");
    private static final Set<String> KEYWORDS =
            Set.of("and", "or", "unless", "bool", "offset", "group_left", "group_right");

    private static final Pattern OUR_METRIC = Pattern.compile("(?<![\\w:])(?:\\w+:kraftlet_[\\w:]*\\w|kraftlet_\\w*)");
    private static final Pattern ALERT = Pattern.compile("\\bKraftlet[A-Z]\\w+");
    private static final Pattern SELECTOR = Pattern.compile("([\\w:]*kraftlet_[\\w:]+)\\{([^{}]*)}");
    private static final Pattern MATCHER = Pattern.compile("(\\w+)\\s*(?:=~|!~|!=|=)\\s*(?:[\"']([^\"']*)[\"']|%q)");
    private static final Pattern GROUPING =
            Pattern.compile("\\b(?:by|without|on|ignoring|group_left|group_right)\\s*\\(([\\w,\\s]*)\\)");
    private static final Pattern TEMPLATE_LABEL =
            Pattern.compile("(?:\\$labels\\.|\\blabel \"|sortByLabel \"|\\{\\{(?=\\w+}}))(\\w+)");
    private static final Pattern BARE_NAME = Pattern.compile("(?<![\\w:.])[a-zA-Z_][\\w:]*+(?!\\s*\\()");

    private final Map<String, Set<String>> metrics = new HashMap<>();
    private final Set<String> labels = new HashSet<>(TARGET_LABELS);
    private final Set<String> alerts = new HashSet<>();
    private final Map<String, List<String>> values = Map.of(
            "cause", names(Cause.values()),
            "fault", names(Fault.values()),
            "result", names(Starts.Result.values()),
            "subject", List.of("instance", "workload"),
            "scope", List.of("instance", "outage", "shared"),
            "node_type", List.of("physical", "virtual"),
            "state", names(NodeState.values(), InstanceState.values(), SourceHealth.State.values()),
            "resource",
                    Stream.concat(
                                    Arrays.stream(ApiResource.values()).map(ApiResource::plural),
                                    Stream.of("cpu", "memory"))
                            .toList());

    Vocabulary() {
        Catalogue.metrics().forEach(metric -> {
            Set<String> own = new HashSet<>(metric.labels());
            metrics.put(metric.name(), own);
            metric.seriesNames().forEach(series -> metrics.put(series, own));
            if (metric.type() == Metric.Type.HISTOGRAM) {
                own.add("le");
            }
        });
        for (Rule rule : Rule.all()) {
            if (rule.isAlert()) {
                alerts.add(rule.name());
            } else {
                // A recording's outermost aggregation gives its labels.
                metrics.put(rule.name(), Set.copyOf(groupings(rule.expr()).get(0)));
            }
        }
        metrics.values().forEach(labels::addAll);
        labels.addAll(FOREIGN_LABELS);
        // Made by count_values.
        labels.add("began");
    }

    /** For prose or anything else: our metrics, their selectors, and alerts. A name that ends in _ is a prefix. */
    List<String> unknownInText(String text) {
        List<String> unknown = new ArrayList<>();
        all(OUR_METRIC, text)
                .map(MatchResult::group)
                .filter(name -> !metrics.containsKey(name) && !isPrefix(name))
                .forEach(unknown::add);
        all(ALERT, text)
                .map(MatchResult::group)
                .filter(name -> !alerts.contains(name))
                .forEach(unknown::add);
        all(SELECTOR, text)
                .filter(selector -> metrics.containsKey(selector.group(1)))
                .forEach(selector -> all(MATCHER, selector.group(2))
                        .forEach(matcher -> checkMatcher(selector.group(1), matcher, unknown)));
        return unknown;
    }

    /** For an annotation or a legend, which may hold pieces of queries. */
    List<String> unknownInTemplate(String template) {
        List<String> unknown = unknownInText(template);
        Stream.of(
                        groupings(template).stream().flatMap(List::stream),
                        all(MATCHER, template).map(matcher -> matcher.group(1)),
                        all(TEMPLATE_LABEL, template).map(label -> label.group(1)))
                .flatMap(names -> names)
                .filter(label -> !labels.contains(label) && !unknown.contains(label))
                .forEach(unknown::add);
        return unknown;
    }

    /** For a whole query, in which every name is checked, ours or not. */
    List<String> unknownInQuery(String query) {
        List<String> unknown = unknownInTemplate(query);
        String bare = GROUPING.matcher(
                        query.replaceAll("#.*|\"[^\"]*\"|'[^']*'", "").replaceAll("\\{[^}]*}|\\[[^]]*]", ""))
                .replaceAll("");
        all(BARE_NAME, bare)
                .map(MatchResult::group)
                .filter(name -> !KEYWORDS.contains(name) && !FOREIGN_METRICS.contains(name))
                .filter(name ->
                        !metrics.containsKey(name) && !name.matches("(process|jvm)_.+") && !unknown.contains(name))
                .forEach(unknown::add);
        return unknown;
    }

    /** Whether this is a label, or a value of one whose values are fixed. */
    boolean isLabelOrValue(String word) {
        return labels.contains(word) || values.values().stream().anyMatch(fixed -> fixed.contains(word));
    }

    /** The label lists of by, on, ignoring and their kin, in order. */
    static List<List<String>> groupings(String query) {
        return all(GROUPING, query)
                .map(grouping -> all(Pattern.compile("\\w+"), grouping.group(1))
                        .map(MatchResult::group)
                        .toList())
                .toList();
    }

    private void checkMatcher(String metric, MatchResult matcher, List<String> unknown) {
        String label = matcher.group(1);
        // The dashboards put the project variable on the totals on purpose: see docs/dashboards.md.
        boolean isAllProjects =
                metric.startsWith("kraftlet_stuck_instances") && matcher.group().equals("project=~\"$project\"");
        if (!metrics.get(metric).contains(label) && !TARGET_LABELS.contains(label) && !isAllProjects) {
            unknown.add(label);
        } else if (values.containsKey(label)
                && matcher.group(2) != null
                && matcher.group(2).matches("[\\w|]+")) {
            Arrays.stream(matcher.group(2).split("\\|", -1))
                    .filter(value -> !values.get(label).contains(value))
                    .forEach(unknown::add);
        }
    }

    private boolean isPrefix(String name) {
        return name.endsWith("_") && metrics.keySet().stream().anyMatch(metric -> metric.startsWith(name));
    }

    private static List<String> names(Labelled[]... constants) {
        return Arrays.stream(constants)
                .flatMap(Arrays::stream)
                .map(Labelled::label)
                .toList();
    }

    private static Stream<MatchResult> all(Pattern pattern, String text) {
        return pattern.matcher(text).results();
    }
}
