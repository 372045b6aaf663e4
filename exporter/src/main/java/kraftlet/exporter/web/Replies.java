package kraftlet.exporter.web;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.RoutingContext;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Json;

/** Answers that are one line: JSON for the API, and plain text for the rest. */
final class Replies {
    static final String JSON = "application/json";

    private Replies() {}

    static void send(RoutingContext context, int status, String message) {
        send(context.request(), status, message);
    }

    private static void send(HttpServerRequest request, int status, String message) {
        boolean json = requireNonNullElse(request.path(), "").startsWith("/api/");
        request.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, json ? JSON : "text/plain; charset=utf-8")
                .end(json ? Buffer.buffer(Json.write(new Json.Failure(message))) : Buffer.buffer(message + "\n"));
    }

    /** Answers, and ends the connection, so that the rest of the body need not be read. */
    static void refuseBody(HttpServerRequest request, Vertx vertx, int status, String message) {
        if (request.version() != HttpVersion.HTTP_2) {
            request.response().putHeader(HttpHeaders.CONNECTION, "close");
        }
        send(request, status, message);
        // Closing while the body still arrives would reset the connection before the answer is read.
        vertx.setTimer(2000, unused -> Connections.drop(request.connection()));
    }

    static void busy(RoutingContext context) {
        context.response().putHeader(HttpHeaders.RETRY_AFTER, "1");
        send(context, 503, "too many requests at once");
    }

    /** A handler of failures, for those that are the client's. */
    static void badInput(RoutingContext context) {
        if (context.failure() instanceof BadInputException bad) {
            send(context, 400, Text.printable(String.valueOf(bad.getMessage())));
        } else {
            context.next();
        }
    }
}
