package kraftlet.exporter.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.zip.GZIPInputStream;
import kraftlet.exporter.source.decode.Limits;

/** The characters of a file as people save it: UTF-8 or UTF-16, with or without byte order marks, gzipped or not. */
public final class TextFile extends Reader {
    // Readers fill their buffers ahead of the object in hand.
    private static final int READ_AHEAD = 1 << 19;

    private final Reader decoded;
    private String pending = "";
    private int offset;
    private int lines;
    private long objectSize;

    public TextFile(InputStream raw) throws IOException {
        InputStream in = new BufferedInputStream(raw);
        byte[] head = head(in);
        if (head[0] == 0x1f && head[1] == (byte) 0x8b) {
            in = new BufferedInputStream(new GZIPInputStream(in));
            head = head(in);
        }
        decoded = new InputStreamReader(in, charset(head));
    }

    /** Why a file could not be read, without the class name and the repeated path of Java's messages. */
    public static String problem(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file";
        }
        return e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
    }

    private static byte[] head(InputStream in) throws IOException {
        byte[] head = {1, 1, 1, 1};
        in.mark(head.length);
        int unused = in.readNBytes(head, 0, head.length);
        in.reset();
        return head;
    }

    private static Charset charset(byte[] head) {
        boolean littleEndian = (head[0] == (byte) 0xff && head[1] == (byte) 0xfe) || (head[0] != 0 && head[1] == 0);
        if (littleEndian) {
            return head[2] == 0 && head[3] == 0 ? Charset.forName("UTF-32LE") : StandardCharsets.UTF_16LE;
        }
        if (head[0] == 0 && head[1] == 0) {
            return Charset.forName("UTF-32BE");
        }
        return head[0] == 0 || (head[0] == (byte) 0xfe && head[1] == (byte) 0xff) ? StandardCharsets.UTF_16BE : UTF_8;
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
