package kraftlet.exporter.cli;

/** The exit statuses. */
final class Status {
    static final int YES = 0;
    static final int NO = 1;

    /** An error, or an answer that is not known. */
    static final int ERROR = 2;

    private Status() {}

    static int of(boolean known, boolean yes) {
        if (!known) {
            return ERROR;
        }
        return yes ? YES : NO;
    }
}
