package kraftlet.exporter.source.dump;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import kraftlet.exporter.model.BadInputException;
import tools.jackson.core.ErrorReportConfiguration;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonEncoding;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.io.ContentReference;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.json.ByteSourceJsonBootstrapper;
import tools.jackson.core.util.BufferRecycler;

/** From a file's bytes to its characters. */
public final class Bytes {
    private Bytes() {}

    /** A stream that supports {@code mark}, decompressed if it is gzip. */
    public static InputStream gunzipped(InputStream raw) throws IOException {
        InputStream in = new BufferedInputStream(new FilterInputStream(raw) {
            // On a pipe the JDK's available() fails.
            @Override
            public int available() {
                return 1;
            }
        });
        return isGzip(peek(in, 2)) ? new BufferedInputStream(new GzipMembers(in)) : in;
    }

    static boolean isGzip(byte[] firstTwo) {
        return Arrays.equals(firstTwo, new byte[] {0x1f, (byte) 0x8b});
    }

    /** Says whether anything follows them. */
    static boolean skipZeros(InputStream in) throws IOException {
        int next;
        do {
            in.mark(1);
            next = in.read();
        } while (next == 0);
        in.reset();
        return next > 0;
    }

    static byte[] peek(InputStream in, int length) throws IOException {
        in.mark(length);
        byte[] head = in.readNBytes(length);
        in.reset();
        return head;
    }

    /** In the encoding that Jackson finds. */
    public static Reader text(InputStream in) throws IOException {
        IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false,
                JsonEncoding.UTF8);
        try {
            ByteSourceJsonBootstrapper source = new ByteSourceJsonBootstrapper(context, in);
            source.detectEncoding();
            return source.constructReader();
        } catch (JacksonException e) {
            throw new IOException(e.getOriginalMessage(), e);
        }
    }

    /** Why a file could not be read, without the class name and the repeated path of Java's messages. */
    public static String problem(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file";
        }
        if (e instanceof EOFException) {
            return "the file is cut short";
        }
        return e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
    }

    static BadInputException unreadable(String name, IOException e) {
        return new BadInputException("cannot read " + name + ": " + problem(e), e);
    }
}
