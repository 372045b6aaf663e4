package kraftlet.exporter.questions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.degraded;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.storageClass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.dump.ManifestReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code kubectl apply} would lead to. Every node has 4 cpu and 8Gi, and every object is in the namespace apps. */
class ManifestFitTest {
    private static final String ONE_CPU = "containers: [{name: app, image: v1, resources: {requests: {cpu: 1}}}]";

    private static String deployment(String name, String spec, String podSpec) {
        return workload("Deployment", name, spec, podSpec);
    }

    private static String workload(String kind, String name, String spec, String podSpec) {
        return "{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {%s, template: {metadata: {labels: {app: %s}}, spec: {%s}}}}\n---\n"
                .formatted(kind, name, spec, name, podSpec);
    }

    private static String web(int replicas, String podSpec) {
        return deployment("web", "replicas: " + replicas, podSpec);
    }

    private static String cpu(String amount) {
        return ONE_CPU.replace("cpu: 1", "cpu: " + amount);
    }

    private static Item replica(int number, String node, String podSpec) {
        return running("web-abc-" + number, node)
                .labels("app: web, pod-template-hash: abc")
                .ownedBy("ReplicaSet", "web-abc")
                .spec(podSpec);
    }

    private static Item quota(String hard) {
        return object("ResourceQuota", "q").spec("hard: {" + hard + "}");
    }

    private static Manifest read(String manifest) {
        return ManifestReader.read(new ByteArrayInputStream(manifest.getBytes(UTF_8)), "manifest", "apps");
    }

    private static List<FitAnswer> answers(String manifest, Snapshot snapshot) {
        return new Questions(Diagnosis.DEFAULT.runtimes(), snapshot)
                .fit(Diagnosis.DEFAULT.report(snapshot, NOW), read(manifest), Scenario.AS_IT_IS);
    }

    private static List<FitAnswer> answers(String manifest, Object... cluster) {
        return answers(manifest, FitTest.withPod(cluster));
    }

    private static FitAnswer fit(String manifest, Object... cluster) {
        return answers(manifest, cluster).get(0);
    }

