package kraftlet.exporter.chart;

import static kraftlet.exporter.chart.Chart.render;
import static kraftlet.exporter.testkit.Json.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kraftlet.exporter.chart.Chart.Render;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.web.security.Visitor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ExporterValuesIT {
    private static final String EVERYTHING = """
            config: {runtimes: [{name: kata, nodeSelector: kata=true}]}
            web: {tlsSecret: tls}
            podDisruptionBudget: {enabled: true}
            networkPolicy: {enabled: true}
            serviceMonitor: {enabled: true}
            vmServiceScrape: {enabled: true}
            prometheusRule: {enabled: true}
            vmRule: {enabled: true}
            dashboards: {configMap: {enabled: true}, grafanaDashboard: {enabled: true}}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"{}", EVERYTHING})
    void thePackagePassesStrictLint(String values) {
        String output = Chart.helm("lint", "--strict", Chart.PACKAGE, "--values", Chart.values(values))
                .run()
                .output();

        assertThat(output).contains("0 chart(s) failed").doesNotContain("[WARNING]");
    }

    @Test
    void aDefaultInstallIsTheExporterAloneAndNeedsNoCrd() {
        Render render = render("{}");

        assertThat(render.kinds())
                .containsOnly("ServiceAccount", "ClusterRole", "ClusterRoleBinding", "Service", "Deployment");
        JsonNode container = render.container();
        assertThat(container.at("/securityContext/readOnlyRootFilesystem").asBoolean())
                .isTrue();
        assertThat(container.at("/livenessProbe/httpGet"))
                .isEqualTo(yaml("{path: /-/healthy, port: metrics, scheme: HTTPS}"));
        assertThat(container.at("/readinessProbe/httpGet/path").asString()).isEqualTo("/-/ready");
        assertThat(container.at("/resources/limits").propertyNames()).containsExactly("memory");
        assertThat(render.one("Service").at("/spec/publishNotReadyAddresses").asBoolean())
                .isTrue();
    }

    @Test
    void theChartAndTheDefaultImageHaveTheJarsVersion() {
        assertThat(Scratch.read(Repository.path("pom.xml")))
                .containsPattern("-parent</artifactId>\\s*<version>" + Chart.VERSION + "</version>");
        assertThat(render("{}").container().get("image").asString()).isEqualTo("kraftlet-exporter:" + Chart.VERSION);
    }

    @Test
    void aDigestWinsAndANumericTagStaysAsWritten() {
        String digest = "sha256:" + "a".repeat(64);

        assertThat(render("image: {repository: a/b, tag: x, digest: '" + digest + "'}")
                        .container()
                        .get("image")
                        .asString())
                .isEqualTo("a/b@" + digest);
        assertThat(render("image: {repository: a/b, tag: 20260914}")
                        .container()
                        .get("image")
                        .asString())
                .isEqualTo("a/b:20260914");
    }

    @Test
    void everyObjectHasTheCommonLabelsAndAnnotationsAsStrings() {
        Render render = render(EVERYTHING + "commonLabels: {team: 1234567}\ncommonAnnotations: {audited: true}");

        assertThat(render.objects()).isNotEmpty().allSatisfy(object -> {
            assertThat(object.at("/metadata/labels/team").stringValue()).isEqualTo("1234567");
            assertThat(object.at("/metadata/annotations/audited").stringValue()).isEqualTo("true");
        });
    }

    @Test
    void noNameOrLabelValueCanUnhookASelectorFromThePods() {
        Render render = render(EVERYTHING + "nameOverride: other\npodLabels: {app.kubernetes.io/name: other}");
        JsonNode selector =
                yaml("{app.kubernetes.io/name: kraftlet-exporter, app.kubernetes.io/instance: kraftlet-exporter}");

        assertThat(render.one("Deployment").at("/metadata/name").asString()).isEqualTo("kraftlet-exporter-other");
        assertThat(List.of(
                        render.one("Deployment").at("/spec/selector/matchLabels"),
                        render.one("Service").at("/spec/selector"),
                        render.one("PodDisruptionBudget").at("/spec/selector/matchLabels"),
                        render.one("NetworkPolicy").at("/spec/podSelector/matchLabels"),
                        render.one("ServiceMonitor").at("/spec/selector/matchLabels"),
                        render.one("VMServiceScrape").at("/spec/selector/matchLabels")))
                .containsOnly(selector);
        for (JsonNode selected : List.of(render.pod(), render.one("Service"))) {
            assertThat(Json.strings(selected.at("/metadata/labels"))).containsAllEntriesOf(Json.strings(selector));
        }
    }

    @Test
    void theUsualValuesReachThePod() {
        String scheduling = """
                imagePullSecrets: [{name: pull}]
                nodeSelector: {pool: system}
                tolerations: [{key: system, operator: Exists}]
                topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]
                priorityClassName: high
                """;
        Render render = render(scheduling + """
                replicaCount: 0
                exporter: {maxSeries: 2000000, grace: 2m}
                web: {port: 9000}
                extraArgs: ["--context=a: b"]
                extraEnvFrom: [{secretRef: {name: more}}]
                extraVolumes: [{name: extra, emptyDir: {}}]
                extraVolumeMounts: [{name: extra, mountPath: /extra}]
                serviceAccount: {create: false, name: mine}
                podDisruptionBudget: {enabled: true, minAvailable: 0}
                networkPolicy: {enabled: true, from: [{podSelector: {}}], egress: [{ports: [{port: 443}]}]}
                """);
        JsonNode pod = render.pod().get("spec");

        assertThat(pod.properties()).containsAll(yaml(scheduling).properties());
        assertThat(render.one("Deployment").at("/spec/replicas").intValue()).isZero();
        assertThat(render.container().get("args").valueStream().map(JsonNode::asString))
                .containsExactly(
                        "serve",
                        "--web.listen-address=:9000",
                        "--web.auth=kubernetes",
                        "--web.local-address=127.0.0.1:8081",
                        "--grace=2m",
                        "--max-series=2000000",
                        "--context=a: b");
        assertThat(render.container().at("/envFrom/0/secretRef/name").asString())
                .isEqualTo("more");
        assertThat(render.container().at("/volumeMounts/0/mountPath").asString())
                .isEqualTo("/extra");
        assertThat(pod.at("/volumes/0/name").asString()).isEqualTo("extra");
        assertThat(pod.get("serviceAccountName").asString()).isEqualTo("mine");
        assertThat(render.all("ClusterRoleBinding"))
                .map(binding -> binding.at("/subjects/0/name").asString())
                .containsOnly("mine");
        assertThat(render.kinds()).doesNotContain("ServiceAccount");
        assertThat(render.one("PodDisruptionBudget").get("spec").propertyNames())
                .containsExactlyInAnyOrder("minAvailable", "selector");
        assertThat(render.one("NetworkPolicy").get("spec").properties())
                .containsAll(yaml("""
                policyTypes: [Ingress, Egress]
                ingress: [{ports: [{port: 9000, protocol: TCP}], from: [{podSelector: {}}]}]
                egress: [{ports: [{port: 443}]}]
                """).properties());
    }

    @Test
    void aPushCarriesTheClusterAndExtraEnvReplacesTheChartsOwn() {
        JsonNode env = render("""
                cluster: a b,c=d
                region: west
                otlp: {endpoint: "http://receiver:4318", headersSecret: {name: s, key: k}, resourceAttributes: {tier: 1}}
                extraEnv: [{name: OTEL_METRIC_EXPORT_INTERVAL, value: "5000"}]
                """).container().get("env");

        assertThat(env).containsExactlyElementsOf(yaml("""
                env:
                  - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
                  - {name: OTEL_METRIC_EXPORT_INTERVAL, value: "5000"}
                  - name: OTEL_RESOURCE_ATTRIBUTES
                    value: service.instance.id=$(POD_NAME),cluster=a%20b%2Cc%3Dd,region=west,tier=1
                  - {name: OTEL_EXPORTER_OTLP_ENDPOINT, value: "http://receiver:4318"}
                  - {name: OTEL_EXPORTER_OTLP_HEADERS, valueFrom: {secretKeyRef: {name: s, key: k}}}
                """).get("env"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {tlsSecret: tls}                                        | https | true
            {config: {tls_server_config: {cert: a, key: b}}}        | https | true
            {config: {http_server_config: {http2: false}}}          | https | true
            {existingSecret: mine, auth: kubernetes}                | https | true
            {existingSecret: mine, scheme: https}                   | https | false
            {existingSecret: mine}                                  | http  | false
            {tlsSecret: tls, auth: none}                            | https | false
            {config: {basic_auth_users: {a: HASH}}}                 | http  | false
            {tlsSecret: tls, config: {tls_server_config: {MUTUAL}}} | https | false
            """)
    void onlyAGuardOfTheUsersOwnReplacesTokensAndProbesAndScrapesFollow(String values, String scheme, boolean tokens) {
        String web = values.replace("HASH", Visitor.hash("a"))
                .replace("MUTUAL", "client_auth_type: RequireAndVerifyClientCert");
        Render render = render("serviceMonitor: {enabled: true}\nweb: " + web);

        assertThat(render.container().findValuesAsString("scheme")).hasSize(3).allMatch(scheme::equalsIgnoreCase);
        assertThat(render.one("ServiceMonitor").at("/spec/endpoints/0/scheme").asString())
                .isEqualTo(scheme);
        assertThat(render.container().get("args").toString()).contains("--web.config.file=");
        assertThat(render.container().get("args").toString().contains("--web.auth=kubernetes"))
                .isEqualTo(tokens);
        assertThat(render.container().get("args").toString().contains("--web.local-address"))
                .isEqualTo(tokens);
        assertThat(render.one("ServiceMonitor").at("/spec/endpoints/0").has("authorization"))
                .isEqualTo(tokens);
    }

    @Test
    void releasedValuesThatNameTheOldSchemeOrTheLocalPortStillLoadAndAreGuarded() {
        assertThat(render("web: {scheme: http, port: 8081}").container().get("args"))
                .map(JsonNode::asString)
                .contains("--web.listen-address=:8081", "--web.auth=kubernetes", "--web.local-address=127.0.0.1:8082");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replicas: 2                                                  | replicas
            serviceMonitor: {enable: true}                               | enable
            exporter: {grace: soon}                                      | grace
            config: {runtimes: [{name: kata}]}                           | nodeSelector
            otlp: {endpoint: "receiver:4318"}                            | endpoint
            otlp: {intervalSeconds: 300}                                 | intervalSeconds
            serviceAccount: {create: false}                              | serviceAccount.name is required
            web: {config: {basic_auth_users: {a: plain}}}                | basic_auth_users
            web: {config: {rate_limit: {}}}                              | rate_limit
            web: {existingSecret: a, config: {http_server_config: {}}}   | are both set
            web: {scheme: https, auth: none}                             | make the exporter serve http
            """)
    void aValueThatCannotWorkFailsTheRenderByName(String values, String cause) {
        assertThat(Chart.refusal(values)).contains(cause);
    }
}
