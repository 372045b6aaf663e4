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
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.kinds.Body;
import org.jspecify.annotations.Nullable;

/** One request in flight, whose body is read as it arrives. It lives on one event loop. */
final class Call {
    private static final int LONGEST_ERROR = 16 << 10;

    // A server's Retry-After is obeyed, but cannot be allowed to blind the exporter for an hour.
    private static final long LONGEST_RETRY_AFTER = 60;

    // A chunk that took longer than this to come was waited for: nothing more is queued behind it.
    private static final long CAUGHT_UP_NANOS = Duration.ofMillis(2).toNanos();

    private final Vertx vertx;
    private final Context context;
    private final Body body;
    private final Promise<Void> accepted = Promise.promise();
    private final Promise<Void> ended = Promise.promise();
    private final ByteArrayOutputStream error = new ByteArrayOutputStream();
    private @Nullable AsyncBody stream;
    private long heardNanos = System.nanoTime();
    private long askedNanos = System.nanoTime();
    private Duration gather = Duration.ZERO;
    private long timer = -1;

    Call(Vertx vertx, Body body) {
        this.vertx = vertx;
        this.context = vertx.getOrCreateContext();
        this.body = body;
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
        stream = response.body();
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
            body.begin(header(response, "Content-Type"));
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
                    body.feed(buffer.array(), start, start + buffer.remaining());
                } else if (error.size() < LONGEST_ERROR) {
                    error.write(buffer.array(), start, buffer.remaining());
                }
            }
        } catch (RuntimeException e) {
            abort(e);
            return;
        }
        if (gather.isZero() || heardNanos - askedNanos < CAUGHT_UP_NANOS) {
            askForMore(from);
        } else {
            vertx.setTimer(gather.toMillis(), unused -> askForMore(from));
        }
    }

    private void askForMore(AsyncBody from) {
        askedNanos = System.nanoTime();
        if (!ended.future().isComplete()) {
            from.consume();
        }
    }

    /** Lets chunks gather for that long whenever the call has caught up. A backlog is still read at full speed. */
    Call inBatches(Duration pause) {
        gather = pause;
        return this;
    }

    private ApiFailure refusal(HttpResponse<AsyncBody> response) {
        String message;
        try {
            message = Body.status(error.toByteArray()).text("message");
        } catch (SyntaxException | BadInputException notAStatus) {
            message = "";
        }
        String retryAfter = header(response, "Retry-After");
        long seconds = retryAfter.matches("[0-9]{1,9}") ? Long.parseLong(retryAfter) : 0;
        return ApiFailure.of(response.code(), message, Duration.ofSeconds(Math.min(seconds, LONGEST_RETRY_AFTER)));
    }

    private static String header(HttpResponse<?> response, String name) {
        return response.headers().entrySet().stream()
                .filter(header -> header.getKey().equalsIgnoreCase(name))
                .flatMap(header -> header.getValue().stream())
                .findFirst()
                .orElse("");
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
        if (ended.tryFail(reason) && stream != null && !stream.done().isDone()) {
            stream.cancel();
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
