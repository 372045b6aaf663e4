package kraftlet.exporter.questions;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.differential.Stage;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Manifests;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Promises held to the real kube-scheduler, on seeded random clusters: half are asked fit, and half drain-check. */
class PlacementIT {
    private static final int CLUSTERS = Integer.getInteger("placement.clusters", 80);
    private static final long SEED = Long.getLong("placement.seed", 1);
    private static final String NEW = "new-";

    @AutoClose
    private final ControlPlane plane = ControlPlane.start();

    private final KubeApi api = plane.api();

    @Test
    void theSchedulerDoesWhatWasPromised() {
        List<RandomCluster> clusters = IntStream.range(0, CLUSTERS)
                .mapToObj(number -> new RandomCluster(SEED, number))
                .toList();
        clusters.parallelStream().forEach(this::create);
        Instant now = Instant.now();
        // The subjects were stored only to get their defaults. Left there, each would be the first to take room.
        List<Pod> subjects = read(now).inventory().pods().stream()
                .filter(pod -> !pod.isBound())
                .toList();
        clusters.parallelStream().forEach(cluster -> api.delete(cluster.subject));
        Snapshot snapshot = read(now);
        Report report = Diagnosis.DEFAULT.report(snapshot, now);
        Questions questions = new Questions(Diagnosis.DEFAULT.runtimes(), snapshot);

        Map<String, FitAnswer> fits = new TreeMap<>();
        Map<String, DrainAnswer> drains = new TreeMap<>();
        for (Pod pod : subjects) {
            if (Integer.parseInt(pod.namespace().substring(1)) % 2 == 0) {
                fits.put(
                        pod.namespace(),
                        questions
                                .fit(report, Asking.manifest("Pod", pod, List.of()), Scenario.AS_IT_IS)
                                .get(0));
            }
        }
        clusters.stream()
                .filter(cluster -> !fits.containsKey(cluster.name))
                .forEach(cluster -> drains.put(
                        cluster.name,
                        DrainQuestion.answer(
                                questions, report, new DrainRequest(List.of(cluster.firstNode()), false, false))));
        clusters.parallelStream().forEach(cluster -> {
            if (fits.containsKey(cluster.name)) {
                IntStream.rangeClosed(0, fits.get(cluster.name).copies())
                        .forEach(copy -> api.create(renewed(cluster.subject, "" + copy)));
            } else {
                drain(cluster);
            }
        });

        Stage.startScheduler(plane);
        Map<String, List<String>> placed = Wait.patiently()
                .pollInterval(Duration.ofSeconds(1))
                .until(this::placements, all -> isSettled(all, drains));

        fits.forEach((cluster, answer) -> assertKept(cluster, answer, placed.get(cluster)));
        drains.forEach((cluster, answer) -> {
            if (!answer.estimate()) {
                assertThat(bound(placed.getOrDefault(cluster, List.of())))
                        .as("pods moved in %s of seed %d", cluster, SEED)
                        .hasSize(answer.moved());
            }
        });
        System.out.printf(
                "seed %d: %d fits, %d of them estimates; %d drains, %d of them safe%n",
                SEED,
                fits.size(),
                fits.values().stream().filter(FitAnswer::estimate).count(),
                drains.size(),
                drains.values().stream().filter(DrainAnswer::safe).count());
        assertThat(fits.values())
                .filteredOn(answer -> !answer.estimate() && answer.copies() > 0)
                .extracting(FitAnswer::cause)
                .contains(Cause.INSUFFICIENT_CAPACITY, Cause.TOPOLOGY_SPREAD, Cause.POD_ANTI_AFFINITY);
        assertThat(drains.values())
                .anyMatch(answer -> answer.safe() && answer.moved() > 1)
                .anyMatch(answer -> !answer.safe());
    }

    private static void assertKept(String cluster, FitAnswer answer, List<String> nodes) {
        if (!answer.estimate()) {
            assertThat(bound(nodes))
                    .as("copies in %s of seed %d", cluster, SEED)
                    .hasSize(answer.copies());
        }
        // A node that takes no copy only because other copies came first is not ruled out.
        Set<Cause> byOtherCopies = EnumSet.of(Cause.TOPOLOGY_SPREAD, Cause.POD_ANTI_AFFINITY, Cause.POD_AFFINITY);
        assertThat(answer.nodes())
                .as("nodes ruled out in %s of seed %d", cluster, SEED)
                .filteredOn(
                        node -> node.copies() == 0 && (answer.copies() == 0 || !byOtherCopies.contains(node.cause())))
                .noneMatch(node -> nodes.contains(node.name()));
    }

    /** A pod that was rejected may be placed later, once its partner is. So a safe drain is waited for to the end. */
    private static boolean isSettled(Map<String, List<String>> placed, Map<String, DrainAnswer> drains) {
        return placed.entrySet().stream().allMatch(cluster -> {
            DrainAnswer drain = drains.get(cluster.getKey());
            return !cluster.getValue().contains("")
                    && !(drain != null && drain.safe() && cluster.getValue().contains("Unschedulable"));
        });
    }

    private static List<String> bound(List<String> placements) {
        return placements.stream().filter(node -> !node.equals("Unschedulable")).toList();
    }

    private void create(RandomCluster cluster) {
        api.create(Manifests.namespace(cluster.name));
        cluster.nodes.forEach(api::create);
        cluster.residents.forEach(api::create);
        api.create(cluster.subject);
    }

    private void drain(RandomCluster cluster) {
        api.patch(cluster.nodes.get(0), "spec: {unschedulable: true}");
        for (ObjectNode pod : cluster.residents) {
            if (pod.at("/spec/nodeName").asString().equals(cluster.firstNode())) {
                api.delete(pod);
                api.create(renewed(pod, pod.at("/metadata/name").asString()));
            }
        }
    }

    private static ObjectNode renewed(ObjectNode pod, String name) {
        ObjectNode copy = pod.deepCopy();
        copy.withObject("/metadata").put("name", NEW + name);
        copy.withObject("/spec").remove("nodeName");
        return copy;
    }

    private Snapshot read(Instant now) {
        String lists = Stream.of("nodes", "namespaces", "pods")
                .map(plural -> api.get("/api/v1/" + plural).toString())
                .collect(Collectors.joining("\n"));
        return DumpReader.read(Scratch.file("dump.json", lists)).snapshot(now);
    }

    /** For each new pod by cluster: its node, Unschedulable, or nothing yet. The scheduler tries again after any other reason. */
    private Map<String, List<String>> placements() {
        return api.get("/api/v1/pods")
                .required("items")
                .valueStream()
                .filter(pod -> pod.at("/metadata/name").asString().startsWith(NEW))
                .collect(Collectors.groupingBy(
                        pod -> pod.at("/metadata/namespace").asString(),
                        Collectors.mapping(
                                pod -> pod.at("/spec/nodeName")
                                        .asString(
                                                pod.at("/status/conditions/0/reason")
                                                                .asString("")
                                                                .equals("Unschedulable")
                                                        ? "Unschedulable"
                                                        : ""),
                                Collectors.toList())));
    }
}
