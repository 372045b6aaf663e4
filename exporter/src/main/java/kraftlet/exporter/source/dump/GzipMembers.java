package kraftlet.exporter.source.dump;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * Decompresses joined gzip files. The JDK's reader takes a later one whose header is cut or damaged for the end, and the
 * library's refuses the zeros with which tar pads its output.
 */
final class GzipMembers extends InputStream {
    private final InputStream compressed;
    private InputStream member;

    /** The stream must support {@code mark}. */
    GzipMembers(InputStream compressed) throws IOException {
        this.compressed = compressed;
        member = new GzipCompressorInputStream(compressed);
    }

    @Override
    public int read(byte[] buffer, int start, int length) throws IOException {
        int read = member.read(buffer, start, length);
        while (read < 0 && Bytes.skipZeros(compressed)) {
            member = new GzipCompressorInputStream(compressed);
            read = member.read(buffer, start, length);
        }
        return read;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public void close() throws IOException {
        compressed.close();
    }
}
