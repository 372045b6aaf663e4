package kraftlet.tools.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.diagnosis.Memory;
import kraftlet.exporter.history.History;
import kraftlet.exporter.history.HistoryRecorder;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.render.HistoryView;
import kraftlet.exporter.render.Json;
import kraftlet.exporter.source.DumpReader;

/**
 * Churns a cluster until every part of the history is full, through the real diagnosis, and weighs the heap with the
 * history and without. Each round makes a hundredth of the pods again with a new image, a fifth of them stuck, and
 * relabels and reboots a fiftieth of the nodes.
 */
public final class HistoryBenchmark {
    private static final Instant START = Instant.parse("2026-09-14T19:00:00Z");
    private static final int ROUNDS = 30;

    private final int pods;
    private final int nodes;

    /** What an exporter would hold without a history. */
    private final List<Object> inUse = new ArrayList<>();

    private HistoryRecorder recorder = new HistoryRecorder(Diagnosis.DEFAULT.runtimes());
    private History history = History.NONE;

    private HistoryBenchmark(int pods) {
        this.pods = pods;
        nodes = pods / 30;
    }

    /** Takes the numbers of pods to try. */
    public static void main(String[] args) {
        for (String pods : args.length == 0 ? new String[] {"3000", "150000"} : args) {
            HistoryBenchmark benchmark = new HistoryBenchmark(Integer.parseInt(pods));
            benchmark.run();
            benchmark.weighFields();
        }
    }

    private void run() {
        Snapshot first = read(items(0, nodes, i -> node(i, 0)) + "," + items(0, pods, i -> pod(i, 0)));
        Inventory cluster = first.inventory();
        Diagnosis.Outcome outcome = new Diagnosis.Outcome(null, Memory.EMPTY);
        long nanos = 0;
        int ended = 0;
        for (int round = 0; round <= ROUNDS; round++) {
            cluster = round == 0 ? cluster : churned(cluster, round);
            Snapshot snapshot = new Snapshot(cluster, first.sources(), first.coverage());
            outcome = Diagnosis.DEFAULT.next(snapshot, time(round), outcome.memory());
            long before = cpuNanos();
            HistoryRecorder.Step step = recorder.record(outcome.report(), snapshot);
            nanos += cpuNanos() - before;
            ended += step.closed().size();
            history = step.history();
        }
        long before = cpuNanos();
        Instant last = outcome.report().time();
        int answer = Json.write(history.all()
                        .map(one -> HistoryView.PastProblem.of(one, last))
                        .toList())
                .length;
        System.out.printf(
                "%,d pods, %,d findings: %,d problems open, %,d kept of %,d ended; %.1f CPU ms a round; the whole answer is %.1f MB, in %d CPU ms from cold%n",
                pods,
                outcome.report().findings().size(),
                history.open().size(),
                history.resolved().size(),
                ended,
                nanos / 1e6 / ROUNDS,
                answer / 1e6,
                (cpuNanos() - before) / 1_000_000);
        inUse.addAll(List.of(first, cluster, outcome));
        long with = liveBytes();
        recorder = null;
        history = null;
        System.out.printf("  the history holds %.1f MB%n", (with - liveBytes()) / 1e6);
        inUse.clear();
    }

