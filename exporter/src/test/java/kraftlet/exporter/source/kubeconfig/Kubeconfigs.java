package kraftlet.exporter.source.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Scratch;

/** Writes kubeconfigs and the things that they name. */
final class Kubeconfigs {
    private Kubeconfigs() {}

    /** In a folder that also has a file named token, and a plugin. */
    static Path kubeconfig(String cluster, String user) {
        Path file = Scratch.file("config", """
                apiVersion: v1
                kind: Config
                current-context: c
                contexts: [{name: c, context: {cluster: k, user: u}}]
                clusters: [{name: k, cluster: {%s}}]
                users: [{name: u, user: {%s}}]
                """.formatted(cluster, user));
        Scratch.write(file.resolveSibling("token"), ControlPlane.ADMIN_TOKEN + "\n");
        script(file.getParent(), "v1beta1", "");
        return file;
    }

    static Path script(Path folder, String version, String first) {
        String output =
                credential("{\"token\": \"" + ControlPlane.ADMIN_TOKEN + "\"}").replace("/v1", "/" + version);
        Path script = Scratch.write(folder.resolve("plugin"), "#!/bin/sh\n" + first + "echo '" + output + "'\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return script;
    }

    static String credential(String status) {
        return "{\"apiVersion\": \"client.authentication.k8s.io/v1\", \"kind\": \"ExecCredential\", \"status\": "
                + status + "}";
    }

    static String base64(Path file) {
        return Base64.getEncoder().encodeToString(Scratch.read(file).getBytes(UTF_8));
    }

    static String jwt(Instant expiry) {
        String claims = "{\"exp\": " + expiry.getEpochSecond() + "}";
        return "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims.getBytes(UTF_8)) + ".x";
    }
}
