package kraftlet.exporter.source;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.SyntaxException;

/** A request to the API server that did not succeed. */
final class ApiFailure extends RuntimeException {
    private final int status;
    private final Duration retryAfter;

    ApiFailure(int status, String message, Duration retryAfter) {
        super(Text.clip(message, 400), null, false, false);
        this.status = status;
        this.retryAfter = retryAfter;
    }

    /** A failure without an HTTP status. */
    ApiFailure(String message) {
        this(0, message, Duration.ZERO);
    }

    /** From the Status object that the API server explains an error with. */
    static ApiFailure of(int status, String message, Duration retryAfter) {
        return new ApiFailure(status, "HTTP " + status + (message.isEmpty() ? "" : ": " + message), retryAfter);
    }

    static ApiFailure of(Throwable thrown) {
        Throwable cause = thrown;
        while (!(cause instanceof ApiFailure) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof ApiFailure failure) {
            return failure;
        }
        if (cause instanceof OutOfMemoryError fatal) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), fatal);
        }
        if (cause instanceof TimeoutException) {
            return new ApiFailure("no answer in time");
        }
        String message = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        return new ApiFailure(cause instanceof SyntaxException ? "the answer is unreadable: " + message : message);
    }

    int status() {
        return status;
    }

    Duration retryAfter() {
        return retryAfter;
    }

    String problem() {
        return String.valueOf(getMessage());
    }
}