    /** What the stores keep only for the history: a Deployment for every five pods, each with an image of its own. */
    private void weighFields() {
        String owner = """
                "managedFields":[{"manager":"helm","time":"%s","fieldsV1":{"f:metadata":{"f:labels":{"f:build":{}}},
                "f:spec":{"f:template":{"f:spec":{"f:containers":{"k:app":{"f:image":{}}}}}}}}],
                """;
        long[] bytes = new long[2];
        for (int kept = 0; kept < 2; kept++) {
            boolean all = kept == 1;
            IntFunction<String> owned = i -> "\"metadata\":{" + (all ? owner.formatted(time(i)) : "");
            inUse.add(read(items(
                            0,
                            nodes,
                            i -> node(i, 0)
                                    .replace("\"metadata\":{", owned.apply(i))
                                    .replace("bootID", all ? "bootID" : "other"))
                    + "," + items(0, pods / 5, i -> """
                            {"kind":"Deployment",%s"name":"shop-%d","generation":2},
                            "spec":{"%s":{"spec":{"containers":[{"name":"app","image":"registry.example/shop-%2$d:1.0.0"}]}}}}
                            """.formatted(owned.apply(i), i, all ? "template" : "other"))));
            bytes[kept] = liveBytes();
            inUse.clear();
        }
        System.out.printf("  images, boot ids and field managers hold %.1f MB%n", (bytes[1] - bytes[0]) / 1e6);
    }

    private Inventory churned(Inventory cluster, int round) {
        int someNodes = nodes / 50;
        int somePods = pods / 100;
        // A tenth of the pods churn, so each stuck one is mended ten rounds later.
        Inventory fresh = read(items(round % 50 * someNodes, someNodes, i -> node(i, round)) + ","
                        + items(round % 10 * somePods, somePods, i -> pod(i, round)))
                .inventory();
        return new Inventory(
                replaced(cluster.nodes(), fresh.nodes()),
                cluster.podList().next(replaced(cluster.pods(), fresh.pods())),
                cluster.namespaces(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                Map.of(),
                Map.of());
    }

    /** As a store does it: the old objects go, and the new ones come at the end. */
    private static <T extends ClusterObject> List<T> replaced(List<T> all, List<T> fresh) {
        Set<Key> keys = new HashSet<>();
        fresh.forEach(object -> keys.add(object.key()));
        List<T> next = new ArrayList<>(all);
        next.removeIf(object -> keys.contains(object.key()));
        next.addAll(fresh);
        return List.copyOf(next);
    }

    private static String node(int i, int round) {
        return """
                {"kind":"Node","metadata":{"name":"kraftlet-%d","labels":{"unikraft.com/virtual-kubelet":"true",
                "kubernetes.io/hostname":"kraftlet-%1$d","build":"%d"}},"status":{"nodeInfo":{"bootID":"boot-%1$d-%2$d"},
                "allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True"}]}}
                """.formatted(i, round);
    }

    /** An instance's pod. One that is stuck has an image that is not found, or a full disk under it. */
    private String pod(int i, int round) {
        String image = "registry.example/project-%d/shop-%d:%d".formatted(i / 30, i, round);
        String status = round == 0 || (i + round / 10) % 5 != 0
                ? "{\"phase\":\"Running\"}"
                : """
                {"phase":"Pending","containerStatuses":[{"name":"app","state":{"waiting":{"reason":"ErrImagePull",
                "message":"failed to pull and unpack image %s: %s"}}}]}
                """.formatted(image, i % 3 == 0 ? "not found" : "no space left on device");
        return """
                {"kind":"Pod","metadata":{"name":"shop-%d","namespace":"project-%d","uid":"%1$d-%d","creationTimestamp":"%s",
                "labels":{"managed-by":"infra-provider-unikraft"}},"spec":{"nodeName":"kraftlet-%d",
                "containers":[{"name":"app","image":"%s"}]},"status":%s}
                """.formatted(i, i / 30, round, time(round), i % nodes, image, status);
    }

    private static Instant time(int round) {
        return START.plusSeconds(30L * round);
    }

    private static String items(int from, int count, IntFunction<String> item) {
        return IntStream.range(from, from + count).mapToObj(item).collect(Collectors.joining(","));
    }

    private static Snapshot read(String items) {
        byte[] dump = ("{\"items\":[" + items + "]}").getBytes(UTF_8);
        return DumpReader.read(new ByteArrayInputStream(dump), "the cluster").snapshot(START);
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    private static long liveBytes() {
        // The serial collector leaves some dead space in place, except at every fourth full collection.
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 4; i++) {
            System.gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        }
        return least;
    }
}
