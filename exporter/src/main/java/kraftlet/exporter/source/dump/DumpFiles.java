package kraftlet.exporter.source.dump;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;

/** Finds the files of a dump in a directory, a tar or zip archive, or one stream. Nothing is unpacked to disk. */
record DumpFiles(DumpFiles.TextReader reader, Warnings warnings) {
    private static final Pattern DUMP = Pattern.compile("(?is).*\\.(ya?ml|json|jsonl|ndjson)(\\.gz)?");
    private static final Pattern LOG_OR_HIDDEN = Pattern.compile("(?s)(.*/)?(logs\\.txt|[^/]*\\.log|\\.(?!\\.?/).*)");
    private static final int TAR_HEADER = 512;

    /** Forms that are not read, by their first bytes in hex. */
    private static final Map<String, String> REFUSED = Map.of(
            "fd377a585a00", "xz", "28b52ffd", "zstd", "425a68", "bzip2", "377abcaf271c", "7z", "526172211a07", "rar");

    interface TextReader {
        void read(InputStream text, String name) throws IOException;
    }

    void read(Path path) {
        if (Files.isDirectory(path)) {
            readDirectory(path);
            return;
        }
        try (InputStream in = Files.newInputStream(path)) {
            read(in, path.toString());
        } catch (IOException e) {
            throw Bytes.unreadable(path.toString(), e);
        }
    }

    void read(InputStream raw, String name) {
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
            if (TarArchiveInputStream.matches(head, head.length)) {
                readArchive(new TarArchiveInputStream(in), name);
            } else if (ZipArchiveInputStream.matches(head, head.length)) {
                readArchive(new ZipArchiveInputStream(in, "UTF-8", true, true), name);
            } else {
                reader.read(in, name);
            }
        } catch (Documents.NotKubernetes e) {
            throw e.error;
        } catch (IOException e) {
            throw Bytes.unreadable(name, e);
        }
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
                    readMember(in, file.toString());
                } catch (IOException e) {
                    throw Bytes.unreadable(file.toString(), e);
                }
            }
        }
    }

    private void readArchive(ArchiveInputStream<?> archive, String name) throws IOException {
        for (ArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
            String member = name + ":" + Text.printable(Text.clip(entry.getName(), 256));
            if (!entry.isDirectory() && isDump(entry.getName(), member)) {
                readMember(archive, member);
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

    /** A support bundle has JSON and YAML of its own beside the objects. */
    private void readMember(InputStream in, String name) throws IOException {
        try {
            reader.read(Bytes.gunzipped(in), name);
        } catch (Documents.NotKubernetes e) {
            warnings.skipped(name);
        }
    }
}
