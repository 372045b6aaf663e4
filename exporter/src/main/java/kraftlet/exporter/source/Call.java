package kraftlet.exporter.source;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.decode.Shape;
import kraftlet.exporter.source.decode.SyntaxException;
import org.jspecify.annotations.Nullable;

/** One request in flight, whose body streams into a framer. It lives on one event loop. */
final class Call {
    private static final int LONGEST_ERROR = 16 << 10;

    // A server's Retry-After is obeyed, but cannot be allowed to blind the exporter for an hour.
    private static final long LONGEST_RETRY_AFTER = 60;

    private final Vertx vertx;
    private final Context context;
    private final JsonFramer framer;
    private final Promise<Void> accepted = Promise.promise();
    private final Promise<Void> ended = Promise.promise();
    private final ByteArrayOutputStream error = new ByteArrayOutputStream();
    private @Nullable AsyncBody body;
    private long heardNanos = System.nanoTime();
    private long timer = -1;

    Call(Vertx vertx, JsonFramer framer) {
        this.vertx = vertx;
        this.context = vertx.getOrCreateContext();
        this.framer = framer;
    }

    void send(HttpClient http, HttpRequest request) {
        try {
            Future.fromCompletionStage(http.consumeBytes(request, this::consume), context)
                    .onSuccess(this::answered)
                    .onFailure(this::abort);
        } catch (RuntimeException e) {
            context.runOnContext(unused -> abort(e));
        }
    }

    private void answered(HttpResponse<AsyncBody> response) {
        body = response.body();
        heardNanos = System.nanoTime();
        if (ended.future().isComplete()) {
            response.body().cancel();
            return;
        }
        Future.fromCompletionStage(response.body().done(), context).onComplete(done -> {
            if (response.code() != 200) {
                abort(refusal(response));
            } else if (done.failed()) {
                abort(done.cause());
            } else {
                vertx.cancelTimer(timer);
                ended.tryComplete();
            }
        });
        if (response.code() == 200) {
            accepted.complete();
        }
        response.body().consume();
    }

    private void consume(List<ByteBuffer> buffers, AsyncBody from) {
        heardNanos = System.nanoTime();
        try {
            for (ByteBuffer buffer : buffers) {
                int start = buffer.arrayOffset() + buffer.position();
                if (accepted.future().succeeded()) {
                    framer.feed(buffer.array(), start, start + buffer.remaining());
                } else if (error.size() < LONGEST_ERROR) {
                    error.write(buffer.array(), start, buffer.remaining());
                }
            }
        } catch (RuntimeException e) {
            abort(e);
            return;
        }
        from.consume();
    }

    private ApiFailure refusal(HttpResponse<AsyncBody> response) {
        String message;
        try {
            message = Shape.OBJECT.read(error.toByteArray(), 0, error.size()).text("message");
        } catch (SyntaxException | BadInputException notAStatus) {
            message = "";
        }
        long seconds = response.headers().entrySet().stream()
                .filter(header -> header.getKey().equalsIgnoreCase("Retry-After"))
                .flatMap(header -> header.getValue().stream())
                .filter(value -> value.matches("[0-9]{1,9}"))
                .mapToLong(Long::parseLong)
                .findFirst()
                .orElse(0);
        return ApiFailure.of(response.code(), message, Duration.ofSeconds(Math.min(seconds, LONGEST_RETRY_AFTER)));
    }

    /** Fails the call once nothing has arrived for that long. */
    Call failWhenSilentFor(Duration limit) {
        long left = limit.minus(silence()).toMillis();
        if (left <= 0) {
            abort(new ApiFailure("the connection was silent for " + limit.toSeconds() + "s"));
        } else if (!ended.future().isComplete()) {
            timer = vertx.setTimer(left, unused -> failWhenSilentFor(limit));
        }
        return this;
    }

    private Duration silence() {
        return Duration.ofNanos(System.nanoTime() - heardNanos);
    }

    /** Ends the call, if it has not ended, and closes its connection. */
    void abort(Throwable reason) {
        vertx.cancelTimer(timer);
        if (ended.tryFail(reason) && body != null && !body.done().isDone()) {
            body.cancel();
        }
    }

    /** Succeeds when the server has answered 200. */
    Future<Void> accepted() {
        return accepted.future();
    }

    Future<Void> ended() {
        return ended.future();
    }
}
