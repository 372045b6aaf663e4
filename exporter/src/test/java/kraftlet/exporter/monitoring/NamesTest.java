package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Metric;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A query with a wrong name is no error to Prometheus: it is silent for ever. */
class NamesTest {
    private static final Vocabulary VOCABULARY = new Vocabulary();

    @ParameterizedTest
    @MethodSource("kraftlet.exporter.monitoring.Rule#all")
    void aRuleNamesOnlyWhatExists(Rule rule) {
        assertThat(VOCABULARY.unknownInQuery(rule.expr())).isEmpty();
        assertThat(rule.annotations().values())
                .flatMap(VOCABULARY::unknownInTemplate)
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("kraftlet.exporter.monitoring.Dashboard#all")
    void aDashboardNamesOnlyWhatExists(Dashboard dashboard) {
        assertThat(dashboard.queries())
                .isNotEmpty()
                .flatMap(VOCABULARY::unknownInQuery)
                .isEmpty();
        for (String field : List.of("legendFormat", "description", "query")) {
            assertThat(dashboard.json().findValuesAsString(field))
                    .isNotEmpty()
                    .flatMap(VOCABULARY::unknownInTemplate)
                    .isEmpty();
        }
        assertThat(dashboard.json().findValues("renameByName"))
                .flatMap(columns -> List.copyOf(columns.propertyNames()))
                .isNotEmpty()
                .allMatch(column -> column.startsWith("Value") || VOCABULARY.isLabelOrValue(column));
    }

    @ParameterizedTest
    @MethodSource("kraftlet.exporter.monitoring.Page#all")
    void aPageNamesOnlyWhatExists(Page page) {
        assertThat(VOCABULARY.unknownInText(page.text())).isEmpty();
        assertThat(page.queries()).flatMap(VOCABULARY::unknownInQuery).isEmpty();
    }

    @Test
    void theTestsOfTheRulesAndTheRoutesNameOnlyWhatExists() throws IOException {
        List<Path> files = new ArrayList<>(RulesIT.testFiles());
        files.add(Routing.FILE);
        files.add(Fleet.RESOURCES.resolve("every-finding.prom"));

        assertThat(files)
                .allSatisfy(file ->
                        assertThat(VOCABULARY.unknownInText(Scratch.read(file))).isEmpty());
    }

    @Test
    void theRunbooksCoverEveryCauseAndInventNone() {
        Pattern word = Pattern.compile("`([a-z_]+)`");
        List<String> words = Page.runbooks().stream()
                .flatMap(runbook -> word.matcher(runbook.text()).results())
                .map(found -> found.group(1))
                .toList();

        assertThat(words).filteredOn(found -> found.contains("_")).allMatch(VOCABULARY::isLabelOrValue);
        assertThat(Cause.values()).extracting(Cause::label).isSubsetOf(words);
    }

    /** A label that the filter does not ignore would make it match nothing, and so let stale replicas through. */
    @Test
    void theFilterForStaleReplicasIgnoresEveryLabelOfTheMetric() {
        List<String> queries = new ArrayList<>();
        Rule.all().forEach(rule -> queries.add(rule.expr()));
        Dashboard.all().forEach(dashboard -> queries.addAll(dashboard.queries()));

        List<String> checked = new ArrayList<>();
        for (Metric metric : Catalogue.metrics()) {
            Pattern filtered = Pattern.compile(
                    "(?<![\\w:])" + metric.name() + "(?:\\{[^}]*})?[\\s)]*unless (ignoring \\([^)]*\\))");
            queries.stream().flatMap(query -> filtered.matcher(query).results()).forEach(filter -> {
                assertThat(Vocabulary.groupings(filter.group(1)).get(0))
                        .as(filter.group())
                        .contains("resource")
                        .containsAll(metric.labels());
                checked.add(metric.name());
            });
        }

        assertThat(checked)
                .contains(
                        "kraftlet_runtime_available",
                        "kraftlet_stuck_instances_max_duration_seconds",
                        "kraftlet_instance_stranded_duration_seconds",
                        "kraftlet_workload_stuck_duration_seconds");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            sum(kraftlet_node);kraftlet_node
            rate(kube_pods[5m]);kube_pods
            cluster:kraftlet_exporter:stale == 1;cluster:kraftlet_exporter:stale
            sum by (tenant) (kraftlet_nodes);tenant
            kraftlet_nodes{project="orchard"};project
            kraftlet_stuck_instances{cause="runtime_lost"};runtime_lost
            cluster:kraftlet_exporter:fresh{runtime="unikraft"};runtime
            ALERTS{alertname="KraftletDown"};KraftletDown
            """)
    void aWrongNameIsFound(String query, String name) {
        assertThat(VOCABULARY.unknownInQuery(query)).containsExactly(name);
    }
}
