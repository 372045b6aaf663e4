package kraftlet.exporter.web;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Receives manifests, within bounds on their size, their number and their time. Vert.x's BodyHandler has only the first,
 * and would parse as a form what curl posts. It lives on the server's event loop.
 */
final class Uploads {
    private static final int LARGEST = 1 << 20;
    private static final int MOST_AT_ONCE = 8;

    private final Duration deadline;
    private int held;

    Uploads(Duration deadline) {
        this.deadline = deadline;
    }

    /** Keeps the body back while a password is checked, and drops it if the request is answered without it. */
    static void hold(RoutingContext context) {
        HttpServerRequest request = context.request();
        request.pause();
        context.addEndHandler(unused -> {
            if (!request.isEnded()) {
                request.handler(null).resume();
            }
        });
        context.next();
    }

    /** Passes on the whole body, or answers with an error itself. */
    void receive(RoutingContext context, Consumer<byte[]> then) {
        HttpServerRequest request = context.request();
        if (held >= MOST_AT_ONCE) {
            Replies.busy(context);
            return;
        }
        held++;
        long timer = context.vertx()
                .setTimer(
                        deadline.toMillis(),
                        unused -> refuse(
                                context,
                                408,
                                "the manifest took more than " + deadline.toSeconds() + " seconds to arrive"));
        context.addEndHandler(unused -> {
            held--;
            context.vertx().cancelTimer(timer);
        });
        Buffer body = Buffer.buffer();
        request.handler(chunk -> {
            if (body.length() + chunk.length() > LARGEST) {
                refuse(context, 413, "the manifest is larger than 1 MiB");
            } else {
                body.appendBuffer(chunk);
            }
        });
        request.endHandler(unused -> {
            context.vertx().cancelTimer(timer);
            if (!context.response().ended()) {
                then.accept(body.getBytes());
            }
        });
        if ("100-continue".equalsIgnoreCase(request.getHeader(HttpHeaders.EXPECT))) {
            context.response().writeContinue();
        }
        request.resume();
    }

    private static void refuse(RoutingContext context, int status, String message) {
        if (!context.response().ended()) {
            Replies.refuseBody(context.request(), context.vertx(), status, message);
        }
    }
}
