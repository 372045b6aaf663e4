package kraftlet.exporter.diagnosis.rules.waiting;

import static kraftlet.exporter.diagnosis.rules.waiting.Cases.normal;
import static kraftlet.exporter.diagnosis.rules.waiting.Cases.text;
import static kraftlet.exporter.diagnosis.rules.waiting.Cases.warning;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.storageClass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Evidence;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;

class WaitingPodsTest {
    private static final String MOUNT = "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]";
    private static final String CONTROLLER = "persistentvolume-controller";
    private static final Item LAZY =
            storageClass("disk", "provisioner: csi.example, volumeBindingMode: WaitForFirstConsumer");
    private static final String HANDED_OVER = normal(CONTROLLER, "ExternalProvisioning", "waiting for a volume", 5)
            .about("PersistentVolumeClaim", "data");

    private static Item claim() {
        return object("PersistentVolumeClaim", "data").metadata("uid: data").spec("storageClassName: disk");
    }

    private static Item requested() {
        return claim().metadata("annotations: {volume.kubernetes.io/selected-node: a}");
    }

    private static String ofClaim(Cases.Said event) {
        return event.about("PersistentVolumeClaim", "data");
    }

    private static Item replica(Item pod, String hash) {
        return pod.labels("app: web, pod-template-hash: " + hash).ownedBy("ReplicaSet", "web-" + hash);
    }

    @Test
    void aDeadProvisionerKeepsItsCauseAndItsClockAcrossTheBindTimeout() {
        Item timedOut = pod("p").spec(MOUNT)
                .status("conditions: [{type: PodScheduled, status: 'False', reason: SchedulerError,"
                        + " message: it took too long, lastTransitionTime: " + ago(3000) + "}]");

        for (Item pod : List.of(pod("p").spec(MOUNT), timedOut)) {
            Finding finding = only(node("a"), pod, LAZY, requested(), HANDED_OVER);
            assertThat(finding.cause()).isEqualTo(Cause.VOLUME);
            assertThat(finding.durationSeconds(NOW)).isEqualTo(3600);
            assertThat(text(finding)).contains("csi.example, which has said nothing");
            assertThat(only(node("a"), pod, LAZY, requested()).cause())
                    .as("without Events")
                    .isEqualTo(Cause.VOLUME);
        }
    }

    @Test
    void theProvisionersErrorIsQuotedAndNotWhatCameBeforeOrAfterIt() {
        Finding finding = only(
                node("a"),
                rejected("p").spec(MOUNT),
                storageClass("disk", "provisioner: csi.example"),
                claim(),
                ofClaim(warning(CONTROLLER, "ProvisioningFailed", "class not found", 3000)),
                HANDED_OVER,
                ofClaim(warning("csi.example_pod_1", "ArrayFull", "the pool is full", 300)),
                ofClaim(warning("csi.example_pod_1", "ProvisioningFailed", "code = DeadlineExceeded", 20)));

        assertThat(text(finding)).contains("the pool is full").doesNotContain("class not found", "said nothing");
        assertThat(finding.grounds().evidence())
                .extracting(Evidence::reason)
                .containsExactly("ArrayFull", "ProvisioningFailed");
    }

    @Test
    void aProvisionerThatGaveTheNodeBackIsStillQuoted() {
        String failed = ofClaim(warning("csi.example", "ProvisioningFailed", "the zone is full", 20));
        Item erred = pod("p").spec(MOUNT)
                .status(
                        "conditions: [{type: PodScheduled, status: 'False', reason: SchedulerError, message: VolumeBinding failed}]");

        Item handedOver = claim().metadata("annotations: {volume.kubernetes.io/storage-provisioner: csi.example}");

        assertThat(only(node("a"), erred, LAZY, claim(), failed).cause()).isEqualTo(Cause.VOLUME);
        assertThat(only(node("a"), pod("p").spec(MOUNT), LAZY, handedOver).cause())
                .isEqualTo(Cause.VOLUME);
        assertThat(text(only(node("a"), rejected("p").spec(MOUNT), LAZY, claim(), failed)))
                .contains("the zone is full");
    }

