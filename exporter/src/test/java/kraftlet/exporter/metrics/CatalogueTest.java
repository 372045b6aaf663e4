package kraftlet.exporter.metrics;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.history.History;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Autoscaler;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.Problem;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.testkit.Sample;
import kraftlet.exporter.testkit.Scrape;
import org.junit.jupiter.api.Test;

class CatalogueTest {
    private static final Path GOLDEN = Path.of("src/test/resources/golden-scrape.txt");
    private static final String UNSCHEDULABLE = "kraftlet_instance_unschedulable_duration_seconds";

    private static Scrape scrape(Report report, int maxSeries) {
        return Scrape.parse(new Exposition(new Catalogue(maxSeries)).write(report, Exposition.contentType(null)));
    }

    /** Run with -Dgolden.update after a change that is meant. */
    @Test
    void aClusterWithOneOfEverythingGivesTheGoldenScrape() throws IOException {
        Report report = judge(
                node("worker"),
                node("kraftlet-1").labels(KRAFTLET),
                lostNode("kraftlet-2", 600).labels(KRAFTLET),
                running("up", "kraftlet-1").labels(MANAGED).requests("cpu: 3, memory: 2Gi"),
                running("lost", "kraftlet-2").labels(MANAGED),
                rejected("big").spec("nodeSelector: {" + KRAFTLET + "}").requests("cpu: 5"),
                rejected("db-0").ownedBy("StatefulSet", "db").spec("nodeSelector: {disk: ssd}"));
        String ours = scrape(report, 5000)
                .text()
                .lines()
                .filter(line -> line.contains("kraftlet_"))
                .collect(Collectors.joining("\n", "", "\n"))
                .replace(Build.VERSION, "VERSION");
        if (System.getProperty("golden.update") != null) {
            Files.writeString(GOLDEN, ours);
        }

        assertThat(ours).isEqualTo(Files.readString(GOLDEN));
        assertThat(Catalogue.metrics())
                .flatExtracting(Metric::seriesNames)
                .filteredOn(name -> !ours.contains("\n" + name + "{") && !ours.contains("\n" + name + " "))
                .as("every other metric has its value in the golden scrape")
                .containsExactly(
                        "kraftlet_runtime_advertised",
                        "kraftlet_instance_fault_duration_seconds",
                        "kraftlet_outage_duration_seconds",
                        "kraftlet_shared_unexplained_duration_seconds",
                        "kraftlet_stuck_instance_info",
                        "kraftlet_stuck_instances_autoscaler",
                        "kraftlet_stuck_instances_caused_by",
                        "kraftlet_stuck_instance_seconds_total",
                        "kraftlet_wanted_instance_seconds_total",
                        "kraftlet_stuck_instances_change_timestamp_seconds",
                        "kraftlet_exporter_diagnosis_duration_seconds");
    }

    @Test
    void aPageCanNameTheFailingAgentAndTheOwnersNames() throws IOException {
        Path dump = SCENARIOS.resolveSibling("incidents/kraftlet-agent-crash-loop.yaml");

        Scrape scrape = scrape(Diagnosis.DEFAULT.report(read(Files.readAllBytes(dump)), NOW), 5000);

        assertThat(scrape.series("kraftlet_stuck_instances_caused_by"))
                .singleElement()
                .matches(sample -> sample.has(
                        "cause",
                        "runtime_missing",
                        "culprit_namespace",
                        "unikraft-system",
                        "culprit_kind",
                        "DaemonSet",
                        "culprit_name",
                        "kraftlet",
                        "culprit_cause",
                        "crash_looping"));
        assertThat(scrape.series("kraftlet_stuck_instance_info"))
                .singleElement()
                .matches(sample -> sample.has(
                        "instance_name",
                        "web-0",
                        "project",
                        "orchard",
                        "location",
                        "us-central-1",
                        "workload",
                        "web",
                        "upstream_namespace",
                        "default"));
    }

