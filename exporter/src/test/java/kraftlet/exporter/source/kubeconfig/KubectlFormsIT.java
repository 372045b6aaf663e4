package kraftlet.exporter.source.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.source.kubeconfig.Kubeconfigs.base64;
import static kraftlet.exporter.source.kubeconfig.Kubeconfigs.credential;
import static kraftlet.exporter.source.kubeconfig.Kubeconfigs.jwt;
import static kraftlet.exporter.source.kubeconfig.Kubeconfigs.kubeconfig;
import static kraftlet.exporter.source.kubeconfig.Kubeconfigs.script;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each form of kubeconfig is given to the real kubectl and to the exporter, and both must fare the same. */
class KubectlFormsIT {
    private static final String EXEC = "exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, ";
    private static final String TOKEN = "token: " + ControlPlane.ADMIN_TOKEN;
    private static final String ID_TOKEN = jwt(Instant.parse("2100-01-01T00:00:00Z"));
    private static final Vertx VERTX = Vertx.vertx();

    @AutoClose
    private static ControlPlane plane;

    private static SelfSigned named;
    private static SelfSigned rsaUser;
    private static SelfSigned ecUser;
    private static Gateway gateway;
    private static String trust;
    private static String direct;

    @BeforeAll
    static void startControlPlane() throws Exception {
        named = SelfSigned.named("apiserver", "EC");
        rsaUser = SelfSigned.named("rsa-user", "RSA");
        ecUser = SelfSigned.named("ec-user", "EC");
        Path users = Scratch.file("ca", Scratch.read(rsaUser.certificate()) + Scratch.read(ecUser.certificate()));
        plane = ControlPlane.builder()
                .user("deputy", "deputy-token")
                .user("oidc-user", ID_TOKEN)
                .apiServerFlags(
                        "--client-ca-file=" + users, "--tls-sni-cert-key=" + named.certificate() + "," + named.key())
                .start();
        plane.api().create(Manifests.node("worker"));
        plane.api().create("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: deputy}
                rules: [{apiGroups: ['*'], resources: ['*'], verbs: [impersonate]}]
                """);
        bind("deputy", "{kind: User, name: deputy}");
        bind(
                "cluster-admin",
                "{kind: User, name: rsa-user}, {kind: User, name: ec-user}, {kind: User, name: oidc-user},"
                        + " {kind: User, name: zoë}, {kind: Group, name: readers}");
        Wait.patiently()
                .until(() -> plane.api()
                                .as(ID_TOKEN)
                                .send("GET", "/api/v1/nodes", "")
                                .statusCode()
                        == 200);
        gateway = new Gateway(VERTX, plane);
        trust = "certificate-authority: " + plane.identity().certificate();
        direct = "server: '" + plane.url() + "', " + trust;
    }

    @AfterAll
    static void stop() {
        VERTX.close().await();
    }

    private static void bind(String role, String subjects) {
        plane.api().create("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: forms-%1$s}
                roleRef: {kind: ClusterRole, name: %1$s}
                subjects: [%2$s]
                """.formatted(role, subjects));
    }

