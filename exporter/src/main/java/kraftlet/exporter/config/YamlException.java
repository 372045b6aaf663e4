package kraftlet.exporter.config;

/** What is wrong with a YAML file, and where. It names keys and never quotes values, which may be secrets. */
public final class YamlException extends RuntimeException {
    public enum Reason {
        SYNTAX,
        DUPLICATE_KEY,
        UNKNOWN_KEY,
        WRONG_TYPE,
        /** The value has the right type, and the file's own reader refused it. */
        BAD_VALUE
    }

    private final Reason reason;
    private final int line;
    private final String path;
    private final String expected;
    private final String detail;

    YamlException(Reason reason, int line, String path, String expected, String message) {
        this(reason, line, path, expected, message, "");
    }

    YamlException(Reason reason, int line, String path, String expected, String message, String detail) {
        super(message);
        this.reason = reason;
        this.line = line;
        this.path = path;
        this.expected = expected;
        this.detail = detail;
    }

    public Reason reason() {
        return reason;
    }

    /** The parser's words for a syntax error, or the repeated key; else empty. It may quote the file, so it is not for one with secrets. */
    public String detail() {
        return detail;
    }

    /** Counted from 1. */
    public int line() {
        return line;
    }

    /** Such as {@code runtimes[0].name}; empty for the whole document. */
    public String path() {
        return path;
    }

    /** The last key of the path, with any index that follows it. */
    public String key() {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    /** The keys that are known beside an unknown one, or the type that was wanted, such as "a mapping"; else empty. */
    public String expected() {
        return expected;
    }
}
