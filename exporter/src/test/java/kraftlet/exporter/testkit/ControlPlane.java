package kraftlet.exporter.testkit;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/**
 * A real etcd and kube-apiserver, with RBAC, and a kube-scheduler if asked for. There is no kubelet and there are no
 * controllers: nodes are plain objects, and a test writes the status that it wants.
 */
public final class ControlPlane implements AutoCloseable {
    public static final String ADMIN_TOKEN = "admin-token";
    public static final String INSTANCES = "/apis/compute.datumapis.com/v1alpha/instances";

    /** These follow a definition a moment later. */
    private static final List<String> DISCOVERY =
            List.of("/apis/compute.datumapis.com", "/apis/compute.datumapis.com/v1alpha");

    /** Each of these plugins leaves work for a controller. */
    private static final String WITHOUT_CONTROLLERS =
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection";

    private final Path folder = Scratch.folder("control-plane");
    private final ServerIdentity identity = ServerIdentity.generate(folder);
    private final int port = Loopback.freePort();
    private final String etcdUrl = "http://" + Loopback.freeAddress();
    private final KubeApi api =
            new KubeApi(Http.client().sslContext(identity.trust()).build(), url(), ADMIN_TOKEN);
    private final Server etcd;
    private final Server apiServer;
    private Server scheduler;

    /** What to start. A flag given here overrides the default of the same name, unless it is a list. */
    public static final class Builder {
        private final List<String> apiServerFlags = new ArrayList<>();
        private final List<String> schedulerFlags = new ArrayList<>();
        private final List<String> etcdFlags = new ArrayList<>();
        private final StringBuilder tokens = new StringBuilder(ADMIN_TOKEN + ",admin,admin,system:masters\n");
        private boolean withScheduler;
        private boolean defaultAdmission;

        private Builder() {}

        public Builder withScheduler(String... flags) {
            withScheduler = true;
            schedulerFlags.addAll(List.of(flags));
            return this;
        }

        /** Pods then need the ServiceAccount controller, and a new node has a not-ready taint until the test lifts it. */
        public Builder withDefaultAdmission() {
            defaultAdmission = true;
            return this;
        }

        public Builder apiServerFlags(String... flags) {
            apiServerFlags.addAll(List.of(flags));
            return this;
        }

        public Builder etcdFlags(String... flags) {
            etcdFlags.addAll(List.of(flags));
            return this;
        }

        /** A user with a static token, and no rights until a binding grants them. */
        public Builder user(String name, String token) {
            tokens.append(String.join(",", token, name, name)).append('\n');
            return this;
        }

        public ControlPlane start() {
            ControlPlane plane = new ControlPlane(this);
            try {
                plane.etcd.start();
                plane.apiServer.start();
                if (withScheduler) {
                    plane.startScheduler(schedulerFlags.toArray(String[]::new));
                }
                return plane;
            } catch (RuntimeException | AssertionError e) {
                plane.close();
                throw e;
            }
        }
    }

    private ControlPlane(Builder options) {
        etcd = new Server(
                etcdCommand().args(options.etcdFlags),
                () -> Http.get(etcdUrl + "/health").statusCode() == 200);
        apiServer = new Server(
                apiServerCommand(options.tokens.toString())
                        .args(options.defaultAdmission ? List.of() : List.of(WITHOUT_CONTROLLERS))
                        .args(options.apiServerFlags),
                () -> answers("/readyz") && answers("/api/v1/namespaces/default"));
    }

    public static Builder builder() {
        return new Builder();
    }

    /** etcd and the API server, with no scheduler. */
    public static ControlPlane start() {
        return builder().start();
    }

    public String url() {
        return "https://" + Loopback.HOST + ":" + port;
    }

    public int port() {
        return port;
    }

    public String etcdUrl() {
        return etcdUrl;
    }

    /** The API server's certificate, which is its own authority, and its key. */
    public ServerIdentity identity() {
        return identity;
    }

    /** A client with every right. */
    public KubeApi api() {
        return api;
    }

    public Server etcd() {
        return etcd;
    }

    public Server apiServer() {
        return apiServer;
    }

    public Server scheduler() {
        return Objects.requireNonNull(scheduler, "no scheduler was started");
    }

    /** Returns at once, since a scheduler catches up with whatever was created before it. */
    public void startScheduler(String... flags) {
        scheduler = new Server(schedulerCommand().args(List.of(flags)), () -> true);
        scheduler.start();
    }

