package kraftlet.exporter.scheduling;

import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static kraftlet.exporter.fixtures.Dumps.storageClass;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.FitWording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CulpritsTest {
    private static final String VOLUME =
            "capacity: {storage: 2Gi}, accessModes: [ReadWriteOnce], storageClassName: disk";

    private static Fit.Blocked blocked(Object... cluster) {
        ClusterIndex index = new ClusterIndex(snapshot(cluster));
        return (Fit.Blocked) new Narrowing(index).of(index.unbound().get(0));
    }

    private static Words words(Object... cluster) {
        return FitWording.words(blocked(cluster).culprit());
    }

    private static Item master() {
        return node("a-master")
                .labels("kubernetes.io/role: master, kubernetes.io/hostname: a-master, disk: ssd")
                .spec("unschedulable: true");
    }

    private static Item mounting() {
        return rejected("p").spec("volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]");
    }

    private static Item claim(String spec) {
        return object("PersistentVolumeClaim", "data")
                .spec("resources: {requests: {storage: 1Gi}}, accessModes: [ReadWriteOnce], storageClassName: disk")
                .spec(spec);
    }

    private static Item free(String name) {
        return object("PersistentVolume", name).spec(VOLUME).status("phase: Available");
    }

    @Test
    void aCordonedMasterIsNotTheCulpritOfAnOrdinaryPod() {
        assertThat(words(master(), node("worker").spec("unschedulable: true"), rejected("p"))
                        .detail())
                .isEqualTo("worker");
        assertThat(blocked(master(), node("worker").spec("taints: [{key: gpu, effect: NoSchedule}]"), rejected("p"))
                        .check())
                .isEqualTo(Check.TAINTS);
        assertThat(blocked(
                                master().status("allocatable: {cpu: 64, pods: 9}"),
                                node("worker"),
                                rejected("p").requests("cpu: 9"))
                        .check())
                .isEqualTo(Check.NODE_SIZE);
    }

    @Test
    void aSelectorThatOnlyTheMasterHappensToMatchIsTheCulprit() {
        Fit.Blocked fit = blocked(master(), node("worker"), rejected("p").spec("nodeSelector: {disk: ssd}"));
        assertThat(fit.check()).isEqualTo(Check.NODE_SELECTOR);
        assertThat(FitWording.words(fit.culprit()).explanation())
                .contains("No worker node matches disk=ssd", "a-master");
    }

    @Test
    void theMasterIsTheCulpritOfAPodThatIsMeantForIt() {
        assertThat(words(master(), node("worker"), rejected("p").spec("nodeSelector: {kubernetes.io/role: master}"))
                        .detail())
                .isEqualTo("a-master");
        assertThat(words(master(), rejected("p")).detail()).isEqualTo("a-master");
        assertThat(words(
                                master(),
                                node("worker"),
                                mounting(),
                                claim("volumeName: local").status("phase: Bound"),
                                free("local")
                                        .spec(
                                                "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}}"))
                        .detail())
                .isEqualTo("a-master");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "resources: {requests: {storage: 3Gi}} | has size 2Gi where the claim asks for 3Gi",
                "accessModes: [ReadWriteMany] | has access mode ReadWriteOnce where the claim asks for ReadWriteMany",
                "selector: {matchLabels: {tier: fast}} | does not match the claim's selector tier=fast",
                "storageClassName: other | has storage class disk where the claim asks for other",
                "storageClassName: '' | has storage class disk where the claim asks for none",
                "volumeMode: Block | has volume mode Filesystem where the claim asks for Block"
            })
    void eachFreeVolumeIsSaidNotToMatchHoweverTheClaimBinds(String asked, String reason) {
        for (String mode : List.of("Immediate", "WaitForFirstConsumer")) {
            Item disk = storageClass("disk", "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: " + mode);
            assertThat(words(node("n"), mounting(), claim(asked), disk, free("one"), free("two"))
                            .explanation())
                    .contains("Volume one " + reason + ".", "Volume two " + reason + ".");
        }
    }

    @Test
    void aVolumeThatWouldServeNamesTheClaimThatHasIt() {
        Item taken =
                free("one").spec("claimRef: {namespace: apps, name: other}").status("phase: Bound");
        for (String asked : List.of("volumeMode: Filesystem", "volumeName: one")) {
            Words words = words(
                    node("n"),
                    mounting(),
                    claim(asked),
                    storageClass("disk", "provisioner: kubernetes.io/no-provisioner"),
                    taken);
            assertThat(words.explanation()).contains("Volume one is bound to claim apps/other.");
            assertThat(words.remedy()).contains("another volume");
        }
    }

    @Test
    void freeVolumesAreBesideThePointWhereAProvisionerShouldMakeOne() {
        assertThat(words(
                                node("n"),
                                mounting(),
                                claim("accessModes: [ReadWriteMany]"),
                                storageClass("disk", "provisioner: csi.example"),
                                free("one"))
                        .explanation())
                .doesNotContain("Volume one");
    }
}
