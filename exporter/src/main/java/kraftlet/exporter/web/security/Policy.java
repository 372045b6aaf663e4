package kraftlet.exporter.web.security;

import io.vertx.core.Future;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.ServerSSLOptions;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One version of the configuration, ready to enforce. Building it finds what is wrong with the keys. */
record Policy(
        WebConfig config,
        Optional<ServerSSLOptions> ssl,
        Optional<ClientCertificates> clients,
        Optional<Passwords> passwords) {

    static Policy of(WebConfig config) {
        Optional<ClientCertificates> clients = config.tls()
                .flatMap(tls -> tls.clientCa()
                        .map(ca -> new ClientCertificates(ca, tls.requiresClientCertificate(), tls.allowedSans())));
        return new Policy(
                config,
                config.tls().map(tls -> ssl(tls, clients).setUseAlpn(config.http2())),
                clients,
                config.users().isEmpty() ? Optional.empty() : Optional.of(new Passwords(config.users())));
    }

    private static ServerSSLOptions ssl(TlsConfig tls, Optional<ClientCertificates> clients) {
        ServerSSLOptions ssl = new ServerSSLOptions()
                .setKeyCertOptions(tls.key().keyOf(tls.certificate()))
                .setEnabledSecureTransportProtocols(Set.copyOf(tls.protocols()));
        tls.cipherSuites().forEach(ssl::addEnabledCipherSuite);
        clients.ifPresent(c -> ssl.setClientAuth(ClientAuth.REQUEST).setTrustOptions(c.trustOptions()));
        return ssl;
    }

    void enforce(RoutingContext context, Executor bcryptWorker, @Nullable Tokens tokens) {
        HttpServerResponse response = context.response();
        if (!config.headers().isEmpty()) {
            // Set last, so that the operator's headers win over a route's own.
            context.addHeadersEndHandler(done -> config.headers().forEach(response::putHeader));
        }
        Optional<String> refusal =
                clients.flatMap(c -> c.refusal(context.request().connection()));
        if (refusal.isPresent()) {
            // Only a new connection can bring a better certificate.
            refuse(response, 403, refusal.get())
                    .onComplete(sent -> context.request().connection().shutdown());
        } else if (passwords.isPresent()) {
            String authorization = context.request().getHeader(HttpHeaders.AUTHORIZATION);
            admit(
                    context,
                    Future.fromCompletionStage(
                            passwords.get().check(authorization, bcryptWorker),
                            context.vertx().getOrCreateContext()),
                    "Basic realm=\"kraftlet-exporter\", charset=\"UTF-8\"",
                    "A valid user name and password are required.");
        } else if (tokens != null) {
            admit(
                    context,
                    tokens.check(
                            context.request().getHeader(HttpHeaders.AUTHORIZATION),
                            String.valueOf(context.request().remoteAddress().hostAddress())),
                    "Bearer realm=\"kraftlet-exporter\"",
                    "A valid Kubernetes bearer token is required.");
        } else {
            context.next();
        }
    }

    private static void admit(RoutingContext context, Future<Admittance> check, String challenge, String required) {
        HttpServerResponse response = context.response();
        check.onFailure(context::fail).onSuccess(answer -> {
            if (response.closed()) {
                return;
            }
            switch (answer) {
                case ACCEPTED -> context.next();
                case REFUSED -> refuse(response.putHeader("WWW-Authenticate", challenge), 401, required);
                case FORBIDDEN ->
                    refuse(response, 403, "The token lacks the right to get the non-resource URL /metrics.");
                case BUSY -> refuse(response.putHeader("Retry-After", "1"), 429, "Too many checks are waiting.");
                case UNCHECKED ->
                    refuse(
                            response.putHeader("Retry-After", "5"),
                            503,
                            "The API server has not checked the token; see the exporter's log.");
            }
        });
    }

    private static Future<Void> refuse(HttpServerResponse response, int status, String reason) {
        return response.setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; charset=utf-8")
                .end(reason + "\n");
    }
}
