package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Incident;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Tools;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

/** Pastes the runbooks' commands into a shell, as a user who may only read a real API server. */
@Execution(ExecutionMode.CONCURRENT)
class RunbooksIT {
    private static final String TOKEN = "reader-token";

    private static ControlPlane cluster;
    private static Exporter exporter;
    private static Path home;

    @BeforeAll
    static void start() throws IOException {
        cluster = ControlPlane.builder().user("reader", TOKEN).start();
        cluster.installInstanceCrd();
        KubeApi api = cluster.api();
        api.create("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: reader, labels: {app.kubernetes.io/name: kraftlet-exporter}}
                rules: [{apiGroups: ["*"], resources: ["*"], verbs: [get, list, watch]}]
                """);
        api.create("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: reader}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: reader}
                subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: reader}]
                """);
        Incident.staged(api);

        api.create(Manifests.node("host-1"));
        api.create(Manifests.kraftletNode("kraftlet-host-1"));
        api.create(Manifests.namespace("unikraft-system"));
        ObjectNode kraftlet = Manifests.pod("unikraft-system", "kraftlet-x7k2p");
        kraftlet.withObject("/spec").put("nodeName", "host-1");
        api.create(kraftlet);
        api.create("""
                apiVersion: v1
                kind: Event
                metadata: {namespace: ns-a1, name: web-0.1}
                involvedObject: {kind: Pod, namespace: ns-a1, name: web-0}
                type: Warning
                reason: FailedScheduling
                """);

        // It has no node, so the API server answers for its log and asks no kubelet.
        api.create(Manifests.namespace("observability"));
        ObjectNode pod = Manifests.pod("observability", "exporter-0");
        pod.withObject("/metadata/labels").put("app.kubernetes.io/name", "kraftlet-exporter");
        api.create(pod);
        exporter = Exporter.start("--kubeconfig", cluster.kubeconfig(TOKEN));

        home = Scratch.folder("runbooks");
        Files.createSymbolicLink(home.resolve("kubectl"), Tools.find("kubectl"));
    }

    @AfterAll
    static void stop() {
        exporter.close();
        cluster.close();
    }

    static List<String> commands() {
        return Page.runbooks().stream()
                .flatMap(runbook -> runbook.blocks("sh").stream())
                .map(Page.Block::code)
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandWorksAsPasted(String command) {
        Command.Result result = Command.of(
                        "bash", "-e", "-o", "pipefail", "-c", command.replace("http://localhost:8080", exporter.url()))
                .env("PATH", String.join(File.pathSeparator, path()))
                .env("HOME", home)
                .env("KUBECONFIG", cluster.kubeconfig(TOKEN))
                .run();

        if (command.startsWith("kubectl port-forward")) {
            // With no kubelet, finding the pod is as far as it can get.
            assertThat(result.stderr()).contains("pod is not running");
        } else if (command.startsWith("kraftlet-exporter explain")) {
            assertThat(result.stdout()).as(result.stderr()).contains("web-0");
            assertThat(result.exitCode()).isOne();
        } else if (command.startsWith("kraftlet-exporter fit")) {
            assertThat(result.stdout()).as(result.stderr()).contains("d1-standard-2");
            assertThat(result.exitCode()).isIn(0, 1);
        } else if (command.contains("$host")) {
            assertThat(result.output()).containsSubsequence("kraftlet-host-1", "\nhost-1", "kraftlet-x7k2p");
        } else {
            assertThat(result.output()).isNotBlank();
        }
    }

    private static List<String> path() {
        return List.of(home.toString(), Repository.path("exporter").toString(), System.getenv("PATH"));
    }
}
