package kraftlet.exporter.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Incident;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Program;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scrape;
import kraftlet.exporter.testkit.Scratch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The image that scripts/image pushes to a registry, pulled, unpacked and run under bubblewrap. */
class ImageIT {
    private static Path root;
    private static JsonNode config;

    @BeforeAll
    static void pushAndPull(@TempDir Path folder) {
        String address = Loopback.freeAddress();
        String settings = "{version: 0.1, http: {addr: '%s'}, storage: {filesystem: {rootdirectory: '%s'}}}"
                .formatted(address, folder.resolve("registry"));
        String pulled = folder.resolve("pulled") + ":image";
        try (Program registry = Command.of("docker-registry", "serve", Scratch.file("registry.yaml", settings))
                .start()
                .awaitOk("http://" + address + "/v2/")) {
            Command.of(Repository.path("scripts/image"), "--no-build", "--output", folder.resolve("built"))
                    .args("--push", address + "/" + Chart.NAME, "--dest-tls-verify=false")
                    .timeout(Duration.ofMinutes(10))
                    .run()
                    .output();
            // The chart asks for its own version.
            skopeo(
                    "copy",
                    "--src-tls-verify=false",
                    "docker://%s/%s:%s".formatted(address, Chart.NAME, Chart.VERSION),
                    "oci:" + pulled);
        }
        root = folder.resolve("root");
        Command.of("umoci", "raw", "unpack", "--rootless", "--image", pulled, root)
                .run()
                .output();
        config = Json.parse(skopeo("inspect", "--config", "oci:" + pulled)).get("config");
    }

    @Test
    void asTheChartRunsItItShowsTheIncident() throws IOException {
        try (ControlPlane cluster = ControlPlane.start()) {
            cluster.api().create(Manifests.namespace(Chart.NAMESPACE));
            Incident.staged(cluster.api());
            Chart.Render chart = Chart.render(
                    "config: {runtimes: [{name: unikraft, nodeSelector: unikraft.com/virtual-kubelet=true}]}");
            chart.objects().forEach(cluster.api()::create);
            JsonNode pod = chart.pod().get("spec");
            String address = Loopback.freeAddress();
            Command container = container(Kubelet.environment(cluster, pod), Kubelet.mounts(cluster, pod))
                    .args(strings(config.get("Entrypoint")))
                    .args(strings(chart.container().get("args")))
                    .args("--web.listen-address=" + Loopback.freeAddress(), "--web.local-address=" + address);

            try (Program exporter = container.start().awaitOk("http://" + address + "/-/ready")) {
                Scrape scrape = Scrape.parse(Http.body(Http.get("http://" + address + "/metrics")));

                assertThat(scrape.value("kraftlet_stuck_instances", "cause", "runtime_missing"))
                        .isEqualTo(3);
                assertThat(Http.body(Http.get("http://" + address + "/"))).contains("runtime_missing");
                assertThat(exporter.log()).doesNotContain("WARN", "ERROR");
                assertThat(ProcessHandle.of(exporter.pid()).orElseThrow().descendants())
                        .as("native TLS loads, though /tmp is read-only")
                        .anyMatch(process -> Scratch.read(Path.of("/proc/" + process.pid() + "/maps"))
                                .contains("libnetty_tcnative"));
            }
        }
    }

    @Test
    void aCommandRunsInItByNameWithTheClassArchiveAndJavaOpts() throws IOException {
        Command.Result result = container(Map.of("JAVA_OPTS", "-Xlog:class+load:stderr"), Map.of())
                .args("kraftlet-exporter", "explain", "--demo")
                .run();

        assertThat(result.stdout()).contains("runtime_missing");
        assertThat(result.exitCode()).isOne();
        assertThat(result.stderr().lines().filter(line -> line.contains(" kraftlet.exporter.cli.Main ")))
                .singleElement()
                .asString()
                .endsWith("shared objects file");
    }

    @Test
    void theDockerfileStagesTheSameFilesWithTheSameSettings() {
        assertThat(Scratch.read(Repository.path("exporter/Dockerfile")))
                .contains(
                        "/exporter/stage-image /staged\n",
                        "ENV " + String.join(" ", strings(config.get("Env"))) + "\n",
                        "USER " + config.get("User").asString() + "\n",
                        "WORKDIR " + config.get("WorkingDir").asString() + "\n",
                        "ENTRYPOINT " + config.get("Entrypoint") + "\n");
    }

    /** As a container runtime would: the image's user and variables, no capability, and a read-only root. */
    private static Command container(Map<String, String> variables, Map<String, Path> mounts) throws IOException {
        String[] user = config.get("User").asString().split(":", 2);
        assertThat(user).containsExactly("65532", "65532");
        // Without this file, Netty would ask public name servers.
        Scratch.write(root.resolve("etc/resolv.conf"), "nameserver " + Loopback.HOST + "\n");
        Command bwrap = Command.of("bwrap", "--unshare-user", "--uid", user[0], "--gid", user[1], "--cap-drop", "ALL")
                .args("--die-with-parent", "--ro-bind", root, "/", "--ro-bind", "/proc", "/proc", "--dev", "/dev")
                .args("--chdir", config.get("WorkingDir").asString(), "--clearenv");
        for (Map.Entry<String, Path> mount : mounts.entrySet()) {
            Files.createDirectories(root.resolve(mount.getKey().substring(1)));
            bwrap.args("--ro-bind", mount.getValue(), mount.getKey());
        }
        strings(config.get("Env")).forEach(variable -> bwrap.args("--setenv").args(List.of(variable.split("=", 2))));
        variables.forEach((name, value) -> bwrap.args("--setenv", name, value));
        return bwrap;
    }

    private static String skopeo(Object... args) {
        return Command.of("skopeo", "--insecure-policy").args(args).run().output();
    }

    private static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }
}
