package kraftlet.exporter.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import tools.jackson.databind.JsonNode;

/**
 * Plays the kubelets of a real control plane, and brings it to a state that depends on a seed alone. Each workload's
 * pods must have its name as their label "app".
 */
public final class Stage {
    /** The label of a pod that never turns ready. */
    static final String UNREADY = "unready";

    private static final List<String> WORKLOADS = List.of(
            "/apis/apps/v1/deployments",
            "/apis/apps/v1/statefulsets",
            "/apis/apps/v1/daemonsets",
            "/apis/batch/v1/jobs");
    private static final Duration BETWEEN_NUDGES = Duration.ofSeconds(3);

    private final KubeApi api;
    private List<JsonNode> pods = List.of();
    private Instant changed = Instant.now();
    private Instant nudged = Instant.now();

    public Stage(KubeApi api) {
        this.api = api;
    }

    /** A scheduler lists everything before its first decision, so one that starts late has seen every node and cordon. */
    public static void startScheduler(ControlPlane plane) {
        Path config = Scratch.file("scheduler.yaml", """
                apiVersion: kubescheduler.config.k8s.io/v1
                kind: KubeSchedulerConfiguration
                clientConnection: {kubeconfig: "%s", qps: 1000, burst: 1000}
                podMaxBackoffSeconds: 1
                """.formatted(plane.kubeconfig()));
        plane.startScheduler("--config=" + config, "--pod-max-in-unschedulable-pods-duration=1s");
    }

    /**
     * Binds and starts every pod that has a place, before a scheduler runs: a real one breaks ties by chance, and each
     * run would be another test. It returns once every controller has made its pods and counted them.
     */
    public void seat(long seed) {
        Random random = new Random(seed);
        do {
            Wait.patiently().untilAsserted(() -> {
                look();
                assertThat(pods).noneMatch(pod -> isBound(pod) && !isRunning(pod));
                assertThat(workloads()).allMatch(this::isAtRest);
            });
        } while (bindAll(random));
    }

    private boolean bindAll(Random random) {
        Fork fork = new Fork(new ClusterIndex(read("nodes", "pods", "persistentvolumeclaims", "persistentvolumes")));
        Narrowing narrowing = new Narrowing(fork);
        List<Pod> waiting = new ArrayList<>(fork.unbound());
        waiting.sort(Comparator.comparing(pod -> pod.namespace() + " "
                + pod.labels().get("app") + " " + pod.constraints().nodeAffinity()));
        for (Pod pod : waiting) {
            if (narrowing.of(pod) instanceof Fit.Fits fits) {
                NodeInfo node = List.copyOf(fits.nodes())
                        .get(
                                random.nextBoolean()
                                        ? 0
                                        : random.nextInt(fits.nodes().size()));
                fork.assume(pod, node);
                api.post(
                        "/api/v1/namespaces/%s/pods/%s/binding".formatted(pod.namespace(), pod.name()),
                        Json.yaml("{metadata: {name: %s}, target: {name: %s}}".formatted(pod.name(), node.name())));
            }
        }
        return !fork.assumptions().pods().isEmpty();
    }

    /** Those of the core kinds. */
    private Snapshot read(String... plurals) {
        String lists = Stream.of(plurals)
                .map(plural -> api.get("/api/v1/" + plural).toString())
                .collect(Collectors.joining("\n"));
        return DumpReader.read(Scratch.file("dump.json", lists)).snapshot(Instant.now());
    }

    /** A template that names something "absent" is refused, and only a Deployment says so in its status. */
    private boolean isAtRest(JsonNode workload) {
        JsonNode spec = workload.path("spec");
        JsonNode status = workload.path("status");
        String kind = workload.path("kind").asString();
        if (spec.toString().contains("absent")) {
            return !kind.equals("Deployment") || status.toString().contains("ReplicaFailure");
        }
        List<JsonNode> own = pods(namespace(workload))
                .filter(pod -> pod.at("/metadata/labels/app").equals(workload.at("/metadata/name")))
                .toList();
        long ready = own.stream()
                .filter(pod -> condition(pod, "Ready").equals("True"))
                .count();
        int wanted = kind.equals("StatefulSet") && ready < own.size()
                ? own.size()
                : anyOf(spec, "replicas", "parallelism") + anyOf(status, "desiredNumberScheduled");
        return (status.has("observedGeneration") || status.has("startTime"))
                && own.size() == wanted
                && anyOf(status, "replicas", "active", "currentNumberScheduled") == wanted
                && anyOf(status, "readyReplicas", "ready", "numberReady") == ready;
    }

    /** Each kind has its own name for a number. */
    private static int anyOf(JsonNode object, String... names) {
        return Stream.of(names).mapToInt(name -> object.path(name).asInt(0)).sum();
    }

    /** Returns once the scheduler has rejected each pod that has no seat. */
    public void awaitScheduler() {
        Wait.patiently()
                .untilAsserted(
                        () -> assertThat(read("nodes", "pods").inventory().pods())
                                .allMatch(pod -> pod.isBound() || pod.isRejected()));
    }