    @Test
    void aClaimThatWaitsForItsFirstConsumerIsNotToBlameForADeadScheduler() {
        assertThat(only(node("a"), pod("p").spec(MOUNT), LAZY, claim()).cause()).isEqualTo(Cause.SCHEDULER_SILENT);
        assertThat(only(node("a"), pod("p").spec(MOUNT), claim()).cause())
                .as("with no storage class in the dump")
                .isEqualTo(Cause.SCHEDULER_SILENT);
    }

    @Test
    void theConditionOfAGateThatWasLiftedIsNoSchedulersAnswer() {
        Item ungated = pod("p").status("conditions: [{type: PodScheduled, status: 'False', reason: SchedulingGated}]");

        assertThat(only(node("a"), ungated).cause()).isEqualTo(Cause.SCHEDULER_SILENT);
    }

    @Test
    void aWarningSaysWhyAGateStaysOrAnEphemeralClaimIsNotMade() {
        String warned = warning("some-controller", "Stalled", "the ledger is locked", 30)
                .about("Pod", "p");

        for (Item pod : List.of(
                pod("p").spec("schedulingGates: [{name: queue}]"),
                rejected("p").spec("volumes: [{name: tmp, ephemeral: {}}]"))) {
            assertThat(text(only(node("a"), pod.metadata("uid: p"), claim(), warned)))
                    .contains("the ledger is locked");
        }
    }

    @Test
    void aSchedulerThatSpeaksOnlyThroughEventsIsQuoted() {
        Finding finding = only(
                node("a"),
                pod("p").metadata("uid: p").spec("schedulerName: gangway"),
                normal("gangway", "Queued", "3 of 8 members are here", 30).about("Pod", "p"));

        assertThat(finding.cause()).isEqualTo(Cause.SCHEDULER_SILENT);
        assertThat(text(finding)).contains("3 of 8 members").doesNotContain("no answer", "is running");
    }

    @Test
    void aMissingDeviceClaimOrTemplateSilencesTheScheduler() {
        Finding named = only(
                node("a"),
                pod("p").spec("resourceClaims: [{name: g, resourceClaimName: card}]"),
                object("DeviceClass", "gpu"));
        Finding unmade = only(
                node("a"),
                pod("p").metadata("uid: p").spec("resourceClaims: [{name: g, resourceClaimTemplateName: one-card}]"),
                warning("resource_claim", "FailedResourceClaimCreation", "no such template", 30)
                        .about("Pod", "p"));

        assertThat(List.of(named, unmade))
                .extracting(Finding::cause, finding -> finding.words().detail())
                .containsExactly(tuple(Cause.DEVICE_CLAIM, "card"), tuple(Cause.DEVICE_CLAIM, "one-card"));
        assertThat(text(unmade)).contains("resource_claim says", "no such template");
    }

    @Test
    void aPreemptorNamesItsVictimAndNoBystander() {
        Finding finding = only(
                node("a"),
                running("victim", "a").requests("cpu: 3").metadata("deletionTimestamp: " + ago(-20)),
                running("bystander", "a").requests("cpu: 1"),
                rejected("p").requests("cpu: 2").spec("priority: 9").status("nominatedNodeName: a"));

        assertThat(finding.cause()).isEqualTo(Cause.INSUFFICIENT_CAPACITY);
        assertThat(finding.grounds().causedBy()).isEqualTo(new ObjectRef("Pod", new Key("apps", "victim")));
        assertThat(text(finding)).contains("apps/victim").doesNotContain("bystander", "Add a suitable node");
    }

    @Test
    void aRolloutSaysWhenItsOwnOldPodsBlockIt() {
        String port = "containers: [{name: app, ports: [{containerPort: 80, hostPort: 80}]}]";
        Item waiting = replica(rejected("web-new-1"), "new").spec(port);

        Finding blocked =
                only(node("a"), replica(running("web-old-1", "a"), "old").spec(port), waiting);
        Finding sibling =
                only(node("a"), replica(running("web-new-2", "a"), "new").spec(port), waiting);
        Finding stranger = only(
                node("a"),
                replica(running("web-old-1", "a"), "old"),
                running("x", "a").spec(port),
                waiting);

        assertThat(blocked.cause()).isEqualTo(Cause.HOST_PORT_CONFLICT);
        assertThat(text(blocked)).contains("own old pods", "web-old-1", "maxUnavailable");
        assertThat(text(sibling) + text(stranger)).doesNotContain("rollout");
    }
}
