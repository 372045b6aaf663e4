package kraftlet.exporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import at.favre.lib.crypto.bcrypt.BCrypt;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import kraftlet.exporter.app.Application;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.source.Source;
import kraftlet.exporter.web.security.Identity;
import kraftlet.exporter.web.security.WebSecurity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --server}, against exporters that run in this JVM. */
class ServerOptionTest {
    private static final Object[] CLUSTER = {
        node("a"), node("b"), rejected("huge").requests("cpu: 64"), running("fine", "a")
    };
    private static final String PASSWORD = "s3crét: phrase";

    @TempDir
    Path folder;

    static Application.Builder exporter(Snapshot snapshot) {
        Source source = now -> snapshot;
        return Application.reading(vertx -> source)
                .provenance(new Provenance("lab", Provenance.Origin.FILE))
                .clock(Clock.fixed(NOW, ZoneOffset.UTC));
    }

    static Snapshot stale(Object... items) {
        return degraded(snapshot(items), ApiResource.PODS, SourceHealth.State.STALE, true, NOW.minusSeconds(600));
    }

    private static Object[] words(String text, Object... more) {
        return Stream.concat(Stream.of(text.split(" ", -1)), Stream.of(more)).toArray();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void anExporterAnswersAsTheCommandItselfWould() {
        try (Application exporter = exporter(snapshot(CLUSTER)).start()) {
            for (String command :
                    new String[] {"explain", "explain -o json", "explain pod/huge", "explain fine", "explain pod/typo"
                    }) {
                assertThat(Run.of(words(command, "--server", exporter.url() + "/")))
                        .as(command)
                        .isEqualTo(Run.onDump(yaml(CLUSTER), words(command, "--cluster.name", "lab")));
            }
        }
    }

    @Test
    void staleDataIsNeverAYes() {
        try (Application exporter =
                exporter(stale(node("a"), node("b"), running("fine", "a"))).start()) {
            assertThat(Run.of("explain", "--server", exporter.url())
                            .assertStatus(2)
                            .out())
                    .contains("stale", "cannot read pods: HTTP 500", "2026-09-14T18:50:00Z")
                    .doesNotContain("Nothing is stuck");
        }
    }

    @Test
    void honoursTlsClientCertificatesAndPasswords() throws IOException {
        Identity authority = Identity.authority("ca");
        Identity server = authority.issueFor("exporter.monitoring.svc");
        Identity client = authority.issueFor("oncall");
        Path ca = write("ca.crt", authority.certificatePem());
        write("tls.crt", server.certificatePem());
        write("tls.key", server.keyPem());
        Path web = write("web.yaml", """
                tls_server_config: {cert_file: tls.crt, key_file: tls.key, client_auth_type: RequireAndVerifyClientCert, client_ca_file: ca.crt}
                basic_auth_users: {alice: '%s'}
                """.formatted(BCrypt.withDefaults().hashToString(4, PASSWORD.toCharArray())));

        try (Application exporter =
                exporter(snapshot(CLUSTER)).security(WebSecurity.load(web)).start()) {
            String command = "explain --server " + exporter.url();
            Run.of(words(command.replace("https:", "http:"))).assertRefused("use https://");
            Run.of(words(command)).assertRefused("--server.ca-file");
            command += " --server.ca-file " + ca;
            Run.of(words(command)).assertRefused("--server.tls-name");
            command += " --server.tls-name exporter.monitoring.svc";
            Run.of(words(command)).assertRefused("--server.cert-file");
            command += " --server.cert-file " + write("me.crt", client.certificatePem()) + " --server.key-file "
                    + write("me.key", client.keyPem());
            Run.of(words(command)).assertRefused("--server.user");
            command += " --server.user alice";
            Run.of(words(command)).assertRefused("needs a password");
            Run.of(words(command, "--server.password-file", write("wrong", "guess")))
                    .assertRefused("refused the user or the password");

            Run.of(words(command, "--server.password-file", write("password", "\ufeff" + PASSWORD + "\r\n")))
                    .assertStatus(1);
            Run.on(false, Map.of("KRAFTLET_EXPORTER_PASSWORD", PASSWORD), "", words(command))
                    .assertStatus(1);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--server localhost:8080 | such as http://localhost:8080",
                "--server http://127.0.0.1:1/?project=a | not an exporter's address",
                "--server http://alice:hunter2@127.0.0.1:1 | --server.password-file",
                "--server alice:hunter2/x@127.0.0.1:1 | --server.password-file",
                "--server http://127.0.0.1:1 --demo | only one source",
                "--server http://127.0.0.1:1 --grace 1s | its own source, name, configuration and grace",
                "--server http://127.0.0.1:1 --server.tls-name a | need an https:// address",
                "--server https://127.0.0.1:1 --server.ca-file nowhere | no such file",
                "--server https://127.0.0.1:1 --server.ca-file pom.xml | holds no PEM certificate",
                "--server https://127.0.0.1:1 --server.cert-file pom.xml | go together",
                "--demo --server.user alice | go with --server"
            })
    void badOptionsGiveOneLineWithoutSecrets(String args, String cause) {
        Run run = Run.of(words("explain " + args));

        run.assertRefused(cause);
        assertThat(run.err()).doesNotContain("hunter2");
    }

    @Test
    void givesUpOnAServerThatNeverAnswers() throws IOException {
        try (ServerSocket mute = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Run.of("explain", "--server", "http://127.0.0.1:" + mute.getLocalPort(), "--timeout", "200ms")
                    .assertRefused("no answer in 200ms");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "200 | {} | not kraftlet-exporter's JSON",
                "200 | <html> | not kraftlet-exporter's JSON",
                "302 | moved | HTTP 302",
                "404 | no | has no /api/v1/report",
                "503 | {\"error\": \"not listed yet\"} | not listed yet"
            })
    void anyOtherAnswerIsAnErrorAndNoRedirectIsFollowed(int status, String body, String cause) throws IOException {
        AtomicInteger requests = new AtomicInteger();
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/proxy/", exchange -> {
            requests.incrementAndGet();
            exchange.getResponseHeaders().add("Location", "/proxy/elsewhere");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        });
        other.start();
        try {
            Run run = Run.of(
                    "explain",
                    "--server",
                    "http://127.0.0.1:" + other.getAddress().getPort() + "/proxy");
            run.assertRefused(cause);
            assertThat(requests).hasValue(1);
        } finally {
            other.stop(0);
        }
    }
}
