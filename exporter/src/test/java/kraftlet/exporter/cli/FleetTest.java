package kraftlet.exporter.cli;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.app.Application;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetTest {
    private static final Object[] IDLE = {node("a"), running("fine", "a")};
    private static final Object[] ROOMY = {node("k").labels(KRAFTLET), running("fine", "k")};
    private static final Object[] STUCK = {node("a"), rejected("huge").requests("cpu: 64")};

    @TempDir
    Path folder;

    private Path dump(String name, Object... items) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), yaml(items));
    }

    private static List<String> each(Run run, String field) {
        return run.json()
                .get("clusters")
                .valueStream()
                .map(cluster -> cluster.path(field).asString(""))
                .toList();
    }

    @Test
    void theDemoIsTheIncidentsWholeFleet() {
        Run run = Run.of("fleet", "--demo").assertStatus(1);

        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .containsPattern("WORST PROBLEM\nus-west-1-alice +stuck +no +0 +0 +3 +runtime_missing")
                .containsPattern("\nus-central-1-lab +ok +yes +2 +11 +0\n")
                .endsWith("17 clusters: 2 stuck, 15 ok. 1 is known to serve unikraft.\n");
    }

    @Test
    void withFitsOptionsItSaysWhichClustersCanTakeIt() {
        assertThat(Run.of("fleet", "--demo", "--size", "d1-standard-2", "--replicas", "11")
                        .assertStatus(0)
                        .out())
                .containsPattern("LIMITED BY\nus-central-1-lab .* yes +11 ")
                .contains("1 of 17 clusters can take", "Total: room for 11.");
        assertThat(Run.of("fleet", "--demo", "--size", "d1-standard-2", "--replicas", "12")
                        .assertStatus(1)
                        .out())
                .containsPattern("us-central-1-lab .* no +11 .*; needs 1 more node\n");
    }

    @Test
    void whatIsNotKnownDecidesTheStatusOnlyWhereItCouldChangeTheAnswer() throws IOException {
        Path idle = dump("idle.yaml", IDLE);
        Path missing = folder.resolve("missing.yaml");

        Run.of("fleet", "--from-file", idle).assertStatus(0);
        Run.of("fleet", "--from-file", idle, missing).assertStatus(2);
        Run.of("fleet", "--from-file", idle, dump("no-pod.yaml", node("a"))).assertStatus(2);
        Run.of("fleet", "--from-file", dump("stuck.yaml", STUCK), "--from-file", missing)
                .assertStatus(1);
        Run.of("fleet", "--size", "d1-standard-2", "--from-file", idle, missing).assertStatus(2);
        Run.of("fleet", "--size", "d1-standard-2", "--from-file", dump("roomy.yaml", ROOMY), missing)
                .assertStatus(0);
    }

    @Test
    void aClusterThatDoesNotAnswerIsUnknownWithTheReason() throws IOException {
        try (ServerSocket mute = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String address = "http://127.0.0.1:" + mute.getLocalPort();
            Path kubeconfig = Files.writeString(folder.resolve("kubeconfig"), """
                    contexts: [{name: mute, context: {cluster: k}}, {name: broken, context: {cluster: gone}}]
                    clusters: [{name: k, cluster: {server: '%s'}}]
                    """.formatted(address));

            Run run = Run.of(
                    "fleet",
                    "--all-contexts",
                    "--kubeconfig",
                    kubeconfig,
                    "--from-file",
                    dump("idle.yaml", IDLE),
                    "--server",
                    address,
                    "--timeout",
                    "300ms",
                    "-o",
                    "json");

            assertThat(each(run.assertStatus(2), "cluster")).containsExactly("broken", "mute", "idle", address);
            assertThat(each(run, "state")).containsExactly("unknown", "unknown", "ok", "unknown");
            assertThat(each(run, "error"))
                    .satisfiesExactly(
                            error -> assertThat(error).contains("names no cluster"),
                            error -> assertThat(error).contains("no answer in 300ms"),
                            error -> assertThat(error).isEmpty(),
                            error -> assertThat(error).contains("no answer in 300ms"));
        }
    }

    @Test
    void anExporterWithStaleDataIsUnknownAndNeverFits() {
        try (Application exporter =
                ServerOptionTest.exporter(ServerOptionTest.stale(ROOMY)).start()) {
            assertThat(Run.of("fleet", "--server", exporter.url())
                            .assertStatus(2)
                            .out())
                    .containsPattern(
                            "lab +unknown +\\? +\\? +\\? +\\? +stale data: cannot read pods: HTTP 500; last confirmed 10m ago");
            Run.of("fleet", "--server", exporter.url(), "--size", "d1-standard-2")
                    .assertStatus(2);
        }
    }

    @Test
    void aDumpOfNodesAloneIsNeverAYesAndCountsForNothing() throws IOException {
        Run run = Run.of(
                "fleet",
                "--size",
                "d1-standard-2",
                "--from-file",
                dump("nodes.yaml", node("k").labels(KRAFTLET)),
                dump("a.yaml", ROOMY),
                dump("b.yaml", ROOMY));

        assertThat(run.assertStatus(0).out())
                .containsPattern("\nnodes +unknown [ ?]+ unknown ")
                .contains("2 of 3 clusters", "Total: room for at least 8.");
    }

    @Test
    void whatAHubAdvertisesStandsBesideWhatServes() throws IOException {
        Stream<String> members = Stream.of("idle", "roomy", "unasked")
                .map(name -> "{apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: " + name
                        + ", labels: {compute.datumapis.com/runtime-class.unikernel: 'true'}}}");
        Path hub = dump("hub.yaml", Stream.concat(Stream.of(IDLE), members).toArray());

        assertThat(Run.of("fleet", "--from-file", hub, dump("idle.yaml", IDLE), dump("roomy.yaml", ROOMY))
                        .out())
                .containsPattern("\nidle +ok +no \\(advertised\\)")
                .containsPattern("\nroomy +ok +yes \\(advertised\\)")
                .contains("unikraft is advertised and not serving in idle.", "not known to serve, in unasked.");
        try (Application exporter =
                ServerOptionTest.exporter(read(Files.readAllBytes(hub))).start()) {
            assertThat(Http.body(Http.get(exporter.url())))
                    .contains("This hub advertises unikraft", "idle, roomy, unasked");
            assertThat(Json.parse(Http.body(Http.get(exporter.url() + "/api/v1/runtimes")))
                            .get("advertised"))
                    .hasSize(3);
        }
    }

    @Test
    void clustersOfOneNameAreToldApart() throws IOException {
        Path east = dump("east/dump.yaml", IDLE);
        Path west = dump("west/dump.yaml", IDLE);

        assertThat(each(Run.of("fleet", "-o", "json", "--from-file", east, west), "cluster"))
                .containsExactly(east.toString(), west.toString());
    }

    @Test
    void aTerminalSeesProgressWhichIsThenErased() {
        assertThat(Run.on(true, Map.of(), "", "fleet", "--demo").err())
                .contains(" of 17 clusters read")
                .endsWith("\r\033[K");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fleet | give --all-contexts",
                "fleet --demo --context a | --demo alone",
                "fleet --from-file a --kubeconfig b | --kubeconfig goes with",
                "fleet --all-contexts --kubeconfig nowhere | no such file",
                "fleet --server nonsense | not an exporter's address",
                "fleet --demo --size huge | huge",
                "fleet --demo --cpu lots --memory 1Gi | not a quantity"
            })
    void aMistakeOfTheUsersIsOneLineAndNotSeventeenUnknowns(String command, String cause) {
        Run.of((Object[]) command.split(" ", -1)).assertRefused(cause);
    }
}
