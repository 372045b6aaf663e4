package kraftlet.exporter.source.dump;

import java.io.IOException;
import java.io.Reader;
import kraftlet.exporter.source.decode.Limits;

/** A file's characters, with look-ahead, a count of lines, and a limit on the size of one object. */
public final class TextInput extends Reader {
    // Readers fill their buffers ahead of the object in hand.
    private static final int READ_AHEAD = 1 << 19;

    private final Reader decoded;
    private String pending = "";
    private int offset;
    private int lines;
    private long objectSize;

    public TextInput(Reader decoded) {
        this.decoded = decoded;
    }

    @Override
    public int read(char[] buffer, int start, int length) throws IOException {
        int kept = 0;
        while (kept == 0 && length > 0) {
            int read = fill(buffer, start, length);
            if (read < 0) {
                return -1;
            }
            for (int i = start; i < start + read; i++) {
                char c = buffer[i];
                lines += c == '\n' ? 1 : 0;
                // Joined files bring their byte order marks along, and DOS tools end a file with Ctrl-Z.
                if (c != '\ufeff' && c != 0x1a) {
                    buffer[start + kept++] = c;
                }
            }
            objectSize += read;
            if (objectSize > Limits.OBJECT_SIZE + READ_AHEAD) {
                throw new IOException(Limits.TOO_LARGE);
            }
        }
        return kept;
    }

    private int fill(char[] buffer, int start, int length) throws IOException {
        if (offset == pending.length()) {
            return decoded.read(buffer, start, length);
        }
        int count = Math.min(length, pending.length() - offset);
        pending.getChars(offset, offset + count, buffer, start);
        offset += count;
        return count;
    }

    /** Starts the count towards the limit on an object's size anew. */
    void beginObject() {
        objectSize = 0;
    }

    void unread(String text) {
        pending = text + pending.substring(offset);
        offset = 0;
        lines -= (int) text.chars().filter(c -> c == '\n').count();
    }

    String peek(int length) throws IOException {
        char[] buffer = new char[length];
        int filled = 0;
        while (filled < length) {
            int read = read(buffer, filled, length - filled);
            if (read < 0) {
                break;
            }
            filled += read;
        }
        String text = new String(buffer, 0, filled);
        unread(text);
        return text;
    }

    int linesRead() {
        return lines;
    }

    @Override
    public void close() throws IOException {
        decoded.close();
    }
}
