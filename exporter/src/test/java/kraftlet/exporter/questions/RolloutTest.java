package kraftlet.exporter.questions;

import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.storageClass;
import static kraftlet.exporter.questions.Asking.ONE_CPU;
import static kraftlet.exporter.questions.Asking.answers;
import static kraftlet.exporter.questions.Asking.assertNo;
import static kraftlet.exporter.questions.Asking.claim;
import static kraftlet.exporter.questions.Asking.cpu;
import static kraftlet.exporter.questions.Asking.deployment;
import static kraftlet.exporter.questions.Asking.fit;
import static kraftlet.exporter.questions.Asking.kraftlet;
import static kraftlet.exporter.questions.Asking.manifest;
import static kraftlet.exporter.questions.Asking.quota;
import static kraftlet.exporter.questions.Asking.replica;
import static kraftlet.exporter.questions.Asking.web;
import static kraftlet.exporter.questions.Asking.workload;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.report.Cause;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Manifests whose workloads run already. */
class RolloutTest {
    /** The workload as the cluster has it. */
    private static String live(String manifest) {
        return manifest.replace("metadata: {name: web}", "metadata: {name: web, namespace: apps}")
                .replace("\n---\n", "");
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
                "StatefulSet", "db", "replicas: 1, volumeClaimTemplates: [" + claim("data", "disk") + "]", cpu("2"));
        Item claim = object("PersistentVolumeClaim", "data-db-0")
                .metadata("annotations: {pv.kubernetes.io/bind-completed: 'yes'}")
                .spec("volumeName: v")
                .status("phase: Bound");
        Item volume = object("PersistentVolume", "v")
                .spec(
                        "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]}}");

