package kraftlet.exporter.web.security;

import static kraftlet.exporter.web.security.Visitor.basic;
import static kraftlet.exporter.web.security.Visitor.trusting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Prometheus;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The jar's own routes behind a certificate and a password. */
class GuardedRoutesIT {
    private static final Identity CA = Identity.authority("ca");
    private static final Identity SCRAPER = CA.issueFor("scraper.test");
    private static final String RIGHT = basic("prometheus", "right");
    private static final Path FOLDER = Scratch.folder("web");

    private static Vertx vertx;
    private static Exporter exporter;

    @BeforeAll
    static void start() {
        vertx = Vertx.vertx();
        write("server", CA.issueServer());
        Scratch.write(FOLDER.resolve("ca.crt"), CA.certificatePem());
        Path config = Scratch.write(FOLDER.resolve("web.yaml"), """
                tls_server_config:
                  cert_file: server.pem
                  key_file: server.pem
                  client_ca_file: ca.crt
                  client_auth_type: RequireAndVerifyClientCert
                  client_allowed_sans: [scraper.test]
                basic_auth_users:
                  prometheus: %s
                """.formatted(Visitor.hash("right")));
        exporter = Exporter.with("--demo", "--web.config.file", config).launch();
        anonymous().awaitOk(exporter, "/-/ready");
    }

    @AfterAll
    static void stop() {
        exporter.close();
        vertx.close().await();
    }

    @ParameterizedTest
    @CsvSource({"/, 200", "/metrics, 200", "/api/v1/report, 200", "/api/v1/runtimes, 200", "/no-such-route, 404"})
    void aMissingOrWrongCertificateOrPasswordIsRefused(String path, int statusWhenKnown) {
        Identity forged = Identity.authority("ca").issueFor("scraper.test");
        Visitor scraper = holder(SCRAPER);

        assertThat(scraper.get(path, RIGHT).status()).isEqualTo(statusWhenKnown);
        assertThat(scraper.get(path).status()).isEqualTo(401);
        assertThat(scraper.get(path, basic("prometheus", "wrong")).status()).isEqualTo(401);
        assertThat(scraper.get(path, basic("nobody", "right")).status()).isEqualTo(401);
        assertThat(anonymous().get(path, RIGHT).status()).isEqualTo(403);
        assertThat(holder(CA.issueFor("other.test")).get(path, RIGHT).status()).isEqualTo(403);
        assertThatThrownBy(() -> holder(forged).get(path, RIGHT)).isInstanceOf(CompletionException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/-/healthy/../../metrics", "/-/ready/more", "//metrics", "/metrics?/-/ready"})
    void aPathThatResemblesAProbeIsStillCovered(String path) {
        assertThat(anonymous().get(path).status()).isEqualTo(403);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/-/healthy", "/-/ready"})
    void theProbesAreOpenAndTellNothing(String path) {
        Visitor.Answer answer = anonymous().get(path);

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.body()).hasSizeLessThan(40);
    }

    @Test
    void aRenewedCertificateIsServed() {
        Identity renewed = CA.issueServer();

        write("server", renewed);

        Wait.patiently()
                .until(
                        () -> anonymous().get("/-/ready").session().getPeerCertificates()[0],
                        renewed.certificate()::equals);
    }

    @Test
    void prometheusScrapesIt() {
        try (Prometheus prometheus =
                Prometheus.start("""
                scrape_configs:
                  - job_name: exporter
                    scrape_interval: 2s
                    scheme: https
                    tls_config: {ca_file: %1$s/ca.crt, cert_file: %2$s, key_file: %2$s}
                    basic_auth: {username: prometheus, password: right}
                    static_configs: [{targets: ["%3$s"]}]
                """.formatted(FOLDER, write("scraper", SCRAPER), exporter.address()))) {
            Wait.patiently()
                    .until(() -> !prometheus.query("kraftlet_stuck_instances").isEmpty());
        }
    }

    @Test
    void anUnsupportedKeyStopsTheStartWithOneLine() {
        Path config = Scratch.file("web.yaml", "basic_auth_user: {}");

        Command.Result result = Exporter.command(
                        "--demo", "--web.config.file", config, "--web.listen-address", "127.0.0.1:0")
                .run();

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr()).contains("basic_auth_user is not supported").hasLineCount(1);
    }

    private static Path write(String name, Identity identity) {
        return Scratch.write(FOLDER.resolve(name + ".pem"), identity.certificatePem() + identity.keyPem());
    }

    private static Visitor anonymous() {
        return new Visitor(vertx, exporter.address(), trusting(CA));
    }

    private static Visitor holder(Identity client) {
        return new Visitor(vertx, exporter.address(), trusting(CA).setKeyCertOptions(client.options()));
    }
}
