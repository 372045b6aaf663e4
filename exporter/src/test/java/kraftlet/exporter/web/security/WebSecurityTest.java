package kraftlet.exporter.web.security;

import static kraftlet.exporter.web.security.Visitor.basic;
import static kraftlet.exporter.web.security.Visitor.hash;
import static kraftlet.exporter.web.security.Visitor.trusting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletionException;
import org.bouncycastle.asn1.x509.GeneralName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebSecurityTest {
    private static final Identity CA = Identity.authority("ca");
    private static final String TLS = "tls_server_config:\n  cert_file: tls.crt\n  key_file: tls.key\n";
    private static final String MUTUAL =
            TLS + "  client_ca_file: ca.crt\n  client_auth_type: RequireAndVerifyClientCert\n";
    private static final String USERS = "basic_auth_users:\n  alice: " + hash("right") + "\n";

    private final Vertx vertx = Vertx.vertx();

    @TempDir
    Path folder;

    private WebSecurity security;
    private HttpServer server;

    @BeforeEach
    void writeCertificates() throws IOException {
        install(CA.issueServer());
        write("ca.crt", CA.certificatePem());
    }

    @AfterEach
    void close() {
        vertx.close().await();
    }

    @Test
    void withNoFileEverythingIsOpen() {
        serve(WebSecurity.none());

        assertThat(security.tls()).isFalse();
        assertThat(visitor(new HttpClientOptions()).get("/data").body()).isEqualTo("tenants");
    }

    @Test
    void onlyTheRightPasswordPassesAndProbesNeedNone() throws IOException {
        serve(USERS);
        Visitor visitor = visitor(new HttpClientOptions());

        assertThat(visitor.get("/data", basic("alice", "right")).body()).isEqualTo("tenants");
        assertThat(visitor.get("/data", basic("alice", "wrong")).status()).isEqualTo(401);
        assertThat(visitor.get("/data").status()).isEqualTo(401);
        assertThat(visitor.get("/data").headers().get("WWW-Authenticate")).startsWith("Basic");
        assertThat(visitor.get("/probe").status()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC"})
    void servesKeysInBothPemEncodings(String algorithm) throws Exception {
        Identity identity = CA.issueServer(algorithm);
        for (String key : Set.of(identity.keyPem(), identity.traditionalKeyPem())) {
            write("tls.crt", identity.certificatePem() + CA.certificatePem());
            write("tls.key", key);
            serve(TLS);

            assertThat(security.tls()).isTrue();
            assertThat(servedCertificate()).isEqualTo(identity.certificate());
        }
    }

    @Test
    void servesInlineCertificates() throws Exception {
        Identity identity = CA.issueServer();
        serve("tls_server_config:\n  cert: |\n" + identity.certificatePem().indent(4) + "  key: |\n"
                + identity.keyPem().indent(4));

        assertThat(servedCertificate()).isEqualTo(identity.certificate());
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTP_1_1", "HTTP_2"})
    void aClientWithNoCertificateReachesOnlyTheProbes(HttpVersion version) throws IOException {
        serve(MUTUAL);
        HttpClientOptions options = trusting(CA).setUseAlpn(true).setProtocolVersion(version);

        assertThat(visitor(options).get("/probe").status()).isEqualTo(200);
        assertThat(visitor(options).get("/data").status()).isEqualTo(403);
        Visitor.Answer known =
                visitor(options.setKeyCertOptions(CA.issueFor("a").options())).get("/data");
        assertThat(known.body()).isEqualTo("tenants");
        assertThat(known.version()).isEqualTo(version);
    }

    @ParameterizedTest
    @ValueSource(strings = {"RequireAndVerifyClientCert", "VerifyClientCertIfGiven"})
    void forgedAndExpiredCertificatesFailTheHandshake(String type) throws IOException {
        serve(MUTUAL.replace("RequireAndVerifyClientCert", type));
        Identity forged = Identity.authority("ca").issueFor("a");
        Identity expired = CA.issue("EC", Duration.ofDays(-1), new GeneralName(GeneralName.dNSName, "a"));

        assertThat(holder(CA.issueFor("a")).get("/data").status()).isEqualTo(200);
        assertThatThrownBy(() -> holder(forged).get("/data")).isInstanceOf(CompletionException.class);
        assertThatThrownBy(() -> holder(expired).get("/data")).isInstanceOf(CompletionException.class);
        assertThat(visitor(trusting(CA)).get("/data").status()).isEqualTo(type.startsWith("Require") ? 403 : 200);
    }

    @ParameterizedTest
    @CsvSource({
        "2, scraper.test, 200",
        "2, other.test, 403",
        "1, ops@scraper.test, 200",
        "6, spiffe://fleet/scraper, 200",
        "7, ::1, 200",
        "7, 127.0.0.2, 403"
    })
    void onlyAllowedNamesPass(int type, String name, int status) throws IOException {
        serve(MUTUAL + "  client_allowed_sans: [scraper.test, ops@scraper.test, 'spiffe://fleet/scraper', '::1']\n");

        Identity client = CA.issue("EC", Duration.ofDays(1), new GeneralName(type, name));

        assertThat(holder(client).get("/data").status()).isEqualTo(status);
    }

    @Test
    void aCertificateAndAPasswordAreBothNeededWhenBothAreSet() throws IOException {
        serve(MUTUAL + USERS);
        String right = basic("alice", "right");

        assertThat(holder(CA.issueFor("a")).get("/data").status()).isEqualTo(401);
        assertThat(visitor(trusting(CA)).get("/data", right).status()).isEqualTo(403);
        assertThat(holder(CA.issueFor("a")).get("/data", right).status()).isEqualTo(200);
    }

    @Test
    void versionsAndCipherSuitesBindTheHandshake() throws IOException {
        String suite = "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256";
        HttpClientOptions tls12 = trusting(CA).setEnabledSecureTransportProtocols(Set.of("TLSv1.2"));

        serve(TLS + "  cipher_suites: [" + suite + "]\n");
        assertThat(visitor(tls12).get("/data").session().getCipherSuite()).isEqualTo(suite);
        assertThat(visitor(trusting(CA)).get("/data").session().getProtocol()).isEqualTo("TLSv1.3");

        serve(TLS + "  max_version: TLS12\n");
        assertThat(visitor(trusting(CA)).get("/data").session().getProtocol()).isEqualTo("TLSv1.2");

        serve(TLS + "  min_version: TLS13\n");
        assertThatThrownBy(() -> visitor(tls12).get("/data")).isInstanceOf(CompletionException.class);
    }

    @Test
    void http2CanBeSwitchedOff() throws IOException {
        serve(TLS + "http_server_config: {http2: false}\n");

        assertThat(negotiatedVersion()).isEqualTo(HttpVersion.HTTP_1_1);
    }

    @Test
    void configuredHeadersReplaceARoutesOwnAndAreOnRefusals() throws IOException {
        serve(USERS + "http_server_config: {headers: {X-Frame-Options: sameorigin, X-XSS-Protection: ''}}\n");
        Visitor visitor = visitor(new HttpClientOptions());

        var headers = visitor.get("/data", basic("alice", "right")).headers();
        assertThat(headers.getAll("X-Frame-Options")).containsExactly("sameorigin");
        assertThat(headers.contains("X-XSS-Protection")).isFalse();
        assertThat(visitor.get("/data").headers().get("X-Frame-Options")).isEqualTo("sameorigin");
    }

    @Test
    void aRenewedCertificateIsServedWithoutARestart() throws Exception {
        serve(MUTUAL);
        security.reloadCertificates(vertx, server);
        Identity renewed = CA.issueServer();

        install(renewed);

        await().atMost(Duration.ofMinutes(1)).until(() -> servedCertificate().equals(renewed.certificate()));
        assertThat(negotiatedVersion()).isEqualTo(HttpVersion.HTTP_2);
        assertThat(visitor(trusting(CA)).get("/data").status()).isEqualTo(403);
        assertThat(holder(CA.issueFor("a")).get("/data").status()).isEqualTo(200);
    }

    @Test
    void aHalfRenewedPairLeavesTheOldOneServing() throws Exception {
        serve(TLS);
        Certificate old = servedCertificate();
        Identity renewed = CA.issueServer();

        write("tls.crt", renewed.certificatePem());
        assertThatThrownBy(this::reload).hasMessageContaining("is not the key of");
        assertThat(servedCertificate()).isEqualTo(old);

        write("tls.key", renewed.keyPem());
        reload();
        assertThat(servedCertificate()).isEqualTo(renewed.certificate());
    }

    @Test
    void replacingTheClientCaLocksOutOpenConnections() throws IOException {
        serve(MUTUAL);
        Visitor old = holder(CA.issueFor("a"));
        assertThat(old.get("/data").status()).isEqualTo(200);
        Identity next = Identity.authority("next");

        write("ca.crt", next.certificatePem());
        reload();

        assertThat(old.get("/data").status()).isEqualTo(403);
        assertThat(holder(next.issueFor("a")).get("/data").status()).isEqualTo(200);
    }

    @Test
    void clientCertificatesCanBeSwitchedOnWhileServing() throws IOException {
        serve(TLS);
        Visitor early = visitor(trusting(CA));
        assertThat(early.get("/data").status()).isEqualTo(200);

        write("web.yml", MUTUAL);
        reload();

        assertThat(early.get("/data").status()).isEqualTo(403);
        assertThat(holder(CA.issueFor("a")).get("/data").status()).isEqualTo(200);
    }

    @Test
    void aChangedPasswordEndsTheRememberedOne() throws IOException {
        serve(USERS);
        Visitor visitor = visitor(new HttpClientOptions());
        assertThat(visitor.get("/data", basic("alice", "right")).status()).isEqualTo(200);

        write("web.yml", "basic_auth_users:\n  alice: " + hash("new") + "\n");
        reload();

        assertThat(visitor.get("/data", basic("alice", "right")).status()).isEqualTo(401);
        assertThat(visitor.get("/data", basic("alice", "new")).status()).isEqualTo(200);
    }

    @Test
    void aTruncatedFileNeverSwitchesProtectionOff() throws IOException {
        serve(MUTUAL + USERS);

        for (String truncated : Set.of("", MUTUAL, TLS + USERS)) {
            write("web.yml", truncated);
            assertThatThrownBy(this::reload).hasMessageContaining("takes a restart");
        }

        assertThat(holder(CA.issueFor("a")).get("/data").status()).isEqualTo(401);
        assertThat(visitor(trusting(CA)).get("/data", basic("alice", "right")).status())
                .isEqualTo(403);
    }

    private void serve(String config) throws IOException {
        serve(WebSecurity.load(write("web.yml", config)));
    }

    private void serve(WebSecurity loaded) {
        security = loaded;
        Router router = Router.router(vertx);
        router.get("/probe").handler(context -> context.end("ok"));
        router.route().handler(security.guard(vertx));
        router.get("/data")
                .handler(context ->
                        context.response().putHeader("X-Frame-Options", "deny").end("tenants"));
        HttpServerOptions options = new HttpServerOptions();
        security.configure(options);
        server = vertx.createHttpServer(options)
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .await();
    }

    private void reload() {
        security.reload(vertx, server).await();
    }

    private Certificate servedCertificate() throws IOException {
        return visitor(trusting(CA)).get("/probe").session().getPeerCertificates()[0];
    }

    private HttpVersion negotiatedVersion() {
        return visitor(trusting(CA).setUseAlpn(true).setProtocolVersion(HttpVersion.HTTP_2))
                .get("/probe")
                .version();
    }

    private Visitor holder(Identity client) {
        return visitor(trusting(CA).setKeyCertOptions(client.options()));
    }

    private Visitor visitor(HttpClientOptions options) {
        return new Visitor(vertx, "127.0.0.1:" + server.actualPort(), options);
    }

    private void install(Identity identity) throws IOException {
        write("tls.crt", identity.certificatePem());
        write("tls.key", identity.keyPem());
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
