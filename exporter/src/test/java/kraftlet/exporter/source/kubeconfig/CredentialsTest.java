package kraftlet.exporter.source.kubeconfig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialsTest {
    private static final String TWO_CLUSTERS = """
            current-context: a
            contexts:
              - {name: b, context: {cluster: b, user: b}}
              - {name: a, context: {cluster: a, user: a}}
            clusters:
              - {name: a, cluster: {server: 'https://127.0.0.1:1'}}
              - {name: b, cluster: {server: 'https://127.0.0.1:2'}}
            users:
              - {name: a, user: {token: for-a}}
              - {name: b, user: {token: for-b}}
            """;

    @TempDir
    Path folder;

    private volatile Instant now = Instant.parse("2026-09-14T19:00:00Z");
    private final Clock clock = new Clock() {
        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    };

    private Path write(String kubeconfig) {
        return Scratch.write(folder.resolve("config"), kubeconfig);
    }

    private Credentials load(String kubeconfig) {
        return Credentials.load(write(kubeconfig), null, clock, Wait.PATIENCE);
    }

    private String tokenAfter(Duration wait, Credentials credentials) {
        now = now.plus(wait);
        return credentials.get().join().headers().stream()
                .filter(header -> header.getKey().equals("Authorization"))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow()
                .replace("Bearer ", "");
    }

    /** A kubeconfig whose plugin is this shell script. */
    private String plugin(String script) {
        Path file = Scratch.write(folder.resolve("plugin"), "cd " + folder + "\n" + script);
        return TWO_CLUSTERS.replace(
                "token: for-a",
                "exec: {apiVersion: client.authentication.k8s.io/v1, command: sh, args: ['" + file + "']}");
    }

    private String countingPlugin(String moreStatus) {
        return plugin("echo >> runs; echo '{\"status\": {\"token\": \"run-'$(wc -l < runs)'\"" + moreStatus + "}}'");
    }

    @Test
    void keepsToTheContextThatWasCurrentAtTheStart() {
        Credentials credentials = load(TWO_CLUSTERS);

        write(TWO_CLUSTERS.replace("current-context: a", "current-context: b").replace("for-a", "rotated"));

        assertThat(tokenAfter(Duration.ofMinutes(1), credentials)).isEqualTo("rotated");
        assertThat(credentials.context()).contains("a");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "cluster: a, user: a | cluster: b, user: b",
                "127.0.0.1:1 | 127.0.0.1:2",
                "127.0.0.1:1 | 127.0.0.1:1/clusters/b",
                "0.1:1' | 0.1:1', tls-server-name: b",
                "0.1:1' | 0.1:1', proxy-url: 'http://127.0.0.1:3'",
                "name: a, context | name: renamed, context"
            })
    void takesNothingFromAContextThatNowLeadsElsewhere(String was, String edited) {
        Credentials credentials = load(TWO_CLUSTERS);

        write(TWO_CLUSTERS.replace(was, edited).replace("for-a", "for-b"));
        assertThat(tokenAfter(Duration.ofMinutes(1), credentials)).isEqualTo("for-a");

        credentials.refused(credentials.last());
        assertThatThrownBy(() -> tokenAfter(Duration.ofMinutes(1), credentials)).hasMessageContaining("HTTP 401");

        write(TWO_CLUSTERS.replace("for-a", "rotated"));
        assertThat(tokenAfter(Duration.ofMinutes(1), credentials)).isEqualTo("rotated");
    }

    @Test
    void norFromItsTokenFile() {
        Path token = Scratch.write(folder.resolve("token"), "for-a");
        String kubeconfig = TWO_CLUSTERS.replace("token: for-a", "tokenFile: token");
        Credentials credentials = load(kubeconfig);

        write(kubeconfig.replace("127.0.0.1:1", "127.0.0.1:2"));
        Scratch.write(token, "for-b");

        assertThat(tokenAfter(Duration.ofMinutes(1), credentials)).isEqualTo("for-a");
    }

    @Test
    void keepsAPluginsTokenUntilItExpires() {
        Credentials credentials = load(countingPlugin(", \"expirationTimestamp\": \"2026-09-14T21:00:00+01:00\""));

        assertThat(tokenAfter(Duration.ofMinutes(59), credentials)).isEqualTo("run-1");
        assertThat(tokenAfter(Duration.ofMinutes(1), credentials)).isEqualTo("run-2");
    }

    @Test
    void runsAPluginAgainAtA401ButNotForEachOne() {
        Credentials credentials = load(countingPlugin(""));
        assertThat(tokenAfter(Duration.ofDays(30), credentials)).isEqualTo("run-1");

        credentials.refused(credentials.last());
        assertThat(tokenAfter(Duration.ofSeconds(1), credentials)).isEqualTo("run-2");
        credentials.refused(credentials.last());
        assertThat(tokenAfter(Duration.ofSeconds(1), credentials)).isEqualTo("run-2");
        assertThat(tokenAfter(Duration.ofSeconds(4), credentials)).isEqualTo("run-3");
    }

    @Test
    void stopsAPluginThatHangsAndItsChildren() throws IOException {
        Path kubeconfig = write(plugin("sleep 600 & echo $! > child; wait"));

        assertThatThrownBy(() -> Credentials.load(kubeconfig, null, clock, Duration.ofSeconds(1)))
                .hasMessageContaining("gave no credentials in 1s");

        Path stat = Path.of("/proc", Files.readString(folder.resolve("child")).strip(), "stat");
        // Where nothing reaps orphans, it stays as a zombie.
        Wait.patiently()
                .ignoreExceptions()
                .until(() -> !Files.exists(stat) || Files.readString(stat).contains(") Z "));
    }

    @Test
    void aSlowRenewalHoldsUpNeitherItsCallerNorAnotherCluster() {
        Credentials slow =
                load(plugin("while [ -e hold ]; do sleep 0.1; done; echo '{\"status\": {\"token\": \"slow\"}}'"));
        Credentials other = Credentials.load(folder.resolve("config"), "b", clock, Wait.PATIENCE);
        Path hold = Scratch.write(folder.resolve("hold"), "");
        slow.refused(slow.last());
        now = now.plusSeconds(60);

        CompletableFuture<Access> renewal = slow.get();
        assertThat(tokenAfter(Duration.ZERO, other)).isEqualTo("for-b");
        assertThat(renewal).isNotDone();

        Scratch.delete(hold);
        assertThat(renewal).succeedsWithin(Wait.PATIENCE);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "echo hunter2; exit 3 | exited with status 3",
                "echo hunter2 | not an ExecCredential",
                "yes hunter2 | gave no credentials",
                "echo '{\"status\": {\"clientKeyData\": \"hunter2\"}}' | only one of a client certificate and its key",
                "printf %s '{\"status\": {\"token\": \"hunter2\\nHost: x\"}}' | line break"
            })
    void aPluginsFailureIsNamedWithoutItsOutput(String script, String cause) {
        assertThatThrownBy(() -> load(plugin(script)))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aMissingPluginComesWithItsInstallHint() {
        assertThatThrownBy(() ->
                        load(TWO_CLUSTERS.replace("token: for-a", "exec: {command: ./gone, installHint: Install it}")))
                .hasMessageEndingWith("'./gone' cannot be run: No such file or directory. Install it");
    }

    @Test
    void listsTheContextsWithoutRunningAPlugin() {
        ClusterConfig config = new ClusterConfig(write(countingPlugin("")), null);

        assertThat(config.contexts()).containsExactly("a", "b");
        assertThat(config.contextName()).contains("a");
        assertThat(folder.resolve("runs")).doesNotExist();
    }
}
