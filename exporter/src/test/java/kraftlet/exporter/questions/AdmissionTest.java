package kraftlet.exporter.questions;

import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.degraded;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.storageClass;
import static kraftlet.exporter.questions.Asking.ONE_CPU;
import static kraftlet.exporter.questions.Asking.answers;
import static kraftlet.exporter.questions.Asking.assertNo;
import static kraftlet.exporter.questions.Asking.cpu;
import static kraftlet.exporter.questions.Asking.fit;
import static kraftlet.exporter.questions.Asking.kraftlet;
import static kraftlet.exporter.questions.Asking.manifest;
import static kraftlet.exporter.questions.Asking.quota;
import static kraftlet.exporter.questions.Asking.replica;
import static kraftlet.exporter.questions.Asking.web;
import static kraftlet.exporter.questions.Asking.withPod;
import static kraftlet.exporter.questions.Asking.workload;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Cause;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the API server would make of a manifest. */
class AdmissionTest {
    @Test
    void aQuotaLimitsTheCopiesAndNoNodeHelps() {
        FitAnswer answer =
                fit(web(3, ONE_CPU), node("a"), quota("requests.cpu: 3").status("used: {requests.cpu: 1}"));

        assertNo(answer, Cause.QUOTA_EXCEEDED, "ResourceQuota apps/q allows 3 of requests.cpu");
        assertThat(answer.copies()).isEqualTo(2);
        assertThat(answer.needed()).isNull();
        assertNo(
                fit(web(1, ONE_CPU), node("a"), quota("limits.memory: 1Gi")),
                Cause.QUOTA_EXCEEDED,
                "must state limits.memory");
        assertThat(fit(web(3, ONE_CPU), node("a"), quota("pods: 0").spec("scopes: [BestEffort]"))
                        .fits())
                .isTrue();
    }

