package kraftlet.exporter.source.dump;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Reads the files of a tar or zip archive, and checks all that the format lets it check. Left to itself, the library
 * takes a cut for the end, and verifies no checksum.
 */
final class Archives {
    private Archives() {}

    interface Member {
        void read(String path, InputStream content) throws IOException;
    }

    /** What a zip file says of each member twice: before its bytes, and in the directory at the end. */
    private record Listed(String name, long checksum) {
        static Listed of(ZipArchiveEntry entry, long checksum) {
            return new Listed(HexFormat.of().formatHex(entry.getRawName()), checksum);
        }
    }

    private static final class Tar extends TarArchiveInputStream {
        Tar(InputStream in) {
            super(in);
        }

        /** A whole archive ends with a block of zeros, and never where a header should be. */
        @Override
        protected byte[] readRecord() throws IOException {
            byte[] block = super.readRecord();
            if (block == null) {
                throw new EOFException();
            }
            return block;
        }
    }

    static void readTar(InputStream in, Member member) throws IOException {
        Tar tar = new Tar(in);
        for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
            if (!entry.isCheckSumOK()) {
                throw damaged("a header does not match its checksum");
            }
            if (!entry.isDirectory()) {
                member.read(entry.getName(), tar);
            }
        }
        // gzip's checksum comes last, and is checked only when it is reached.
        if (Bytes.skipZeros(in)) {
            throw damaged("there is data after its end");
        }
    }

    static void readZip(SeekableByteChannel file, Member member) throws IOException {
        Set<Listed> read = new HashSet<>();
        ZipArchiveInputStream zip = new ZipArchiveInputStream(Channels.newInputStream(file), "UTF-8", true, true);
        for (ZipArchiveEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            CheckedInputStream content = new CheckedInputStream(zip, new CRC32());
            if (!entry.isDirectory()) {
                member.read(entry.getName(), content);
            }
            content.transferTo(OutputStream.nullOutputStream());
            read.add(Listed.of(entry, content.getChecksum().getValue()));
        }
        if (!read.equals(directory(file))) {
            throw damaged("its files do not match their checksums");
        }
    }

    private static Set<Listed> directory(SeekableByteChannel file) throws IOException {
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(file)
                .setIgnoreLocalFileHeader(true)
                .get()) {
            return Collections.list(zip.getEntries()).stream()
                    .map(entry -> Listed.of(entry, entry.getCrc()))
                    .collect(Collectors.toSet());
        } catch (IOException e) {
            throw new IOException("the file is cut short or damaged: its directory cannot be read", e);
        }
    }

    private static IOException damaged(String sign) {
        return new IOException("the archive is damaged: " + sign);
    }
}
