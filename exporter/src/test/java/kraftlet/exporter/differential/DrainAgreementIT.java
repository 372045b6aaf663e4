package kraftlet.exporter.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.model.Obstacle;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.questions.DrainAnswer;
import kraftlet.exporter.questions.DrainQuestion;
import kraftlet.exporter.questions.Outcome;
import kraftlet.exporter.questions.Questions;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.ControllerManager;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Json;
import kraftlet.exporter.testkit.KubeApi;
import kraftlet.exporter.testkit.Program;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * Asks drain-check about seeded random namespaces, then drains them with kubectl on a real API server, scheduler and
 * controller manager. For another run, set {@code -Ddrain.seed} and {@code -Ddrain.cases}.
 */
class DrainAgreementIT {
    private static final int CASES = Integer.getInteger("drain.cases", 30);
    private static final long SEED = Long.getLong("drain.seed", 1);
    private static final String KINDS = "nodes,namespaces,pods,deployments,replicasets,statefulsets,daemonsets,jobs,"
            + "poddisruptionbudgets,resourcequotas,limitranges,priorityclasses,serviceaccounts";

    /** kubectl retries an eviction after 5 s, and a Job replaces a failed pod after 10 s. */
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(11);

    @AutoClose
    private final ControlPlane plane =
            ControlPlane.builder().withDefaultAdmission().start();

    private final KubeApi api = plane.api();
    private final Map<RandomDrain, Program> drains = new LinkedHashMap<>();
    private final Stage stage = new Stage(api);

    @Test
    void aDrainEndsAsDrainCheckSaid() {
        List<RandomDrain> cases = IntStream.range(0, CASES)
                .mapToObj(number -> new RandomDrain(SEED, number))
                .toList();
        cases.parallelStream().forEach(one -> one.create(api));

        try (ControllerManager controllers = ControllerManager.start(
                plane, "deployment", "replicaset", "statefulset", "daemonset", "job", "resourcequota", "disruption")) {
            stage.seat(SEED);
            cases.forEach(one -> one.addPolicies(api, (int) stage.pods(one.name).count()));
            stage.awaitPolicies();
            Map<RandomDrain, DrainAnswer> answers = ask(cases);
            assertThatAnExporterAgrees(answers);
            Map<RandomDrain, Map<String, Long>> before = new HashMap<>();
            cases.forEach(one -> before.put(one, running(one, "")));

            cases.forEach(one ->
                    api.patch("/api/v1/nodes/" + one.request.nodes().get(0), Json.yaml("spec: {unschedulable: true}")));
            Stage.startScheduler(plane);
            cases.forEach(one -> drains.put(one, drain(one.request)));
            Predicate<RandomDrain> wentWell = one -> hasFinished(one)
                    && before.get(one).entrySet().stream()
                            .allMatch(app ->
                                    running(one, one.request.nodes().get(0)).getOrDefault(app.getKey(), 0L)
                                            >= app.getValue());
            stage.play(
                    LONGEST_RETRY,
                    () -> cases.stream()
                            .filter(one -> answers.get(one).safe()
                                    ? !wentWell.test(one)
                                    : mustFinish(answers.get(one)) && !hasFinished(one))
                            .map(one -> one.name)
                            .toList());

            answers.forEach((one, answer) -> {
                String what = "%s of seed %d: %s%n%s%n%s"
                        .formatted(
                                one.name,
                                SEED,
                                describe(answer),
                                stage.pods(one.name)
                                        .map(DrainAgreementIT::state)
                                        .toList(),
                                drains.get(one).log());
                assertThat(answer.outcome()).as(what).isNotEqualTo(Outcome.UNKNOWN);
                if (answer.safe() || !answer.estimate()) {
                    assertThat(wentWell.test(one)).as(what).isEqualTo(answer.safe());
                }
                if (answer.blocked().stream().anyMatch(Obstacle::sure) || mustFinish(answer)) {
                    assertThat(hasFinished(one))
                            .as(what)
                            .isEqualTo(answer.blocked().isEmpty());
                }
            });
            System.out.printf(
                    "seed %d: of %d drains %d are safe, %d are estimates, and %d of those were a false no%n",
                    SEED,
                    CASES,
                    answers.values().stream().filter(DrainAnswer::safe).count(),
                    answers.values().stream().filter(DrainAnswer::estimate).count(),
                    cases.stream()
                            .filter(one -> !answers.get(one).safe() && wentWell.test(one))
                            .count());
            assertThat(answers.values())
                    .anyMatch(answer -> answer.safe() && answer.moved() > 1)
                    .anyMatch(answer -> !answer.blocked().isEmpty())
                    .anyMatch(answer -> !answer.lost().isEmpty());
        } finally {
            drains.values().forEach(Program::close);
        }
    }

