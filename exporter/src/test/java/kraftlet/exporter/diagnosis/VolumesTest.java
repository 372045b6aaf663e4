package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VolumesTest {
    private static final String MOUNT = "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]";
    private static final Object LOCAL =
            storageClass("disk", "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer");
    private static final Object LAZY =
            storageClass("disk", "provisioner: csi.example, volumeBindingMode: WaitForFirstConsumer");

    private static Item claim(String name) {
        return object("PersistentVolumeClaim", name)
                .spec("storageClassName: disk, resources: {requests: {storage: 2Gi}}");
    }

    private static Item boundClaim() {
        return claim("data").spec("volumeName: pv").status("phase: Bound");
    }

    private static Item volume(String size) {
        return object("PersistentVolume", "pv")
                .spec("storageClassName: disk, capacity: {storage: " + size + "}")
                .status("phase: Available");
    }

    private static void assertVolume(String mention, Object... items) {
        Finding finding = only(items);
        assertThat(finding.cause()).isEqualTo(Cause.VOLUME);
        assertThat(finding.words().explanation()).contains(mention);
    }

    @Test
    void namesAClaimThatCannotBind() {
        Item pod = rejected("p").spec(MOUNT);
        assertVolume("data does not exist", node("a"), pod, claim("other"));
        assertVolume(
                "class disk does not exist", node("a"), pod, claim("data"), storageClass("fast", "provisioner: x"));
        assertVolume(
                "must be before the pod is placed",
                node("a"),
                pod,
                claim("data"),
                storageClass("disk", "provisioner: x"));
        assertVolume("no free volume", node("a"), pod, claim("data"), LOCAL);
        assertVolume("no free volume", node("a"), pod, claim("data"), LOCAL, volume("1Gi"));
        assertVolume("being deleted", node("a"), pod, boundClaim().metadata("deletionTimestamp: " + ago(1)));
        assertVolume(
                "pod apps/q has it",
                node("a"),
                pod,
                boundClaim().spec("accessModes: [ReadWriteOncePod]"),
                running("q", "a").spec(MOUNT));
    }

    @Test
    void saysWhyAFreeVolumeDoesNotMatchThoughNoStorageClassIsInTheDump() {
        Item pod = rejected("p")
                .spec(MOUNT)
                .status(
                        "conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: pod has unbound immediate PersistentVolumeClaims}]");

        assertVolume("has size 1Gi", node("a"), pod, claim("data"), volume("1Gi"));
    }

    @Test
    void namesAVolumeInAZoneWithNoSuitableNode() {
        assertVolume(
                "topology.kubernetes.io/zone=east",
                node("a").labels("topology.kubernetes.io/zone: west"),
                rejected("p").spec(MOUNT),
                boundClaim(),
                volume("2Gi").labels("topology.kubernetes.io/zone: east"));
    }

    @Test
    void anEphemeralClaimsVolumeIsNotHeldToItsZoneLabel() {
        List<Finding> findings = judge(
                        node("a").labels("topology.kubernetes.io/zone: west"),
                        rejected("ephemeral").spec("volumes: [{name: tmp, ephemeral: {}}]"),
                        claim("ephemeral-tmp").spec("volumeName: pv").status("phase: Bound"),
                        rejected("named").spec(MOUNT),
                        boundClaim(),
                        volume("2Gi").labels("topology.kubernetes.io/zone: east"))
                .findings();

        assertThat(findings).extracting(Finding::cause).containsExactly(Cause.UNKNOWN, Cause.VOLUME);
    }

    @ParameterizedTest
    @ValueSource(strings = {"''", "east____north"})
    void aZoneLabelThatListsAnEmptyZoneRulesOutNoNode(String zones) {
        Finding finding = only(
                node("a").labels("topology.kubernetes.io/zone: west"),
                rejected("p").spec(MOUNT),
                boundClaim(),
                volume("2Gi").labels("topology.kubernetes.io/zone: " + zones));

        assertThat(finding.cause()).isEqualTo(Cause.UNKNOWN);
    }

    @Test
    void twoClaimsCannotShareOneFreeVolume() {
        Item pod = rejected("p")
                .spec("volumes: [{name: v, persistentVolumeClaim: {claimName: data}}, {name: tmp, ephemeral: {}}]");
        assertVolume(
                "Claim p-tmp needs a free volume", node("a"), pod, claim("data"), claim("p-tmp"), LOCAL, volume("2Gi"));
    }

    @Test
    void podsWhoseClaimsAreAlikeShareTheStepsButNotTheWords() {
        Function<String, Item> pod = name -> rejected(name).spec(MOUNT.replace("data", "data-" + name));
        List<Finding> findings = judge(
                        node("a"),
                        LOCAL,
                        volume("2Gi").spec("claimRef: {namespace: apps, name: data-p3}"),
                        pod.apply("p1"),
                        claim("data-p1"),
                        pod.apply("p2"),
                        claim("data-p2"),
                        pod.apply("p3"),
                        claim("data-p3"))
                .findings();

        assertThat(findings)
                .extracting(finding -> finding.words().detail())
                .containsExactly("data-p1", "data-p2", "default-scheduler");
        assertThat(findings.get(0).grounds().steps())
                .isSameAs(findings.get(1).grounds().steps());
    }

    @Test
    void aClaimThatCanBindIsNoCause() {
        assertThat(only(node("a"), rejected("p").spec(MOUNT), claim("data"), LAZY)
                        .cause())
                .isEqualTo(Cause.UNKNOWN);
        assertThat(only(node("a"), rejected("p").spec(MOUNT), claim("data"), LOCAL, volume("2Gi"))
                        .cause())
                .isEqualTo(Cause.UNKNOWN);
    }

    @Test
    void skipsTheStepAndSaysSoWhenStorageIsNotInTheDump() {
        for (Finding finding : List.of(
                only(node("a"), rejected("p").spec(MOUNT)),
                only(node("a"), rejected("p").spec(MOUNT), boundClaim()))) {
            assertThat(finding.cause()).isEqualTo(Cause.UNKNOWN);
            assertThat(finding.words().explanation()).contains("skipped for claim data");
            assertThat(finding.grounds().steps().get(2).note()).isNotEmpty();
        }
    }

    @Test
    void doesNotCallAClaimMissingThatMayHaveComeSinceClaimsWentStale() {
        Snapshot stale = degraded(
                snapshot(node("a"), rejected("p", 10).spec(MOUNT), claim("other")),
                ApiResource.CLAIMS,
                SourceHealth.State.STALE,
                true,
                NOW.minusSeconds(20));

        assertThat(Diagnosis.DEFAULT.report(stale, NOW).findings())
                .extracting(Finding::cause)
                .containsExactly(Cause.UNKNOWN);
    }

    @Test
    void aPodWithoutAConditionWaitsOnItsClaimUnlessTheClaimWaitsOnAnAbsentScheduler() {
        assertVolume(
                "requested for node a",
                node("a"),
                pod("p").spec(MOUNT),
                LAZY,
                claim("data").metadata("annotations: {volume.kubernetes.io/selected-node: a}"));
        assertThat(only(node("a"), pod("p").spec(MOUNT + ", schedulerName: other"), LAZY, claim("data"))
                        .cause())
                .isEqualTo(Cause.SCHEDULER_SILENT);
    }
}
