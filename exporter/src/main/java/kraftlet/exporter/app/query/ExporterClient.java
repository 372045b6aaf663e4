package kraftlet.exporter.app.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.SocketAddress;
import java.net.UnknownHostException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Json;
import org.jspecify.annotations.Nullable;

/** Calls a running exporter's API. It follows no redirect, so the credentials go to the named server alone. */
final class ExporterClient {
    private record Response(int status, boolean wantsToken, Buffer body) {}

    private final Vertx vertx;
    private final ExporterAddress address;
    private final ExporterCredentials credentials;
    private final String user;
    private final Duration timeout;
    private final HttpClient http;

    /** Sends nothing yet. The timeout is for each request, from connecting to the last byte. */
    ExporterClient(Vertx vertx, ExporterAddress address, ExporterCredentials credentials, Duration timeout) {
        this.vertx = vertx;
        this.address = address;
        this.credentials = credentials;
        this.timeout = timeout;
        user = address.user().isEmpty() ? credentials.user() : address.user();
        if (!user.isEmpty() && credentials.password().isEmpty()) {
            throw new BadInputException("the user '" + user + "' needs a password: give --server.password-file, or set "
                    + ExporterCredentials.PASSWORD_VARIABLE);
        }
        if (credentials.usesTls() && !address.tls()) {
            throw new BadInputException("the TLS options need an https:// address, which " + address + " is not");
        }
        http = vertx.createHttpClient(options());
    }

    private HttpClientOptions options() {
        HttpClientOptions options =
                new HttpClientOptions().setSsl(address.tls()).setDecompressionSupported(true);
        options.setSslHandshakeTimeout(timeout.toMillis()).setSslHandshakeTimeoutUnit(TimeUnit.MILLISECONDS);
        options.setTrustAll(credentials.unverified()).setVerifyHost(!credentials.unverified());
        if (!credentials.ca().isEmpty()) {
            options.setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(credentials.ca())));
        }
        if (!credentials.certificate().isEmpty()) {
            options.setKeyCertOptions(new PemKeyCertOptions()
                    .setCertValue(Buffer.buffer(credentials.certificate()))
                    .setKeyValue(Buffer.buffer(credentials.key())));
        }
        return options;
    }

    /** A GET or, with a body, a POST. */
    <T> T call(String path, String query, byte @Nullable [] body, Class<T> answer) {
        Response response = exchange(request(path + (query.isEmpty() ? "" : "?" + query), body != null), body);
        if (response.status != 200) {
            throw refusal(path, response);
        }
        try {
            return Json.read(response.body.getBytes(), answer);
        } catch (BadInputException e) {
            throw failure(String.valueOf(e.getMessage()), e);
        }
    }

    private RequestOptions request(String uri, boolean post) {
        RequestOptions request = new RequestOptions()
                .setMethod(post ? HttpMethod.POST : HttpMethod.GET)
                .setServer(SocketAddress.inetSocketAddress(address.port(), address.host()))
                .setHost(credentials.tlsName().isEmpty() ? address.host() : credentials.tlsName())
                .setPort(address.port())
                .setURI(address.path() + uri)
                .setFollowRedirects(false);
        if (post) {
            request.putHeader(HttpHeaders.CONTENT_TYPE, "application/yaml");
        }
        if (!user.isEmpty()) {
            byte[] login = (user + ":" + credentials.password()).getBytes(UTF_8);
            request.putHeader(
                    HttpHeaders.AUTHORIZATION, "Basic " + Base64.getEncoder().encodeToString(login));
        } else if (sendsToken()) {
            request.putHeader(HttpHeaders.AUTHORIZATION, "Bearer " + credentials.token());
        }
        return request;
    }

    /** A token opens more than the exporter, so it is never sent in the clear. */
    private boolean sendsToken() {
        return address.tls() && user.isEmpty() && !credentials.token().isEmpty();
    }

    private Response exchange(RequestOptions options, byte @Nullable [] body) {
        Promise<Response> done = Promise.promise();
        // Begun on the event loop, or the body could arrive before anything listens for it.
        vertx.runOnContext(unused -> Future.succeededFuture()
                .compose(ready -> http.request(options))
                .compose(request -> body == null ? request.send() : request.send(Buffer.buffer(body)))
                .compose(response -> response.body()
                        .map(bytes -> new Response(
                                response.statusCode(),
                                String.valueOf(response.getHeader("WWW-Authenticate"))
                                        .startsWith("Bearer"),
                                bytes)))
                .onComplete(done));
        try {
            return done.future()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException e) {
            throw failure(describe(requireNonNullElse(e.getCause(), e)), e);
        }
    }

    private String describe(Throwable thrown) {
        Throwable root = thrown;
        boolean tls = false;
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof TimeoutException) {
                return SingleList.noAnswer(timeout);
            }
            if (cause instanceof UnknownHostException) {
                return "unknown host";
            }
            tls |= cause instanceof SSLException;
            root = cause;
        }
        String message =
                Text.clip(requireNonNullElse(root.getMessage(), root.getClass().getSimpleName()), 200);
        if (root instanceof CertPathBuilderException) {
            return "its certificate is from an authority that is not trusted; give --server.ca-file. If it signs its own,"
                    + " forward its local port, or give --server.insecure-skip-verify";
        }
        if (root instanceof CertificateException && message.contains("matching")) {
            return "its certificate is for another name; give that name as --server.tls-name";
        }
        if (tls) {
            return message.startsWith("not an SSL") ? "it does not speak TLS; try http://" : "TLS failed: " + message;
        }
        return message + (!address.tls() && message.contains("closed") ? "; if it speaks TLS, use https://" : "");
    }

    private BadInputException refusal(String path, Response response) {
        String reason = reason(response.body);
        // The exporter refused the question itself, in the words that a local command would use.
        if (response.status == 400 && reason != null) {
            return new BadInputException(reason);
        }
        if (response.status == 503 && reason == null && sendsToken()) {
            return failure("HTTP 503: it may be unable to check the token with its API server", null);
        }
        return failure(
                "HTTP " + response.status
                        + switch (response.status) {
                            case 401 -> response.wantsToken ? tokenRefusal() : passwordRefusal();
                            case 403 -> forbidden();
                            case 404 -> ": it has no " + path + ", so it is an older exporter, or none";
                            default -> reason == null ? "" : ": " + reason;
                        },
                null);
    }

    private String passwordRefusal() {
        return user.isEmpty() ? ": it wants a password; give --server.user" : ": it refused the user or the password";
    }

    private String tokenRefusal() {
        return sendsToken()
                ? ": it refused the token"
                : ": it wants a Kubernetes token, over https; give --server.token-file, or set "
                        + ExporterCredentials.TOKEN_VARIABLE;
    }

    private String forbidden() {
        if (!credentials.certificate().isEmpty()) {
            return ": it does not allow this client certificate" + (sendsToken() ? " or token" : "");
        }
        return sendsToken()
                ? ": the token lacks the right to get /metrics, or a client certificate is wanted too"
                : ": it may want a client certificate; give --server.cert-file and --server.key-file";
    }

    private static @Nullable String reason(Buffer body) {
        try {
            String error = Json.read(body.getBytes(), Json.Failure.class).error();
            return error == null ? null : Text.clip(error, 1000);
        } catch (BadInputException e) {
            return null;
        }
    }

    private BadInputException failure(String problem, @Nullable Throwable cause) {
        String message = "cannot ask " + address + ": " + problem;
        return cause == null ? new BadInputException(message) : new BadInputException(message, cause);
    }
}
