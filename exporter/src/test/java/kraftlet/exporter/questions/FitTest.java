package kraftlet.exporter.questions;

import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.degraded;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static kraftlet.exporter.fixtures.Dumps.storageClass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.questions.FitAnswer.NodeVerdict;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitTest {
    private static final InstanceShape STANDARD = new InstanceShape("", "d1-standard-2", "", "");
    private static final String BY_LIMITS =
            "containers: [{name: app, resources: {requests: {cpu: 0, memory: 0}, limits: {cpu: 1, memory: 2Gi}}}]";

    private static Item kraftlet(String name) {
        return node(name)
                .labels(KRAFTLET)
                .spec("taints: [{key: virtual-kubelet.io/provider, value: ukc, effect: NoSchedule}]");
    }

    private static Item inZone(String name, String zone) {
        return node(name).labels("kubernetes.io/hostname: " + name + ", zone: " + zone);
    }

    private static Report report(Snapshot snapshot) {
        return Diagnosis.DEFAULT.report(snapshot, NOW);
    }

    private static Questions questions(Snapshot snapshot) {
        return new Questions(Diagnosis.DEFAULT.runtimes(), snapshot);
    }

    private static FitAnswer fit(InstanceShape shape, int replicas, Object... cluster) {
        Snapshot snapshot = snapshot(cluster);
        return questions(snapshot).fit(report(snapshot), shape, replicas);
    }

    private static FitAnswer fit(String kind, Item pod, List<Item> claimTemplates, Object... cluster) {
        Inventory manifest = snapshot(Stream.concat(Stream.of(node("any"), pod), claimTemplates.stream())
                        .toArray())
                .inventory();
        Snapshot snapshot = snapshot(cluster);
        PodTemplate template = new PodTemplate(kind, manifest.pods().get(0), 1, manifest.claims(), List.of());
        return questions(snapshot).fit(report(snapshot), template, null);
    }

    private static FitAnswer fit(Item pod, Object... cluster) {
        return fit("Pod", pod, List.of(), cluster);
    }

    @Test
    void countsTheCopiesAndSaysWhatStopsTheNextOnEachNode() {
        Object[] cluster = {
            node("cp"), kraftlet("a"), kraftlet("b"), running("big", "a").requests("memory: 5Gi")
        };
        FitAnswer answer = fit(STANDARD, 5, cluster);

        assertThat(answer.fits()).isTrue();
        assertThat(answer.copies()).isEqualTo(5);
        assertThat(answer.cause()).isEqualTo(Cause.INSUFFICIENT_CAPACITY);
        assertThat(answer.words().detail()).isEqualTo("memory");
        assertThat(answer.estimate()).isFalse();
        assertThat(answer.nodes())
                .containsExactly(
                        new NodeVerdict("b", 4, Cause.INSUFFICIENT_CAPACITY),
                        new NodeVerdict("a", 1, Cause.INSUFFICIENT_CAPACITY),
                        new NodeVerdict("cp", 0, Cause.NO_MATCHING_NODE));
        assertThat(fit(STANDARD, 6, cluster).outcome()).isEqualTo(Outcome.NO);
    }

    @Test
    void anInstanceInAClusterWithoutItsRuntimeIsTheIncident() {
        assertThat(fit(STANDARD, 1, node("a")).cause()).isEqualTo(Cause.RUNTIME_MISSING);
        assertThat(fit(pod("p").spec("nodeSelector: {" + KRAFTLET + "}"), node("a"))
                        .cause())
                .isEqualTo(Cause.RUNTIME_MISSING);
    }

    @Test
    void stopsCountingAtTheCapHoweverMuchANodeAdvertises() {
        String absurd = "allocatable: {cpu: 9E, memory: 8Ei, pods: 9E}";
        Object[] cluster = {node("a").status(absurd), node("b").status(absurd), node("c")};
        Item spread = pod("p").labels("app: p")
                .spec("topologySpreadConstraints: [{topologyKey: kubernetes.io/hostname, maxSkew: 9000,"
                        + " whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: p}}}]");

        for (FitAnswer answer : List.of(fit(pod("p"), cluster), fit(spread, cluster))) {
            assertThat(answer.capped()).isTrue();
            assertThat(answer.cause()).isNull();
            assertThat(answer.nodes()).extracting(NodeVerdict::copies).containsExactly(4945, 4945, 110);
        }
    }

    @Test
    void aSpreadLetsTheSmallestDomainLimitTheOthers() {
        FitAnswer answer = fit(
                pod("p").labels("app: p")
                        .requests("cpu: 1")
                        .spec("topologySpreadConstraints: [{topologyKey: zone, maxSkew: 1,"
                                + " whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: p}}}]"),
                inZone("a", "east"),
                inZone("b", "east"),
                inZone("c", "west"));

        assertThat(answer.copies()).isEqualTo(9);
        assertThat(answer.cause()).isEqualTo(Cause.TOPOLOGY_SPREAD);
        assertThat(answer.estimate()).isFalse();
    }

    @Test
    void copiesThatFollowTheFirstAreAnEstimate() {
        FitAnswer answer = fit(
                pod("p").labels("app: p")
                        .requests("cpu: 1")
                        .spec("affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                                + " [{topologyKey: zone, labelSelector: {matchLabels: {app: p}}}]}}"),
                inZone("a", "east"),
                inZone("b", "east"),
                inZone("c", "west"));

        assertThat(answer.estimate()).isTrue();
        assertThat(answer.copies()).isIn(4, 8);
    }

    @Test
    void limitsAreHeldToTheOvercommitAndTheAnswerSaysWhichBoundItMet() {
        Item sized = running("i", "a").labels(MANAGED).spec(BY_LIMITS);
        FitAnswer capped = fit(STANDARD, 1, kraftlet("a"), sized);
        FitAnswer noCpu = fit(STANDARD, 1, kraftlet("a").status("allocatable: {pods: 20}"), sized);
        FitAnswer huge = fit(new InstanceShape("", "", "9", "1Gi"), 1, kraftlet("a"), sized);

        assertThat(capped.copies()).isEqualTo(7);
        assertThat(capped.bound()).isEqualTo(FitAnswer.Bound.OVERCOMMIT);
        assertThat(capped.nodes()).containsExactly(new NodeVerdict("a", 7, Cause.INSUFFICIENT_CAPACITY));
        assertThat(noCpu.copies()).isEqualTo(19);
        assertThat(noCpu.bound()).isEqualTo(FitAnswer.Bound.SCHEDULER);
        assertThat(noCpu.words().detail()).isEqualTo("pods");
        assertThat(huge.cause()).isEqualTo(Cause.EXCEEDS_NODE_SIZE);
        assertThat(huge.words().detail()).isEqualTo("cpu");
    }

    @Test
    void headroomIsWhatFitPromisesAndZeroWithNoNode() {
        Item byLimits = running("i", "a").labels(MANAGED).spec(BY_LIMITS);
        Item byRequests = running("i", "a").labels(MANAGED).requests("cpu: 1500m");
        for (Object[] cluster : List.of(
                new Object[] {kraftlet("a"), kraftlet("b"), byLimits},
                new Object[] {kraftlet("a"), kraftlet("b").spec("unschedulable: true"), byRequests},
                new Object[] {node("a")})) {
            assertThat(report(snapshot(cluster)).runtimes().get(0).headroom().instances())
                    .isEqualTo(Map.of("d1-standard-2", fit(STANDARD, 1, cluster).copies()));
        }
    }

    @Test
    void aNodeThatIsDownAndNotYetTaintedIsNoHeadroomAndGetsANote() {
        Item down = kraftlet("a").status("conditions: [{type: Ready, status: Unknown}]");

        assertThat(report(snapshot(down, kraftlet("b")))
                        .runtimes()
                        .get(0)
                        .headroom()
                        .instances())
                .containsValue(4);
        assertThat(fit(STANDARD, 1, down, kraftlet("b")).notes()).anyMatch(note -> note.contains("not Ready"));
    }

    @Test
    void roomThatAPreemptionIsClearingIsNotOffered() {
        Item urgent = rejected("urgent").requests("cpu: 3").spec("priority: 10").status("nominatedNodeName: a");

        assertThat(fit(pod("p").requests("cpu: 1"), node("a"), urgent).copies()).isEqualTo(1);
        assertThat(fit(pod("p").requests("cpu: 1").spec("priority: 11"), node("a"), urgent)
                        .copies())
                .isEqualTo(4);
    }

    @Test
    void aDaemonSetFitsOnlyIfEachOfItsNodesHasRoom() {
        Item agent = pod("agent").requests("cpu: 1");
        Object[] roomy = {node("a"), node("b").spec("unschedulable: true"), kraftlet("k")};
        FitAnswer full = fit(
                "DaemonSet",
                agent,
                List.of(),
                node("a"),
                node("b"),
                running("big", "b").requests("cpu: 4"));

        assertThat(fit("DaemonSet", agent, List.of(), roomy))
                .extracting(FitAnswer::fits, FitAnswer::replicas, FitAnswer::copies)
                .containsExactly(true, 2, 2);
        assertThat(full.outcome()).isEqualTo(Outcome.NO);
        assertThat(full.words().explanation()).contains("b has 0");
    }

    @Test
    void aPodThatRequestsNothingIsToldSo() {
        assertThat(fit(pod("p"), node("a")).notes()).anyMatch(note -> note.contains("requests no cpu or memory"));
        assertThat(fit(pod("p").requests("cpu: 1"), node("a")).notes()).noneMatch(note -> note.contains("requests"));
    }

    @Test
    void aPodThatNamesItsNodeIsJudgedThere() {
        FitAnswer answer = fit(pod("p").requests("cpu: 1").spec("nodeName: k"), node("a"), kraftlet("k"));

        assertThat(answer.notes()).anyMatch(note -> note.contains("only that node is tried"));
        assertThat(answer.nodes())
                .containsExactly(
                        new NodeVerdict("k", 4, Cause.INSUFFICIENT_CAPACITY),
                        new NodeVerdict("a", 0, Cause.NO_MATCHING_NODE));
    }

    @Test
    void eachCopyOfAClaimTemplateTakesAVolumeOfItsOwn() {
        Item pod = pod("db").spec("volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]");
        List<Item> claim = List.of(object("PersistentVolumeClaim", "data").spec("storageClassName: disk"));
        Function<String, Item> volume = name -> object("PersistentVolume", name)
                .spec("storageClassName: disk, capacity: {storage: 1Gi}")
                .status("phase: Available");
        Item local = storageClass(
                "disk", "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer");

        assertThat(fit("StatefulSet", pod, claim, node("a"), local, volume.apply("one"), volume.apply("two")))
                .extracting(FitAnswer::copies, FitAnswer::cause)
                .containsExactly(2, Cause.VOLUME);
        assertThat(fit("StatefulSet", pod, claim, node("a"), storageClass("disk", "provisioner: csi.example"))
                        .fits())
                .as("a class that binds at once")
                .isTrue();
        assertThat(fit("StatefulSet", pod, claim, node("a"), storageClass("other", "provisioner: csi.example"))
                        .outcome())
                .isEqualTo(Outcome.NO);
        assertThat(fit("StatefulSet", pod, claim, node("a")).outcome())
                .as("storage is not in the dump")
                .isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void aClaimTemplateThatNamesNoClassGetsTheDefault() {
        Item pod = pod("db").spec("volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]");
        Item local = storageClass(
                        "disk", "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer")
                .metadata("annotations: {storageclass.kubernetes.io/is-default-class: 'true'}");

        assertThat(fit(
                                "StatefulSet",
                                pod,
                                List.of(object("PersistentVolumeClaim", "data")),
                                node("a"),
                                local,
                                object("PersistentVolume", "of-no-class"))
                        .cause())
                .isEqualTo(Cause.VOLUME);
    }

    @Test
    void staleDataNeverAnswersFits() {
        Snapshot fresh = snapshot(kraftlet("a"));
        Snapshot stale = degraded(fresh, ApiResource.PODS, SourceHealth.State.STALE, true, NOW);

        assertThat(questions(stale).fit(report(stale), STANDARD, 1))
                .extracting(FitAnswer::outcome, FitAnswer::stale, FitAnswer::fits)
                .containsExactly(Outcome.UNKNOWN, true, false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kata | d1-standard-2 | ''  | ''  | 1     | the runtimes are unikraft
            ''   | d9            | ''  | ''  | 1     | its sizes are d1-standard-2
            ''   | ''            | 1   | 2GB | 1     | is not a quantity
            ''   | ''            | -1  | 1Gi | 1     | is negative
            ''   | d1-standard-2 | 1   | ''  | 1     | not both
            ''   | ''            | ''  | ''  | 1     | give a size
            ''   | d1-standard-2 | ''  | ''  | 0     | replicas must be
            ''   | d1-standard-2 | ''  | ''  | 10001 | replicas must be
            """)
    void badInputGetsOneLine(String runtime, String size, String cpu, String memory, int replicas, String message) {
        assertThatThrownBy(() -> fit(new InstanceShape(runtime, size, cpu, memory), replicas, kraftlet("a")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aLineBreakThatWasTypedStaysOutOfTheError() {
        assertThatThrownBy(() -> fit(new InstanceShape("", "", "1\n2", ""), 1, kraftlet("a")))
                .hasMessageNotContaining("\n");
    }
}
