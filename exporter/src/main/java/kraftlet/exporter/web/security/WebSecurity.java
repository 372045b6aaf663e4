package kraftlet.exporter.web.security;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies {@code --web.config.file} and {@code --web.auth} to a server and its routes, and follows changes to the file. */
public final class WebSecurity {
    private static final Logger LOG = LoggerFactory.getLogger(WebSecurity.class);
    private static final Duration RELOAD_INTERVAL = Duration.ofSeconds(5);

    private final @Nullable Path file;
    private final @Nullable TokenAuth tokenAuth;
    private volatile Policy policy;
    private volatile String lastReloadProblem = "";

    /** @param selfSigned null where the file has a certificate */
    private record TokenAuth(Reviews reviews, @Nullable TlsConfig selfSigned) {
        WebConfig applyTo(WebConfig config) {
            if (!config.users().isEmpty()) {
                throw new BadInputException(
                        "basic_auth_users cannot go with --web.auth=kubernetes: a request has a password or a token, not both");
            }
            return new WebConfig(
                    config.tls().or(() -> Optional.ofNullable(selfSigned)),
                    config.http2(),
                    config.headers(),
                    config.users());
        }
    }

    private WebSecurity(@Nullable Path file, @Nullable TokenAuth tokenAuth, Policy policy) {
        this.file = file;
        this.tokenAuth = tokenAuth;
        this.policy = policy;
    }

    /** Plain HTTP, open to all. */
    public static WebSecurity none() {
        return new WebSecurity(null, null, Policy.of(WebConfig.OPEN));
    }

    /** Reads the file, and throws {@link BadInputException} if it, or a certificate or key that it names, is unusable. */
    public static WebSecurity load(Path file) {
        try {
            return new WebSecurity(file, null, Policy.of(WebConfig.read(file)));
        } catch (BadInputException e) {
            throw new BadInputException(describe(file, e), e);
        }
    }

    /** The same, and asking for a Kubernetes token. It always serves TLS, under a certificate of its own if need be. */
    public WebSecurity withTokens(Reviews reviews) {
        TokenAuth auth = new TokenAuth(reviews, tls() ? null : SelfSigned.tls());
        return new WebSecurity(file, auth, Policy.of(auth.applyTo(policy.config())));
    }

    /** Whether it lets anyone in. */
    public boolean isOpen() {
        return tokenAuth == null
                && policy.passwords().isEmpty()
                && !policy.config().requiresClientCertificate();
    }

    public boolean tls() {
        return policy.ssl().isPresent();
    }

    public void configure(HttpServerOptions options) {
        if (!policy.config().http2()) {
            options.setHttp2ClearTextEnabled(false);
        }
        policy.ssl().ifPresent(ssl -> {
            options.setSsl(true)
                    .setUseAlpn(ssl.isUseAlpn())
                    .setClientAuth(ssl.getClientAuth())
                    .setEnabledSecureTransportProtocols(ssl.getEnabledSecureTransportProtocols())
                    .setKeyCertOptions(ssl.getKeyCertOptions())
                    .setTrustOptions(ssl.getTrustOptions());
            ssl.getEnabledCipherSuites().forEach(options::addEnabledCipherSuite);
        });
    }

    /** Refuses requests without the required certificate, password or token. Routes mounted before it stay open. */
    public Handler<RoutingContext> guard(Vertx vertx) {
        if (file == null && tokenAuth == null) {
            return RoutingContext::next;
        }
        // One thread of its own: wrong passwords can take at most one core, and no worker that a scrape needs.
        WorkerExecutor worker = vertx.createSharedWorkerExecutor("bcrypt", 1);
        Executor bcrypt = task -> worker.executeBlocking(Executors.callable(task), false);
        Tokens tokens = tokenAuth == null ? null : new Tokens(vertx, tokenAuth.reviews, InstantSource.system());
        return context -> policy.enforce(context, bcrypt, tokens);
    }

    /**
     * Follows the certificates, users and headers until Vert.x closes. Call it once, after listening, with or without
     * TLS. A change that cannot be used is logged, and the last good configuration stays.
     */
    public void reloadCertificates(Vertx vertx, HttpServer server) {
        if (file != null) {
            vertx.setTimer(
                    RELOAD_INTERVAL.toMillis(),
                    timer -> reload(vertx, server).onComplete(done -> reloadCertificates(vertx, server)));
        }
    }

    /** Polls, because file events miss the symlink swap by which Kubernetes updates a mounted Secret. */
    Future<Void> reload(Vertx vertx, HttpServer server) {
        Path source = file;
        if (source == null) {
            return Future.succeededFuture();
        }
        return vertx.executeBlocking(() -> successor(WebConfig.read(source)), false)
                .compose(next -> adopt(next, server))
                .onSuccess(done -> lastReloadProblem = "")
                .onFailure(cause -> {
                    String problem = describe(source, cause);
                    if (!problem.equals(lastReloadProblem)) {
                        LOG.warn("Keeping the last good configuration: {}", problem);
                    }
                    lastReloadProblem = problem;
                });
    }

    private Policy successor(WebConfig read) {
        WebConfig next = tokenAuth == null ? read : tokenAuth.applyTo(read);
        WebConfig now = policy.config();
        if (next.equals(now)) {
            return policy;
        }
        if (next.tls().isPresent() != now.tls().isPresent() || next.http2() != now.http2()) {
            throw new BadInputException("switching TLS or HTTP/2 on or off takes a restart");
        }
        // A file that is caught half written is often valid, and must not open the door.
        if ((next.users().isEmpty() && !now.users().isEmpty())
                || (!next.requiresClientCertificate() && now.requiresClientCertificate())) {
            throw new BadInputException("switching passwords or client certificates off takes a restart");
        }
        return Policy.of(next);
    }

    private Future<Void> adopt(Policy next, HttpServer server) {
        if (next.config().equals(policy.config())) {
            return Future.succeededFuture();
        }
        return next.ssl()
                .map(ssl -> server.updateSSLOptions(ssl, true))
                .orElseGet(Future::succeededFuture)
                .map(updated -> {
                    policy = next;
                    LOG.info("Reloaded the web configuration {}", file);
                    return next;
                })
                .mapEmpty();
    }

    private static String describe(Path file, Throwable cause) {
        return ("web configuration " + file + ": " + cause.getMessage()).replaceAll("\\p{Cntrl}+", " ");
    }
}
