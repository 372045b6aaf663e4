package kraftlet.exporter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Repository;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kubectl plugin and completion, installed as the manual says, under the real kubectl and bash. */
class ShellIT {
    @TempDir
    static Path bin;

    @BeforeAll
    static void install() throws IOException {
        for (String name : List.of("kraftlet-exporter", "kubectl-kraftlet", "kubectl_complete-kraftlet")) {
            Files.createSymbolicLink(bin.resolve(name), Repository.path("exporter/" + name));
        }
        Files.writeString(bin.resolve("kubeconfig"), """
                contexts: [{name: 'arn:aws:lab', context: {cluster: k}}, {name: prod, context: {cluster: k}}]
                clusters: [{name: k, cluster: {server: 'https://127.0.0.1:1'}}]
                """);
    }

    private static Command.Result run(Command command) {
        return command.env("PATH", bin + File.pathSeparator + System.getenv("PATH"))
                .env("JAVA_HOME", System.getProperty("java.home"))
                .env("KUBECONFIG", bin.resolve("kubeconfig"))
                .run();
    }

    @Test
    void kubectlRunsThePluginWhichExplainsByDefault() {
        Command.Result result = run(Command.of("kubectl", "kraftlet", "pod/web-1", "-n", "ns-a1", "--demo"));

        assertThat(result.stdout())
                .as(result.stderr())
                .contains("ns-a1/web-1", "runtime_missing")
                .doesNotContain("web-0", "\033");
        assertThat(result.exitCode()).isEqualTo(1);
    }

    @Test
    void kubectlCompletesThePlugin() {
        assertThat(run(Command.of("kubectl", "__complete", "kraftlet", "explain", "--context", ""))
                        .stdout()
                        .lines())
                .containsExactly("arn:aws:lab", "prod", ":4");
    }

    /** An interactive bash on a terminal, which script(1) provides; each line is typed with its tabs, and then printed. */
    @Test
    void bashCompletesCommandsOptionsValuesAndFiles() {
        String typed = """
                source <(kraftlet-exporter completion bash)
                kraftlet-exporter exp\t--dem\t--output=j\t--context arn:a\tdep\tweb --from-file %s/kubeco\t\001echo GOT \005
                exit
                """.formatted(bin);

        Command.Result result = run(Command.of("script", "-qec", "bash --norc -i", "/dev/null")
                .env("TERM", "dumb")
                .env("HISTFILE", "/dev/null")
                .stdin(typed));

        assertThat(result.stdout().lines().filter(line -> line.startsWith("GOT ")))
                .as(result.stdout())
                .containsExactly(
                        "GOT kraftlet-exporter explain --demo --output=json --context arn:aws:lab deployment/web --from-file "
                                + bin + "/kubeconfig");
    }

    @Test
    void aTerminalGetsColour() {
        assertThat(run(Command.of("script", "-qec", "kraftlet-exporter explain --demo", "/dev/null")
                                .env("TERM", "xterm")
                                .withoutEnv("NO_COLOR"))
                        .stdout())
                .contains("\033[1;31mus-west-1-alice");
    }
}
