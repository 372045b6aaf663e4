package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.StorageLimitsTest.rejectedWith;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.only;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.scheduling.Attempt;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.result.Check;
import org.junit.jupiter.api.Test;

class DeviceClaimsTest {
    private static final String USES_CLAIM = "resourceClaims: [{name: gpu, resourceClaimName: wanted}]";
    private static final String REFUSED = "0/1 nodes are available: 1 cannot allocate all claims.";
    private static final String BY_MEMORY =
            ", selectors: [{cel: {expression: 'device.capacity[\"gpu.example\"].memory.isGreaterThan(quantity(\"9Gi\"))'}}]";
    private static final Object GPU = object("DeviceClass", "gpu")
            .spec(
                    "extendedResourceName: example.com/gpu, selectors: [{cel: {expression: 'device.driver == \"gpu.example\"'}}]");
    private static final Object TWO_ON_A = object("ResourceSlice", "a")
            .spec("driver: gpu.example, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1}")
            .spec("devices: [{name: gpu-0}, {name: gpu-1}]");
    private static final Object HOLDER = claim("holder", "")
            .status("allocation: {devices: {results: [{request: card, driver: gpu.example, pool: a, device: gpu-0}]}}");

    private static Item claim(String name, String more) {
        return object("ResourceClaim", name)
                .spec("devices: {requests: [{name: card, exactly: {deviceClassName: gpu" + more + "}}]}");
    }

    private static void assertDeviceClaim(Finding finding, String detail, String mention) {
        assertThat(finding.cause()).isEqualTo(Cause.DEVICE_CLAIM);
        assertThat(finding.words().detail()).isEqualTo(detail);
        assertThat(finding.words().explanation()).contains(mention);
    }

    @Test
    void namesWhatIsMissing() {
        Item pod = rejected("p").spec(USES_CLAIM);

        assertDeviceClaim(only(node("a"), GPU, HOLDER, pod), "wanted", "does not exist");
        assertDeviceClaim(
                only(node("a"), object("DeviceClass", "nic"), claim("wanted", ""), pod), "gpu", "does not exist");
        assertDeviceClaim(
                only(
                        node("a"),
                        rejected("p").spec("resourceClaims: [{name: gpu, resourceClaimTemplateName: one-card}]")),
                "one-card",
                "No ResourceClaim has been made");
    }

    @Test
    void tellsDevicesThatAreInUseFromDevicesThatAreNotThere() {
        Item pod = rejected("p").spec(USES_CLAIM);
        Finding inUse = only(node("a"), node("b"), GPU, TWO_ON_A, HOLDER, claim("wanted", ", count: 2"), pod);
        Finding absent = only(node("a"), GPU, TWO_ON_A, claim("wanted", ", count: 3"), pod);

        assertDeviceClaim(inUse, "gpu", "a has 1 free");
        assertDeviceClaim(absent, "gpu", "a has 2.");
        assertThat(absent.words().remedy()).contains("will not help");
    }

    @Test
    void blamesTheStateOfTheOnlyNodeThatHasTheDevices() {
        Finding finding = only(
                node("a").spec("unschedulable: true"),
                node("b"),
                GPU,
                TWO_ON_A,
                claim("wanted", ""),
                rejected("p").spec(USES_CLAIM));

        assertThat(finding.cause()).isEqualTo(Cause.NODES_CORDONED);
        assertThat(finding.words().explanation()).contains("device claims narrow the choice to a");
    }

    @Test
    void aSelectorThatCannotBeJudgedIsTheCauseOnlyOnTheSchedulersWord() {
        Item claim = claim("wanted", BY_MEMORY);
        Finding unsaid = only(node("a"), GPU, TWO_ON_A, claim, rejected("p").spec(USES_CLAIM));

        assertThat(unsaid.cause()).isEqualTo(Cause.UNKNOWN);
        assertThat(unsaid.words().explanation()).contains("cannot be judged");
        assertDeviceClaim(
                only(node("a"), GPU, TWO_ON_A, claim, rejectedWith(REFUSED).spec(USES_CLAIM)),
                "gpu",
                "The scheduler says");
    }

    @Test
    void theSchedulersWordDoesNotOverruleDevicesThatAreSeenToBeFree() {
        assertThat(only(
                                node("a"),
                                GPU,
                                TWO_ON_A,
                                claim("wanted", ""),
                                rejectedWith(REFUSED).spec(USES_CLAIM))
                        .cause())
                .isEqualTo(Cause.UNKNOWN);
    }

    @Test
    void withNoDeviceKindInTheDumpOnlyTheSchedulersWordCounts() {
        assertThat(only(node("a"), rejected("p").spec(USES_CLAIM)).cause()).isEqualTo(Cause.UNKNOWN);
        assertThat(only(node("a"), rejectedWith(REFUSED).spec(USES_CLAIM)).cause())
                .isEqualTo(Cause.DEVICE_CLAIM);
        assertThat(only(node("a"), rejectedWith(REFUSED).requests("example.com/gpu: 1"))
                        .cause())
                .isEqualTo(Cause.DEVICE_CLAIM);
    }

    @Test
    void aResourceThatAClassServesIsJudgedByDevicesUnlessTheNodeAdvertisesIt() {
        Item pod = rejected("p").requests("example.com/gpu: 2");
        Item withPlugin = node("b").status("allocatable: {cpu: 4, pods: 9, example.com/gpu: 2}");

        assertThat(only(node("a"), GPU, TWO_ON_A, pod).cause()).isEqualTo(Cause.UNKNOWN);
        assertDeviceClaim(only(node("a"), GPU, TWO_ON_A, HOLDER, pod), "gpu", "serves example.com/gpu");
        assertThat(only(node("a"), withPlugin, GPU, TWO_ON_A, HOLDER, pod)
                        .words()
                        .explanation())
                .contains("passed by b,");
    }

    @Test
    void eachAssumedCopyTakesItsDevices() {
        Snapshot snapshot = snapshot(node("a"), GPU, TWO_ON_A, rejected("p").requests("example.com/gpu: 1"));
        Pod pod = snapshot.inventory().pods().get(0);
        Fork fork = new Fork(new ClusterIndex(snapshot));
        Attempt attempt = new Narrowing(fork).attempt(pod);
        NodeInfo node = fork.nodes().first();

        fork.assume(pod, node);
        assertThat(attempt.failedCheck(node)).isNull();
        fork.assume(pod, node);
        assertThat(attempt.failedCheck(node)).isEqualTo(Check.FREE_DEVICES);
    }
}
