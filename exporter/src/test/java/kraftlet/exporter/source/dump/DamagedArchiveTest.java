package kraftlet.exporter.source.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Inventory;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;

/** Whatever happens to an archive's bytes, it is either refused or read as it was written. */
class DamagedArchiveTest {
    private static final List<Map.Entry<String, String>> FILES =
            List.of(Map.entry("a-nodes.yaml", yaml(node("a"))), Map.entry("b-pods.yaml", yaml(rejected("stuck"))));

    private static byte[] tar() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
            for (Map.Entry<String, String> file : FILES) {
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setModTime(0);
                entry.setSize(file.getValue().length());
                tar.putArchiveEntry(entry);
                tar.write(file.getValue().getBytes(UTF_8));
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] zip() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : FILES) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] gzip(byte[]... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte[] member : members) {
            try (OutputStream gzip = new GZIPOutputStream(bytes)) {
                gzip.write(member);
            }
        }
        return bytes.toByteArray();
    }

    private static List<Object> objects(byte[] dump) {
        Inventory inventory = Dumps.read(dump).inventory();
        return List.of(inventory.nodes(), List.copyOf(inventory.pods()));
    }

    private static void assertRefusedOrWhole(byte[] whole, IntStream cuts, IntStream flips) {
        List<Object> expected = objects(whole);
        assertThat((List<?>) expected.get(1)).hasSize(1);
        Map<String, byte[]> damaged = new LinkedHashMap<>();
        cuts.forEach(length -> damaged.put("cut at " + length, Arrays.copyOf(whole, length)));
        flips.forEach(place -> {
            byte[] flipped = whole.clone();
            flipped[place] ^= (byte) (1 << (place % 8));
            damaged.put("a bit flipped at " + place, flipped);
        });
        damaged.forEach((damage, bytes) -> {
            try {
                assertThat(objects(bytes)).as(damage).isEqualTo(expected);
            } catch (BadInputException refused) {
                assertThat(refused).as(damage).hasMessageContaining("dump");
            }
        });
    }

    private static IntStream everyThird(int from, int to) {
        return IntStream.iterate(from, place -> place < to, place -> place + 3);
    }

    @Test
    void aZipFile() throws IOException {
        byte[] zip = zip();
        assertRefusedOrWhole(zip, everyThird(0, zip.length), everyThird(0, zip.length));
    }

    @Test
    void aCompressedTarFile() throws IOException {
        byte[] tarball = gzip(tar());
        assertRefusedOrWhole(tarball, everyThird(0, tarball.length), everyThird(0, tarball.length));
    }

    /** The format has no checksum of a file's content, so only a header's bits are flipped. */
    @Test
    void aPlainTarFile() throws IOException {
        assertRefusedOrWhole(tar(), IntStream.range(0, 40).map(i -> i * 64), everyThird(1024, 1536));
    }

    @Test
    void joinedGzipFiles() throws IOException {
        byte[] nodes = FILES.get(0).getValue().getBytes(UTF_8);
        byte[] both = gzip(nodes, FILES.get(1).getValue().getBytes(UTF_8));
        int second = gzip(nodes).length;
        assertRefusedOrWhole(both, IntStream.range(second + 1, second + 20), IntStream.range(second, second + 20));
    }

    @Test
    void aCutInAHeaderIsNamed() throws IOException {
        byte[] cut = Arrays.copyOf(tar(), 1100);
        assertThatThrownBy(() -> objects(cut)).hasMessage("cannot read dump: the file is cut short");
    }

    @Test
    void thePaddingThatTarWritesToAPipeIsNoDamage() throws IOException {
        assertThat(objects(Arrays.copyOf(gzip(tar()), 10_240))).isEqualTo(objects(tar()));
    }
}
