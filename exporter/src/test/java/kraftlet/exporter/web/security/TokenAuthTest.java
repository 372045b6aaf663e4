package kraftlet.exporter.web.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.Map;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Tokens beside a web configuration file. */
class TokenAuthTest {
    private static final Reviews NOBODY = new Reviews((path, json) -> Future.failedFuture("no API server"));
    private static final String PASSWORDS = "basic_auth_users: {a: '" + Visitor.hash("a") + "'}";

    private final Vertx vertx = Vertx.vertx();

    @AfterEach
    void close() {
        vertx.close().await();
    }

    private HttpServer serve(WebSecurity security) {
        HttpServerOptions options = new HttpServerOptions();
        security.configure(options);
        Router router = Router.router(vertx);
        router.route().handler(security.guard(vertx)).handler(context -> context.end("tenants"));
        return vertx.createHttpServer(options)
                .requestHandler(router)
                .listen(0, Loopback.HOST)
                .await();
    }

    private Visitor.Answer visit(HttpServer server, HttpClientOptions options, String authorization) {
        return new Visitor(vertx, Loopback.HOST + ":" + server.actualPort(), options).get("/", authorization);
    }

    @Test
    void aGivenCertificateIsServedAndStillNeedsAToken() {
        Identity authority = Identity.authority("ca");
        Identity own = authority.issueServer();
        String config = Json.tree(
                        Map.of("tls_server_config", Map.of("cert", own.certificatePem(), "key", own.keyPem())))
                .toString();
        WebSecurity tlsAlone = WebSecurity.load(Scratch.file("web.yaml", config));

        assertThat(tlsAlone.isOpen()).isTrue();
        assertThat(visit(serve(tlsAlone.withTokens(NOBODY)), Visitor.trusting(authority), null)
                        .status())
                .isEqualTo(401);
    }

    @Test
    void itsOwnCertificateIsValidAndOutlastsAReloadThatCannotBringPasswordsIn() throws Exception {
        Path file = Scratch.file("web.yaml", "{}");
        WebSecurity security = WebSecurity.load(file).withTokens(NOBODY);
        HttpServer server = serve(security);
        Scratch.write(file, "http_server_config: {headers: {X-Frame-Options: deny}}");
        security.reload(vertx, server).await();
        Scratch.write(file, PASSWORDS);
        assertThatThrownBy(() -> security.reload(vertx, server).await()).hasMessageContaining("--web.auth=kubernetes");

        Visitor.Answer answer = visit(
                server,
                new HttpClientOptions().setSsl(true).setTrustAll(true).setVerifyHost(false),
                Visitor.basic("a", "a"));

        assertThat(answer.status()).isEqualTo(401);
        assertThat(answer.headers().get("X-Frame-Options")).isEqualTo("deny");
        X509Certificate certificate = (X509Certificate) answer.session().getPeerCertificates()[0];
        certificate.checkValidity();
        certificate.verify(certificate.getPublicKey());
    }

    @Test
    void passwordsAndTokensDoNotStartTogether() {
        WebSecurity passwords = WebSecurity.load(Scratch.file("web.yaml", PASSWORDS));

        assertThat(passwords.isOpen()).isFalse();
        assertThatThrownBy(() -> passwords.withTokens(NOBODY)).hasMessageContaining("basic_auth_users cannot go with");
    }
}
