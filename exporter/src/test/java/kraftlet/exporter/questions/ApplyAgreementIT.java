package kraftlet.exporter.questions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.app.query.Cluster;
import kraftlet.exporter.app.query.Clusters;
import kraftlet.exporter.app.query.FitRequest;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.differential.Stage;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Digests;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.render.text.AnswerText;
import kraftlet.exporter.render.text.Style;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.source.manifest.Mistakes;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.ControllerManager;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/**
 * Asks fit about random manifests, and then applies them with kubectl, on a real API server with its default admission
 * plugins, a scheduler and the controllers. For another run, set {@code -Dapply.seed} and {@code -Dapply.cases}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ApplyAgreementIT {
    private static final long SEED = Long.getLong("apply.seed", 1);
    private static final int CASES = Integer.getInteger("apply.cases", 40);

    private static final Duration QUIET = Duration.ofMillis(2500);
    private static final String[] CONTROLLERS = {
        "deployment",
        "replicaset",
        "statefulset",
        "daemonset",
        "job",
        "resourcequota",
        "serviceaccount",
        "horizontalpodautoscaling"
    };

    @AutoClose
    private final ControlPlane plane = ControlPlane.builder()
            .withDefaultAdmission()
            .apiServerFlags("--allow-privileged")
            .start();

    @AutoClose
    @SuppressWarnings("UnusedVariable") // It runs for as long as the test does.
    private ControllerManager controllers;

    private final KubeApi api = plane.api();
    private final Stage stage = new Stage(api);

    /** As they were last seen, with the stage's pods. */
    private List<JsonNode> workloads = List.of();

    @Test
    @Order(1)
    void noYesIsFalseAndEveryFalseNoIsAnEstimate() {
        List<RandomRelease> cases = IntStream.range(0, CASES)
                .mapToObj(number -> new RandomRelease(SEED, number))
                .toList();
        cases.stream()
                .flatMap(one -> one.nodes.stream())
                .forEach(node -> api.patch(api.create(node), "spec: {taints: null}"));
        controllers = ControllerManager.start(plane, CONTROLLERS);
        assertThat(apply(RandomNamespace.CLASSES + "---\n" + join(cases, one -> one.namespace)))
                .isEmpty();
        Wait.patiently()
                .until(() -> api.get("/api/v1/serviceaccounts?fieldSelector=metadata.name=default")
                                .get("items")
                                .size()
                        == api.get("/api/v1/namespaces").get("items").size());
        apply(join(cases, one -> one.before));
        stage.seat(SEED);
        apply(join(cases, one -> one.policies));
        Stage.startScheduler(plane);
        stage.awaitPolicies();
        stage.awaitScheduler();

        Map<RandomRelease, FitView> answers = ask(cases);

        // kubectl goes on after an object that is refused, and names it or its file.
        Path folder = Scratch.folder("manifests");
        cases.forEach(one -> Scratch.write(folder.resolve(one.name + ".yaml"), "---\n" + one.manifest));
        String errors = kubectl("apply", "--validate=false", "-f", folder).run().stderr();
        stage.play(QUIET, () -> {
            workloads = stage.workloads();
            return cases.stream()
                    .filter(one -> answers.get(one).fits() && !runs(one, errors))
                    .map(one -> one.name)
                    .toList();
        });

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
                        + one.policies + "# before\n" + one.before + "# manifest\n" + one.manifest
                        + describe(objects(one)));
            }
        });
        System.out.printf("seed %d: %s%n", SEED, counts);
        assertThat(wrong).as("false answers of seed %d", SEED).isEmpty();
        assertThat(answers.values())
                .anyMatch(FitView::fits)
                .filteredOn(answer -> !answer.fits())
                .extracting(FitView::cause)
                .contains("quota_exceeded", "pod_refused", "insufficient_capacity");
        assertThat(answers.values())
                .filteredOn(answer -> !answer.known())
                .map(FitView::notes)
                .hasSizeLessThan(CASES / 10);
    }

    @Test
    @Order(2)
    void theApiServerRefusesEachMistake() {
        Path folder = Scratch.folder("mistakes");
        List<Mistakes.Mistake> mistakes = Mistakes.all();
        for (int i = 0; i < mistakes.size(); i++) {
            Scratch.write(folder.resolve(i + ".yaml"), "---\n" + mistakes.get(i).object());
        }

        String errors = kubectl("create", "--validate=false", "--dry-run=server", "-f", folder)
                .run()
                .stderr();

        assertThat(mistakes)
                .as("those that it takes")
                .filteredOn(one -> !errors.contains("/" + mistakes.indexOf(one) + ".yaml"))
                .isEmpty();
    }

    /** A wrong field number or a missed default would make every such manifest look changed. */
    @Test
    @Order(3)
    void aManifestHasTheDigestsOfWhatTheApiServerMakesOfIt() {
        assertThat(apply(Mistakes.SOUND)).matches("(Warning: .*\\n)*");
        Digests written = Asking.read(Mistakes.SOUND).workloads().get(0).digests();
        Path dump = Scratch.file(
                "dump.yaml",
                kubectl("get", "nodes,deployments", "-o", "yaml").run().output());
        Consumer<Snapshot> agrees =
                cluster -> assertThat(cluster.inventory().all(ApiResource.DEPLOYMENTS, PodController.class))
                        .filteredOn(one -> one.name().equals("web"))
                        .map(PodController::digests)
                        .containsExactly(written);

        assertThat(written.isKnown()).isTrue();
        agrees.accept(DumpReader.read(dump).snapshot(Instant.now()));
        Vertx vertx = Vertx.vertx();
        try (ApiSource source =
                new ApiSource(vertx, new ClusterConfig(plane.kubeconfig(), null), "test", Clock.systemUTC())) {
            source.follow();
            Wait.patiently().untilAsserted(() -> agrees.accept(source.snapshot(Instant.now())));
        } finally {
            vertx.close().await();
        }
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

    /** By kind, namespace and name. */
    private Map<String, JsonNode> objects(RandomRelease one) {
        return Stream.concat(
                        stage.pods(one.name),
                        workloads.stream()
                                .filter(workload -> Stage.namespace(workload).equals(one.name)))
                .collect(Collectors.toMap(
                        object -> object.get("kind").asString() + " " + one.name + "/"
                                + object.at("/metadata/name").asString(),
                        object -> object));
    }

    private boolean runs(RandomRelease one, String errors) {
        Map<String, JsonNode> objects = objects(one);
        return !errors.contains(one.name + ".yaml")
                && !errors.contains(one.name + "-")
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
            case "Pod" -> Stage.isRunning(object);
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

    private static String describe(Map<String, JsonNode> objects) {
        return objects.entrySet().stream()
                .map(object -> object.getKey() + " " + object.getValue().at("/spec/nodeName") + " "
                        + object.getValue().path("status"))
                .sorted()
                .collect(Collectors.joining("\n"));
    }
}
