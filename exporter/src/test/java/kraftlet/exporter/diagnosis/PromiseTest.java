package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.born;
import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.exit;
import static kraftlet.exporter.diagnosis.Statuses.ownedBy;
import static kraftlet.exporter.diagnosis.Statuses.podIn;
import static kraftlet.exporter.diagnosis.Statuses.runningFor;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.ago;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.lostNode;
import static kraftlet.exporter.fixtures.Dumps.node;
import static kraftlet.exporter.fixtures.Dumps.object;
import static kraftlet.exporter.fixtures.Dumps.pod;
import static kraftlet.exporter.fixtures.Dumps.rejected;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.report.Report;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Everything that is wanted is running, within its grace, or a finding: on seeded clusters whose states need make no sense. */
class PromiseTest {
    private static final long GRACE = Diagnosis.DEFAULT.grace().toSeconds();
    private static final List<String> CONTROLLERS =
            List.of("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job");
    private static final List<String> REASONS = List.of(
            "ContainerCreating",
            "PodInitializing",
            "CrashLoopBackOff",
            "ErrImagePull",
            "CreateContainerConfigError",
            "RunContainerError",
            "Standby",
            "NeverHeardOf");

    /** One subject's life: what it is, and the state that it has been in since some time. */
    private static final class Life {
        final String kind;
        final String name;
        List<Item> objects = List.of();
        boolean down;
        long since;

        Life(String kind, String name) {
            this.kind = kind;
            this.name = name;
        }

        void change(Random random, long time) {
            boolean wanted = random.nextInt(6) > 0;
            boolean runs = wanted && random.nextInt(4) == 0;
            if (!(down && wanted && !runs)) {
                since = time;
            }
            down = wanted && !runs;
            boolean hasObject = !List.of("Pod", "Operator").contains(kind);
            List<Item> items = new ArrayList<>();
            if (wanted && !kind.equals("WorkloadDeployment") && (runs || !hasObject || random.nextInt(4) > 0)) {
                Item pod = runs ? up(name, time) : notRunning(random, name, time, kind.equals("Instance"));
                items.add(kind.equals("Pod") ? pod : ownedBy(pod, kind, name));
            }
            if (hasObject) {
                items.add(born(describe(random, wanted, runs, items.size()), name, 9000));
            }
            objects = items;
        }

        private Item describe(Random random, boolean wanted, boolean runs, int pods) {
            int desired = wanted ? 1 : 0;
            return switch (kind) {
                case "Instance" ->
                    instance(name)
                            .spec("runtime: {class: " + (name.hashCode() % 2 == 0 ? "unikernel" : "other")
                                    + ", sandbox: {}}")
                            .status("suspended: " + !wanted)
                            .status(conditions(
                                    condition("Ready", runs ? "True" : "False", any(random, REASONS), since)));
                case "WorkloadDeployment" ->
                    object(kind, name)
                            .status("desiredReplicas: %d, replicas: %d, readyReplicas: %<d"
                                    .formatted(desired, runs ? 1 : 0));
                default ->
                    object(kind, name)
                            .metadata("generation: 1")
                            .spec("replicas: %d, parallelism: %<d".formatted(desired))
                            .status(
                                    "observedGeneration: 1, startTime: %s, desiredNumberScheduled: %d, replicas: %d, active: %<d, currentNumberScheduled: %<d"
                                            .formatted(ago(9000), desired, pods));
            };
        }
    }

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Item notRunning(Random random, String name, long time, boolean ofInstance) {
        String state = any(
                random,
                List.of(
                        "state: {waiting: {reason: " + any(random, REASONS) + "}}",
                        "state: " + exit(random.nextInt(2), time, time),
                        runningFor(time),
                        "state: {}"));
        return switch (random.nextInt(5)) {
            case 0 ->
                born(pod(name), name, time)
                        .spec(any(
                                random,
                                List.of("schedulerName: other", "schedulingGates: [{name: g}]", "priority: 0")));
            case 1 ->
                born(rejected(name, time), name, time)
                        .spec(any(random, List.of("nodeSelector: {a: b}", "priority: 0")));
            default ->
                podIn(
                                any(
                                        random,
                                        ofInstance
                                                ? List.of("Pending", "Running", "Unknown", "Failed", "Succeeded")
                                                : List.of("Pending", "Running", "Unknown")),
                                name,
                                time,
                                state + ", ready: " + random.nextBoolean() + ", restartCount: " + random.nextInt(5))
                        .spec("nodeName: " + any(random, List.of("k", "k", "lost")))
                        .spec("restartPolicy: " + any(random, List.of("Always", "Never")))
                        .status(conditions(condition(
                                "Ready", any(random, List.of("False", "Unknown")), any(random, REASONS), time)));
        };
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("promise.seeds", 20));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatIsDownIsAFindingAndWhatRunsOrIsNotWantedIsNone(int seed) {
        Random random = new Random(seed);
        List<String> kinds = Stream.concat(
                        CONTROLLERS.stream(),
                        Stream.of("Instance", "Instance", "WorkloadDeployment", "Pod", "Operator"))
                .toList();
        List<Life> lives = IntStream.range(0, 20)
                .mapToObj(i -> new Life(kinds.get(i % kinds.size()), "s" + i))
                .toList();
        List<Item> nodes = List.of(node("k").labels(KRAFTLET), lostNode("lost", 9000));
        History history = new History();
        int findings = 0;

        for (long time = 3000; time > 0; time -= 1 + random.nextInt(120)) {
            for (Life life : lives) {
                if (life.since == 0 || random.nextInt(8) == 0) {
                    life.change(random, time);
                }
            }
            Report report = history.among(
                    nodes,
                    time,
                    lives.stream().flatMap(life -> life.objects.stream()).toArray());

            for (Life life : lives) {
                boolean found = report.findings().stream()
                        .anyMatch(finding -> finding.key().name().equals(life.name));
                if (!life.down || life.since - time >= GRACE) {
                    assertThat(found)
                            .as("%d s ago, since %d: %s", time, life.since, life.objects)
                            .isEqualTo(life.down);
                }
            }
            findings += report.findings().size();
        }
        assertThat(findings).isPositive();
    }
}
