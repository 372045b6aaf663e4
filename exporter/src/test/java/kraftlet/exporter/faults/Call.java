package kraftlet.exporter.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;

/** One request of the exporter's, and what the proxy can do to it. */
final class Call {
    private final Instant time = Instant.now();
    private final Context context = Vertx.currentContext();
    private final HttpServerRequest request;
    private final HttpServerResponse response;
    private final HttpClient upstream;
    private final MultiMap params;
    private final String resource;
    private final boolean list;
    private final int clientPort;
    private volatile String token;
    private volatile int status;
    private volatile boolean cut;

    /** The answer so far, one character a byte, so that JSON and protobuf are searched alike. */
    private final StringBuilder body = new StringBuilder();

    private int sent;
    private String original = "";
    private String replacement = "";
    private String cutMarker;
    private boolean cutCleanly;
    private boolean timeIsUp;

    Call(HttpServerRequest request, HttpClient upstream) {
        this.request = request;
        this.upstream = upstream;
        response = request.response();
        clientPort = request.remoteAddress().port();
        params = MultiMap.caseInsensitiveMultiMap().addAll(request.params());
        resource = request.path().substring(request.path().lastIndexOf('/') + 1);
        list = params.contains("limit") ? !"1".equals(params.get("limit")) : params.contains("resourceVersionMatch");
        token = String.valueOf(request.getHeader("Authorization")).replaceFirst("^Bearer ", "");
    }

    /** Tells one of the exporter's connections from another. */
    int clientPort() {
        return clientPort;
    }

    Instant time() {
        return time;
    }

    /** The plural name. */
    String resource() {
        return resource;
    }

    String path() {
        return request.path();
    }

    boolean isWatch() {
        return params.contains("watch");
    }

    /** A list that fills the view, rather than the one-item list that only confirms it. */
    boolean isList() {
        return list;
    }

    boolean isLaterPage() {
        return params.contains("continue");
    }

    String param(String name) {
        return params.get(name);
    }

    String token() {
        return token;
    }

    /** The answer's status, or that of the error which ended a watch; 0 until there is one. */
    int status() {
        return status;
    }

    /** Whether it is an open watch that is at least this old. */
    boolean hasWatchedFor(Duration period) {
        return isWatch() && status == 200 && isOpen() && time.plus(period).isBefore(Instant.now());
    }

    boolean wasCut() {
        return cut;
    }

    Call withParam(String name, String value) {
        params.set(name, value);
        return this;
    }

    Call withToken(String other) {
        token = other;
        return this;
    }

    /** For the proxy's own thread only. */
    boolean carried(String text) {
        return body.indexOf(text) >= 0;
    }

    /** The two must be equally long, since protobuf states the length of everything. */
    Call replacing(String text, String with) {
        original = text;
        replacement = with;
        return this;
    }

    /** Stops the answer just before this text, by closing the connection or by a well-formed end of the body. */
    Call cuttingAt(String marker, boolean cleanly) {
        cutMarker = marker;
        cutCleanly = cleanly;
        return this;
    }

    /** Answers as the API server does when it refuses. Headers come as name, value. */
    void refuse(int code, String... headers) {
        status = code;
        for (int i = 0; i < headers.length; i += 2) {
            response.putHeader(headers[i], headers[i + 1]);
        }
        Map<String, Object> body = Map.of("kind", "Status", "status", "Failure", "message", "injected", "code", code);
        response.setStatusCode(code)
                .putHeader("Content-Type", "application/json")
                .end(Json.tree(body).toString());
    }

    /** Answers 200 without asking the server. */
    void answer(String json) {
        status = 200;
        response.putHeader("Content-Type", "application/json").end(json);
    }

    /** Sends the status and the start of a body, and then nothing. */
    void refuseAndHang(int code) {
        status = code;
        response.setStatusCode(code).setChunked(true).write("{");
    }

    void forwardAfter(CompletionStage<?> release) {
        release.thenRun(() -> context.runOnContext(ignored -> forward()));
    }

    void forward() {
        String query = params.entries().stream()
                .map(param -> param.getKey() + "=" + Http.encode(param.getValue()))
                .collect(Collectors.joining("&"));
        upstream.request(request.method(), request.path() + "?" + query)
                .compose(this::send)
                .onSuccess(this::relay)
                .onFailure(failure -> hangUp());
    }

    /** Ends a watch as the API server does when its time is up. */
    void endIfWatching() {
        if (isWatch()) {
            context.runOnContext(ignored -> {
                timeIsUp = true;
                if (response.headWritten()) {
                    end();
                }
            });
        }
    }

    void hangUp() {
        request.connection().close();
    }

    private Future<HttpClientResponse> send(HttpClientRequest outgoing) {
        if (isWatch()) {
            response.endHandler(ignored -> outgoing.connection().close());
        }
        // No Accept-Encoding, so that the answer can be read and changed.
        return outgoing.putHeader("Authorization", "Bearer " + token)
                .putHeader("Accept", request.getHeader("Accept"))
                .send();
    }

    private void relay(HttpClientResponse answer) {
        status = answer.statusCode();
        if (!isOpen()) {
            answer.request().connection().close();
            return;
        }
        for (String header : List.of("Content-Type", "Retry-After")) {
            answer.headers().getAll(header).forEach(value -> response.putHeader(header, value));
        }
        response.setStatusCode(status).setChunked(true).writeHead();
        if (timeIsUp) {
            end();
        }
        answer.exceptionHandler(failure -> {
                    if (isOpen()) {
                        hangUp();
                    }
                })
                .endHandler(ignored -> {
                    sendUpTo(body.length());
                    end();
                })
                .handler(this::pass);
    }

    private void pass(Buffer chunk) {
        body.append(chunk.toString(ISO_8859_1));
        if (isWatch() && carried("ERROR") && carried("Expired")) {
            status = 410;
        }
        int cutAt = cutMarker == null ? -1 : body.indexOf(cutMarker);
        if (cutAt < 0) {
            sendUpTo(body.length() - startOfOriginal());
        } else if (isOpen()) {
            Future<Void> written = sendUpTo(cutAt);
            cut = true;
            if (cutCleanly) {
                response.end();
            } else {
                written.onComplete(ignored -> hangUp());
            }
        }
    }

    /** How much of the end of the body may be the start of the text to replace, and so must wait for the rest. */
    private int startOfOriginal() {
        int length = Math.max(0, Math.min(original.length() - 1, body.length()));
        while (!original.startsWith(body.substring(body.length() - length))) {
            length--;
        }
        return length;
    }

    private Future<Void> sendUpTo(int end) {
        if (!isOpen() || end <= sent) {
            return Future.succeededFuture();
        }
        String text = body.substring(sent, end).replace(original, replacement);
        sent = end;
        return response.write(Buffer.buffer(text.getBytes(ISO_8859_1)));
    }

    private void end() {
        if (isOpen()) {
            response.end();
        }
    }

    private boolean isOpen() {
        return !cut && !response.ended() && !response.closed();
    }

    @Override
    public String toString() {
        return time + " " + resource + " " + params.entries() + " -> " + status;
    }
}
