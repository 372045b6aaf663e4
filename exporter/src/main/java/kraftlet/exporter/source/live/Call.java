package kraftlet.exporter.source.live;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.function.Consumer;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.kinds.Body;
import org.jspecify.annotations.Nullable;

/** One request in flight, whose body is read as it arrives. It always has a deadline, and lives on one event loop. */
final class Call {
    /** Takes bytes that are valid only during the call. What it throws fails the request. */
    interface Sink {
        void feed(byte[] bytes, int from, int to);
    }

    /**
     * Takes the body of a successful answer.
     *
     * @param accept the request's Accept header
     * @param begin is told the answer's Content-Type
     */
    record Reader(String accept, Consumer<String> begin, Sink sink) {
        static Reader of(Body body) {
            return new Reader(body.accept(), body::begin, body::feed);
        }

        /** For a small answer in JSON, which is read whole. */
        static Reader into(ByteArrayOutputStream json) {
            return new Reader("application/json", type -> {}, (bytes, from, to) -> {
                if (json.size() > LONGEST_DOCUMENT) {
                    throw new ApiFailure("the answer is too long");
                }
                json.write(bytes, from, to - from);
            });
        }
    }

    private static final int LONGEST_DOCUMENT = 1 << 20;
    private static final int LONGEST_ERROR = 16 << 10;

    // A server's Retry-After is obeyed, but cannot be allowed to blind the exporter for an hour.
    private static final long LONGEST_RETRY_AFTER = 60;

    // If a chunk took longer than this to come, nothing more is queued behind it.
    private static final long CAUGHT_UP_NANOS = Duration.ofMillis(2).toNanos();

    private final Vertx vertx;
    private final Reader reader;
    private final byte[] scratch;
    private final Duration errorPatience;
    private final Promise<Void> accepted = Promise.promise();
    private final Promise<Void> ended = Promise.promise();
    private @Nullable HttpClientRequest request;
    private boolean answerEnded;
    private long heardNanos = System.nanoTime();
    private long readyNanos = System.nanoTime();
    private Duration batch = Duration.ZERO;
    private long timer = -1;

    /** @param errorPatience how long a refusal's body may take; the status alone will do */
    Call(Vertx vertx, Reader reader, byte[] scratch, Duration patience, Duration errorPatience) {
        this.vertx = vertx;
        this.reader = reader;
        this.scratch = scratch;
        this.errorPatience = errorPatience;
        failWhenSilentFor(patience);
    }

    void send(HttpClientRequest opened, Buffer body) {
        request = opened;
        opened.exceptionHandler(this::abort);
        if (ended.future().isComplete()) {
            opened.connection().close();
        } else {
            (body.length() == 0 ? opened.send() : opened.send(body))
                    .onSuccess(this::answered)
                    .onFailure(this::abort);
        }
    }

    private void answered(HttpClientResponse response) {
        heardNanos = System.nanoTime();
        if (ended.future().isComplete()) {
            return;
        }
        if (response.statusCode() / 100 != 2) {
            readRefusal(response);
            return;
        }
        reader.begin().accept(header(response, "Content-Type"));
        response.exceptionHandler(this::abort)
                .handler(chunk -> read(chunk, response))
                .endHandler(unused -> {
                    vertx.cancelTimer(timer);
                    ended.tryComplete();
                });
        accepted.complete();
    }

    private void read(Buffer chunk, HttpClientResponse response) {
        if (ended.future().isComplete()) {
            return;
        }
        heardNanos = System.nanoTime();
        boolean caughtUp = heardNanos - readyNanos > CAUGHT_UP_NANOS;
        try {
            for (int from = 0; from < chunk.length(); from += scratch.length) {
                int length = Math.min(scratch.length, chunk.length() - from);
                chunk.getBytes(from, from + length, scratch, 0);
                reader.sink().feed(scratch, 0, length);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            abort(e);
            return;
        }
        readyNanos = System.nanoTime();
        if (caughtUp && !batch.isZero()) {
            response.pause();
            vertx.setTimer(batch.toMillis(), unused -> {
                readyNanos = System.nanoTime();
                response.resume();
            });
        }
    }

    private void readRefusal(HttpClientResponse response) {
        Buffer body = Buffer.buffer();
        Runnable refuse = () -> abort(refusal(response, body));
        after(errorPatience, refuse);
        response.exceptionHandler(unused -> refuse.run())
                .handler(chunk -> {
                    if (body.length() < LONGEST_ERROR) {
                        body.appendBuffer(chunk);
                    }
                })
                .endHandler(unused -> {
                    answerEnded = true;
                    refuse.run();
                });
    }

    private static ApiFailure refusal(HttpClientResponse response, Buffer body) {
        String message;
        try {
            message = Body.status(body.getBytes()).text("message");
        } catch (SyntaxException | BadInputException notAStatus) {
            message = "";
        }
        String retryAfter = header(response, "Retry-After");
        long seconds = retryAfter.matches("[0-9]{1,9}") ? Long.parseLong(retryAfter) : 0;
        return ApiFailure.of(
                response.statusCode(), message, Duration.ofSeconds(Math.min(seconds, LONGEST_RETRY_AFTER)));
    }

    private static String header(HttpClientResponse response, String name) {
        return requireNonNullElse(response.getHeader(name), "");
    }

    /** Pauses for that long whenever there is no backlog, since waking for each small chunk costs more than reading it. */
    Call inBatches(Duration pause) {
        batch = pause;
        return this;
    }

    /** Replaces the limit on silence by a fixed deadline. */
    void failAfter(Duration limit, ApiFailure failure) {
        after(limit, () -> abort(failure));
    }

    private void failWhenSilentFor(Duration limit) {
        Duration left = limit.minus(silence());
        if (left.toMillis() > 0) {
            after(left, () -> failWhenSilentFor(limit));
        } else if (accepted.future().isComplete()) {
            abort(new ApiFailure("the connection was silent for " + limit.toSeconds() + "s"));
        } else {
            abort(ApiFailure.noAnswer());
        }
    }

    private void after(Duration wait, Runnable action) {
        vertx.cancelTimer(timer);
        timer = vertx.setTimer(Math.max(1, wait.toMillis()), unused -> action.run());
    }

    /** How long ago the last bytes were read. */
    Duration silence() {
        return Duration.ofNanos(System.nanoTime() - heardNanos);
    }

    /** Ends the call, if it has not ended, and closes its connection unless the answer was read to its end. */
    void abort(Throwable reason) {
        if (ended.future().isComplete()) {
            return;
        }
        vertx.cancelTimer(timer);
        ended.fail(ApiFailure.of(reason));
        if (request != null && !answerEnded) {
            request.reset();
        }
    }

    /** Succeeds when the server has answered with a success. */
    Future<Void> accepted() {
        return accepted.future();
    }

    /** Fails only with an {@link ApiFailure}. */
    Future<Void> ended() {
        return ended.future();
    }
}
