package kraftlet.exporter.cli;

import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static kraftlet.exporter.fixtures.Dumps.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.app.Application;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DrainCheckTest {
    private static final Object[] CLUSTER = {
        node("a"),
        node("b"),
        object("ReplicaSet", "cache"),
        running("cache", "a")
                .ownedBy("ReplicaSet", "cache")
                .requests("cpu: 1")
                .spec("volumes: [{name: v, emptyDir: {}}]"),
        running("bare", "b")
    };

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a | 1 | 1 pod would block the drain: empty_dir",
                "a --force | 1 | 1 pod would block the drain: empty_dir",
                "a --delete-emptydir-data | 0 | 2 (+1)  25%",
                "b | 1 | 1 pod would block the drain: no_controller",
                "b --force | 1 | 1 pod would be lost: no_controller"
            })
    void kubectlsFlagsMeanTheSameOnADumpAndOnAnExporter(String arguments, int status, String said) {
        Object[] command = ("drain-check " + arguments).split(" ", -1);
        assertThat(Run.onDump(yaml(CLUSTER), command).assertStatus(status).out())
                .contains(said);
        try (Application exporter = ServerOptionTest.exporter(snapshot(CLUSTER)).start()) {
            Object[] remote = ("drain-check " + arguments + " --server " + exporter.url()).split(" ", -1);
            assertThat(Run.of(remote).assertStatus(status).out()).contains(said);
        }
    }
}
