package kraftlet.exporter.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.web.security.Identity;
import kraftlet.exporter.web.security.WebSecurity;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever a release offered is still offered. The files in {@code released/} are only ever added to. */
class ReleasedIT {
    private static final Path FOLDER = Repository.path("exporter/src/test/resources/released");
    private static final Path CLUSTER = FOLDER.resolve("cluster.yaml");
    private static final List<String> RELEASED =
            Scratch.read(FOLDER.resolve("offer.txt")).lines().toList();

    private static SortedSet<String> offered;

    @BeforeAll
    static void readTheOffer() {
        try (Exporter exporter =
                Exporter.start("--from-file", CLUSTER, "--config.file", FOLDER.resolve("config.yaml"))) {
            offered = Offer.of(exporter);
        }
        Scratch.write(Repository.path("exporter/target/offer.txt"), String.join("\n", offered) + "\n");
    }

    @ParameterizedTest
    @CsvSource({"metric", "type", "cause", "alert", "recording", "flag", "value", "route", "json"})
    void nothingThatWasReleasedIsGone(String kind) {
        List<String> released =
                RELEASED.stream().filter(line -> line.startsWith(kind + " ")).toList();

        assertThat(released).isNotEmpty();
        assertThat(released.stream().filter(line -> !offered.contains(line))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"--project=nobody, 2", "--project=shop, 1", "--grace=soon, 2"})
    void explainKeepsItsExitStatuses(String flag, int status) {
        Command.Result result =
                Exporter.command("explain", "--from-file", CLUSTER, flag).run();

        assertThat(result.exitCode()).as(result.stderr()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"values.yaml", "values-0.2.0.yaml"})
    void theReleasedChartValuesStillRender(String file) {
        Command helm = Command.of("helm", "template", Repository.path("chart"), "--values", FOLDER.resolve(file))
                .args("--set", "prometheusRule.enabled=true,dashboards.configMap.enabled=true");

        assertThat(helm.run().output()).contains("kind: Deployment", "kind: PrometheusRule");
    }

    @Test
    void aWebConfigWithEveryReleasedKeyStillLoads() {
        Identity authority = Identity.authority("ca");
        Identity server = authority.issueServer();
        Path file = Scratch.file("web.yaml", Scratch.read(FOLDER.resolve("web.yaml")));
        Scratch.write(file.resolveSibling("tls.crt"), server.certificatePem());
        Scratch.write(file.resolveSibling("tls.key"), server.keyPem());
        Scratch.write(file.resolveSibling("ca.crt"), authority.certificatePem());

        assertThat(WebSecurity.load(file).tls()).isTrue();
    }
}
