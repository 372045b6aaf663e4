package kraftlet.exporter.source.dump;

import java.io.IOException;
import java.io.Reader;

/**
 * Drops the container logs that {@code kubectl cluster-info dump} prints among its lists. It keeps their line ends, so
 * that an error still names the right line.
 */
final class WithoutLogs extends Reader {
    private static final String START = "==== START logs for ";
    private static final String END = "==== END logs for ";
    private static final int LONGEST_HEADING = 1024;

    private final Reader in;
    private boolean atLineStart = true;

    /** The line so far, while it may be a heading. */
    private final StringBuilder heading = new StringBuilder();

    /** What ends the log that is being dropped; empty outside one. */
    private String end = "";

    private final StringBuilder lineEnd = new StringBuilder();

    WithoutLogs(Reader in) {
        this.in = in;
    }

    @Override
    public int read(char[] buffer, int start, int length) throws IOException {
        int read = in.read(buffer, start, length);
        if (read < 0 && !end.isEmpty()) {
            throw new IOException("a container's log has no end; the file may be cut short");
        }
        int kept = 0;
        for (int i = start; i < start + read; i++) {
            char c = buffer[i];
            if (keeps(c) || c == '\n') {
                buffer[start + kept++] = c;
            }
            atLineStart = c == '\n';
        }
        return read < 0 ? -1 : kept;
    }

    private boolean keeps(char c) {
        if (!end.isEmpty()) {
            inLog(c);
            return false;
        }
        // No JSON or YAML that kubectl writes has a line that begins so.
        if (heading.isEmpty() && !(atLineStart && c == '=')) {
            return true;
        }
        if (c != '\n' && heading.length() < LONGEST_HEADING) {
            heading.append(c);
            return false;
        }
        String line = heading.toString().strip();
        heading.setLength(0);
        if (line.startsWith(START)) {
            end = END + line.substring(START.length());
        }
        return true;
    }

    /** A log's last line may have no line end of its own, so the closing text is looked for at the end of each line. */
    private void inLog(char c) {
        if (c == '\n') {
            end = lineEnd.toString().strip().endsWith(end) ? "" : end;
            lineEnd.setLength(0);
        } else if (lineEnd.append(c).length() > 4 * LONGEST_HEADING) {
            lineEnd.delete(0, 2 * LONGEST_HEADING);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
