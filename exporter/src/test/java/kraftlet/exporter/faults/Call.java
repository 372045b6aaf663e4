package kraftlet.exporter.faults;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.parsetools.RecordParser;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;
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
    private volatile String token;
    private volatile int status;
    private volatile boolean cut;

    private UnaryOperator<String> edit = UnaryOperator.identity();
    private String cutMarker;
    private boolean cutCleanly;
    private boolean timeIsUp;

    Call(HttpServerRequest request, HttpClient upstream) {
        this.request = request;
        this.upstream = upstream;
        response = request.response();
        params = MultiMap.caseInsensitiveMultiMap().addAll(request.params());
        resource = request.path().substring(request.path().lastIndexOf('/') + 1);
        token = String.valueOf(request.getHeader("Authorization")).replaceFirst("^Bearer ", "");
    }

    Instant time() {
        return time;
    }

    /** The plural name. */
    String resource() {
        return resource;
    }

    boolean isWatch() {
        return params.contains("watch");
    }

    /** A list that fills the view, rather than the one-item list that only confirms it. */
    boolean isList() {
        return !isWatch() && !"1".equals(params.get("limit"));
    }

    boolean isLaterPage() {
        return params.contains("continue");
    }

    String token() {
        return token;
    }

    /** The answer's status, or that of the error which ended a watch; 0 until there is one. */
    int status() {
        return status;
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

    /** Changes each line of the answer: a whole page of a list, or one event of a watch. */
    Call editing(UnaryOperator<String> change) {
        edit = change;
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
                .putHeader("Accept", "application/json")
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
        RecordParser.newDelimited("\n", answer)
                .exceptionHandler(failure -> {
                    if (isOpen()) {
                        hangUp();
                    }
                })
                .endHandler(ignored -> end())
                .handler(line -> pass(edit.apply(line.toString())));
    }

    private void pass(String line) {
        if (!isOpen()) {
            return;
        }
        if (line.startsWith("{\"type\":\"ERROR\"")) {
            status = Json.parse(line).at("/object/code").asInt();
        }
        if (cutMarker == null || !line.contains(cutMarker)) {
            response.write(line + "\n");
            return;
        }
        cut = true;
        Future<Void> written = response.write(line.substring(0, line.indexOf(cutMarker)));
        if (cutCleanly) {
            response.end();
        } else {
            written.onComplete(ignored -> hangUp());
        }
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
