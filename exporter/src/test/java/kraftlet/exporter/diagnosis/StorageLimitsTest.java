package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.storageClass;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.api.Test;

/** Attach limits, storage capacity and bindings that were never completed. */
class StorageLimitsTest {
    private static final Object DISK =
            storageClass("disk", "provisioner: csi.example, volumeBindingMode: WaitForFirstConsumer");
    private static final Object PUBLISHING = object("CSIDriver", "csi.example").spec("storageCapacity: true");
    private static final String OVER_LIMIT = "0/1 nodes are available: 1 node(s) exceed max volume count.";

    static Item rejectedWith(String message) {
        return rejected("p")
                .status("conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '" + message
                        + "'}]");
    }

    private static Item mounting(Item pod, String claim) {
        return pod.spec("volumes: [{name: v, persistentVolumeClaim: {claimName: " + claim + "}}]");
    }

    private static Item claim(String name) {
        return object("PersistentVolumeClaim", name)
                .spec("storageClassName: disk, resources: {requests: {storage: 2Gi}}");
    }

    private static Item limit(int count) {
        return object("CSINode", "a").spec("drivers: [{name: csi.example, allocatable: {count: " + count + "}}]");
    }

    private static String capacity(String size) {
        return "{kind: CSIStorageCapacity, metadata: {name: room, namespace: apps}, storageClassName: disk, nodeTopology: {}, capacity: "
                + size + "}";
    }

    private static void assertVolume(Finding finding, String detail, String mention) {
        assertThat(finding.cause()).isEqualTo(Cause.VOLUME);
        assertThat(finding.words().detail()).isEqualTo(detail);
        assertThat(finding.words().explanation()).contains(mention);
    }

    @Test
    void namesTheDriverAndTheNodeAtItsAttachLimit() {
        assertVolume(
                only(
                        node("a"),
                        limit(1),
                        DISK,
                        claim("old"),
                        claim("new"),
                        mounting(running("q", "a"), "old"),
                        mounting(rejected("p"), "new")),
                "csi.example",
                "a has 1 of at most 1");
    }

    @Test
    void aVolumeThatIsAttachedAlreadyTakesNoPlace() {
        assertThat(only(
                                node("a"),
                                limit(1),
                                DISK,
                                claim("old"),
                                mounting(running("q", "a"), "old"),
                                mounting(rejected("p"), "old"))
                        .cause())
                .isEqualTo(Cause.UNKNOWN);
    }

    @Test
    void takesTheSchedulersWordForAnAttachLimitThatTheObjectsDoNotShow() {
        Item pod = mounting(rejectedWith(OVER_LIMIT), "new");

        assertVolume(only(node("a"), DISK, claim("new"), pod), "csi.example", "csinodes are not in the dump");
        assertVolume(only(node("a"), limit(1), DISK, claim("new"), pod), "csi.example", "VolumeAttachments");
    }

    @Test
    void aLimitThatExplainsOneNodeIsNotStretchedToAnother() {
        Finding finding = only(
                node("a"),
                node("b"),
                limit(1),
                DISK,
                claim("old"),
                claim("new"),
                mounting(running("q", "a"), "old"),
                mounting(rejectedWith(OVER_LIMIT), "new"));

        assertThat(finding.cause()).isEqualTo(Cause.UNKNOWN);
    }

    @Test
    void namesTheClassWhoseDriverReportsTooLittleRoom() {
        Item pod = mounting(rejected("p"), "new");

        assertVolume(only(node("a"), DISK, PUBLISHING, capacity("1Gi"), claim("new"), pod), "disk", "at most 1Gi");
        assertThat(only(node("a"), DISK, PUBLISHING, capacity("2Gi"), claim("new"), pod)
                        .cause())
                .isEqualTo(Cause.UNKNOWN);
    }

    @Test
    void capacityThatIsNotInTheDumpIsShortOnlyOnTheSchedulersWord() {
        Finding unsaid = only(node("a"), DISK, PUBLISHING, claim("new"), mounting(rejected("p"), "new"));
        Item said = mounting(rejectedWith("1 node(s) did not have enough free storage."), "new");

        assertThat(unsaid.cause()).isEqualTo(Cause.UNKNOWN);
        assertThat(unsaid.words().explanation()).contains("Storage capacity was not checked");
        assertVolume(only(node("a"), DISK, PUBLISHING, claim("new"), said), "disk", "no free storage capacity");
    }

    @Test
    void aClaimInPhaseBoundIsNotBoundUntilItIsMarkedSo() {
        Item volume = object("PersistentVolume", "pv").spec("capacity: {storage: 2Gi}");
        Item unmarked = claim("data").spec("volumeName: pv").status("phase: Bound");
        Item marked = claim("other")
                .spec("volumeName: pv2")
                .metadata("annotations: {pv.kubernetes.io/bind-completed: 'yes'}");
        Item said = mounting(rejectedWith("pod has unbound immediate PersistentVolumeClaims."), "data");

        assertVolume(only(node("a"), volume, unmarked, said), "data", "bind-completed");
        assertVolume(
                only(node("a"), volume, unmarked, marked, mounting(rejected("p"), "data")), "data", "bind-completed");
    }

    @Test
    void theDetailOfAnEphemeralClaimOutlastsItsPod() {
        assertVolume(
                only(
                        node("a"),
                        claim("web-x7k2p-scratch"),
                        storageClass("disk", "provisioner: csi.example"),
                        rejected("web-x7k2p").spec("volumes: [{name: scratch, ephemeral: {}}]")),
                "scratch",
                "web-x7k2p-scratch");
    }
}
