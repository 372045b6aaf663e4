package kraftlet.exporter.source.kubeconfig;

import io.fabric8.kubernetes.client.Config;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import kraftlet.exporter.source.decode.Tree;

/** The pod's own cluster and service account, as fabric8 finds them in the environment and the mounted files. */
final class InCluster {
    private static final Path WORKING_DIRECTORY = Path.of("kubeconfig").toAbsolutePath();

    private InCluster() {}

    static boolean isConfigured() {
        return System.getenv("KUBERNETES_SERVICE_HOST") != null || System.getenv("KUBERNETES_MASTER") != null;
    }

    static Profile profile() {
        Config config = Config.autoConfigure(null);
        Map<String, Object> settings = new HashMap<>();
        settings.put("server", config.getMasterUrl());
        settings.put("certificate-authority", config.getCaCertFile());
        settings.put("certificate-authority-data", config.getCaCertData());
        settings.put("insecure-skip-tls-verify", config.isTrustCerts());
        settings.put("token", config.getOauthToken() != null ? config.getOauthToken() : config.getAutoOAuthToken());
        settings.put("client-certificate", config.getClientCertFile());
        settings.put("client-certificate-data", config.getClientCertData());
        settings.put("client-key", config.getClientKeyFile());
        settings.put("client-key-data", config.getClientKeyData());
        Tree both = new Tree(settings);
        return new Profile(both, WORKING_DIRECTORY, "service account", both, WORKING_DIRECTORY);
    }
}
