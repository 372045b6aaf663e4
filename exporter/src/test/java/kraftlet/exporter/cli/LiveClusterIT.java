package kraftlet.exporter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Incident;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The commands, on a real API server that holds the incident. */
class LiveClusterIT {
    private static ControlPlane cluster;

    @BeforeAll
    static void stageTheIncident() {
        cluster = ControlPlane.start();
        Incident.staged(cluster.api());
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    private static String kubectl(Object... args) {
        return Command.of("kubectl", "--kubeconfig", cluster.kubeconfig())
                .args(args)
                .run()
                .stdout();
    }

    @Test
    void explainListsALiveClusterWithProgressOnStandardError() {
        Command.Result result = Exporter.command("explain", "-o", "json", "--kubeconfig", cluster.kubeconfig())
                .run();

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr().lines()).isNotEmpty().allMatch(line -> line.startsWith("Listing "));
        JsonNode report = Json.parse(result.stdout());
        assertThat(report.get("findings").findValuesAsString("cause"))
                .hasSize(3)
                .containsOnly("runtime_missing");
        assertThat(report.get("cluster").asString())
                .isEqualTo(kubectl("config", "current-context").strip());
        assertThat(report.get("sources").findValuesAsString("resource")).contains("events");
        assertThat(report.get("sources").findValuesAsString("state")).doesNotContain("syncing");
    }

    @Test
    void fleetAsksEveryContext() {
        Run fleet = Run.of(
                "fleet",
                "--all-contexts",
                "--kubeconfig",
                cluster.kubeconfig(),
                "--size",
                "d1-standard-2",
                "-o",
                "json");

        assertThat(fleet.assertStatus(1).json().get("clusters")).singleElement().satisfies(member -> {
            assertThat(member.get("state").asString()).isEqualTo("stuck");
            assertThat(member.at("/fit/cause").asString()).isEqualTo("runtime_missing");
        });
    }

    @Test
    void instancesThatExistAndAreForbiddenMakeAHealthyNamespaceNotKnown() {
        kubectl("create", "serviceaccount", "no-instances", "-n", "default");
        kubectl("create", "clusterrole", "no-instances", "--verb=list,watch", "--resource=nodes,pods,namespaces");
        kubectl(
                "create",
                "clusterrolebinding",
                "no-instances",
                "--clusterrole=no-instances",
                "--serviceaccount=default:no-instances");
        Path kubeconfig = cluster.kubeconfig(cluster.serviceAccountToken("default", "no-instances"));
        Wait.patiently()
                .untilAsserted(() ->
                        Run.of("explain", "default", "--kubeconfig", kubeconfig).assertStatus(0));

        cluster.installInstanceCrd();
        try {
            Wait.patiently()
                    .untilAsserted(() -> assertThat(Run.of("explain", "default", "--kubeconfig", kubeconfig)
                                    .assertStatus(2)
                                    .out())
                            .contains("Instances are forbidden"));
        } finally {
            cluster.removeInstanceCrd();
        }
    }

    @Test
    void servePublishesEventsWhenAskedTo() {
        try (Exporter exporter = Exporter.start("--kubeconfig", cluster.kubeconfig(), "--publish-events")) {
            String message = exporter.report().at("/findings/0/consumerMessage").asString();

            assertThat(message).isNotEmpty();
            Wait.patiently()
                    .untilAsserted(
                            () -> assertThat(kubectl("get", "events", "-A")).contains(message));
        }
    }
}
