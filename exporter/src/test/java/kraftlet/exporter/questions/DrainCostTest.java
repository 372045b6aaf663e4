package kraftlet.exporter.questions;

import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.NOW;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.running;
import static kraftlet.exporter.fixtures.Dumps.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.fixtures.Dumps;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The work is counted in bytes allocated, which no other load on the machine changes. */
class DrainCostTest {
    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static long work(Runnable task) {
        task.run();
        long before = THREADS.getCurrentThreadAllocatedBytes();
        task.run();
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    private static Item apart(Item pod, String app) {
        return pod.spec("affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                + " [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: " + app + "}}}]}}");
    }

    private static Item spread(Item pod, String app, String key) {
        return pod.spec("topologySpreadConstraints: [{topologyKey: " + key
                + ", maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: " + app + "}}}]");
    }

    private static long diagnosisOfPairs(int nodes, boolean apart) {
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < nodes; i++) {
            items.add(node("n" + i)
                    .labels(KRAFTLET + ", kubernetes.io/hostname: n" + i)
                    .status("allocatable: {cpu: 9000, memory: 9Ti, pods: 9000}"));
        }
        for (int i = 0; i < 8000; i++) {
            String namespace = "namespace: t" + i / 2 % 20;
            Item pod = running("i" + i, "n" + i % nodes)
                    .metadata(namespace)
                    .labels(MANAGED + ", app: a" + i / 2)
                    .requests("cpu: 1")
                    .spec("nodeSelector: {" + KRAFTLET + "}");
            items.add(apart ? apart(pod, "a" + i / 2) : pod);
            items.add(Dumps.instance("i" + i).metadata(namespace));
        }
        Snapshot cluster = snapshot(items.toArray());
        return work(() -> assertThat(Diagnosis.DEFAULT
                        .report(cluster, NOW)
                        .runtimes()
                        .get(0)
                        .headroom()
                        .atRisk())
                .isZero());
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 80})
    void antiAffinityAddsLittleToTheCostOfInstancesAtRisk(int nodes) {
        assertThat((double) diagnosisOfPairs(nodes, true) / diagnosisOfPairs(nodes, false))
                .isLessThan(1.7);
    }

    /** Of each node's pods, one is of a workload that grows with the cluster, and the others come in threes. */
    private static long zoneDrain(int nodes, String cpu, String spreadKey) {
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < nodes; i++) {
            items.add(node("n" + i).labels("kubernetes.io/hostname: n" + i));
            for (int j = 0; j < 4; j++) {
                String app = j == 0 ? "large" + i / 3 % 2 : "a" + i / 3 + "-" + j;
                Item pod = running("p" + i + "-" + j, "n" + i)
                        .labels("app: " + app)
                        .ownedBy("ReplicaSet", app)
                        .requests("cpu: " + cpu);
                items.add(spreadKey.isEmpty() ? apart(pod, app) : spread(pod, app, spreadKey));
            }
        }
        Snapshot cluster = snapshot(items.toArray());
        Report report = Diagnosis.DEFAULT.report(cluster, NOW);
        DrainRequest zone = new DrainRequest(
                IntStream.range(0, nodes / 3).mapToObj(i -> "n" + 3 * i).toList(), false, false);
        return work(() -> assertThat(
                        DrainQuestion.answer(new Questions(Diagnosis.DEFAULT.runtimes(), cluster), report, zone)
                                .moved())
                .isPositive());
    }

    @ParameterizedTest
    @CsvSource({"100m, ''", "750m, ''", "100m, kubernetes.io/hostname"})
    void aZoneDrainCostsInProportionToTheCluster(String cpu, String spreadKey) {
        int nodes = 210;
        assertThat((double) zoneDrain(10 * nodes, cpu, spreadKey) / zoneDrain(nodes, cpu, spreadKey))
                .isLessThan(13);
    }
}
