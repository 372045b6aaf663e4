package kraftlet.exporter.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Scrape;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A bad rollout of the agent strands six instances, and is rolled back. The test plays the kubelets. */
class RolloutIT {
    private static final String NEW_IMAGE = "went from image kraftlet:0.6.0 to kraftlet:0.6.1 (by kubectl-set)";

    @AutoClose
    private static ControlPlane plane;

    @AutoClose
    private static Exporter exporter;

    private static KubeApi api;
    private static JsonNode node;
    private static Instant broken;
    private static JsonNode whileOpen;
    private static JsonNode past;

    @BeforeAll
    static void liveThroughIt() {
        plane = ControlPlane.start();
        api = plane.api();
        createHealthyCluster();
        exporter = Exporter.start("--kubeconfig", plane.kubeconfig(), "--grace=1s");
        Wait.patiently()
                .until(() -> exporter.scrape()
                        .series("kraftlet_exporter_source", "state", "syncing")
                        .isEmpty());
        Instant listed = Instant.now();
        Wait.patiently()
                .until(() ->
                        Instant.parse(exporter.report().get("time").asString()).isAfter(listed));

        broken = rollOut("0.6.1", "Unknown");
        whileOpen = Wait.patiently()
                .until(
                        RolloutIT::lostNodeProblem,
                        problem -> problem.path("findings").asInt() == 6
                                && problem.toString().contains(NEW_IMAGE));
        // Changes are dated to the second, and the rollback must be seen to come after the problem.
        int open = history("?project=harbor").at("/0/durationSeconds").asInt();
        Wait.patiently()
                .until(() -> history("?project=harbor").at("/0/durationSeconds").asInt() >= open + 3);
        rollOut("0.6.0", "True");
        past = Wait.patiently().until(() -> history("?problem=" + id()).path(0), problem -> problem.has("resolved"));
    }

    private static void createHealthyCluster() {
        plane.installInstanceCrd();
        api.create(Manifests.node("host"));
        node = api.create(Manifests.kraftletNode("kraftlet-host"));
        api.create(Manifests.namespace("unikraft-system"));
        api.create("""
                apiVersion: apps/v1
                kind: DaemonSet
                metadata: {name: kraftlet, namespace: unikraft-system}
                spec:
                  selector: {matchLabels: {app: kraftlet}}
                  template:
                    metadata: {labels: {app: kraftlet}}
                    spec: {containers: [{name: agent, image: "kraftlet:0.6.0"}]}
                """);
        for (String project : List.of("orchard", "harbor")) {
            api.create(Manifests.namespace("ns-" + project, project));
            for (int i = 0; i < (project.equals("orchard") ? 4 : 2); i++) {
                ObjectNode instance = Manifests.instance("ns-" + project, "shop-" + i);
                instance.withObject("/metadata/labels").put("compute.datumapis.com/workload-name", "shop");
                api.patchStatus(api.create(instance), "conditions: [{type: Ready, status: 'True'}]");
                ObjectNode pod = Manifests.instancePod("ns-" + project, "shop-" + i);
                pod.withObject("/spec").put("nodeName", "kraftlet-host");
                api.patchStatus(api.create(pod), "phase: Running");
            }
        }
    }

    private static Instant rollOut(String version, String ready) {
        kubectl("-n", "unikraft-system", "set", "image", "daemonset/kraftlet", "agent=kraftlet:" + version);
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        api.patchStatus(
                node, "conditions: [{type: Ready, status: '%s', lastTransitionTime: '%s'}]".formatted(ready, now));
        return now;
    }

    private static String kubectl(Object... args) {
        return Command.of("kubectl", "--kubeconfig", plane.kubeconfig())
                .args(args)
                .run()
                .output();
    }

    private static JsonNode lostNodeProblem() {
        return problem("node_lost");
    }