    @Test
    void theLastDiagnosisIsTimedOnceThereHasBeenOne() {
        Catalogue timed = new Catalogue(1, () -> Optional.of(Duration.ofMillis(250)), () -> History.NONE);

        Scrape scrape = Scrape.parse(new Exposition(timed).write(judge(node("a")), Exposition.contentType(null)));

        assertThat(scrape.value("kraftlet_exporter_diagnosis_duration_seconds")).isEqualTo(0.25);
    }

    @Test
    void theMetricsPageListsExactlyTheCatalogue() throws IOException {
        List<String> rows = Files.readAllLines(Path.of("../docs/metrics.md")).stream()
                .filter(line -> line.startsWith("| `kraftlet_"))
                .toList();

        assertThat(rows)
                .containsExactlyElementsOf(Catalogue.metrics().stream()
                        .map(metric -> "| `" + metric.name() + "` | " + String.join(", ", metric.labels()) + " | "
                                + metric.help() + " |")
                        .toList());
    }

    @Test
    void noLabelIsOneThatAScrapeAdds() {
        assertThat(Catalogue.metrics())
                .flatExtracting(Metric::labels)
                .doesNotContain("instance", "job", "namespace", "pod", "node", "cluster", "region");
    }

    @Test
    void beforeTheFirstListOnlyTheExportersOwnMetricsAreServed() {
        Snapshot syncing =
                degraded(snapshot(node("a")), ApiResource.PODS, SourceHealth.State.SYNCING, false, NOW.minusSeconds(7));

        Scrape scrape = scrape(Diagnosis.DEFAULT.report(syncing, NOW), 5000);

        assertThat(scrape.samples())
                .extracting(Sample::name)
                .allMatch(name -> name.matches("(kraftlet_exporter|process|jvm)_.*"));
        assertThat(scrape.value("kraftlet_exporter_data_age_seconds", "resource", "pods"))
                .isEqualTo(7);
    }

    @Test
    void aFloodInOneProjectLeavesTheTotalsExactAndHidesNothingElse() {
        List<Object> items = new ArrayList<>();
        items.add(node("a"));
        IntStream.range(0, 20_000)
                .forEach(i -> items.add(rejected("flood-" + i, 100_000 - i).labels(MANAGED)));
        items.add(rejected("alone", 5).labels(MANAGED).metadata("namespace: other"));
        items.add(bound("other-cause", "a").labels(MANAGED));
        items.add(rejected("workload", 5));

        Scrape scrape = scrape(judge(items.toArray()), 5000);

        assertThat(scrape.value("kraftlet_stuck_instances", "cause", "runtime_missing"))
                .isEqualTo(20_001);
        assertThat(scrape.value("kraftlet_stuck_instances_max_duration_seconds", "cause", "runtime_missing"))
                .isEqualTo(100_000);
        assertThat(scrape.series(UNSCHEDULABLE))
                .hasSize(4999)
                .extracting(sample -> sample.label("instance_name"))
                .contains("alone", "flood-0", "flood-4997")
                .doesNotContain("flood-4998");
        assertThat(scrape.series("kraftlet_instance_stranded_duration_seconds")).hasSize(1);
        assertThat(scrape.series("kraftlet_workload_stuck_pods")).hasSize(1);
        assertThat(scrape.value("kraftlet_exporter_series_dropped", "subject", "instance"))
                .isEqualTo(15_002);
        assertThat(scrape.value("kraftlet_exporter_series_dropped", "subject", "workload"))
                .isZero();
    }

    @Test
    void noLabelGrowsWithWhatATenantWrites() {
        String huge = "x".repeat(10_000);
        Scrape scrape = scrape(judge(node("a"), pod("p").ownedBy(huge, huge).spec("schedulerName: " + huge)), 5000);

        assertThat(scrape.series("kraftlet_workload_stuck_pods"))
                .singleElement()
                .satisfies(sample -> assertThat(sample.labels().values()).allMatch(value -> value.length() <= 253));
    }