        assertThat(fit(database.replace("storageClassName: disk", "storageClassName: null"), node("a"), claim, volume)
                        .fits())
                .as("it needs nothing provisioned")
                .isTrue();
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    value: old      | value: changed
    command: [serve] | command: [serve, ""]
    checksum: a     | checksum: b
    name: config-a  | name: config-b
    periodSeconds: 10 | periodSeconds: 5
    image: v1       | image: v1, imagePullPolicy: IfNotPresent
    """)
    void aChangeThatNoPodShowsNeedsRoomToRollToo(String before, String after) {
        String container =
                "env: [{name: A, value: old}], command: [serve], envFrom: [{configMapRef: {name: config-a}}], readinessProbe: {httpGet: {port: 80}, periodSeconds: 10}, image:";
        String manifest = web(2, cpu("2").replace("image:", container))
                .replace("metadata: {labels", "metadata: {annotations: {checksum: a}, labels");
        String defaulted = live(manifest)
                .replace("port: 80}", "port: 80, path: /, scheme: HTTP}, timeoutSeconds: 1")
                .replace("image: v1", "image: v1, imagePullPolicy: Always, terminationMessagePolicy: File")
                .replace("checksum: a", "checksum: a, kubectl.kubernetes.io/restartedAt: today");
        Object[] full = {node("a"), defaulted, replica(0, "a", cpu("2")), replica(1, "a", cpu("2"))};

        assertThat(fit(manifest, full).fits())
                .as("though a webhook has changed its pods")
                .isTrue();
        assertNo(fit(manifest.replace(before, after), full), Cause.INSUFFICIENT_CAPACITY, "rolling update");
    }

    @Test
    void applyingAStalledUpdateAgainIsNoYes() {
        String manifest = web(2, cpu("2"));
        String stalled =
                live(manifest).replace("{apiVersion", "{status: {replicas: 3, updatedReplicas: 1}, apiVersion");
        Item surge = rejected("web-new-0")
                .metadata("creationTimestamp: " + ago(1))
                .labels("app: web, pod-template-hash: new")
                .ownedBy("ReplicaSet", "web-new")
                .spec(cpu("2"));

        assertNo(
                fit(manifest, node("a"), stalled, surge, replica(0, "a", cpu("2")), replica(1, "a", cpu("2"))),
                Cause.INSUFFICIENT_CAPACITY,
                "rolling update");
    }

    @Test
    void whatCannotBeChangedIsRefused() {
        String manifest = web(1, ONE_CPU);
        String database = workload("StatefulSet", "web", "volumeClaimTemplates: [" + claim("data", "") + "]", ONE_CPU);
        String claim = "{apiVersion: v1, kind: PersistentVolumeClaim, "
                + claim("web", "disk").substring(1);
        String job =
                "{apiVersion: batch/v1, kind: Job, metadata: {name: web}, spec: {template: {spec: {restartPolicy: Never, "
                        + ONE_CPU + "}}}}";

        assertNo(
                fit(
                        manifest.replace("app: web", "app: web, tier: front"),
                        node("a"),
                        live(manifest),
                        replica(0, "a", ONE_CPU).labels("app: web, tier: front, pod-template-hash: abc")),
                Cause.POD_REFUSED,
                "another selector");
        assertNo(
                fit(database.replace("1Gi", "2Gi"), node("a"), live(database)),
                Cause.POD_REFUSED,
                "volumeClaimTemplates");
        assertThat(fit(database.replace("1Gi", "1024Mi"), node("a"), live(database))
                        .cause())
                .isNotEqualTo(Cause.POD_REFUSED);
        assertThat(fit(manifest + claim, node("a"), live(claim)).fits()).isTrue();
        assertNo(
                fit(manifest + claim.replace("1Gi", "1Mi"), node("a"), live(claim)),
                Cause.POD_REFUSED,
                "Claim apps/web");
        assertThat(fit(job, node("a"), live(job)).fits()).isTrue();
        assertThat(fit(job.replace("image: v1", "image: v2"), node("a"), live(job))
                        .outcome())
                .isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void aReplicaSetThatShrinksMayFreeAnyOfItsNodes() {
        String onB = deployment("api", "replicas: 1", cpu("3") + ", nodeSelector: {kubernetes.io/hostname: b}");

        assertThat(answers(
                                web(1, cpu("2")) + onB,
                                node("a"),
                                node("b"),
                                replica(0, "a", cpu("2")),
                                replica(1, "b", cpu("2")))
                        .get(1))
                .extracting(FitAnswer::outcome, FitAnswer::estimate)
                .containsExactly(Outcome.NO, true);
        assertThat(answers(
                        web(1, ONE_CPU) + onB,
                        node("a"),
                        node("b"),
                        replica(0, "b", ONE_CPU),
                        replica(1, "b", ONE_CPU)))
                .allMatch(FitAnswer::fits);
    }

    @Test
    void podsThatGoBeforeTheAutoscalerActsMustBeAdmittedAgain() {
        String autoscaler =
                "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h}, spec: {minReplicas: 2, maxReplicas: 9, scaleTargetRef: {kind: Deployment, name: web}}}";
        Item[] pods = {replica(0, "a", cpu("2")), replica(1, "a", cpu("2"))};

        assertThat(fit(web(1, cpu("2")) + autoscaler, node("a"), pods[0], pods[1])
                        .fits())
                .isTrue();
        assertNo(
                fit(web(1, cpu("2")) + autoscaler, node("a"), pods[0], pods[1], quota("limits.cpu: 9")),
                Cause.QUOTA_EXCEEDED,
                "must state");
    }

    @Test
    void aQuotaIsSureToRefuseOnlyWhereNoPodGoes() {
        Object[] cluster = {node("a"), replica(0, "a", ONE_CPU), quota("pods: 2")};

        assertThat(fit(web(3, ONE_CPU), cluster))
                .extracting(FitAnswer::outcome, FitAnswer::estimate)
                .containsExactly(Outcome.NO, false);
        assertThat(fit(web(3, ONE_CPU.replace("v1", "v2")), cluster))
                .extracting(FitAnswer::outcome, FitAnswer::estimate)
                .containsExactly(Outcome.NO, true);
    }
}