    static Stream<Arguments> forms() {
        String nowhere = "server: 'https://127.0.0.1:1', " + trust;
        String sni = "server: '" + plane.url() + "', certificate-authority-data: " + base64(named.certificate());
        String deputy = "token: deputy-token, ";
        String issued = Json.tree(Map.of(
                        "clientCertificateData",
                        Scratch.read(ecUser.certificate()),
                        "clientKeyData",
                        Scratch.read(ecUser.key())))
                .toString();
        return Stream.of(
                works("a token file, which wins over a token", direct, "token: old, tokenFile: token"),
                works("a token, where the token file is gone", direct, TOKEN + ", tokenFile: gone"),
                works(
                        "an RSA certificate",
                        direct,
                        "client-certificate: %s, client-key: %s".formatted(rsaUser.certificate(), rsaUser.key())),
                works(
                        "an EC certificate as data",
                        direct,
                        "client-certificate-data: %s, client-key-data: %s"
                                .formatted(base64(ecUser.certificate()), base64(ecUser.key()))),
                works(
                        "a plugin that gives a certificate",
                        direct,
                        EXEC + "command: cat, args: ['" + Scratch.file("out", credential(issued)) + "']}"),
                works(
                        "a plugin of v1beta1, beside the kubeconfig",
                        direct,
                        "exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: ./plugin, args: null, env: null}"),
                works("a token, which wins over a plugin", direct, TOKEN + ", " + EXEC + "command: 'false'}"),
                works("as", direct, deputy + "as: zoë"),
                works(
                        "as a group, with a uid and extras",
                        direct,
                        deputy
                                + "as: x, as-uid: '7', as-groups: [other, readers], as-user-extra: {example.test/why: [a, b]}"),
                fails("as someone with no rights", direct, TOKEN + ", as: nobody"),
                fails("groups without as", direct, deputy + "as-groups: [readers]"),
                works("tls-server-name", sni + ", tls-server-name: apiserver", TOKEN),
                fails("the same without it", sni, TOKEN),
                fails("a tls-server-name that the certificate lacks", direct + ", tls-server-name: other", TOKEN),
                fails("no authority", "server: '" + plane.url() + "'", TOKEN),
                works(
                        "insecure-skip-tls-verify",
                        "server: '" + plane.url() + "/', insecure-skip-tls-verify: true, disable-compression: true",
                        TOKEN),
                works("an http proxy-url", nowhere + ", proxy-url: 'http://" + gateway.http + "'", TOKEN),
                works("an https proxy-url", nowhere + ", proxy-url: 'https://" + gateway.https + "'", TOKEN),
                works(
                        "an IPv6 address",
                        "server: 'https://[::1]:1', insecure-skip-tls-verify: true, proxy-url: 'http://" + gateway.http
                                + "'",
                        TOKEN),
                works("a socks5 proxy-url", nowhere + ", proxy-url: 'socks5://" + gateway.socks + "'", TOKEN),
                works(
                        "a proxy-url and a tls-server-name",
                        sni.replace(plane.url(), "https://127.0.0.1:1")
                                + ", tls-server-name: apiserver, proxy-url: 'http://" + gateway.http + "'",
                        TOKEN),
                fails(
                        "a proxy-url that is down",
                        direct + ", proxy-url: 'http://" + Loopback.freeAddress() + "'",
                        TOKEN),
                works(
                        "an OIDC token that is still valid",
                        direct,
                        "auth-provider: {name: oidc, config: {client-id: c, idp-issuer-url: 'https://127.0.0.1:1', refresh-token: r, id-token: "
                                + ID_TOKEN + "}}"));
    }

    private static Arguments works(String name, String cluster, String user) {
        return Arguments.argumentSet(name, cluster, user, true);
    }