    private static void assertNo(FitAnswer answer, Cause cause, String... words) {
        assertThat(answer).extracting(FitAnswer::outcome, FitAnswer::cause).containsExactly(Outcome.NO, cause);
        assertThat(answer.words().explanation()).contains(words);
    }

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
                "StatefulSet",
                "db",
                "replicas: 2, volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 1Gi}}}}]",
                ONE_CPU);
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
                                web(1, ONE_CPU) + "{apiVersion: v1, kind: Service, metadata: {name: web}}",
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
                fit(web(3, "containers: [{name: app}]"), node("a"), defaults),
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
        "serviceAccountName, ServiceAccount",
        "priorityClassName, PriorityClass",
        "runtimeClassName, RuntimeClass"
    })
    void whatAPodNamesMustExistInTheClusterOrTheManifest(String field, String kind) {
        String manifest = web(1, ONE_CPU + ", " + field + ": special");
        String named = "{kind: " + kind + ", metadata: {name: special, namespace: apps}}";
        Snapshot forbidden = degraded(
                FitTest.withPod(node("a")), ApiResource.of("", kind), SourceHealth.State.FORBIDDEN, false, NOW);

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
        Snapshot forbidden =
                degraded(FitTest.withPod(node("a")), ApiResource.QUOTAS, SourceHealth.State.FORBIDDEN, false, NOW);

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
    void anotherSchedulerMustBeSeenToRun() {
        String manifest = web(1, ONE_CPU + ", schedulerName: batch-scheduler");
        Function<Integer, Item> lease = age -> object("Lease", "batch-scheduler")
                .metadata("namespace: kube-system")
                .spec("holderIdentity: a, renewTime: " + ago(age));
        Item placed = running("job", "a").spec("schedulerName: batch-scheduler");
        Item ignored = pod("later").metadata("creationTimestamp: " + ago(600)).spec("schedulerName: batch-scheduler");

        assertThat(fit(manifest, node("a")).outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(fit(manifest, node("a"), lease.apply(5)).fits()).isTrue();
        assertThat(fit(manifest, node("a"), placed).fits()).isTrue();
        assertThat(fit(manifest, node("a"), placed, lease.apply(600)).outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(fit(manifest, node("a"), placed, ignored).outcome()).isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void anAutoscalerInTheManifestRaisesTheReplicas() {
        String autoscaler =
                "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h}, spec: {minReplicas: 5, maxReplicas: 9, scaleTargetRef: {kind: Deployment, name: web}}}\n---\n";

        assertThat(fit(autoscaler + web(1, ONE_CPU), node("a")))
                .extracting(FitAnswer::outcome, FitAnswer::replicas)
                .containsExactly(Outcome.NO, 5);
    }

    @Test
    void workloadsAreJudgedTogether() {
        List<FitAnswer> tooMany = answers(web(3, ONE_CPU) + deployment("api", "replicas: 3", ONE_CPU), node("a"));

        assertThat(tooMany)
                .extracting(FitAnswer::copies, FitAnswer::estimate)
                .containsExactly(tuple(3, false), tuple(1, false));
        assertThat(tooMany.get(1).needed().count()).isOne();
        assertThat(answers(web(4, cpu("250m")) + deployment("api", "replicas: 2", cpu("2")), node("a"), node("b")))
                .allMatch(answer -> answer.fits() && !answer.estimate());
        assertThat(answers(web(2, cpu("2")) + deployment("api", "replicas: 1", cpu("4")), node("a"), node("b")))
                .as("the scheduler spreads the small pods, and so leaves no node for the large one")
                .anyMatch(answer -> answer.outcome() == Outcome.NO && answer.estimate());
    }

    @Test
    void theNodesNeededAreInTheZoneThatHoldsTheSpreadBack() {
        String spread = ONE_CPU
                + ", topologySpreadConstraints: [{topologyKey: zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]";
        Item large = node("a").labels("zone: east").status("allocatable: {cpu: 64, memory: 8Gi, pods: 110}");

        assertThat(fit(web(20, spread), large, node("b").labels("zone: west")).needed())
                .isEqualTo(new FitAnswer.MoreNodes(2, "b"));
    }

    @Test
    void aNamespaceMustExistWhereTheListOfThemIsWhole() {
        Object[] cluster = {
            node("a"), object("Namespace", "kube-system"), running("dns", "a").metadata("namespace: kube-system")
        };
        String elsewhere = web(1, ONE_CPU).replace("name: web}", "name: web, namespace: shop}");

        assertNo(fit(elsewhere, cluster), Cause.POD_REFUSED, "Namespace shop does not exist");
        assertThat(fit("{kind: Namespace, metadata: {name: shop}}\n---\n" + elsewhere, cluster)
                        .fits())
                .isTrue();
    }

    @Test
    void aPartnerMayComeLaterInTheManifest() {
        String beside = ONE_CPU
                + ", affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}]}}";

        assertThat(answers(web(2, beside) + deployment("cache", "replicas: 1", ONE_CPU), node("a"), node("b")))
                .allMatch(FitAnswer::fits);
    }

    @Test
    void anUnchangedManifestFitsAFullClusterAndAChangedOneNeedsRoomToRoll() {
        Object[] full = {node("a"), replica(0, "a", cpu("2")), replica(1, "a", cpu("2")), quota("pods: 4")};
        String newImage = cpu("2").replace("v1", "v2");

        assertThat(fit(web(2, cpu("2")), full))
                .extracting(FitAnswer::outcome, FitAnswer::copies)
                .containsExactly(Outcome.YES, 2);
        assertNo(fit(web(3, cpu("2")), full), Cause.INSUFFICIENT_CAPACITY, "2 copies fit");
        assertNo(fit(web(2, newImage), full), Cause.INSUFFICIENT_CAPACITY, "rolling update");
        assertThat(fit(web(2, newImage), full).needed().count()).isOne();
        assertThat(fit(deployment("web", "replicas: 2, strategy: {type: Recreate}", newImage), full)
                        .fits())
                .isTrue();
        assertThat(fit(deployment("web", "replicas: 2, strategy: {rollingUpdate: {maxUnavailable: 1}}", newImage), full)
                        .fits())
                .isTrue();
        assertThat(fit(deployment("web", "minReadySeconds: 0", cpu("2")), full).replicas())
                .as("replicas are left as they are")
                .isEqualTo(2);
    }

    @Test
    void anUpdateIsUnknownWhereSomethingElseDecidesWhetherItEnds() {
        String recreated = deployment("web", "replicas: 1, strategy: {type: Recreate}", cpu("2"));
        Item starved = object("ReplicaSet", "other")
                .status(
                        "conditions: [{type: ReplicaFailure, status: 'True', message: 'pods is forbidden: exceeded quota: q'}]");
        Item neverPlaced = pod("db-0").ownedBy("StatefulSet", "db").spec(cpu("64"));

        assertThat(fit(recreated, node("a"), replica(0, "a", ONE_CPU), quota("pods: 1"))
                        .fits())
                .isTrue();
        assertThat(fit(recreated, node("a"), replica(0, "a", ONE_CPU), quota("pods: 1"), starved)
                        .outcome())
                .isEqualTo(Outcome.UNKNOWN);
        assertThat(fit(workload("StatefulSet", "db", "replicas: 1", ONE_CPU), node("a"), neverPlaced)
                        .outcome())
                .isEqualTo(Outcome.UNKNOWN);
        assertThat(fit(web(1, ONE_CPU + ", schedulingGates: [{name: queue}]"), node("a"))
                        .outcome())
                .isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void aStatefulSetsPodGoesBackToItsVolume() {
        String database = workload(
                "StatefulSet",
                "db",
                "replicas: 1, volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: disk}}]",
                cpu("2"));
        Item claim = object("PersistentVolumeClaim", "data-db-0")
                .metadata("annotations: {pv.kubernetes.io/bind-completed: 'yes'}")
                .spec("volumeName: v")
                .status("phase: Bound");
        Item volume = object("PersistentVolume", "v")
                .spec(
                        "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]}}");

        assertNo(
                fit(
                        database,
                        node("a"),
                        node("b"),
                        running("big", "a").requests("cpu: 3"),
                        storageClass("disk", "provisioner: csi.example"),
                        claim,
                        volume),
                Cause.INSUFFICIENT_CAPACITY,
                "a has 1");
    }

    @Test
    void aWorkloadIsJudgedByItsLargestPlacementAndKeepsItsInstances() {
        String workload = """
                apiVersion: compute.datumapis.com/v1alpha
                kind: Workload
                metadata: {name: shop}
                spec:
                  template: {spec: {runtime: {class: unikernel, resources: {instanceType: datumcloud-d1-standard-2}, sandbox: {containers: [{name: app}]}}}}
                  placements: [{cityCodes: [DFW], scaleSettings: {minReplicas: 2}}, {locations: [{name: b}], scaleSettings: {minReplicas: 4}}]
                """;
        Item kraftlet = node("k").labels(KRAFTLET);
        Item pod = running("shop-0", "k").labels(MANAGED).requests("cpu: 1");

        assertThat(fit(workload, kraftlet, pod))
                .extracting(FitAnswer::replicas, FitAnswer::copies)
                .containsExactly(4, 3);
        assertThat(fit(workload, kraftlet, pod, instance("shop-0").labels("compute.datumapis.com/workload-name: shop"))
                        .fits())
                .isTrue();
    }

    @Test
    void aPostedManifestEndsWhenItsClientHasGoneOrItTakesTooMuchWork() {
        String terms = IntStream.range(0, 100)
                .mapToObj(i -> "{topologyKey: k" + i + ", labelSelector: {}}")
                .collect(Collectors.joining(", "));
        String spec =
                "containers: [{name: app}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: ["
                        + terms + "]}}";
        Manifest costly = read(IntStream.range(0, 100)
                .mapToObj(i -> deployment("d" + i, "replicas: 1", spec))
                .collect(Collectors.joining()));
        Snapshot snapshot = FitTest.withPod(
                IntStream.range(0, 500).mapToObj(i -> node("n" + i)).toArray());
        Report report = Diagnosis.DEFAULT.report(snapshot, NOW);
        Questions questions = new Questions(Diagnosis.DEFAULT.runtimes(), snapshot);
        AtomicInteger asked = new AtomicInteger();

        assertThatThrownBy(() -> questions.fit(report, costly, Scenario.AS_IT_IS, () -> false))
                .hasMessageContaining("more work than the limit");
        assertThatThrownBy(() -> questions.fit(
                        report, read(web(1, spec)), Scenario.AS_IT_IS, () -> asked.incrementAndGet() > 100))
                .hasMessageContaining("client has gone");
        assertThat(asked).hasValue(101);
    }
}
