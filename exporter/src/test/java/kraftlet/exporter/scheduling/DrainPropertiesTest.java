package kraftlet.exporter.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.placement.Drain;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Fit;
import org.junit.jupiter.api.Test;

/** A drain judges anti-affinity and spread by its own means and proves some answers without placing. The narrowing is the judge. */
class DrainPropertiesTest {
    private static final int SEEDS = Integer.getInteger("drains.seeds", 150);

    private int proven;
    private final Set<Check> reasons = EnumSet.noneOf(Check.class);

    @Test
    void eachPodIsPlacedAndStrandedAsTheNarrowingWould() {
        for (int seed = 0; seed < SEEDS; seed++) {
            ClusterIndex index = new ClusterIndex(
                    Dumps.snapshot(seed % 3 == 0 ? new RandomCluster(seed).items.toArray() : rivals(new Random(seed))));
            NodeInfo node = index.nodes().first();
            List<Pod> pods = node.pods().stream()
                    .filter(pod -> pod.deletion() == null
                            && pod.ephemeralClaims().isEmpty()
                            && pod.constraints().isRepelledBy(Taint.CORDON))
                    .toList();
            Drain.Result result = new Drain(index, List.of(node), pods, pods, pod -> null).result();

            Fork replay = drained(index, pods);
            for (Placed one : result.after().assumptions().pods()) {
                assertThat(new Narrowing(replay).attempt(one.pod()).failedCheck(replay.node(one.node())))
                        .as("seed %d", seed)
                        .isNull();
                replay.assume(one.pod(), replay.node(one.node()));
            }
            for (Drain.Stranded one : result.stranded()) {
                assertThat(new Narrowing(replay).of(one.pod()))
                        .as("seed %d", seed)
                        .isInstanceOf(Fit.Blocked.class);
                reasons.add(((Fit.Blocked) one.why()).check());
            }
            if (!result.estimate()) {
                proven += pods.size() > 2 && result.stranded().isEmpty() ? 1 : 0;
                Random random = new Random(seed);
                for (int i = 0; i < 10; i++) {
                    assertThat(strandedByChance(drained(index, pods), pods, random))
                            .as("seed %d", seed)
                            .isEqualTo(result.stranded().size());
                }
            }
        }
        assertThat(proven).isPositive();
        assertThat(reasons).contains(Check.ANTI_AFFINITY, Check.SPREAD);
    }

    private static Fork drained(ClusterIndex index, List<Pod> pods) {
        Fork fork = new Fork(index);
        fork.cordon(index.nodes().first());
        fork.remove(pods);
        return fork;
    }

    private static int strandedByChance(Fork fork, List<Pod> pods, Random random) {
        List<Pod> order = new ArrayList<>(pods);
        Collections.shuffle(order, random);
        int stranded = 0;
        for (Pod pod : order) {
            if (new Narrowing(fork).of(pod) instanceof Fit.Fits fits) {
                fork.assume(
                        pod,
                        List.copyOf(fits.nodes())
                                .get(random.nextInt(fits.nodes().size())));
            } else {
                stranded++;
            }
        }
        return stranded;
    }

    /** Pods with nothing but a size, anti-affinity which need not be mutual, and in some clusters a spread. */
    private static Object[] rivals(Random random) {
        List<Object> items = new ArrayList<>();
        int nodes = 3 + random.nextInt(3);
        boolean spreads = random.nextBoolean();
        for (int i = 0; i < nodes; i++) {
            items.add(Dumps.node("n" + i).labels("kubernetes.io/hostname: n" + i + ", zone: z" + random.nextInt(3)));
            for (int j = i == 0 ? 3 + random.nextInt(3) : random.nextInt(3); j > 0; j--) {
                String term =
                        "{topologyKey: %s, labelSelector: {matchExpressions: [{key: app, operator: %s, values: [a%d]}]}%s}"
                                .formatted(
                                        random.nextInt(8) == 0 ? "zone" : "kubernetes.io/hostname",
                                        random.nextInt(9) == 0 ? "NotIn" : "In",
                                        random.nextInt(4),
                                        random.nextInt(5) == 0 ? ", namespaceSelector: {}" : "");
                items.add(Dumps.running("p" + i + j, "n" + i)
                        .metadata("namespace: " + (random.nextInt(5) == 0 ? "other" : "apps"))
                        .labels("app: a" + random.nextInt(4))
                        .requests("cpu: " + (random.nextBoolean() ? "500m" : "1"))
                        .spec("topologySpreadConstraints: ["
                                + (spreads ? spread(random, "zone") + spread(random, "kubernetes.io/hostname") : "")
                                + "]")
                        .spec("affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: ["
                                + (random.nextBoolean() ? term : "") + "]}}"));
            }
        }
        return items.toArray();
    }

    private static String spread(Random random, String key) {
        return random.nextBoolean()
                ? ""
                : "{topologyKey: %s, maxSkew: %d, minDomains: %d, nodeTaintsPolicy: %s, whenUnsatisfiable: DoNotSchedule, labelSelector: {%s}},"
                        .formatted(
                                key,
                                1 + random.nextInt(2),
                                1 + random.nextInt(3),
                                random.nextBoolean() ? "Honor" : "Ignore",
                                random.nextInt(9) == 0
                                        ? ""
                                        : "matchExpressions: [{key: app, operator: NotIn, values: [a"
                                                + random.nextInt(4) + "]}]");
    }
}
