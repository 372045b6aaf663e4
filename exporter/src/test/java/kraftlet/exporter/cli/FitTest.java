package kraftlet.exporter.cli;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.app.Application;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** {@code fit} and {@code drain-check}. Every node has 4 cpu and 8Gi. */
class FitTest {
    private static final Object[] CLUSTER = {
        node("a"),
        node("b"),
        node("kraftlet-a")
                .labels(KRAFTLET)
                .spec("taints: [{key: virtual-kubelet.io/provider, value: ukc, effect: NoSchedule}]"),
        running("web", "b").requests("cpu: 1").ownedBy("StatefulSet", "web"),
        running("vm", "kraftlet-a")
                .labels(MANAGED)
                .requests("cpu: 1, memory: 2Gi")
                .spec("nodeSelector: {" + KRAFTLET
                        + "}, tolerations: [{key: virtual-kubelet.io/provider, operator: Exists}]")
    };
    private static final String MANIFEST = """
            apiVersion: v1
            kind: Service
            metadata: {name: shop}
            spec: {ports: [{port: 80}]}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: shop}
            spec:
              replicas: 3
              selector: {matchLabels: {app: shop}}
              template: {metadata: {labels: {app: shop}}, spec: {containers: [{name: app, image: v1, env: [{name: TOKEN, value: hunter2}], resources: {limits: {cpu: 2}}}]}}
            """;
    private static final String TOO_BIG = """
            ---
            {apiVersion: v1, kind: Pod, metadata: {name: big}, spec: {containers: [{name: app, image: v1, resources: {requests: {cpu: 64}}}]}}
            """;

    private Path dump;

    @BeforeEach
    void writeTheDump(@TempDir Path folder) throws IOException {
        dump = Files.writeString(folder.resolve("lab.yaml"), yaml(CLUSTER));
    }

