package kraftlet.exporter.source.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.source.Dump;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Scratch;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DumpFilesTest {
    private static final Map<String, String> BUNDLE = new TreeMap<>(Map.of(
            "bundle/nodes.yaml",
            yaml(node("a"), node("b")),
            "bundle/apps/pods.yml",
            yaml(pod("p")),
            "bundle/apps/p/logs.txt",
            "{not: [yaml",
            "bundle/._nodes.yaml",
            "\0\5"));

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Scratch.write(folder.resolve(name), text);
    }

    private static Dump all(Path... paths) {
        return DumpReader.read(List.of(paths), InputStream.nullInputStream());
    }

    private static void assertWhole(Dump dump) {
        assertThat(dump.count(ApiResource.NODES)).isEqualTo(2);
        assertThat(dump.count(ApiResource.PODS)).isEqualTo(1);
        assertThat(dump.warnings()).isEmpty();
    }

    private static byte[] tarball() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            for (Map.Entry<String, String> member : BUNDLE.entrySet()) {
                byte[] content = member.getValue().getBytes(UTF_8);
                TarArchiveEntry entry = new TarArchiveEntry("./" + member.getKey());
                entry.setSize(content.length);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void severalFilesAndStandardInputAreOneCluster() throws IOException {
        assertWhole(DumpReader.read(
                List.of(file("pods", yaml(pod("p"))), Path.of("-"), file("more", yaml(node("b")))),
                new ByteArrayInputStream(yaml(node("a")).getBytes(UTF_8))));
    }

    @Test
    void aDirectoryATarballAndAZipFileAreReadWithoutTheirLogs() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("z")))) {
            for (Map.Entry<String, String> member : BUNDLE.entrySet()) {
                file(member.getKey(), member.getValue());
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getValue().getBytes(UTF_8));
            }
        }

        assertWhole(all(folder.resolve("bundle")));
        assertWhole(all(folder.resolve("z")));
        assertWhole(all(Files.write(folder.resolve("t"), tarball())));
    }

    @Test
    void anArchiveThatIsCutShortIsRefused() throws IOException {
        byte[] whole = tarball();
        Path cut = Files.write(folder.resolve("cut.tgz"), Arrays.copyOf(whole, whole.length - 60));

        assertThatThrownBy(() -> all(cut))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("cut.tgz", "cut short");
    }

    @Test
    void aDirectorysOtherFilesAreNamedAndABrokenDumpInItIsRefused() throws IOException {
        file("nodes.yaml", yaml(node("a")));
        file("pods.txt", yaml(pod("p")));
        file("versions.json", "[\"1.34\"]");

        assertThat(all(folder).warnings()).singleElement().asString().contains("skipped 2 files", "pods.txt");

        file("pods.yaml", "apiVersion: v1\n" + yaml(pod("p")));
        assertThatThrownBy(() -> all(folder)).hasMessageContainingAll("pods.yaml, line", "cut short");
    }

    @Test
    void aFormThatIsNotReadIsNamed() throws IOException {
        Path packed = Files.write(folder.resolve("dump"), new byte[] {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd, 0});

        assertThatThrownBy(() -> all(packed)).hasMessageContaining("compressed with zstd");
    }

    @Test
    void aPipeIsReadLikeAFile() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(Command.of("mkfifo", pipe).run().output()).isEmpty();
        FutureTask<Path> writer = new FutureTask<>(() -> Files.writeString(pipe, yaml(node("a"), node("b"), pod("p"))));
        new Thread(writer).start();

        assertWhole(all(pipe));
        assertThat(writer.get()).isEqualTo(pipe);
    }

    @Test
    void theLogsInClusterInfoDumpAreSkippedWhateverTheyHold() {
        String dump = """
                {"kind": "NodeList", "items": [{"metadata": {"name": "a"}}]}
                ==== START logs for container app of pod apps/p ====
                {"kind": "Node", "metadata": {"name": "logged"}}
                ==== END logs for container other of pod apps/p ====
                \t[no line end==== END logs for container app of pod apps/p ====
                {"kind": "NodeList", "items": [{"metadata": {"name": "b"}}]}
                """;

        assertThat(read(dump.getBytes(UTF_8)).inventory().nodes())
                .map(Node::name)
                .containsExactlyInAnyOrder("a", "b");
        assertThatThrownBy(() -> read((dump + "{\"kind\": ").getBytes(UTF_8))).hasMessageContaining("line 7");
        assertThatThrownBy(
                        () -> read(dump.substring(0, dump.indexOf("[no line")).getBytes(UTF_8)))
                .hasMessageContaining("cut short");
    }

    @Test
    void twoClustersJoinedGetAWarningAndTwoDumpsOfOneDoNot() throws IOException {
        String west = yaml(node("a"), pod("p"));
        String east = yaml(node("b"), pod("q"));

        assertThat(all(file("west", west), file("east", east)).warnings())
                .singleElement()
                .asString()
                .contains("two clusters", "west", "east");
        assertThat(all(file("both", west + east)).warnings())
                .singleElement()
                .asString()
                .contains("two clusters");
        assertWhole(all(file("west", west), file("later", yaml(node("a"), node("b"), pod("p")))));
    }

    @Test
    void twoClustersWithTheSameNodeNamesAreToldApartByUid() throws IOException {
        Function<String, String> dump =
                uid -> yaml(node("a"), object("Namespace", "kube-system").metadata("uid: " + uid));

        assertThat(all(file("x", dump.apply("1")), file("y", dump.apply("2"))).warnings())
                .singleElement()
                .asString()
                .contains("two clusters", "kube-system");
    }
}
