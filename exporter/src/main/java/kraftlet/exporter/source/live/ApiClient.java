package kraftlet.exporter.source.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.HostAndPort;
import io.vertx.core.net.SocketAddress;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.time.Duration;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.kubeconfig.Access;
import kraftlet.exporter.source.kubeconfig.Credentials;
import kraftlet.exporter.source.kubeconfig.Endpoint;

/** Sends requests to one API server, and follows no redirect. The only thing that it can write is an Event. */
public final class ApiClient {
    private final Context context;
    private final Credentials credentials;
    private final Endpoint endpoint;
    private final String userAgent;
    private final Timeouts timeouts;

    /** Where each call copies the bytes that it is reading. All calls run on one thread, so they share it. */
    private final byte[] scratch = new byte[HttpClients.CHUNK_SIZE];

    private Access connectedWith;
    private HttpClient http;
    private long createdNanos = System.nanoTime();
    private boolean unreachable;

    /** Connects to nothing yet. It throws a {@link BadInputException} if the certificates or keys cannot be used. */
    public ApiClient(Vertx vertx, Credentials credentials, String userAgent, Timeouts timeouts) {
        this.context = vertx.getOrCreateContext();
        this.credentials = credentials;
        this.endpoint = credentials.endpoint();
        this.userAgent = userAgent;
        this.timeouts = timeouts;
        connectedWith = credentials.last();
        http = HttpClients.create(vertx, endpoint, connectedWith, timeouts);
    }

    /** The event loop on which every request is sent and answered. */
    public Context context() {
        return context;
    }

    Timeouts timeouts() {
        return timeouts;
    }

    /** Must be called on the event loop. The call fails if the server is silent for {@code patience}. */
    Call get(String pathAndQuery, Duration patience, Call.Reader reader) {
        return send(HttpMethod.GET, pathAndQuery, "", Buffer.buffer(0), patience, reader);
    }

    /** Must be called on the event loop. Fails with an {@link ApiFailure}. */
    public Future<Void> createEvent(String namespace, String json) {
        return write(HttpMethod.POST, events(namespace), "application/json", json);
    }

    /** Likewise, with a JSON merge patch. */
    public Future<Void> patchEvent(String namespace, String name, String json) {
        return write(HttpMethod.PATCH, events(namespace) + "/" + encode(name), "application/merge-patch+json", json);
    }

    /** Must be called on the event loop. Asks for a TokenReview or a SubjectAccessReview, which stores nothing. */
    public Future<byte[]> review(String path, String json, Duration patience) {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        return send(HttpMethod.POST, path, "application/json", Buffer.buffer(json), patience, Call.Reader.into(answer))
                .ended()
                .map(done -> answer.toByteArray());
    }

    private static String events(String namespace) {
        return "api/v1/namespaces/" + encode(namespace) + "/events";
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    private Future<Void> write(HttpMethod method, String path, String type, String json) {
        return send(
                        method,
                        path,
                        type,
                        Buffer.buffer(json),
                        timeouts.answer(),
                        Call.Reader.into(new ByteArrayOutputStream()))
                .ended();
    }

    private Call send(HttpMethod method, String path, String type, Buffer body, Duration patience, Call.Reader reader) {
        Call call = new Call(context.owner(), reader, scratch, patience, timeouts.settle());
        Future.fromCompletionStage(credentials.get(), context)
                .compose(access -> {
                    call.ended().onFailure(e -> {
                        int status = ApiFailure.of(e).status();
                        unreachable |= status == 0 && !call.accepted().succeeded();
                        if (status == 401) {
                            credentials.refused(access);
                        }
                    });
                    return open(method, path, access, patience);
                })
                .onSuccess(request -> {
                    request.putHeader("Accept", reader.accept());
                    call.send(type.isEmpty() ? request : request.putHeader("Content-Type", type), body);
                })
                .onFailure(call::abort);
        return call;
    }

    private Future<HttpClientRequest> open(HttpMethod method, String path, Access access, Duration patience) {
        String host = endpoint.server().getHost();
        int port = Endpoint.port(endpoint.server());
        boolean renamed = endpoint.isTls() && !endpoint.tlsServerName().isEmpty();
        RequestOptions options = new RequestOptions()
                .setMethod(method)
                .setServer(SocketAddress.inetSocketAddress(port, host))
                .setHost(renamed ? endpoint.tlsServerName() : host)
                .setPort(port)
                .setURI(endpoint.server().getRawPath() + path)
                .setConnectTimeout(patience.toMillis())
                .putHeader("User-Agent", userAgent);
        access.headers().forEach(header -> options.addHeader(header.getKey(), header.getValue()));
        HostAndPort authority = HostAndPort.create(host, port);
        return clientFor(access).request(options).map(request -> request.authority(authority));
    }

    /**
     * A new certificate needs a new client. So does a server that cannot be reached: Vert.x keeps a name's address for
     * as long as requests keep coming, and the retries would never see it change.
     */
    private HttpClient clientFor(Access access) {
        boolean lookUpAgain = unreachable
                && System.nanoTime() - createdNanos
                        > timeouts.backoff().multipliedBy(2).toNanos();
        if (lookUpAgain || !access.tls().equals(connectedWith.tls())) {
            HttpClient old = http;
            http = HttpClients.create(context.owner(), endpoint, access, timeouts);
            connectedWith = access;
            createdNanos = System.nanoTime();
            unreachable = false;
            // Its open watches run to their end.
            context.owner()
                    .setTimer(
                            timeouts.answer()
                                    .plus(timeouts.watch())
                                    .plus(timeouts.overrun())
                                    .toMillis(),
                            unused -> old.close());
        }
        return http;
    }

    /** Must be called on the event loop. */
    public void close() {
        http.close();
    }
}
