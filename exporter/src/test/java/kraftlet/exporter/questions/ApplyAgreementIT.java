package kraftlet.exporter.questions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.app.query.Cluster;
import kraftlet.exporter.app.query.Clusters;
import kraftlet.exporter.app.query.FitRequest;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.render.text.AnswerText;
import kraftlet.exporter.render.text.Style;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.ControllerManager;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * Asks fit about random manifests, and then applies them with kubectl, on a real API server with its default admission
 * plugins, a scheduler and the controllers. For another run, set {@code -Dapply.seed} and {@code -Dapply.cases}.
 */
class ApplyAgreementIT {
    private static final long SEED = Long.getLong("apply.seed", 1);
    private static final int CASES = Integer.getInteger("apply.cases", 40);

    /** A workload that cannot run says nothing, so its sign is that nothing has changed in this many looks. */
    private static final int QUIET = 8;

    private static final List<String> COLLECTIONS = List.of(
            "api/v1/pods",
            "apis/apps/v1/deployments",
            "apis/apps/v1/statefulsets",
            "apis/apps/v1/daemonsets",
            "apis/batch/v1/jobs",
            "api/v1/resourcequotas");

    @AutoClose
    private final ControlPlane plane = ControlPlane.builder()
            .withDefaultAdmission()
            .apiServerFlags("--allow-privileged")
            .start();

    @AutoClose
    @SuppressWarnings("UnusedVariable") // It runs for as long as the test does.
    private final ControllerManager controllers = ControllerManager.start(
            plane,
            "deployment",
            "replicaset",
            "statefulset",
            "daemonset",
            "job",
            "resourcequota",
            "serviceaccount",
            "horizontalpodautoscaling");

    private final KubeApi api = plane.api();
    private final Map<String, JsonNode> objects = new HashMap<>();

    @Test
    void noYesIsFalseAndEveryFalseNoIsAnEstimate() {
        List<RandomRelease> cases = IntStream.range(0, CASES)
                .mapToObj(number -> new RandomRelease(SEED, number))
                .toList();
        cases.stream()
                .flatMap(one -> one.nodes.stream())
                .forEach(node -> api.patch(api.create(node), "spec: {taints: null}"));
        plane.startScheduler("--config=" + Scratch.file("scheduler.yaml", """
                apiVersion: kubescheduler.config.k8s.io/v1
                kind: KubeSchedulerConfiguration
                clientConnection: {kubeconfig: "%s", qps: 1000, burst: 1000}
                podMaxBackoffSeconds: 1
                """.formatted(plane.kubeconfig())));
        assertThat(apply(RandomNamespace.CLASSES + "---\n" + join(cases, one -> one.namespace)))
                .isEmpty();
        Wait.patiently()
                .until(() -> api.get("/api/v1/serviceaccounts?fieldSelector=metadata.name=default")
                                .get("items")
                                .size()
                        > CASES);
        apply(join(cases, one -> one.before));
        settle(() -> true);
        apply(join(cases, one -> one.policies));
        settle(() -> objects.values().stream()
                .allMatch(object -> object.at("/spec/hard").size()
                        == object.at("/status/used").size()));

        Map<RandomRelease, FitView> answers = ask(cases);
        String errors = apply(join(cases, one -> one.manifest));
        BooleanSupplier kept =
                () -> cases.stream().allMatch(one -> !answers.get(one).fits() || runs(one, errors));
        settle(() -> true);
        if (!kept.getAsBoolean()) {
            // A controller that was refused for a while backs off for minutes. Any change makes it try again at once.
            kubectl("annotate", "replicasets,statefulsets,daemonsets,jobs", "-A", "--all", "retry=now")
                    .run();
            settle(kept);
        }

        List<String> wrong = new ArrayList<>();
        Map<String, Integer> counts = new TreeMap<>();
        answers.forEach((one, answer) -> {
            boolean runs = runs(one, errors);
            counts.merge(
                    (!answer.known() ? "unknown" : answer.fits() ? "yes" : "no")
                            + (answer.estimate() ? " (estimate)" : "")
                            + (runs ? ", ran" : ", did not run"),
                    1,
                    Integer::sum);
            if (answer.known() && answer.fits() != runs && (answer.fits() || !answer.estimate())) {
                wrong.add(one.name + " was answered:\n"
                        + AnswerText.of(answer, new Style(false, false)).replaceAll(".*no_matching_node\n", "")
                        + one.policies + "# before\n" + one.before + "# manifest\n" + one.manifest + pods(one));
            }
        });
        System.out.printf("seed %d: %s%n", SEED, counts);
        assertThat(wrong).as("false answers of seed %d", SEED).isEmpty();
        assertThat(answers.values())
                .anyMatch(FitView::fits)
                .filteredOn(answer -> !answer.fits())
                .extracting(FitView::cause)
                .contains("quota_exceeded", "pod_refused", "insufficient_capacity");
        assertThat(answers.values()).filteredOn(answer -> !answer.known()).hasSizeLessThan(CASES / 10);
    }

