package kraftlet.exporter.cli;

import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.SCENARIOS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only the packaged jar, as a process, can show. */
@Execution(ExecutionMode.CONCURRENT)
class ProcessIT {
    @TempDir
    Path folder;

    private static void assertRefused(Command command, String cause) {
        Command.Result result = command.run();
        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr()).hasLineCount(1).contains(cause);
    }

    private String kubeconfig(int port) throws IOException {
        return Files.writeString(folder.resolve("kubeconfig"), """
                current-context: c
                contexts: [{name: c, context: {cluster: k}}]
                clusters: [{name: k, cluster: {server: 'http://127.0.0.1:%d'}}]
                """.formatted(port))
                .toString();
    }

    @Test
    void noClusterConfiguredIsOneLine() {
        assertRefused(
                Exporter.command("--web.listen-address", "127.0.0.1:0")
                        .env("KUBECONFIG", folder.resolve("none").toString()),
                "no cluster is configured");
    }

    @Test
    void aPortInUseIsOneLine() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + taken.getLocalPort();
            assertRefused(
                    Exporter.command("--kubeconfig", kubeconfig(Loopback.freePort()), "--web.listen-address", address),
                    address + ": Address already in use");
        }
    }

    @Test
    void anUnreachableServerIsNoReasonToExitAndSigtermEndsItCleanly() throws IOException {
        try (Exporter exporter =
                Exporter.with("--kubeconfig", kubeconfig(Loopback.freePort())).start()) {
            Wait.patiently().until(() -> exporter.program().log().contains("Cannot read pods"));

            assertThat(exporter.program().terminate(Wait.PATIENCE)).isZero();
            assertThat(exporter.program().log()).doesNotContain("Exception", "ERROR");
        }
    }

    @Test
    void explainGivesUpOnAServerThatNeverAnswers() throws IOException {
        try (ServerSocket mute = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            assertRefused(
                    Exporter.command("explain", "--kubeconfig", kubeconfig(mute.getLocalPort())), "no answer in 20s");
        }
    }

    @Test
    void theApiReturnsWhatExplainPrints() {
        String dump = SCENARIOS.resolve("kubelet-gone.yaml").toAbsolutePath().toString();
        try (Exporter exporter = Exporter.start("--from-file", dump, "--at", NOW.toString())) {
            assertThat(exporter.get("/api/v1/report").body())
                    .contains("node_lost")
                    .isEqualTo(Exporter.command("explain", "-o", "json", "--from-file", dump, "--at", NOW.toString())
                            .run()
                            .stdout());
        }
    }

    /** The dumps are larger than the heap, and the kind of their items comes last. */
    @ParameterizedTest
    @ValueSource(strings = {"yaml", "json"})
    void streamsADumpOfTwentyThousandRealSizedPods(String format) throws IOException {
        boolean yaml = format.equals("yaml");
        String env = IntStream.range(0, 60)
                .mapToObj(i -> "{\"name\": \"SETTING_" + i + "\", \"value\": \"" + "v".repeat(70) + "\"}")
                .collect(Collectors.joining(", "));
        String pod = """
                {"metadata": {"name": "pod-%d", "namespace": "apps", "creationTimestamp": "2026-09-14T18:00:00Z"}, \
                "spec": {"nodeName": "a", "containers": [{"name": "app", "env": [%s]}]}, "status": {"phase": "%s"}}""";
        Path dump = folder.resolve("dump");
        try (Writer out = Files.newBufferedWriter(dump)) {
            out.write(
                    "{\"kind\": \"Node\", \"metadata\": {\"name\": \"a\"}, \"status\": {\"conditions\": [{\"type\": \"Ready\", \"status\": \"True\"}]}}\n");
            out.write(yaml ? "items:\n" : "{\"items\": [");
            for (int i = 0; i < 20_000; i++) {
                out.write((yaml ? "- " : i == 0 ? "" : ",") + pod.formatted(i, env, i == 19_999 ? "Pending" : "Running")
                        + "\n");
            }
            out.write(yaml ? "kind: PodList\n" : "], \"kind\": \"PodList\"}");
        }

        Command.Result result = Exporter.command("explain", "--from-file", dump.toString())
                .env("JAVA_TOOL_OPTIONS", "-Xmx64m")
                .timeout(Duration.ofMinutes(4))
                .run();

        assertThat(Files.size(dump)).isGreaterThan(120_000_000);
        assertThat(result.stdout()).as(result.stderr()).contains("Pod apps/pod-19999", "1 finding");
    }
}