    private Map<RandomDrain, DrainAnswer> ask(List<RandomDrain> cases) {
        Instant now = Instant.now();
        Snapshot snapshot = DumpReader.read(Scratch.file(
                        "dump.json",
                        kubectl("get", KINDS, "-A", "-o", "json").run().output()))
                .snapshot(now);
        Report report = Diagnosis.DEFAULT.report(snapshot, now);
        Questions questions = new Questions(Diagnosis.DEFAULT.runtimes(), snapshot);
        Map<RandomDrain, DrainAnswer> answers = new LinkedHashMap<>();
        cases.forEach(one -> answers.put(one, DrainQuestion.answer(questions, report, one.request)));
        return answers;
    }

    /** It reads the cluster in protobuf, where the dump is JSON. */
    private void assertThatAnExporterAgrees(Map<RandomDrain, DrainAnswer> answers) {
        try (Exporter exporter = Exporter.start("--kubeconfig", plane.kubeconfig())) {
            answers.forEach((one, answer) -> Wait.patiently().untilAsserted(() -> {
                JsonNode live =
                        Json.parse(Http.body(exporter.get("/api/v1/drain-check?node=%s&force=%s&deleteEmptyDirData=%s"
                                .formatted(
                                        one.request.nodes().get(0),
                                        one.request.force(),
                                        one.request.deleteEmptyDirData()))));
                assertThat(List.of(
                                live.path("safe").asBoolean(),
                                live.path("blocked").size(),
                                live.path("lost").size(),
                                live.path("moved").asInt()))
                        .as("%s of seed %d: %s", one.name, SEED, live)
                        .isEqualTo(List.of(
                                answer.safe(),
                                answer.blocked().size(),
                                answer.lost().size(),
                                answer.moved()));
            }));
        }
    }

    private static String describe(DrainAnswer answer) {
        return Stream.of(
                        Stream.concat(answer.blocked().stream(), answer.lost().stream())
                                .map(one -> one.pod().name() + " " + one.reason() + " (" + one.detail() + ")"),
                        answer.stranded().stream().map(one -> one.key().name() + " " + one.cause()))
                .flatMap(lines -> lines)
                .toList()
                .toString();
    }

    private Command kubectl(Object... args) {
        return Command.of("kubectl", "--kubeconfig=" + plane.kubeconfig(), "--cache-dir=")
                .args(args);
    }

    private Program drain(DrainRequest request) {
        return kubectl(
                        "drain",
                        request.nodes().get(0),
                        "--ignore-daemonsets",
                        "--force=" + request.force(),
                        "--delete-emptydir-data=" + request.deleteEmptyDirData())
                .start();
    }

    private boolean hasFinished(RandomDrain one) {
        return !drains.get(one).isAlive() && drains.get(one).awaitExit(Duration.ZERO) == 0;
    }

    /** Where timing decides which pod is lost, it also decides which budget waits in vain. */
    private static boolean mustFinish(DrainAnswer answer) {
        return answer.blocked().isEmpty()
                && !answer.estimate()
                && answer.lost().stream().allMatch(Obstacle::sure);
    }

    /** By workload, the pods that run on any other node. Those of DaemonSets are left out. */
    private Map<String, Long> running(RandomDrain one, String notOn) {
        return stage.pods(one.name)
                .filter(pod -> Stage.isRunning(pod)
                        && !pod.at("/spec/nodeName").asString("").equals(notOn)
                        && !pod.at("/metadata/ownerReferences/0/kind")
                                .asString("")
                                .equals("DaemonSet"))
                .collect(Collectors.groupingBy(
                        pod -> pod.at("/metadata/labels/app").asString(), Collectors.counting()));
    }

    private static String state(JsonNode pod) {
        return Stream.of("/metadata/name", "/metadata/ownerReferences/0/kind", "/spec/nodeName", "/status/phase")
                .map(field -> pod.at(field).asString("-"))
                .collect(Collectors.joining(" "));
    }
}
