package kraftlet.exporter.source.live;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.SyntaxException;

/** A request to the API server that did not succeed. */
public final class ApiFailure extends RuntimeException {
    private final int status;
    private final Duration retryAfter;
    private final Trouble trouble;

    private enum Trouble {
        ANSWER,
        CONNECTION,
        SILENCE
    }

    private ApiFailure(int status, String message, Duration retryAfter, Trouble trouble) {
        super(Text.clip(message, 400), null, false, false);
        this.status = status;
        this.retryAfter = retryAfter;
        this.trouble = trouble;
    }

    /** An answer that cannot be used. */
    ApiFailure(String message) {
        this(0, message, Duration.ZERO, Trouble.ANSWER);
    }

    static ApiFailure noAnswer() {
        return new ApiFailure(0, "no answer in time", Duration.ZERO, Trouble.SILENCE);
    }

    static ApiFailure endedEarly() {
        return new ApiFailure(0, "the watch ended early", Duration.ZERO, Trouble.CONNECTION);
    }

    /** From the Status object that the API server explains an error with. */
    public static ApiFailure of(int status, String message, Duration retryAfter) {
        return new ApiFailure(
                status, "HTTP " + status + (message.isEmpty() ? "" : ": " + message), retryAfter, Trouble.ANSWER);
    }

    public static ApiFailure of(Throwable thrown) {
        Throwable cause = thrown;
        while (!(cause instanceof ApiFailure || cause instanceof BadInputException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof ApiFailure failure) {
            return failure;
        }
        if (cause instanceof OutOfMemoryError fatal) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), fatal);
        }
        if (cause instanceof TimeoutException) {
            return noAnswer();
        }
        String message = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        return cause instanceof SyntaxException
                ? new ApiFailure("the answer is unreadable: " + message)
                : new ApiFailure(
                        0,
                        message,
                        Duration.ZERO,
                        cause instanceof BadInputException ? Trouble.ANSWER : Trouble.CONNECTION);
    }

    /** The HTTP status, or 0 if there was none. */
    public int status() {
        return status;
    }

    public Duration retryAfter() {
        return retryAfter;
    }

    /** Whether the connection was refused or broke. */
    boolean isOfConnection() {
        return trouble == Trouble.CONNECTION;
    }

    /** Whether no answer came, or only a gateway's word that it got none. */
    boolean isUnreachable() {
        return trouble != Trouble.ANSWER || (status >= 502 && status <= 504);
    }

    /** Whether the server asked for the same request later. */
    boolean isThrottled() {
        return status == 429 || (status >= 500 && !retryAfter.isZero());
    }

    public String problem() {
        return String.valueOf(getMessage());
    }
}