    /** A kubeconfig with every right. */
    public Path kubeconfig() {
        return kubeconfig(ADMIN_TOKEN);
    }

    public Path kubeconfig(String token) {
        return kubeconfig(url(), "token: " + token);
    }

    /** A kubeconfig for a server with this one's certificate, and one line of credentials such as "tokenFile: F". */
    public Path kubeconfig(String serverUrl, String credentials) {
        return Scratch.file("kubeconfig", """
                apiVersion: v1
                kind: Config
                current-context: test
                contexts:
                  - name: test
                    context: {cluster: test, user: test}
                clusters:
                  - name: test
                    cluster:
                      server: %s
                      certificate-authority: %s
                users:
                  - name: test
                    user:
                      %s
                """.formatted(serverUrl, identity.certificate(), credentials));
    }

    /** Waits until the API server reads from etcd again. Each resource has its own connection, and its own backoff. */
    public void awaitStorage() {
        for (String resource : List.of("nodes", "pods", "namespaces", "persistentvolumeclaims", "persistentvolumes")) {
            awaitList("/api/v1/" + resource);
        }
        awaitList("/apis/storage.k8s.io/v1/storageclasses");
    }

    private void awaitList(String path) {
        Wait.patiently()
                .ignoreExceptionsInstanceOf(UncheckedIOException.class)
                .until(() -> answers(path + "?limit=1&timeout=2s"));
    }

    /** A real, signed token of a ServiceAccount that exists. */
    public String serviceAccountToken(String namespace, String name) {
        String path = "/api/v1/namespaces/%s/serviceaccounts/%s/token".formatted(namespace, name);
        return api.post(path, Json.yaml("spec: {}")).at("/status/token").asString();
    }

    /** Returns once Instances are served. */
    public void installInstanceCrd() {
        api.create(instanceCrd());
        Wait.patiently().until(() -> answers(INSTANCES) && DISCOVERY.stream().allMatch(this::answers));
    }

    /** Returns once Instances are no longer served. */
    public void removeInstanceCrd() {
        String crd = KubeApi.path(instanceCrd());
        api.delete(crd);
        Wait.patiently()
                .until(() -> !answers(crd)
                        && !answers(INSTANCES)
                        && DISCOVERY.stream().noneMatch(this::answers));
    }

    @Override
    public void close() {
        if (scheduler != null) {
            scheduler.kill();
        }
        apiServer.kill();
        etcd.kill();
        Scratch.delete(folder);
    }

    private boolean answers(String path) {
        return api.send("GET", path, "").statusCode() == 200;
    }

    private Command etcdCommand() {
        String peerUrl = "http://" + Loopback.freeAddress();
        return Command.of(
                "etcd",
                "--data-dir=" + folder.resolve("etcd"),
                "--unsafe-no-fsync",
                "--listen-client-urls=" + etcdUrl,
                "--advertise-client-urls=" + etcdUrl,
                "--listen-peer-urls=" + peerUrl,
                "--initial-advertise-peer-urls=" + peerUrl,
                "--initial-cluster=default=" + peerUrl);
    }

    private Command apiServerCommand(String tokens) {
        return Command.of(
                "kube-apiserver",
                "--etcd-servers=" + etcdUrl,
                "--bind-address=" + Loopback.HOST,
                "--advertise-address=" + Loopback.HOST,
                "--secure-port=" + port,
                "--tls-cert-file=" + identity.certificate(),
                "--tls-private-key-file=" + identity.key(),
                "--token-auth-file=" + Scratch.write(folder.resolve("tokens.csv"), tokens),
                "--authorization-mode=RBAC",
                "--service-account-issuer=" + url(),
                "--service-account-key-file=" + identity.certificate(),
                "--service-account-signing-key-file=" + identity.key(),
                "--service-cluster-ip-range=10.96.0.0/16",
                "--endpoint-reconciler-type=none");
    }

    private Command schedulerCommand() {
        return Command.of("kube-scheduler", "--kubeconfig=" + kubeconfig(), "--leader-elect=false", "--secure-port=0");
    }

    private static JsonNode instanceCrd() {
        return Json.yaml("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: instances.compute.datumapis.com}
                spec:
                  group: compute.datumapis.com
                  scope: Namespaced
                  names: {kind: Instance, plural: instances}
                  versions:
                    - name: v1alpha
                      served: true
                      storage: true
                      subresources: {status: {}}
                      schema:
                        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
                """);
    }
}
