package kraftlet.exporter.source.budget;

import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private static final String AFFINITY =
            "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: k, operator: In, values: [%s]}]}]}}}";
    private static final Pod PLAIN = snapshot(node("a"), running("p", "a").requests("cpu: 2"))
            .inventory()
            .pods()
            .get(0);

    private final Budget budget = new Budget(ApiResource.PODS);

    private static List<String> values(int count, String prefix) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
    }

    /** A pod that shares nothing large with any other. */
    private static Pod large(String namespace, int values) {
        return withClaims(namespace, values(values, "claim-"));
    }

    private static Pod withClaims(String namespace, List<String> claims) {
        return Pod.unborn(new Key(namespace, "p"), Map.of(), PLAIN.constraints())
                .with(PLAIN.constraints(), claims);
    }

    private List<Pod> admit(int count, Supplier<Pod> pods) {
        return Stream.generate(pods)
                .limit(count)
                .map(pod -> (Pod) budget.admit(pod))
                .toList();
    }

    private static long bytes(List<Pod> pods) {
        return pods.stream().mapToLong(Footprint::of).sum();
    }

    @Test
    void aHugePodStillCountsTakesRoomAndSaysWhyItIsNotJudged() {
        Item huge =
                running("p", "a").requests("cpu: 2").spec(AFFINITY.formatted(String.join(",", values(40_000, "v"))));

        Pod kept = snapshot(node("a"), huge).inventory().pods().get(0);

        assertThat(kept.unjudged()).contains("larger than the 1 MiB");
        assertThat(Footprint.of(kept)).isLessThan(2048);
        assertThat(kept).usingRecursiveComparison().ignoringFields("unjudged").isEqualTo(PLAIN);
    }

    @Test
    void anAffinityThatNamesEveryNodeOfTheLargestClusterIsKept() {
        Item real = pod("p").spec(AFFINITY.formatted(
                String.join(",", values(5_000, "ip-10-100-200-1.eu-central-1.compute.internal-"))));

        assertThat(snapshot(node("a"), real).inventory().pods()).noneMatch(Pod::isUnjudged);
    }

    @Test
    void aNamespaceOfPodsJustUnderTheBoundIsBoundedAndCostsNoOtherAnything() {
        List<Pod> flood = admit(60, () -> large("flood", 10_000));

        assertThat(bytes(flood)).isBetween(8L << 20, 13L << 20);
        assertThat(flood.get(59).unjudged()).contains("its namespace's large pods");
        assertThat(admit(1, () -> large("other", 10_000))).noneMatch(Pod::isUnjudged);
        assertThat(admit(100, () -> large("flood", 3))).noneMatch(Pod::isUnjudged);

        flood.forEach(budget::release);
        assertThat(admit(20, () -> large("flood", 10_000))).noneMatch(Pod::isUnjudged);
    }

    @Test
    void manyNamespacesAreBoundedTogetherAndLeaveEachOtherItsOrdinaryPods() {
        List<String> claims = values(10_000, "claim-");
        List<Pod> flood = IntStream.range(0, 150)
                .mapToObj(i -> (Pod) budget.admit(withClaims("flood-" + i, claims)))
                .toList();

        assertThat(bytes(flood)).isLessThan(60 << 20);
        assertThat(admit(1_000, () -> large("other", 30))).noneMatch(Pod::isUnjudged);
    }

    @Test
    void whatReplicasShareCountsOnce() {
        List<String> shared = values(2_000, "claim-");

        assertThat(admit(500, () -> withClaims("apps", shared))).noneMatch(Pod::isUnjudged);
    }

    @Test
    void anOutlineKeepsTheContainerThatIsInTrouble() {
        String healthy = values(9, "c").stream()
                .map(name -> "{name: " + name + ", state: {running: {}}}")
                .collect(Collectors.joining(", "));
        Pod pod = snapshot(
                        node("a"),
                        running("p", "a")
                                .status("containerStatuses: [" + healthy
                                        + ", {name: bad, state: {waiting: {reason: CrashLoopBackOff}}}]"))
                .inventory()
                .pods()
                .get(0);

        assertThat(PodOutline.of(pod, "large").status().containers())
                .map(ContainerStatus::name)
                .contains("bad");
    }

    @Test
    void aHugeObjectOfAnotherKindIsNeitherKeptNorTakenForMissing() {
        String gates =
                values(30_000, "g").stream().map(name -> "{name: " + name + "}").collect(Collectors.joining(","));

        Inventory inventory = snapshot(
                        node("a"),
                        instance("big").spec("controller: {schedulingGates: [" + gates + "]}"),
                        instance("small"))
                .inventory();

        assertThat(inventory.instances()).map(Instance::name).containsExactly("small");
        assertThat(inventory.isUnreadable(ApiResource.INSTANCES, new Key("apps", "big")))
                .isTrue();
    }
}