    @Test
    void aQuotaCountsClaimsAndOtherObjects() {
        String database = workload(
                "StatefulSet", "db", "replicas: 2, volumeClaimTemplates: [" + Asking.claim("data", "") + "]", ONE_CPU);
        Item disk = storageClass("disk", "provisioner: csi.example")
                .metadata("annotations: {storageclass.kubernetes.io/is-default-class: 'true'}");

        assertNo(
                fit(database, node("a"), disk, quota("disk.storageclass.storage.k8s.io/requests.storage: 1Gi")),
                Cause.QUOTA_EXCEEDED,
                "1Gi");
        assertNo(
                fit(web(1, ONE_CPU), node("a"), object("Deployment", "other"), quota("count/deployments.apps: 1")),
                Cause.QUOTA_EXCEEDED,
                "count/deployments.apps");
        assertThat(fit(
                                web(1, ONE_CPU)
                                        + "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}",
                                node("a"),
                                quota("services: 1").status("used: {services: 1}"))
                        .outcome())
                .as("the Service may exist already")
                .isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void aLimitRangeGivesDefaultsAndSetsBounds() {
        Item defaults = object("LimitRange", "l").spec("limits: [{type: Container, default: {cpu: 2}}]");

        assertNo(
                fit(web(3, "containers: [{name: app, image: v1}]"), node("a"), defaults),
                Cause.INSUFFICIENT_CAPACITY,
                "2 copies fit");
        assertNo(
                fit(web(1, cpu("3")), node("a"), defaults),
                Cause.POD_REFUSED,
                "LimitRange apps/l",
                "above its limit of 2 cpu");
    }

    @Test
    void podSecurityIsThatOfTheNamespaceAsTheManifestLeavesIt() {
        String restricted =
                "{apiVersion: v1, kind: Namespace, metadata: {name: apps, labels: {pod-security.kubernetes.io/enforce: restricted}}}";

        assertNo(fit(web(1, ONE_CPU) + restricted, node("a")), Cause.POD_REFUSED, "restricted", "runAsNonRoot");
    }

    @Test
    void aRuntimeClassAddsItsSelectorAndOverhead() {
        String kata =
                "{kind: RuntimeClass, metadata: {name: kata}, overhead: {podFixed: {cpu: 1}}, scheduling: {nodeSelector: {kubernetes.io/hostname: b}}}";

        assertThat(fit(web(1, ONE_CPU + ", runtimeClassName: kata"), node("a"), node("b"), kata)
                        .copies())
                .isEqualTo(2);
        // A DaemonSet makes a pod for each node of its template, whether or not the class lets it run there.
        assertNo(
                fit(
                        workload("DaemonSet", "agent", "minReadySeconds: 0", ONE_CPU + ", runtimeClassName: kata"),
                        node("a"),
                        node("b"),
                        kata),
                Cause.NO_MATCHING_NODE,
                "hostname=b");
    }

    @ParameterizedTest
    @CsvSource({
        "serviceAccountName, ServiceAccount, 'apiVersion: v1'",
        "priorityClassName, PriorityClass, 'apiVersion: scheduling.k8s.io/v1'",
        "runtimeClassName, RuntimeClass, 'apiVersion: node.k8s.io/v1, handler: h'"
    })
    void whatAPodNamesMustExistInTheClusterOrTheManifest(String field, String kind, String more) {
        String manifest = web(1, ONE_CPU + ", " + field + ": special");
        String named = "{" + more + ", kind: " + kind + ", metadata: {name: special, namespace: apps}}";
        Snapshot forbidden =
                degraded(withPod(node("a")), ApiResource.of("", kind), SourceHealth.State.FORBIDDEN, false, NOW);

        assertNo(fit(manifest, node("a")), Cause.POD_REFUSED, kind + " special is not in the dump");
        assertThat(fit(manifest, node("a"), named).fits()).isTrue();
        assertThat(fit(manifest + named, node("a")).fits()).isTrue();
        assertThat(answers(manifest, forbidden).get(0).outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(answers(web(1, ONE_CPU), forbidden).get(0).fits())
                .as("an answer that does not depend on it")
                .isTrue();
    }

    @Test
    void quotasThatCannotBeReadLeaveANoStanding() {
        Snapshot forbidden = degraded(withPod(node("a")), ApiResource.QUOTAS, SourceHealth.State.FORBIDDEN, false, NOW);

        assertThat(answers(web(4, ONE_CPU), forbidden).get(0).outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(answers(web(5, ONE_CPU), forbidden).get(0).outcome()).isEqualTo(Outcome.NO);
    }

    @Test
    void theWebhooksThatWouldSeeThePodAreNamed() {
        String rules = "rules: [{operations: [CREATE], apiGroups: [''], resources: [pods]}]";
        String webhooks =
                "{kind: MutatingWebhookConfiguration, metadata: {name: mesh}, webhooks: [{name: inject.example, %1$s}, {name: other.example, objectSelector: {matchLabels: {app: db}}, %1$s}]}"
                        .formatted(rules);

        assertThat(String.join(" ", fit(web(1, ONE_CPU), node("a"), webhooks).notes()))
                .contains("inject.example", "The dump holds no resourcequotas")
                .doesNotContain("other.example");
    }

    @Test
    void aNamespaceMustExistWhereTheListOfThemIsWhole() {
        Object[] cluster = {
            node("a"), object("Namespace", "kube-system"), running("dns", "a").metadata("namespace: kube-system")
        };
        String elsewhere = web(1, ONE_CPU).replace("name: web}", "name: web, namespace: shop}");

        assertNo(fit(elsewhere, cluster), Cause.POD_REFUSED, "Namespace shop does not exist");
        assertThat(fit("{apiVersion: v1, kind: Namespace, metadata: {name: shop}}\n---\n" + elsewhere, cluster)
                        .fits())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    type: LoadBalancer                                       | services.loadbalancers | 0 | 0 | NO      | NO
    type: LoadBalancer                                       | services.loadbalancers | 1 | 0 | YES     | YES
    type: LoadBalancer                                       | services.loadbalancers | 1 | 1 | UNKNOWN | YES
    type: LoadBalancer                                       | services.nodeports     | 1 | 0 | NO      | NO
    type: LoadBalancer, allocateLoadBalancerNodePorts: false | services.nodeports     | 0 | 0 | YES     | YES
    type: NodePort                                           | services.nodeports     | 2 | 1 | UNKNOWN | UNKNOWN
    type: NodePort                                           | services.loadbalancers | 0 | 0 | YES     | YES
    type: ClusterIP                                          | services.nodeports     | 0 | 0 | YES     | YES
    """)
    void aQuotaCountsLoadBalancersAndNodePorts(
            String spec, String resource, int hard, int used, Outcome whenNew, Outcome whenRunning) {
        String manifest = web(1, ONE_CPU) + "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {" + spec
                + ", ports: [{name: a, port: 80}, {name: b, port: 81}]}}";
        Item quota = quota(resource + ": " + hard).status("used: {" + resource + ": " + used + "}");

        assertThat(fit(manifest, node("a"), quota).outcome()).isEqualTo(whenNew);
        assertThat(fit(manifest, node("a"), quota, replica(0, "a", ONE_CPU)).outcome())
                .isEqualTo(whenRunning);
    }
}