    /** Returns once each quota and disruption budget has been counted, or its controller has said that it cannot be. */
    public void awaitPolicies() {
        Wait.patiently().untilAsserted(() -> {
            assertThat(items("/api/v1/resourcequotas"))
                    .allMatch(quota -> quota.at("/status/used").size()
                            == quota.at("/spec/hard").size());
            assertThat(items("/apis/policy/v1/poddisruptionbudgets"))
                    .allMatch(budget -> !budget.at("/status/conditions").isEmpty());
        });
    }

    /**
     * Plays the kubelets until all that was promised has happened, or patience runs out. What must not happen gives no
     * sign, so it is given a while in which no pod changes: too short a while proves less, but fails nothing.
     *
     * @param outstanding the namespaces in which something that was promised has yet to happen
     */
    public void play(Duration quiet, Supplier<List<String>> outstanding) {
        changed = Instant.now();
        Instant end = changed.plus(Wait.PATIENCE.multipliedBy(2));
        Wait.atMost(Wait.PATIENCE.multipliedBy(3))
                .pollInterval(Duration.ofMillis(400))
                .until(() -> {
                    look();
                    List<String> namespaces = outstanding.get();
                    if (hasPassed(changed, BETWEEN_NUDGES) && hasPassed(nudged, BETWEEN_NUDGES)) {
                        nudged = Instant.now();
                        namespaces.forEach(this::nudge);
                    }
                    return (namespaces.isEmpty() && hasPassed(changed, quiet))
                            || Instant.now().isAfter(end);
                });
    }

    private static boolean hasPassed(Instant since, Duration period) {
        return Instant.now().isAfter(since.plus(period));
    }

    /**
     * Spares the minutes that a real cluster can take. A controller that was refused for a while backs off, and a quota
     * stays charged for a creation that failed until it is next counted. Any change makes each act at once.
     */
    private void nudge(String namespace) {
        String in = "/namespaces/" + namespace + "/";
        long now = nudged.getEpochSecond();
        items("/api/v1" + in + "resourcequotas")
                .forEach(quota -> api.patch(quota, "spec: {hard: {count/endpoints: " + now + "}}"));
        Stream.of("deployments", "replicasets", "statefulsets", "daemonsets")
                .flatMap(plural -> items("/apis/apps/v1" + in + plural).stream())
                .forEach(controller -> patch(KubeApi.path(controller), "metadata: {labels: {nudged: '" + now + "'}}"));
    }

    private void look() {
        List<JsonNode> present = items("/api/v1/pods");
        changed = present.equals(pods) ? changed : Instant.now();
        pods = present;
        pods.stream().filter(Stage::isBound).forEach(this::playKubelet);
    }

    private void playKubelet(JsonNode pod) {
        String uid = pod.at("/metadata/uid").asString();
        String phase = pod.at("/status/phase").asString();
        String path = KubeApi.path(pod);
        String status =
                "{metadata: {uid: '" + uid + "'}, status: {phase: %s, containerStatuses: [{name: app, state: %s}]%s}}";
        if (pod.at("/metadata/deletionTimestamp").isString()) {
            if (!phase.equals("Failed")) {
                patch(path + "/status", status.formatted("Failed", "{terminated: {exitCode: 143}}", ""));
            }
            api.send(
                    "DELETE",
                    path,
                    Json.yaml("{gracePeriodSeconds: 0, preconditions: {uid: '" + uid + "'}}")
                            .toString());
        } else if (phase.equals("Pending")) {
            String ready = pod.at("/metadata/labels").has(UNREADY) ? "False" : "True";
            patch(
                    path + "/status",
                    status.formatted(
                            "Running", "{running: {}}", ", conditions: [{type: Ready, status: '" + ready + "'}]"));
        }
    }

    /** The object may be gone by now, so the answer is not looked at. */
    private void patch(String path, String yaml) {
        api.send("PATCH", path, Json.yaml(yaml).toString());
    }

    /** As they were last seen. */
    public Stream<JsonNode> pods(String namespace) {
        return pods.stream().filter(pod -> namespace(pod).equals(namespace));
    }

    public List<JsonNode> workloads() {
        return WORKLOADS.stream().flatMap(path -> items(path).stream()).toList();
    }

    private List<JsonNode> items(String path) {
        return List.copyOf(Trial.list(api, path));
    }

    public static String namespace(JsonNode object) {
        return object.at("/metadata/namespace").asString();
    }

    private static boolean isBound(JsonNode pod) {
        return pod.at("/spec/nodeName").isString();
    }

    public static boolean isRunning(JsonNode pod) {
        return pod.at("/status/phase").asString("").equals("Running")
                && pod.at("/metadata/deletionTimestamp").isMissingNode();
    }

    /** Its status, or empty. */
    private static String condition(JsonNode pod, String type) {
        return pod.at("/status/conditions")
                .valueStream()
                .filter(one -> one.path("type").asString().equals(type))
                .map(one -> one.path("status").asString())
                .findFirst()
                .orElse("");
    }
}
