package kraftlet.exporter.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code scripts/lib/tools.sh}, in a checkout of its own and with a PATH that holds only what a test puts there. */
class RequireToolsIT {
    private final Path checkout = Scratch.folder("a checkout");
    private final Path bin = Scratch.folder("bin");

    @BeforeEach
    void copyTheScript() throws IOException {
        Files.copy(
                Repository.path("scripts/lib/tools.sh"),
                Files.createDirectories(checkout.resolve("scripts/lib")).resolve("tools.sh"));
        for (String basic :
                List.of("cat", "cp", "dirname", "grep", "ln", "mkdir", "rm", "sed", "sort", "tail", "touch")) {
            Files.createSymbolicLink(bin.resolve(basic), Tools.find(basic));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.4.16", "3.4.100", "3.10.0", "4.0.0"})
    void takesAProgramFromPathIfItIsNewEnough(String version) {
        Path etcd = script(bin.resolve("etcd"), "echo etcd Version: " + version);

        assertThat(require("etcd").output()).isEqualTo(etcd + "\n");
    }

    @Test
    void installsOnceInPlaceOfAProgramThatIsTooOld() throws IOException {
        script(bin.resolve("etcd"), "echo etcd Version: 3.4.9");
        Path pinned = script(checkout.resolve("pinned"), "echo etcd Version: 3.4.16");
        Path conda = script(bin.resolve("conda"), """
                while [ "$1" != --prefix ]; do shift; done
                mkdir -p "$2/bin" && cp '%s' "$2/bin/etcd"
                """.formatted(pinned));
        String installed = checkout.resolve(".tools/bin/etcd") + "\n";

        assertThat(require("etcd").output()).isEqualTo(installed);
        Files.delete(conda);
        assertThat(require("etcd").output()).isEqualTo(installed);
    }

    @Test
    void namesEveryProgramThatItCanNeitherFindNorInstall() {
        Command.Result result = require("etcd promtool");

        assertThat(result.exitCode()).isOne();
        assertThat(result.stderr())
                .containsPattern("etcd +version 3.4.16 +conda package etcd=")
                .containsPattern("promtool +version 2.42 +debian package prometheus");
    }

    private Command.Result require(String tools) {
        String script =
                "set -euo pipefail; source scripts/lib/tools.sh; require_tools %1$s; type -P %1$s".formatted(tools);
        return Command.of("bash", "-c", script).in(checkout).env("PATH", bin).run();
    }

    private static Path script(Path file, String body) {
        assertThat(Scratch.write(file, "#!/bin/sh\n" + body).toFile().setExecutable(true))
                .isTrue();
        return file;
    }
}
