package kraftlet.exporter.cli;

import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A dump that is read long after it was taken, with a pod that was two seconds old. */
class DumpTimeTest {
    private static final String DUMP = yaml(
            node("a").status("conditions: [{type: Ready, status: 'True', lastHeartbeatTime: " + ago(0) + "}]"),
            node("b"),
            pod("young").metadata("creationTimestamp: " + ago(2)));

    @ParameterizedTest
    @ValueSource(strings = {"explain", "fleet"})
    void isHealthyAtItsOwnTimeAndNotAtALaterOne(String command) {
        Run.withInput(DUMP, command, "--from-file", "-").assertStatus(0);
        Run.withInput(DUMP, command, "--from-file", "-", "--at", NOW.plusSeconds(3600))
                .assertStatus(1);
    }

    @Test
    void eachAnswerSaysWhenItIsJudged(@TempDir Path folder) {
        Path manifest = Scratch.write(
                folder.resolve("pod.yaml"),
                "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}]}}");
        List<Run> answers = List.of(
                Run.withInput(DUMP, "explain", "--from-file", "-"),
                Run.withInput(DUMP, "fit", "-f", manifest, "--from-file", "-"),
                Run.withInput(DUMP, "drain-check", "b", "--from-file", "-"),
                Run.withInput(DUMP, "fleet", "--from-file", "-"));

        assertThat(answers)
                .allSatisfy(answer -> assertThat(answer.out().replaceAll("\\s+", " "))
                        .contains("judged at its newest timestamp, " + NOW));
    }
}