    /** The cluster is read live, in the namespace of the first case, whose manifest is sent without it. */
    private Map<RandomRelease, FitView> ask(List<RandomRelease> cases) {
        String first = cases.get(0).name;
        Path kubeconfig = Scratch.file(
                "kubeconfig",
                Scratch.read(plane.kubeconfig()).replace("user: test}", "user: test, namespace: " + first + "}"));
        Map<RandomRelease, FitView> answers = new LinkedHashMap<>();
        try (Clusters clusters = new Clusters(Diagnosis.DEFAULT, Wait.PATIENCE)) {
            Cluster cluster =
                    clusters.live(Provenance.UNNAMED, new ClusterConfig(kubeconfig, null), (server, read) -> {});
            for (RandomRelease one : cases) {
                byte[] file = one.manifest
                        .toString()
                        .replace(", namespace: " + first + "}", "}")
                        .getBytes(UTF_8);
                answers.put(one, cluster.fit(new FitRequest.OfManifest(file, one.name, "", Scenario.AS_IT_IS)));
            }
        }
        assertThat(answers.get(cases.get(0)).subject()).contains(first + "/");
        return answers;
    }

    private static String join(List<RandomRelease> cases, Function<RandomRelease, CharSequence> part) {
        return cases.stream().map(part).collect(Collectors.joining());
    }

    /** Returns the errors, since kubectl goes on after an object that is refused. */
    private String apply(String manifest) {
        return kubectl("apply", "--validate=false", "-f", "-")
                .stdin("---\n" + manifest)
                .run()
                .stderr();
    }

    private Command kubectl(Object... args) {
        return Command.of("kubectl", "--kubeconfig=" + plane.kubeconfig(), "--cache-dir=" + Scratch.folder("kubectl"))
                .args(args)
                .timeout(Wait.PATIENCE);
    }

    /** Plays the kubelets until nothing changes. What is expected is waited for much longer. */
    private void settle(BooleanSupplier expected) {
        int[] unchanged = {0};
        Wait.patiently().pollInSameThread().pollInterval(Duration.ofMillis(300)).until(() -> {
            Map<String, JsonNode> earlier = Map.copyOf(objects);
            look();
            unchanged[0] = objects.equals(earlier) ? unchanged[0] + 1 : 0;
            return unchanged[0] >= (expected.getAsBoolean() ? QUIET : 8 * QUIET);
        });
    }

    private void look() {
        objects.clear();
        for (String collection : COLLECTIONS) {
            JsonNode list = api.get("/" + collection);
            String kind = list.get("kind").asString().replace("List", "");
            for (JsonNode object : list.get("items")) {
                String key = object.at("/metadata/namespace").asString() + "/"
                        + object.at("/metadata/name").asString();
                objects.put(kind + " " + key, object);
                if (object.at("/spec/nodeName").isString() && !isRunning(object)) {
                    api.send(
                            "PATCH",
                            "/api/v1/namespaces/" + key.replace("/", "/pods/") + "/status",
                            Json.yaml("status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}")
                                    .toString());
                }
            }
        }
    }

    private static boolean isRunning(JsonNode pod) {
        return pod.at("/status/phase").asString("").equals("Running");
    }

    private boolean runs(RandomRelease one, String errors) {
        return !errors.contains("Namespace: \"" + one.name + "\"")
                && one.replicas.entrySet().stream().allMatch(workload -> {
                    JsonNode object = objects.get(workload.getKey());
                    return object != null && runs(workload.getKey(), object, workload.getValue());
                });
    }

    private static boolean runs(String workload, JsonNode object, int replicas) {
        JsonNode status = object.path("status");
        boolean observed = status.path("observedGeneration").asInt(0)
                >= object.at("/metadata/generation").asInt(0);
        BiFunction<Integer, String, Boolean> all = (count, fields) -> Stream.of(fields.split(" ", -1))
                .allMatch(field -> status.path(field).asInt(0) == count);
        return switch (workload.substring(0, workload.indexOf(' '))) {
            case "Pod" -> isRunning(object);
            case "Job" -> all.apply(replicas, "ready");
            case "DaemonSet" ->
                observed
                        && all.apply(
                                Math.max(
                                        1, status.path("desiredNumberScheduled").asInt(0)),
                                "updatedNumberScheduled numberReady");
            default -> observed && all.apply(replicas, "replicas updatedReplicas readyReplicas");
        };
    }

    private String pods(RandomRelease one) {
        return objects.entrySet().stream()
                .filter(object -> object.getKey().contains(" " + one.name + "/"))
                .map(object -> object.getKey() + " " + object.getValue().at("/spec/nodeName") + " "
                        + object.getValue().path("status"))
                .sorted()
                .collect(Collectors.joining("\n"));
    }
}