    private static Arguments fails(String name, String cluster, String user) {
        return Arguments.argumentSet(name, cluster, user, false);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void faresAsKubectlDoes(String cluster, String user, boolean works) {
        Path kubeconfig = kubeconfig(cluster, user);

        Command.Result kubectl = kubectl(kubeconfig).run();
        assertThat(kubectl.exitCode() == 0).as(kubectl.stderr()).isEqualTo(works);
        String problem = problemListing(kubeconfig);
        assertThat(problem.isEmpty()).as(problem).isEqualTo(works);
    }

    @Test
    void aPluginIsToldTheSameAndItsArgumentsMeetNoShell() {
        Path seen = Scratch.file("seen", "");
        Path script = script(Scratch.folder("plugin"), "v1", """
                printf '%%s\\n' "$KUBERNETES_EXEC_INFO" > %1$s
                printf '<%%s>\\n' "$EXTRA" "$@" >> %1$s
                echo 'Please wait' >&2
                """.formatted(seen));
        Path kubeconfig = kubeconfig(
                direct
                        + ", extensions: [{name: client.authentication.k8s.io/exec, extension: {audience: lab, retries: 3}}]",
                EXEC + "command: " + script + ", provideClusterInfo: true, env: [{name: EXTRA, value: a $b}],"
                        + " args: ['$HOME', 'a&b', 'two words', '', '\"', '*']}");

        assertThat(kubectl(kubeconfig).run().stderr()).contains("Please wait");
        List<String> ofKubectl =
                Scratch.read(seen).lines().filter(line -> !line.isEmpty()).toList();
        Scratch.write(seen, "");
        Command.Result result =
                Exporter.command("explain", "--kubeconfig", kubeconfig).run();
        List<String> ours =
                Scratch.read(seen).lines().filter(line -> !line.isEmpty()).toList();

        assertThat(result.exitCode()).as(result.stderr()).isZero();
        assertThat(result.stderr()).containsOnlyOnce("Please wait");
        assertThat(Json.parse(ours.get(0))).isEqualTo(Json.parse(ofKubectl.get(0)));
        assertThat(ours.subList(1, ours.size()))
                .contains("<$HOME>", "<a&b>", "<>")
                .isEqualTo(ofKubectl.subList(1, ofKubectl.size()));
    }

    @Test
    void theKubeconfigWinsOverTheEnvironment() {
        Path first = Scratch.file("first", "{current-context: c, users: [{name: u, user: {" + TOKEN + "}}]}");
        String down = "http://" + Loopback.freeAddress();

        assertBothWork(Map.of(
                "KUBECONFIG",
                first.resolveSibling("gone") + ":" + first + ":" + kubeconfig(direct, "token: wrong"),
                "KUBERNETES_MASTER",
                down,
                "HTTPS_PROXY",
                down,
                "NO_PROXY",
                "*"));
    }

    @Test
    void theEnvironmentsProxyIsUsedWithItsLogin() {
        Path kubeconfig = kubeconfig("server: 'https://api.cluster.test', tls-server-name: 127.0.0.1, " + trust, TOKEN);

        assertBothWork(Map.of(
                "KUBECONFIG",
                kubeconfig.toString(),
                "HTTPS_PROXY",
                "http://me:p%40ss@" + gateway.http,
                "NO_PROXY",
                "other.test,10.0.0.0/8"));

        assertThat(gateway.asked())
                .filteredOn(request -> request.startsWith("api.cluster.test"))
                .containsOnly(
                        "api.cluster.test:443 Basic " + Base64.getEncoder().encodeToString("me:p@ss".getBytes(UTF_8)));
    }

    @Test
    void anExpiredOidcTokenIsRenewedOnceAndSavedForKubectl() {
        AtomicInteger renewals = new AtomicInteger();
        int port = VERTX.createHttpServer()
                .requestHandler(request -> {
                    boolean renewal = request.path().equals("/token");
                    renewals.addAndGet(renewal ? 1 : 0);
                    request.response()
                            .end(Json.tree(
                                            renewal
                                                    ? Map.of("id_token", ID_TOKEN)
                                                    : Map.of(
                                                            "token_endpoint",
                                                            "http://" + request.authority() + "/token"))
                                    .toString());
                })
                .listen(0, Loopback.HOST)
                .await()
                .actualPort();
        Path kubeconfig = kubeconfig(
                direct,
                "auth-provider: {name: oidc, config: {client-id: c, refresh-token: lasting, idp-issuer-url: 'http://%s:%d', id-token: %s}}"
                        .formatted(Loopback.HOST, port, jwt(Instant.EPOCH)));

        assertThat(problemListing(kubeconfig)).isEmpty();

        assertThat(kubectl(kubeconfig).run().output()).contains("worker");
        assertThat(renewals).hasValue(1);
        assertThat(Scratch.read(kubeconfig)).contains("lasting");
    }

    @Test
    void aRunningExporterTakesUpANewClientCertificate() {
        Path kubeconfig = kubeconfig(direct, "token: wrong");
        try (ApiSource source = new ApiSource(VERTX, new ClusterConfig(kubeconfig, null), "test", Clock.systemUTC())) {
            source.follow();
            Wait.patiently().until(() -> nodes(source).problem().contains("401"));

            Scratch.write(
                    kubeconfig,
                    Scratch.read(kubeconfig(
                            direct,
                            "client-certificate: %s, client-key: %s".formatted(ecUser.certificate(), ecUser.key()))));

            Wait.patiently().until(() -> nodes(source).isLive());
        }
    }

    private static SourceHealth nodes(ApiSource source) {
        return source.snapshot(Instant.now()).health(ApiResource.NODES);
    }

    private static void assertBothWork(Map<String, String> environment) {
        assertThat(kubectl().env(environment).run().output()).contains("worker");
        Command.Result result = Exporter.command("explain").env(environment).run();
        assertThat(result.exitCode()).as(result.stderr()).isZero();
    }

    private static Command kubectl() {
        return Command.of("kubectl", "get", "--raw", "/api/v1/nodes", "--request-timeout=60s");
    }

    private static Command kubectl(Path kubeconfig) {
        return kubectl().args("--kubeconfig", kubeconfig);
    }

    /** Empty if the nodes were listed. */
    private static String problemListing(Path kubeconfig) {
        try (ApiSource source = new ApiSource(VERTX, new ClusterConfig(kubeconfig, null), "test", Clock.systemUTC())) {
            source.listOnce();
            return Wait.patiently()
                    .until(() -> nodes(source), health -> health.state() != SourceHealth.State.SYNCING)
                    .problem();
        } catch (BadInputException e) {
            return e.getMessage();
        }
    }
}
