package kraftlet.exporter.chart;

import static kraftlet.exporter.chart.Chart.NAME;
import static kraftlet.exporter.chart.Chart.NAMESPACE;
import static kraftlet.exporter.testkit.Json.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.metrics.otlp.Receiver;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Incident;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scrape;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import kraftlet.exporter.web.security.Identity;
import kraftlet.exporter.web.security.Visitor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The package on a real API server, in a namespace that enforces the restricted Pod Security level. */
class InstallIT {
    private static final String DEPLOYMENT = "/apis/apps/v1/namespaces/" + NAMESPACE + "/deployments/" + NAME;
    private static final String PODS = "/api/v1/namespaces/" + NAMESPACE + "/pods";
    private static final String KATA = """
            config:
              runtimes:
                - {name: unikraft, nodeSelector: unikraft.com/virtual-kubelet=true, instanceClasses: [unikernel, ""]}
                - {name: kata, nodeSelector: katacontainers.io/kata-runtime=true, podSelector: managed-by=kata-provider}
            """;

    private static ControlPlane cluster;
    private static KubeApi api;

    @BeforeAll
    static void install() {
        cluster = ControlPlane.builder().withScheduler().start();
        api = cluster.api();
        ObjectNode namespace = Manifests.namespace(NAMESPACE);
        namespace.withObject("/metadata/labels").put("pod-security.kubernetes.io/enforce", "restricted");
        api.create(namespace);
        Incident.rejectedByScheduler(api);
        cluster.installInstanceCrd();
        helm("install", "{}");
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void theInstalledExporterReadsEverySourceAndSeesTheIncident() {
        JsonNode pod = upgrade(KATA + "exporter: {logLevel: debug, logFormat: json}");

        try (Exporter exporter =
                Kubelet.prepare(cluster, pod.get("spec")).start().awaitReady()) {
            Scrape scrape = awaitSources(exporter);

            assertSeesTheIncident(scrape);
            Wait.patiently()
                    .untilAsserted(() -> assertThat(exporter.scrape().series("kraftlet_exporter_source"))
                            .hasSameSizeAs(ApiResource.values())
                            .allMatch(s -> s.has("state", "live") || s.has("state", "absent")));
            assertThat(scrape.value("kraftlet_runtime_available", "runtime", "kata"))
                    .isZero();
        }
    }

    @Test
    void withTheReleasedRoleItSeesTheIncidentAndSaysWhatItCannotRead() {
        api.create(Scratch.read(Repository.path("exporter/src/test/resources/released/cluster-role.yaml")));
        api.create("{apiVersion: v1, kind: ServiceAccount, metadata: {name: released, namespace: monitoring}}");
        api.create("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: released}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: released}
                subjects: [{kind: ServiceAccount, name: released, namespace: monitoring}]
                """);
        ObjectNode pod = (ObjectNode) upgrade("{}").get("spec");

        try (Exporter exporter = Kubelet.prepare(cluster, pod.put("serviceAccountName", "released"))
                .start()
                .awaitReady()) {
            assertSeesTheIncident(awaitSources(exporter));
            JsonNode report = exporter.report();
            assertThat(report.get("stale").asBoolean()).isFalse();
            assertThat(report.get("notes").toString()).contains("events", "replicasets");
        }
    }

    @Test
    void withPublishEventsItTellsTheOwner() {
        JsonNode pod = upgrade("{publishEvents: true, cluster: west}");

        try (Exporter exporter =
                Kubelet.prepare(cluster, pod.get("spec")).start().awaitReady()) {
            assertThat(exporter.report().get("cluster").asString()).isEqualTo("west");
            Wait.patiently()
                    .untilAsserted(() -> assertThat(api.get("/api/v1/events?fieldSelector=reportingComponent=" + NAME)
                                    .get("items"))
                            .hasSize(3));
        }
    }

    @Test
    void withAnOtlpEndpointItPushesAsItsPodAndCluster() {
        try (Receiver receiver = new Receiver()) {
            JsonNode pod = upgrade("{cluster: 'west, 1', region: us, otlp: {endpoint: '" + receiver.url() + "'}}");

            try (Exporter exporter = Kubelet.prepare(cluster, pod.get("spec")).start()) {
                Receiver.Push push = receiver.awaitPush();

                assertThat(push.resource()).containsEntry("service.instance.id", Kubelet.POD_NAME);
                assertThat(push.samples()).isNotEmpty().allMatch(s -> s.has("cluster", "west, 1", "region", "us"));
            }
        }
    }

    @Test
    void withWebValuesItAnswersOnlyAKnownClientButAnyProbe() {
        Identity ca = Identity.authority("ca");
        Identity server = ca.issueServer();
        ObjectNode secret = yaml("{apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: monitoring}}");
        secret.set(
                "stringData",
                Json.tree(Map.of(
                        "tls.crt",
                        server.certificatePem(),
                        "tls.key",
                        server.keyPem(),
                        "ca.crt",
                        ca.certificatePem())));
        api.create(secret);
        JsonNode pod = upgrade("""
                web:
                  tlsSecret: tls
                  config:
                    basic_auth_users: {prometheus: %s}
                    tls_server_config:
                      client_auth_type: RequireAndVerifyClientCert
                      client_ca_file: /etc/kraftlet-exporter/tls/ca.crt
                """.formatted(Visitor.hash("right")));

        Vertx vertx = Vertx.vertx();
        try (Exporter exporter = Kubelet.prepare(cluster, pod.get("spec")).launch()) {
            Visitor kubelet = new Visitor(vertx, exporter.address(), Visitor.trusting(ca));
            Visitor scraper = new Visitor(
                    vertx,
                    exporter.address(),
                    Visitor.trusting(ca)
                            .setKeyCertOptions(ca.issueFor("scraper").options()));
            for (JsonNode probe : pod.findValues("httpGet")) {
                kubelet.awaitOk(exporter, probe.get("path").asString());
            }

            assertThat(kubelet.get("/metrics").status()).isEqualTo(403);
            assertThat(scraper.get("/metrics").status()).isEqualTo(401);
            assertSeesTheIncident(Scrape.parse(scraper.get("/metrics", Visitor.basic("prometheus", "right"))
                    .body()));
        } finally {
            vertx.close().await();
        }
    }

    @Test
    void itsTokenReadsItsSourcesAndIsRefusedSecretsAndEveryWrite() {
        upgrade("{}");
        KubeApi exporter = api.as(cluster.serviceAccountToken(NAMESPACE, NAME));
        // The role may have been wider before the upgrade, and the API server learns of that a moment later.
        Wait.patiently().untilAsserted(() -> {
            JsonNode review = exporter.post(
                    "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews",
                    yaml(
                            "{apiVersion: authorization.k8s.io/v1, kind: SelfSubjectRulesReview, spec: {namespace: monitoring}}"));
            List<String> readable = new ArrayList<>();
            for (JsonNode rule : review.at("/status/resourceRules")) {
                // Every authenticated client may ask about itself, and a review stores nothing.
                if (!rule.at("/resources/0").asString().matches("selfsubject.*|(token|subjectaccess)reviews")) {
                    assertThat(rule.get("verbs")).map(JsonNode::asString).containsOnly("get", "list", "watch");
                    rule.get("resources").forEach(resource -> readable.add(resource.asString()));
                }
            }

            assertThat(review.at("/status/incomplete").asBoolean()).isFalse();
            assertThat(readable)
                    .containsExactlyInAnyOrderElementsOf(Stream.of(ApiResource.values())
                            .map(ApiResource::plural)
                            .toList());
        });
        for (String secrets : List.of("/api/v1/secrets", "/api/v1/namespaces/monitoring/secrets")) {
            assertThat(exporter.send("GET", secrets, "").statusCode()).isEqualTo(403);
        }
        for (String object : List.of(PODS, PODS + "/a", "/api/v1/nodes/worker-0", DEPLOYMENT)) {
            for (String method : List.of("POST", "PUT", "PATCH", "DELETE")) {
                assertThat(exporter.send(method, object, "{}").statusCode())
                        .as("%s %s", method, object)
                        .isEqualTo(403);
            }
        }
    }

    @Test
    void aConfigChangeRollsThePodsAndNothingElseDoes() {
        String users = "web: {config: {basic_auth_users: {a: %s}}}\n";
        String first = users.formatted(Visitor.hash("first"));
        JsonNode before = upgrade(KATA + first);

        assertThat(upgrade(KATA + first + """
                replicaCount: 2
                podDisruptionBudget: {enabled: true}
                networkPolicy: {enabled: true}
                dashboards: {configMap: {enabled: true}}
                """)).isEqualTo(before);
        assertThat(upgrade(KATA.replace("kata-provider", "other") + first)).isNotEqualTo(before);
        assertThat(upgrade(KATA + users.formatted(Visitor.hash("second")))).isNotEqualTo(before);
    }

    @Test
    void thePodIsRestrictedAndAvoidsVirtualNodesWhateverItToleratesOrAsksFor() {
        JsonNode template = upgrade("""
                tolerations: [{operator: Exists}]
                affinity:
                  nodeAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution:
                      nodeSelectorTerms:
                        - matchExpressions: [{key: pool, operator: In, values: [a]}]
                        - matchExpressions: [{key: pool, operator: In, values: [b]}]
                """);
        List<JsonNode> created = new ArrayList<>();
        try {
            created.add(node("kraftlet", "{pool: a, unikraft.com/virtual-kubelet: 'true'}"));
            created.add(node("provider", "{pool: b, virtual-kubelet.io/provider: any}"));
            created.add(node("typed", "{pool: b, type: virtual-kubelet}"));
            ObjectNode pod = Manifests.pod(NAMESPACE, "exporter");
            pod.set("spec", template.get("spec"));
            created.add(api.create(pod));
            Wait.patiently().until(() -> {
                String verdict = api.get(PODS + "/exporter")
                        .at("/status/conditions/0/message")
                        .asString("");
                if (!verdict.isEmpty() && !verdict.startsWith("0/8 ")) {
                    // The scheduler saw the pod before the nodes, and does not try it again for one that it cannot use.
                    api.delete(pod);
                    api.create(pod);
                }
                return verdict.startsWith("0/8 nodes are available");
            });

            created.add(node("physical", "{pool: b}"));

            Wait.patiently()
                    .until(
                            () -> api.get(PODS + "/exporter")
                                    .at("/spec/nodeName")
                                    .asString(""),
                            "physical"::equals);
            assertThat(api.send("POST", PODS, Manifests.pod(NAMESPACE, "lax").toString())
                            .body())
                    .as("the namespace does enforce the level")
                    .contains("violates PodSecurity");
        } finally {
            created.forEach(api::delete);
        }
    }

    @Test
    void theNotesSayWhatIsStillMissing() {
        assertThat(helm("upgrade", "{}"))
                .contains("port-forward deploy/" + NAME + " 8080:8081", "pages nobody", "does not collect")
                .doesNotContain("Findings name tenants");
        assertThat(helm("upgrade", "web: {auth: none}")).contains(" 8080:8080", "Findings name tenants");
    }

    /** Readiness does not wait for the optional sources. */
    private static Scrape awaitSources(Exporter exporter) {
        return Wait.patiently()
                .until(
                        exporter::scrape,
                        scrape -> scrape.series("kraftlet_exporter_source", "state", "syncing")
                                .isEmpty());
    }

    private static void assertSeesTheIncident(Scrape scrape) {
        assertThat(scrape.value("kraftlet_stuck_instances", "cause", "runtime_missing"))
                .isEqualTo(3);
    }

    private static JsonNode node(String name, String labels) {
        ObjectNode node = Manifests.node(name);
        node.withObject("/metadata/labels").setAll(yaml(labels));
        // Keeps the incident's pods waiting, for the other tests.
        node.withArray("/spec/taints").add(yaml("{key: reserved, effect: NoSchedule}"));
        return api.create(node);
    }

    /** Returns the pod template as the server stored it. */
    private static JsonNode upgrade(String values) {
        helm("upgrade", values);
        return api.get(DEPLOYMENT).at("/spec/template");
    }

    private static String helm(String verb, String values) {
        return Chart.helm(
                        verb,
                        NAME,
                        Chart.PACKAGE,
                        "--values",
                        Chart.values(values),
                        "--kubeconfig",
                        cluster.kubeconfig())
                .args(verb.equals("upgrade") ? List.of("--reset-values") : List.of())
                .run()
                .output();
    }
}
