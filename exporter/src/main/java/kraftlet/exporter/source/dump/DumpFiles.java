package kraftlet.exporter.source.dump;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.SyntaxException;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.jspecify.annotations.Nullable;

/** Finds the files of a dump in a directory, a tar or zip archive, or one stream. Nothing is unpacked to disk. */
record DumpFiles(DumpFiles.TextReader reader, Warnings warnings) {
    private static final Pattern DUMP = Pattern.compile("(?is).*\\.(ya?ml|json|jsonl|ndjson)(\\.gz)?");
    private static final Pattern LOG_OR_HIDDEN = Pattern.compile("(?s)(.*/)?(logs\\.txt|[^/]*\\.log|\\.(?!\\.?/).*)");
    private static final int TAR_HEADER = 512;
    private static final int LARGEST_PIPED_ZIP = 64 << 20;

    /** Forms that are not read, by their first bytes in hex. */
    private static final Map<String, String> REFUSED = Map.of(
            "fd377a585a00", "xz", "28b52ffd", "zstd", "425a68", "bzip2", "377abcaf271c", "7z", "526172211a07", "rar");

    interface TextReader {
        void read(Reader text, String name) throws IOException;
    }

    void read(Path path) {
        if (Files.isDirectory(path)) {
            readDirectory(path);
            return;
        }
        try (InputStream in = Files.newInputStream(path)) {
            read(in, path.toString(), Files.isRegularFile(path) ? path : null);
        } catch (IOException e) {
            throw Bytes.unreadable(path.toString(), e);
        }
    }

    void read(InputStream raw, String name) {
        read(raw, name, null);
    }

    /** The file is null for a stream that can be read only once. */
    private void read(InputStream raw, String name, @Nullable Path file) {
        try {
            InputStream in = Bytes.gunzipped(raw);
            byte[] head = Bytes.peek(in, TAR_HEADER);
            String hex = HexFormat.of().formatHex(head);
            REFUSED.forEach((magic, form) -> {
                if (hex.startsWith(magic)) {
                    throw new BadInputException(
                            name + " is compressed with " + form + "; unpack it first, or use gzip, tar or zip");
                }
            });
            Archives.Member member = (path, content) -> {
                String named = name + ":" + Text.printable(Text.clip(path, 256));
                if (isDump(path, named)) {
                    readMember(content, path, named);
                }
            };
            if (TarArchiveInputStream.matches(head, head.length)) {
                Archives.readTar(in, member);
            } else if (ZipArchiveInputStream.matches(head, head.length)) {
                try (SeekableByteChannel zip =
                        file != null && !isGzip(file) ? Files.newByteChannel(file) : inMemory(in)) {
                    Archives.readZip(zip, member);
                }
            } else {
                reader.read(Bytes.text(in), name);
            }
        } catch (Documents.NotKubernetes e) {
            throw e.error;
        } catch (IOException e) {
            throw Bytes.unreadable(name, e);
        }
    }

    private static boolean isGzip(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Bytes.isGzip(in.readNBytes(2));
        }
    }

    /** A zip file is checked against the directory at its end, so it has to be at hand whole. */
    private static SeekableByteChannel inMemory(InputStream in) throws IOException {
        byte[] zip = in.readNBytes(LARGEST_PIPED_ZIP);
        if (in.read() >= 0) {
            throw new IOException("a zip archive in a pipe is past the limit of 64 MiB; name its file instead");
        }
        return new SeekableInMemoryByteChannel(zip);
    }

    private void readDirectory(Path directory) {
        List<Path> files;
        try (Stream<Path> walk = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
            files = walk.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw Bytes.unreadable(directory.toString(), e);
        } catch (UncheckedIOException e) {
            IOException cause = requireNonNull(e.getCause());
            throw Bytes.unreadable(String.valueOf(cause.getMessage()), cause);
        }
        for (Path file : files) {
            if (isDump(directory.relativize(file).toString(), file.toString())) {
                try (InputStream in = Files.newInputStream(file)) {
                    readMember(in, file.toAbsolutePath().toString(), file.toString());
                } catch (IOException e) {
                    throw Bytes.unreadable(file.toString(), e);
                }
            }
        }
    }

    private boolean isDump(String path, String name) {
        if (LOG_OR_HIDDEN.matcher(path).matches()) {
            return false;
        }
        boolean dump = DUMP.matcher(path).matches();
        if (!dump) {
            warnings.skipped(name);
        }
        return dump;
    }

    /** A support bundle has JSON and YAML of its own beside the objects, and its redaction breaks some files. */
    private void readMember(InputStream in, String path, String name) throws IOException {
        KindsInText text = new KindsInText(Bytes.text(Bytes.gunzipped(in)));
        try {
            reader.read(text, name);
        } catch (Documents.NotKubernetes e) {
            warnings.skipped(name);
        } catch (BadInputException e) {
            if (!(e.getCause() instanceof SyntaxException) || text.mayHoldReadKind(path)) {
                throw e;
            }
            warnings.broken(String.valueOf(e.getMessage()));
        }
    }
}
