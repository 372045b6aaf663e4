package kraftlet.exporter.cli.input;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Toleration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigFileTest {
    @TempDir
    Path folder;

    private ConfigFile read(String text) throws IOException {
        return ConfigFile.read(Files.writeString(folder.resolve("config.yaml"), text));
    }

    @Test
    void theManualsDefaultsAreTheBuiltInOnes() throws IOException {
        String page = Files.readString(Path.of("../docs/configuration.md"));

        assertThat(read(page.split("```(yaml)?\n", -1)[3])).isEqualTo(ConfigFile.DEFAULT);
    }

    @Test
    void theBuiltInRuntimeNeedsOnlyItsName() throws IOException {
        assertThat(read("runtimes: [{name: unikraft}]")).isEqualTo(ConfigFile.DEFAULT);
    }

    @Test
    void withItsOwnNodeSelectorItClaimsOnlyWhatItNames() throws IOException {
        RuntimeSpec runtime = read("runtimes: [{name: unikraft, nodeSelector: pool=a}]")
                .runtimes()
                .get(0);

        assertThat(runtime.podSelector()).isEqualTo(Selector.NOTHING);
        assertThat(runtime.instanceClasses()).isEmpty();
        assertThat(runtime.sizes()).isEqualTo(RuntimeSpec.UNIKRAFT.sizes());
    }

    @Test
    void platformNamespacesAloneKeepTheBuiltInRuntime() throws IOException {
        assertThat(read("platformNamespaces: [infra]"))
                .isEqualTo(new ConfigFile(List.of(RuntimeSpec.UNIKRAFT), List.of("infra")));
    }

    @Test
    void readsEveryKey() throws IOException {
        assertThat(read("""
                runtimes:
                - name: kata
                  nodeSelector: kata
                  agent: kata-system/kata-deploy
                  nodePrefix: vm-
                  tolerations: [{key: kata, value: true}, {operator: Exists, effect: NoExecute, tolerationSeconds: 300}]
                  sizes: [{name: small, cpu: 0.5, memory: 512Mi}]
                  sizedBy: limits
                  overcommit: 1.5
                  startObjective: 1m30s
                """).runtimes())
                .containsExactly(new RuntimeSpec(
                        "kata",
                        Selector.parse("kata"),
                        Selector.NOTHING,
                        List.of(),
                        new Key("kata-system", "kata-deploy"),
                        "vm-",
                        List.of(
                                new Toleration("kata", "Equal", "true", ""),
                                new Toleration("", "Exists", "", "NoExecute")),
                        List.of(new RuntimeSpec.Size("small", 500, 512L << 20)),
                        RuntimeSpec.SizedBy.LIMITS,
                        new RuntimeSpec.Overcommit(1.5, 1.5),
                        Duration.ofSeconds(90)));
    }

    @Test
    void overcommitMayDifferByResource() throws IOException {
        assertThat(read("runtimes: [{name: unikraft, overcommit: {cpu: 4}}]")
                        .runtimes()
                        .get(0)
                        .overcommit())
                .isEqualTo(new RuntimeSpec.Overcommit(4, RuntimeSpec.Overcommit.DEFAULT.memory()));
    }

    @Test
    void anEmptyValueSwitchesADefaultOff() throws IOException {
        RuntimeSpec runtime =
                read("runtimes: [{name: unikraft, agent: '', nodePrefix: '', sizes: [], tolerations: []}]")
                        .runtimes()
                        .get(0);

        assertThat(runtime.agent()).isNull();
        assertThat(runtime.nodePrefix()).isEmpty();
        assertThat(runtime.sizes()).isEmpty();
        assertThat(runtime.tolerations()).isEmpty();
    }

    @Test
    void readsWhatPowerShellSaves() throws IOException {
        Path file = Files.writeString(
                folder.resolve("config.yaml"), "---\r\nruntimes:\r\n- name: unikraft\r\n---\r\n", UTF_16);

        assertThat(ConfigFile.read(file)).isEqualTo(ConfigFile.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "podSelector: | podSelector must be a label selector",
                "podSelector: !spot | in quotes if it starts with !",
                "instanceClasses: [~] | for the unset class",
                "name: again | the key name is given twice",
                "agent: @x | not valid YAML: found character",
                "agent: kraftlet | NAMESPACE/NAME",
                "nodePrefix: kraftlet-* | plain start",
                "tolerations: [{key: a, operator: equal}] | operator must be",
                "tolerations: [{key: a, effect: noschedule}] | effect must be",
                "tolerations: [{value: a}] | needs a key",
                "tolerations: [{key: a, operator: Exists, value: b}] | takes no value",
                "sizes: [{name: s, cpu: 1, memory: 2GB}] | '2GB' is not a quantity",
                "sizes: [{name: s, cpu: -1, memory: 1}] | cpu must be more than 0",
                "sizes: [{name: s, cpu: 1}] | the size has no memory",
                "sizes: [{name: s, cpu: 1, memory: 1}, {name: s}] | duplicate size name",
                "sizes: [{name: s, cpus: 1}] | unknown key 'cpus'",
                "sizedBy: limit | auto, requests or limits",
                "overcommit: 200% | such as 2 or 1.5",
                "overcommit: 0 | above 0",
                "overcommit: {gpu: 2} | only the resources cpu and memory",
                "overcommit: {memory: 0} | overcommit.memory must be a number above 0",
                "startObjective: 300 | not a duration with a unit",
                "startObjective: 0s | more than 0"
            })
    void aBadValueNamesItsLineAndCause(String line, String cause) {
        assertThatThrownBy(() -> read("runtimes:\n- name: unikraft\n  " + line + "\n"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("config.yaml, line 3: ", cause);
    }

    @Test
    void aPatternIsNoNamespace() {
        assertThatThrownBy(() -> read("platformNamespaces:\n- kube-system\n- kube-*"))
                .hasMessageContainingAll("line 3", "exact name");
    }
}
