package kraftlet.exporter.source.decode;

/** Text that is not well-formed, or is past a limit. The message never quotes a value, which may be a secret. */
public final class SyntaxException extends RuntimeException {
    private final int line;

    public SyntaxException(int line, String message) {
        super(message);
        this.line = line;
    }

    public int line() {
        return line;
    }
}