    @Test
    void textFromTheClusterStaysInsideItsLabel() {
        Scrape scrape =
                scrape(judge(node("a"), pod("p").spec("schedulerName: \"x\\\"} 1\\nforged{a=\\\"\\\\\"")), 5000);

        assertThat(scrape.series("forged")).isEmpty();
        assertThat(scrape.series("kraftlet_workload_stuck_pods"))
                .extracting(sample -> sample.label("detail"))
                .containsExactly("x\"} 1\\nforged{a=\"\\");
    }

    @Test
    void noLabelHoldsAControlOrBidirectionalCharacterAndNoSeriesRepeats() {
        Scrape scrape = scrape(
                judge(
                        node("a"),
                        pod("escape")
                                .ownedBy("\"K\\e[2J\"", "\"a\\u202eb\\u2066\\x85\"")
                                .spec("schedulerName: \"s\\t\""),
                        pod("spelt").spec("schedulerName: 's\\u0009'"),
                        pod("long").spec("schedulerName: \"" + "\\a".repeat(200) + "\""),
                        pod("plain").spec("schedulerName: über")),
                5000);

        assertThat(scrape.samples())
                .flatExtracting(sample -> sample.labels().values())
                .contains("über")
                .allMatch(value -> value.length() <= 253)
                .noneMatch(value -> value.matches("(?s).*[\\p{Cc}\\p{Cf}].*"));
        assertThat(scrape.samples())
                .extracting(sample -> sample.name() + sample.labels())
                .doesNotHaveDuplicates();
        assertThat(scrape.value("kraftlet_problem_findings", "detail", "s\\u0009"))
                .isEqualTo(2);
    }

    @Test
    void aFloodOfProblemsOfOneCauseHidesNoOtherCause() {
        List<Object> items =
                new ArrayList<>(List.of(node("a"), rejected("young", 70).spec("nodeSelector: {a: b}")));
        IntStream.range(0, 50).forEach(i -> items.add(pod("p" + i).spec("schedulerName: s" + i / 2)));

        Scrape scrape = scrape(judge(items.toArray()), 3);

        assertThat(scrape.series("kraftlet_problem_findings"))
                .extracting(sample -> sample.label("cause") + " " + sample.value())
                .containsExactly("scheduler_silent 2.0", "scheduler_silent 2.0", "no_matching_node 1.0");
        assertThat(scrape.value("kraftlet_exporter_problems_dropped")).isEqualTo(23);
    }

    @Test
    void oneCauseIsCountedApartForEachPartyAtFault() {
        Finding stuck = only(node("a"), bound("p", "a").labels(MANAGED));
        List<Finding> findings = List.of(
                blamed(stuck, "a", Fault.PLATFORM), blamed(stuck, "b", Fault.TENANT), blamed(stuck, "c", Fault.TENANT));
        Report base = judge(node("a"));

        Scrape scrape = scrape(
                new Report(
                        NOW,
                        base.sources(),
                        Coverage.WHOLE,
                        Map.of(),
                        true,
                        base.census(),
                        findings,
                        List.of(),
                        NOW,
                        Problem.of(findings),
                        Report.Backlog.NONE),
                5000);

        assertThat(scrape.value("kraftlet_stuck_instances", "fault", "platform"))
                .isEqualTo(1);
        assertThat(scrape.value("kraftlet_stuck_instances", "fault", "tenant")).isEqualTo(2);
        assertThat(scrape.value("kraftlet_stuck_instances_autoscaler", "autoscaler", "failed"))
                .isEqualTo(1);
        assertThat(scrape.series("kraftlet_instance_stranded_duration_seconds"))
                .extracting(sample -> sample.label("fault"))
                .containsExactly("platform", "tenant", "tenant");
    }

    private static Finding blamed(Finding like, String name, Fault fault) {
        return new Finding(
                new ObjectRef(like.kind(), new Key("apps", name)),
                like.tenancy(),
                like.cause(),
                like.state(),
                like.words(),
                new Finding.Blame(fault, "", ""),
                like.clocks(),
                like.replicas(),
                new Finding.Grounds("", List.of(), List.of(), Autoscaler.FAILED, null, List.of(), true));
    }
}
