package kraftlet.exporter.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Shown;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Scope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ViewsTest {
    private static final Snapshot CLUSTER = snapshot(
            node("small"),
            node("closed")
                    .status("allocatable: {cpu: 16, memory: 8Gi, pods: 110}")
                    .spec("unschedulable: true"),
            running("fine", "small").ownedBy("StatefulSet", "cache"),
            rejected("db-0").ownedBy("StatefulSet", "db").requests("cpu: 8"),
            object("Deployment", "idle").spec("replicas: 0"),
            bound("slow", "small"));

    private static Views views(Snapshot snapshot, Provenance.Origin origin) {
        return Shown.views(new Provenance("lab", origin), snapshot);
    }

    private static ReportView view(Snapshot snapshot, String query) {
        Filter filter = Filter.ALL;
        for (String pair : query.isEmpty() ? List.<String>of() : List.of(query.split("&", -1))) {
            String[] parts = pair.split("=", -1);
            filter = filter.with(Scope.Field.valueOf(parts[0]), parts[1]);
        }
        return views(snapshot, Provenance.Origin.LIVE).of(filter);
    }

    @Test
    void everyViewComesBackFromItsJsonUnchanged() throws IOException {
        List<Path> dumps;
        try (Stream<Path> files = Files.walk(SCENARIOS.getParent(), 2)) {
            dumps = files.filter(file -> file.toString().matches(".*/(scenarios|incidents)/[^/]*yaml"))
                    .toList();
        }

        assertThat(dumps).isNotEmpty().allSatisfy(dump -> {
            ReportView view = view(read(Files.readAllBytes(dump)), "");
            assertThat(Json.read(Json.write(view), ReportView.class)).isEqualTo(view);
        });
    }

    @Test
    void theAnswerOfAnOlderOrANewerExporterIsRead() {
        ReportView view = Json.read("""
                {"time": "2026-09-14T19:00:00Z", "stale": false, "omitted": 2, "later": {}, "findings": [], "notes": [],
                 "runtimes": [{"name": "unikraft", "available": false, "nodes": {"usable": 0}}],
                 "sources": [{"resource": "nodes", "state": "live", "ageSeconds": 12}]}""".getBytes(UTF_8), ReportView.class);

        assertThat(view.problems()).isEmpty();
        assertThat(Headline.of(view).level()).isEqualTo(Headline.Level.STUCK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{}", "[]", "<html>", "{\"status\": \"ok\"}"})
    void someOtherServersAnswerNeverReadsAsAHealthyCluster(String answer) {
        Stream.of(ReportView.class, FitView.class, DrainView.class)
                .forEach(type -> assertThatThrownBy(() -> Json.read(answer.getBytes(UTF_8), type))
                        .isInstanceOf(BadInputException.class));
    }

    @ParameterizedTest
    @ValueSource(strings = {"NAME=db", "NAME=db-0", "POD=db-0"})
    void oneNameGetsAVerdictPerNode(String query) {
        assertThat(view(CLUSTER, query).findings().get(0).nodes())
                .extracting(node -> node.name() + " " + node.cause())
                .containsExactly("closed nodes_cordoned", "small exceeds_node_size");
        assertThat(view(CLUSTER, "NAMESPACE=apps").findings())
                .hasSize(2)
                .allMatch(finding -> finding.nodes().isEmpty());
    }

    @ParameterizedTest
    @CsvSource({
        "POD=fine, true",
        "POD=cache, false",
        "NAME=idle&KIND=Deployment, true",
        "NAME=cache&KIND=statefulset, true",
        "NAME=cache&KIND=Deployment, false",
        "NAME=fine&NAMESPACE=other, false",
        "NODE=closed, true",
        "NODE=clsoed, false",
        "PROJECT=, false",
        "FAULT=tenant&CAUSE=no_pod,"
    })
    void aHealthyObjectIsToldFromAMisspeltName(String query, Boolean exists) {
        ReportView view = view(CLUSTER, query);

        assertThat(view.findings()).isEmpty();
        assertThat(view.outside()).isEqualTo(2);
        assertThat(view.exists()).isEqualTo(exists);
    }

    @ParameterizedTest
    @ValueSource(strings = {"NAME=vm", "NAME=vm&KIND=deployment&NAMESPACE=apps", "NAME=vm-5d9c7&KIND=ReplicaSet"})
    void aControllersNameFindsItsPodsThatAreInstances(String query) {
        Snapshot cluster = snapshot(
                node("a"),
                rejected("vm-5d9c7-x")
                        .labels(MANAGED + ", pod-template-hash: 5d9c7")
                        .ownedBy("ReplicaSet", "vm-5d9c7"),
                rejected("other").labels(MANAGED));

        assertThat(view(cluster, query).findings())
                .extracting(FindingView::name)
                .containsExactly("vm-5d9c7-x");
    }

    @Test
    void theHeadlineIsHealthyOnlyWhenNothingIsWrongOrUnknown() {
        Snapshot healthy = snapshot(node("a"), running("up", "a"));
        Snapshot stale = degraded(healthy, ApiResource.PODS, SourceHealth.State.STALE, true, NOW.minusSeconds(106));

        assertThat(Stream.of(
                                healthy,
                                snapshot(node("a")),
                                snapshot(lostNode("k", 600).labels(KRAFTLET)),
                                snapshot(node("a"), rejected("huge").requests("cpu: 64")),
                                CLUSTER,
                                stale)
                        .map(snapshot -> Headline.of(view(snapshot, "")).level().label()))
                .containsExactly("healthy", "healthy", "warning", "tenant", "stuck", "stale");
        assertThat(view(stale, "").asOf()).isEqualTo(NOW.minusSeconds(106));
        assertThat(Headline.of(views(snapshot(node("a")), Provenance.Origin.FILE)
                                .of(Filter.ALL))
                        .level())
                .isEqualTo(Headline.Level.UNKNOWN);
    }
}
