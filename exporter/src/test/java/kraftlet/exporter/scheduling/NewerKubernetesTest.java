package kraftlet.exporter.scheduling;

import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.degraded;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static kraftlet.exporter.fixtures.Dumps.storageClass;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.FitWording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What decides a placement after Kubernetes 1.34, which the tests' own scheduler does not know. */
class NewerKubernetesTest {
    private static final String RESTARTS_ALL =
            "containers: [{name: app, restartPolicyRules: [{action: RestartAllContainers}]}]";

    private static Fit fit(Snapshot cluster) {
        ClusterIndex index = new ClusterIndex(cluster);
        return new Narrowing(index).of(index.unbound().get(0));
    }

    private static Fit fit(Object... cluster) {
        return fit(snapshot(cluster));
    }

    private static void assertFitsOnlyOn(String node, Fit fit) {
        assertThat(((Fit.Fits) fit).nodes()).extracting(NodeInfo::name).containsExactly(node);
        assertThat(fit.isCertain()).isTrue();
    }

    private static String detail(Fit fit) {
        return FitWording.words(((Fit.Blocked) fit).culprit()).detail();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                RESTARTS_ALL + " | RestartAllContainersOnContainerExits",
                "hostNetwork: true, hostUsers: false | UserNamespacesHostNetworkSupport",
                "initContainers: [{name: i, volumeMounts: [{name: v, bindMountOptions: [noexec]}]}] | VolumeBindMountOptions"
            })
    void aPodGoesOnlyToANodeThatDeclaresWhatItNeeds(String spec, String feature) {
        Item old = node("old").status("declaredFeatures: [Other]");
        assertFitsOnlyOn(
                "new", fit(old, node("new").status("declaredFeatures: [" + feature + "]"), pod("p").spec(spec)));
        assertThat(detail(fit(old, pod("p").spec(spec)))).isEqualTo(feature);
        assertThat(fit(node("silent"), pod("p").spec(spec)).isCertain()).isFalse();
    }

    private static Snapshot withRule(String rule, String tolerations) {
        Function<String, Item> slice = name -> object("ResourceSlice", name)
                .spec("driver: gpu.example, nodeName: " + name + ", pool: {name: " + name
                        + "}, devices: [{name: gpu-0}]");
        return snapshot(
                node("a"),
                node("b"),
                slice.apply("a"),
                slice.apply("b"),
                object("DeviceClass", "gpu"),
                object("ResourceClaim", "c")
                        .spec("devices: {requests: [{name: card, exactly: {deviceClassName: gpu, tolerations: ["
                                + tolerations + "]}}]}"),
                object("DeviceTaintRule", "r")
                        .spec("taint: {key: broken, effect: NoSchedule}")
                        .spec(rule),
                pod("p").spec("resourceClaims: [{name: gpu, resourceClaimName: c}]"));
    }

    @Test
    void aTaintRuleKeepsAClaimOffTheDevicesThatItSelects() {
        assertFitsOnlyOn("b", fit(withRule("deviceSelector: {driver: gpu.example, pool: a}", "")));
        assertThat(fit(withRule("deviceSelector: {}", ""))).isInstanceOf(Fit.Blocked.class);
        for (Snapshot spared : List.of(
                withRule("deviceSelector: {}", "{key: broken, operator: Exists}"),
                withRule("deviceSelector: null", ""),
                withRule("deviceSelector: {device: gpu-1}", ""),
                withRule("deviceSelector: {}, taint: {key: broken, effect: None}", ""))) {
            assertThat(((Fit.Fits) fit(spared)).nodes()).hasSize(2);
        }
    }

    @Test
    void aTaintRuleThatCannotBeJudgedOrReadIsNoYes() {
        assertThat(fit(withRule("deviceSelector: {deviceClassName: gpu}", "")).isCertain())
                .isFalse();
        assertThat(fit(degraded(
                                withRule("deviceSelector: null", ""),
                                ApiResource.DEVICE_TAINT_RULES,
                                SourceHealth.State.FORBIDDEN,
                                false,
                                NOW))
                        .isCertain())
                .isFalse();
    }

    private static Snapshot mounting(boolean prevents, Object... csiNodes) {
        return snapshot(Stream.concat(
                        Stream.of(csiNodes),
                        Stream.of(
                                node("a"),
                                node("b"),
                                object("CSIDriver", "csi.example").spec("preventPodSchedulingIfMissing: " + prevents),
                                storageClass(
                                        "disk", "provisioner: csi.example, volumeBindingMode: WaitForFirstConsumer"),
                                object("PersistentVolumeClaim", "data").spec("storageClassName: disk"),
                                pod("p").spec("volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]")))
                .toArray());
    }

    @Test
    void aDriverMayInsistOnBeingOnTheNode() {
        Item without = object("CSINode", "a").spec("drivers: []");
        assertFitsOnlyOn(
                "b", fit(mounting(true, without, object("CSINode", "b").spec("drivers: [{name: csi.example}]"))));
        assertThat(detail(fit(mounting(true, without)))).isEqualTo("csi.example");
        assertThat(fit(mounting(true)).isCertain()).isFalse();
        assertThat(((Fit.Fits) fit(mounting(false, without))).nodes()).hasSize(2);
        assertThat(fit(degraded(
                                mounting(false, without),
                                ApiResource.CSI_DRIVERS,
                                SourceHealth.State.FORBIDDEN,
                                false,
                                NOW))
                        .isCertain())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"1, 3, Deferred, 3000", "3, 1, Deferred, 3000", "3, 1, Infeasible, 1000"})
    void aPodThatIsResizedAsAWholeHoldsTheLargerSizeUnlessThatIsInfeasible(
            int asked, int had, String reason, long held) {
        Item resized = running("r", "a")
                .spec("resources: {requests: {cpu: " + asked + "}}")
                .status("resources: {requests: {cpu: %d}}, allocatedResources: {cpu: %1$d}".formatted(had))
                .status("conditions: [{type: PodResizePending, status: 'True', reason: " + reason + "}]");
        assertThat(new ClusterIndex(snapshot(node("a"), resized))
                        .nodes()
                        .first()
                        .requested()
                        .cpu())
                .isEqualTo(held);
    }
}
