package kraftlet.exporter.incident;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Prometheus;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Sample;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A real API server, scheduler and Prometheus, with the shipped rules' minutes cut to seconds. */
class WhoIsPagedIT {
    private static final String NAMESPACE = "ns-a1";
    private static final String KRAFTLET = "kraftlet-worker-0";
    private static final String PAGES = "ALERTS{severity=\"critical\", alertname=~\"Kraftlet(Instance|Runtime).*\"}";
    private static final String DURATIONS =
            "{__name__=~\"kraftlet_instance_(unschedulable|stranded)_duration_seconds\"}";
    private static final int GRACE_SECONDS = 5;
    private static final int PAGE_AFTER_SECONDS = 6;

    @AutoClose
    private final ControlPlane plane = ControlPlane.builder().withScheduler().start();

    private final KubeApi api = plane.api();

    @Test
    void aTenantsMistakesDoNotPageAndThePlatformsFaultsDo() {
        plane.installInstanceCrd();
        api.create(Manifests.namespace(NAMESPACE, "orchard"));
        api.create(Manifests.kraftletNode(KRAFTLET));
        askFor64Cpu();
        mountAMissingSecret();
        mistypeTheImage();
        crashAtEveryStart();

        try (Exporter exporter = Exporter.start("--kubeconfig", plane.kubeconfig(), "--grace", GRACE_SECONDS + "s");
                Prometheus prometheus = Prometheus.start(monitor(exporter))) {
            Wait.patiently()
                    .untilAsserted(() -> assertThat(oldEnoughToPage(prometheus))
                            .isEqualTo(Map.of(
                                    "huge", "exceeds_node_size tenant",
                                    "mount", "not_starting tenant",
                                    "typo", "bad_image_or_config tenant",
                                    "loop", "crash_looping tenant")));
            awaitAnEvaluation(prometheus);
            assertThat(prometheus.query("max_over_time(" + PAGES + "[1h])")).isEmpty();

            JsonNode denied = Manifests.instance(NAMESPACE, "denied");
            ((ObjectNode) denied.get("spec"))
                    .setAll(Json.yaml("controller: {schedulingGates: [{name: ReferencedData}]}"));
            api.patchStatus(api.create(denied), condition("ReferencedDataReady", "SourceUnauthorized"));
            api.patchStatus(api.create(Manifests.instance(NAMESPACE, "again")), condition("Ready", "Provisioning"));
            JsonNode pod = api.create(boundPod("again"));
            // No pod lives through the grace.
            Wait.patiently().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                api.delete(pod);
                api.create(boundPod("again"));
                assertThat(prometheus.query(PAGES))
                        .filteredOn(alert -> alert.label("alertstate").equals("firing"))
                        .extracting(alert -> alert.labels().get("cause"))
                        .contains("not_starting", "missing_reference");
            });
        }
    }

    private void askFor64Cpu() {
        api.create(Manifests.instance(NAMESPACE, "huge"));
        ObjectNode pod = Manifests.instancePod(NAMESPACE, "huge");
        pod.withObject("/spec/containers/0/resources/requests").put("cpu", "64");
        api.create(pod);
        // Until the scheduler has started and said no, the wait is rightly the platform's.
        Wait.patiently().until(() -> api.get(KubeApi.path(pod)).path("status").has("conditions"));
    }

    private void mountAMissingSecret() {
        api.create(Manifests.instance(NAMESPACE, "mount"));
        ObjectNode spec = boundPod("mount");
        spec.withObject("/spec").setAll(Json.yaml("volumes: [{name: creds, secret: {secretName: db-pass}}]"));
        JsonNode pod = api.create(spec);
        api.patchStatus(pod, container("state: {waiting: {reason: ContainerCreating}}"));
        api.create("""
                apiVersion: v1
                kind: Event
                metadata: {namespace: %1$s, name: mount.1}
                involvedObject: {apiVersion: v1, kind: Pod, namespace: %1$s, name: mount, uid: %2$s}
                type: Warning
                reason: FailedMount
                message: 'MountVolume.SetUp failed for volume "creds" : secret "db-pass" not found'
                source: {component: kubelet}
                firstTimestamp: "%3$s"
                lastTimestamp: "%3$s"
                count: 1
                """.formatted(NAMESPACE, pod.at("/metadata/uid").asString(), now()));
    }

    private void mistypeTheImage() {
        api.create(Manifests.instance(NAMESPACE, "typo"));
        api.patchStatus(
                api.create(boundPod("typo")),
                container(
                        "state: {terminated: {exitCode: 1, reason: Error, message: 'image pull failed: manifest unknown'}}"));
    }

    private void crashAtEveryStart() {
        api.create(Manifests.instance(NAMESPACE, "loop"));
        api.patchStatus(
                api.create(boundPod("loop")),
                "phase: Running\n"
                        + container("restartCount: 212, state: {waiting: {reason: CrashLoopBackOff}},"
                                + " lastState: {terminated: {exitCode: 3, finishedAt: '" + now() + "'}}"));
    }

    private static ObjectNode boundPod(String name) {
        ObjectNode pod = Manifests.instancePod(NAMESPACE, name);
        pod.withObject("/spec").put("nodeName", KRAFTLET);
        return pod;
    }

    private static String container(String fields) {
        return "containerStatuses: [{name: app, image: app, " + fields + "}]";
    }

    private static String condition(String type, String reason) {
        return "conditions: [{type: %s, status: 'False', reason: %s, lastTransitionTime: '%s'}]"
                .formatted(type, reason, now());
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS);
    }

    private static Map<String, String> oldEnoughToPage(Prometheus prometheus) {
        return prometheus.query(DURATIONS + " > " + (PAGE_AFTER_SECONDS + 2)).stream()
                .collect(Collectors.toMap(
                        sample -> sample.label("instance_name"),
                        sample -> sample.label("cause") + " " + sample.label("fault")));
    }

    private static void awaitAnEvaluation(Prometheus prometheus) {
        double since = Instant.now().getEpochSecond();
        Wait.patiently().until(() -> {
            List<Sample> last = prometheus.query("timestamp(cluster:kraftlet_exporter:fresh)");
            return !last.isEmpty() && last.get(0).value() > since + 2;
        });
    }

    private static String monitor(Exporter exporter) {
        String shipped = Scratch.read(Repository.path("alerts/kraftlet.rules.yaml"));
        assertThat(shipped).contains("> 900", "for: 2m");
        Path rules = Scratch.file(
                "rules.yaml",
                shipped.replace("> 900", "> " + PAGE_AFTER_SECONDS).replace("for: 2m", "for: 2s"));
        return """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: ["%s"]
                scrape_configs:
                  - job_name: kraftlet-exporter
                    static_configs: [{targets: ["%s"], labels: {cluster: lab, region: lab}}]
                """.formatted(rules, exporter.address());
    }
}
