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
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies {@code --web.config.file} to a server and its routes, and follows changes to the file and its certificates. */
public final class WebSecurity {
    private static final Logger LOG = LoggerFactory.getLogger(WebSecurity.class);
    private static final Duration RELOAD_INTERVAL = Duration.ofSeconds(5);

    private final @Nullable Path file;
    private volatile Policy policy;
    private volatile String lastReloadProblem = "";

    private WebSecurity(@Nullable Path file, Policy policy) {
        this.file = file;
        this.policy = policy;
    }

    /** Plain HTTP, open to all. */
    public static WebSecurity none() {
        return new WebSecurity(null, Policy.of(WebConfig.OPEN));
    }

    /** Reads the file, and throws {@link BadInputException} if it, or a certificate or key that it names, is unusable. */
    public static WebSecurity load(Path file) {
        try {
            return new WebSecurity(file, Policy.of(WebConfig.read(file)));
        } catch (BadInputException e) {
            throw new BadInputException(describe(file, e), e);
        }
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

    /** Refuses requests without the required certificate or password. Routes mounted before it stay open. */
    public Handler<RoutingContext> guard(Vertx vertx) {
        if (file == null) {
            return RoutingContext::next;
        }
        // One thread of its own: wrong passwords can take at most one core, and no worker that a scrape needs.
        WorkerExecutor worker = vertx.createSharedWorkerExecutor("bcrypt", 1);
        Executor bcrypt = task -> worker.executeBlocking(Executors.callable(task), false);
        return context -> policy.enforce(context, bcrypt);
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

    private Policy successor(WebConfig next) {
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