    private static JsonNode problem(String cause) {
        return Json.parse(Http.body(exporter.get("/api/v1/report?cause=" + cause)))
                .at("/problems/0");
    }

    private static JsonNode history(String query) {
        return Json.parse(Http.body(exporter.get("/api/v1/history" + query))).get("problems");
    }

    private static String id() {
        return whileOpen.get("id").asString();
    }

    private static List<String> summaries(JsonNode problem) {
        return new ArrayList<>(problem.get("changes").findValuesAsString("summary"));
    }

    @Test
    void theApiSaysWhatChangedWhenWhoAndForHowLong() {
        assertThat(summaries(past))
                .isEqualTo(summaries(whileOpen))
                .contains(
                        "the agent DaemonSet unikraft-system/kraftlet " + NEW_IMAGE,
                        "Node kraftlet-host became NotReady")
                .noneMatch(change -> change.endsWith("to kraftlet:0.6.0 (by kubectl-set)"));
        assertThat(Instant.parse(past.get("since").asString())).isEqualTo(broken);
        assertThat(past.get("projects")).isEqualTo(Json.yaml("{orchard: 4, harbor: 2}"));
        long lasted = past.get("durationSeconds").asLong();
        assertThat(lasted).isGreaterThanOrEqualTo(3);
        assertThat(past.get("instanceSecondsLost").asLong()).isBetween(6 * (lasted - 1), 6 * (lasted + 1));
        assertThat(history("?since=1h")).contains(past);
        assertThat(exporter.get("/api/v1/history?since=yesterday").statusCode()).isEqualTo(400);
    }

    @Test
    void soDoTheCommandLineTheLogAndTheCounters() {
        String text = Exporter.command("history", "--server", exporter.url(), "--since", "1h", "--project", "harbor")
                .run()
                .output();

        assertThat(text)
                .contains(
                        "RESOLVED  " + id(),
                        NEW_IMAGE,
                        broken + " to " + past.get("resolved").asString(),
                        "orchard (4 stuck",
                        "harbor/shop",
                        "coincidence");
        assertThat(exporter.program().log().lines().filter(line -> line.contains("Problem " + id())))
                .satisfiesExactly(
                        line -> assertThat(line).contains("opened", "6 unikraft instances"),
                        line -> assertThat(line).contains("resolved", "orchard", "harbor"));
        Scrape scrape = exporter.scrape();
        assertThat(scrape.value("kraftlet_stuck_instance_seconds_total", "cause", "node_lost"))
                .isPositive()
                .isLessThan(scrape.value("kraftlet_wanted_instance_seconds_total", "runtime", "unikraft"));
    }

    @Test
    void soDoesThePageThroughTheLinkThatWasSentWhileItWasOpen() {
        try (Browser browser = new Browser()) {
            browser.open(exporter.url() + "/");
            assertThat(browser.text("body")).containsIgnoringCase("Recently resolved");

            browser.open(exporter.url() + "/?problem=" + id());
            assertThat(browser.text("body"))
                    .contains(
                            past.get("summary").asString(),
                            NEW_IMAGE,
                            "orchard",
                            "harbor",
                            Text.duration(past.get("durationSeconds").asLong()));
        }
    }

    @Test
    void aTaintComesWithItsManagerFromTheExporterAndFromASingleList() {
        kubectl("taint", "node", "kraftlet-host", "maintenance:NoSchedule");
        api.patchStatus(
                api.create(Manifests.instancePod("ns-harbor", "late")),
                Manifests.rejectedSince(Instant.now(), "taint"));
        String change = "Node kraftlet-host got the taint maintenance:NoSchedule (by kubectl-taint)";

        assertThat(summaries(Wait.patiently().until(() -> problem("untolerated_taint"), JsonNode::isObject)))
                .contains(change);
        assertThat(Exporter.command("history", "--kubeconfig", plane.kubeconfig(), "--grace=0")
                        .run()
                        .output())
                .contains(change, "ask one with --server");
    }
}
