package kraftlet.exporter.incident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.ControllerManager;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A real controller manager stops, and starts again. The test writes its Lease, and runs no scheduler, so pods wait for one. */
class ControllerManagerStopsIT {
    @AutoClose
    private final ControlPlane plane = ControlPlane.start();

    @AutoClose
    private final Exporter exporter = Exporter.start("--kubeconfig", plane.kubeconfig(), "--grace", "2s");

    private final KubeApi api = plane.api();

    @Test
    void whatItLeavesUndoneIsAFindingUntilItIsBack() {
        JsonNode old = api.create(ControllersIT.workload("default", "Deployment", "replicas: 1"));
        try (ControllerManager running = ControllerManager.forWorkloads(plane)) {
            running.program()
                    .await("it has made the pod", () -> causes().equals(Set.of("Deployment scheduler_silent")));
        }

        api.patch(old, "spec: {replicas: 2}");
        api.create(ControllersIT.workload("default", "Job", ""));
        api.create(ControllersIT.workload("default", "StatefulSet", "replicas: 1"));
        api.create("""
                {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {namespace: kube-system, name: kube-controller-manager},
                 spec: {holderIdentity: control-1, leaseDurationSeconds: 15, renewTime: "2026-01-01T00:00:00.000000Z"}}
                """);
        Wait.patiently()
                .untilAsserted(() -> assertThat(findings()
                                .filter(finding ->
                                        finding.path("cause").asString().equals("controller_silent")))
                        .allSatisfy(finding -> {
                            assertThat(finding.path("fault").asString()).isEqualTo("platform");
                            assertThat(finding.path("explanation").asString())
                                    .contains("has not observed", "control-1");
                        })
                        .extracting(
                                finding -> finding.path("kind").asString(),
                                finding -> finding.path("wanted").asInt())
                        .containsExactlyInAnyOrder(tuple("Deployment", 2), tuple("Job", 1), tuple("StatefulSet", 1)));

        try (ControllerManager back = ControllerManager.forWorkloads(plane)) {
            back.program()
                    .await(
                            "only the pods' own waits are left",
                            () -> causes().equals(Set.of(
                                    "Deployment scheduler_silent",
                                    "Job scheduler_silent",
                                    "StatefulSet scheduler_silent")));
        }
    }

    private Stream<JsonNode> findings() {
        return exporter.report().required("findings").valueStream();
    }

    private Set<String> causes() {
        return findings()
                .map(finding -> finding.path("kind").asString() + " "
                        + finding.path("cause").asString())
                .collect(Collectors.toSet());
    }
}
