package kraftlet.exporter.model;

/** Input that cannot be used. The message is one line that names the cause, and is shown without a stack trace. */
public final class BadInputException extends RuntimeException {
    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