    private static Run run(String input, String command, Object... more) {
        return Run.withInput(
                input,
                Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(more))
                        .toArray());
    }

    private Run ask(String input, String command) {
        return run(input, command, "--from-file", dump, "--at", NOW);
    }

    @Test
    void saysHowManyInstancesFitAndWhatStopsTheNext() {
        assertThat(ask("", "fit --size d1-standard-2 --replicas 3")
                        .assertStatus(0)
                        .out())
                .startsWith("lab: Fits: ")
                .contains("3 wanted, room for 3.")
                .containsPattern("kraftlet-a +3 +insufficient_capacity")
                .containsPattern("\nb +0 +no_matching_node");
        assertThat(ask("", "fit --size d1-standard-2 --replicas 4")
                        .assertStatus(1)
                        .out())
                .startsWith("lab: Does not fit")
                .contains("Remedy", "1 more node like kraftlet-a");

        JsonNode answer =
                ask("", "fit --cpu 500m --memory 3Gi -o json").assertStatus(0).json();
        assertThat(answer.get("copies").asInt()).isEqualTo(2);
        assertThat(answer.get("detail").asString()).isEqualTo("memory");
        assertThat(answer.get("cluster").asString()).isEqualTo("lab");
    }

    @Test
    void aManifestFitsOnlyIfEachWorkloadDoes() {
        assertThat(ask(MANIFEST, "fit -f -").assertStatus(0).out())
                .contains("shop; 3 wanted, room for 3.")
                .doesNotContain("hunter2");
        ask(MANIFEST, "fit -f - --replicas 4").assertStatus(1);
        assertThat(ask(MANIFEST + TOO_BIG, "fit -f -").assertStatus(1).out())
                .contains("1 of 2 workloads", "shop", "big", "exceeds_node_size");
    }

    @Test
    void drainingAHostStrandsTheInstancesOfItsKraftlet() {
        assertThat(ask("", "drain-check node/b").assertStatus(0).out())
                .startsWith("lab: Safe to drain b.\n1 pod would move");
        assertThat(ask("", "drain-check a").assertStatus(1).out())
                .contains("Not safe to drain a, kraftlet-a", "apps/vm, on kraftlet-a");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fit | give one of",
                "fit --replicas 2 | give one of",
                "fit -f - --size d1-standard-2 | give one of",
                "fit -f a -f b | give one -f",
                "fit -f nowhere.yaml | nowhere.yaml: no such file",
                "fit -f - | standard input",
                "fit --cpu 1 --memory 2GB | --memory: '2GB' is not a quantity",
                "fit --cpu=-1 --memory 1Gi | negative",
                "fit --size huge | huge",
                "fit --runtime kata --size d1-standard-2 | kata",
                "fit --size d1-standard-2 --replicas 0 | from 1 to 10000",
                "fit --size d1-standard-2 --add-node -1 | from 0 to 5000",
                "fit --size d1-standard-2 --without-node typo | typo",
                "drain-check | NODE",
                "drain-check a typo | typo"
            })
    void aBadQuestionGivesOneLine(String command, String cause) {
        ask("kind: Other\n", command).assertRefused(cause);
    }

    @Test
    void memoryWithAMistakenUnitGetsAWarning() {
        assertThat(ask("", "fit --cpu 1 --memory 512m").err()).contains("only 1 byte");
        assertThat(ask("", "fit --cpu 1 --memory 512Mi").err()).isEmpty();
    }

    @Test
    void standardInputIsReadOnlyOnce() {
        Run.onDump(yaml(CLUSTER), "fit", "-f", "-").assertRefused("not both");
    }

    @Test
    void aDumpWithNoPodIsNoReasonToDrain() {
        String nodes = yaml(node("a"), node("b"));

        Run.onDump(nodes, "drain-check", "a").assertRefused("no pod");
        assertThat(Run.onDump(
                                nodes,
                                "fit",
                                "-f",
                                Scratch.file("shop.yaml", MANIFEST).toString())
                        .assertStatus(2)
                        .out())
                .contains("Not known", "no pod");
    }

    @Test
    void anExporterAnswersAsTheCommandsThemselvesWould() {
        try (Application exporter = ServerOptionTest.exporter(snapshot(CLUSTER)).start()) {
            for (String command : List.of(
                    "fit --size d1-standard-2",
                    "fit --cpu +1 --memory 1e9 --replicas 9 -o json",
                    "fit -f -",
                    "fit -f - --replicas 4 -o json",
                    "fit -f - -n apps --add-node 2 --without-node b",
                    "fit --size d1-standard-2 --replicas 9 --add-node 1 --without-node b",
                    "fit --size huge",
                    "drain-check a b",
                    "drain-check b -o json",
                    "drain-check typo")) {
                assertThat(run(MANIFEST + TOO_BIG, command, "--server", exporter.url()))
                        .as(command)
                        .isEqualTo(ask(MANIFEST + TOO_BIG, command));
            }
        }
    }

    @Test
    void anExporterRefusesAManifestThatWouldTakeTooMuchWorkAndAnswersTheNext() {
        String terms = IntStream.range(0, 100)
                .mapToObj(i -> "{topologyKey: k" + i + ", labelSelector: {}}")
                .collect(Collectors.joining(", "));
        String costly =
                "kind: List\nitems:\n- {apiVersion: v1, kind: Pod, metadata: {generateName: p}, spec: &spec {containers: [{name: a, image: v1}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: ["
                        + terms + "]}}}}\n"
                        + "- {apiVersion: v1, kind: Pod, metadata: {generateName: p}, spec: *spec}\n".repeat(99);
        try (Application exporter = ServerOptionTest.exporter(snapshot(CLUSTER)).start()) {
            run(costly, "fit -f -", "--server", exporter.url()).assertRefused("more work than the limit");
            run(MANIFEST, "fit -f -", "--server", exporter.url()).assertStatus(0);
        }
    }

    @Test
    void staleDataIsNeverAYes() {
        try (Application exporter =
                ServerOptionTest.exporter(ServerOptionTest.stale(CLUSTER)).start()) {
            for (String command : List.of("fit --size d1-standard-2", "drain-check b")) {
                assertThat(run("", command, "--server", exporter.url())
                                .assertStatus(2)
                                .out())
                        .startsWith("lab: Not known, as the data is stale");
            }
        }
    }
}
