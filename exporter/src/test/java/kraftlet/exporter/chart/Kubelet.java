package kraftlet.exporter.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Scratch;
import tools.jackson.databind.JsonNode;

/**
 * Runs the jar as a kubelet would run an installed pod: its arguments, variables, volumes and ServiceAccount token.
 * Only the mount paths and the addresses differ. The exporter's URL is where a port-forward would lead.
 */
final class Kubelet {
    static final String POD_NAME = "kraftlet-exporter-0";
    private static final String NOWHERE = "/dev/null/nowhere";

    private final ControlPlane cluster;
    private final JsonNode pod;
    private final Map<String, Path> mounts = new HashMap<>();

    private Kubelet(ControlPlane cluster, JsonNode pod) {
        this.cluster = cluster;
        this.pod = pod;
    }

    static Exporter.Builder prepare(ControlPlane cluster, JsonNode podSpec) {
        return new Kubelet(cluster, podSpec).prepare();
    }

    /** The folders that hold the pod's volumes, by mount path, with the ServiceAccount's among them. */
    static Map<String, Path> mounts(ControlPlane cluster, JsonNode podSpec) {
        Kubelet kubelet = new Kubelet(cluster, podSpec);
        kubelet.fillVolumes(text -> text);
        Path account = Scratch.folder("serviceaccount");
        Scratch.write(account.resolve("token"), kubelet.token());
        Scratch.write(account.resolve("namespace"), Chart.NAMESPACE);
        Scratch.write(account.resolve("ca.crt"), Scratch.read(cluster.identity().certificate()));
        kubelet.mounts.put("/var/run/secrets/kubernetes.io/serviceaccount", account);
        return kubelet.mounts;
    }

    static Map<String, String> environment(ControlPlane cluster, JsonNode podSpec) {
        Map<String, String> variables = new HashMap<>(
                Map.of("KUBERNETES_SERVICE_HOST", Loopback.HOST, "KUBERNETES_SERVICE_PORT", "" + cluster.port()));
        for (JsonNode variable : podSpec.at("/containers/0/env")) {
            if (variable.has("value")) {
                variables.put(
                        variable.get("name").asString(),
                        variable.get("value").asString().replace("$(POD_NAME)", POD_NAME));
            }
        }
        return variables;
    }

    private String token() {
        return cluster.serviceAccountToken(
                Chart.NAMESPACE, pod.get("serviceAccountName").asString());
    }

    private void fillVolumes(UnaryOperator<String> rewrite) {
        JsonNode container = pod.at("/containers/0");
        Map<String, Path> volumes = new HashMap<>();
        for (JsonNode mount : container.path("volumeMounts")) {
            Path folder = Scratch.folder("volume");
            volumes.put(mount.get("name").asString(), folder);
            mounts.put(mount.get("mountPath").asString(), folder);
        }
        for (JsonNode volume : pod.path("volumes")) {
            Path folder = volumes.get(volume.get("name").asString());
            contents(volume).forEach((name, text) -> Scratch.write(folder.resolve(name), rewrite.apply(text)));
        }
    }

    private Exporter.Builder prepare() {
        fillVolumes(this::relocate);
        List<String> args = new ArrayList<>();
        pod.at("/containers/0/args").forEach(arg -> args.add(relocate(arg.asString())));
        args.removeIf(arg -> arg.startsWith("--web.listen-address="));
        boolean forwarded = args.removeIf(arg -> arg.startsWith("--web.local-address="));

        Exporter.Builder exporter = Exporter.with(args.toArray())
                .env("KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN", Scratch.file("token", token()))
                .env("KUBERNETES_CERTS_CA_FILE", cluster.identity().certificate())
                // A pod has no kubeconfig to fall back on, and a read-only root.
                .env("HOME", NOWHERE)
                .jvmFlags("-Duser.home=" + NOWHERE, "-Djava.io.tmpdir=" + NOWHERE);
        environment(cluster, pod).forEach(exporter::env);
        return forwarded ? exporter.guardedAt(Loopback.freeAddress()) : exporter;
    }

    private Map<String, String> contents(JsonNode volume) {
        if (volume.has("configMap")) {
            return data("configmaps/" + volume.at("/configMap/name").asString());
        }
        Map<String, String> files =
                data("secrets/" + volume.at("/secret/secretName").asString());
        files.replaceAll((name, encoded) -> new String(Base64.getDecoder().decode(encoded), UTF_8));
        return files;
    }

    private Map<String, String> data(String object) {
        return Json.strings(cluster.api()
                .get("/api/v1/namespaces/" + Chart.NAMESPACE + "/" + object)
                .get("data"));
    }

    private String relocate(String text) {
        String relocated = text;
        for (Map.Entry<String, Path> mount : mounts.entrySet()) {
            relocated = relocated.replace(mount.getKey() + "/", mount.getValue() + "/");
        }
        return relocated;
    }
}
