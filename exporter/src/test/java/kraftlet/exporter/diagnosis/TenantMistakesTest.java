package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.BACKING_OFF;
import static kraftlet.exporter.diagnosis.Statuses.CREATING;
import static kraftlet.exporter.diagnosis.Statuses.NO_SECRET;
import static kraftlet.exporter.diagnosis.Statuses.TYPO;
import static kraftlet.exporter.diagnosis.Statuses.born;
import static kraftlet.exporter.diagnosis.Statuses.condition;
import static kraftlet.exporter.diagnosis.Statuses.conditions;
import static kraftlet.exporter.diagnosis.Statuses.restarts;
import static kraftlet.exporter.diagnosis.Statuses.runningFor;
import static kraftlet.exporter.diagnosis.Statuses.uid;
import static kraftlet.exporter.diagnosis.Statuses.up;
import static kraftlet.exporter.diagnosis.Statuses.warning;
import static kraftlet.exporter.fixtures.Dumps.KRAFTLET;
import static kraftlet.exporter.fixtures.Dumps.MANAGED;
import static kraftlet.exporter.fixtures.Dumps.bound;
import static kraftlet.exporter.fixtures.Dumps.instance;
import static kraftlet.exporter.fixtures.Dumps.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.fixtures.Dumps.Item;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded histories in which only tenants make mistakes, on the same nodes and with the same image as their healthy neighbours. */
class TenantMistakesTest {
    private static final List<Item> NODES =
            List.of(node("k").labels(KRAFTLET), node("other").labels(KRAFTLET));
    private static final String APP = "name: app, image: r.example/app";

    /** A mistake: what the pod says, what its container reports, and the Event that tells more, if any. */
    private record Mistake(String spec, String phase, String state, String reason, String message) {}

    private static final List<Mistake> MISTAKES = List.of(
            new Mistake("", "Pending", TYPO, "", ""),
            new Mistake(
                    "",
                    "Pending",
                    "state: {waiting: {reason: ImagePullBackOff}}",
                    "Failed",
                    "Failed to pull image \"r.example/app\": 401 Unauthorized"),
            new Mistake(
                    "volumes: [{name: creds, secret: {secretName: db-pass}}]",
                    "Pending",
                    CREATING,
                    "FailedMount",
                    NO_SECRET),
            new Mistake(
                    "containers: [{" + APP + ", envFrom: [{secretRef: {name: s}}]}]",
                    "Pending",
                    "",
                    "MandatorySecretNotFound",
                    "secret \"s\" not found"),
            new Mistake(
                    "containers: [{" + APP + ", resources: {limits: {memory: 512m}}}]",
                    "Pending",
                    CREATING,
                    "FailedCreatePodSandBox",
                    "cannot start a stopped process"),
            new Mistake(
                    "containers: [{" + APP + ", readinessProbe: {}}]",
                    "Running",
                    "ready: false, " + runningFor(9000),
                    "Unhealthy",
                    "Readiness probe failed"),
            new Mistake("", "Running", BACKING_OFF + restarts(30, 3100, 3099), "", ""),
            new Mistake(
                    "",
                    "Pending",
                    "state: {waiting: {reason: CreateContainerError, message: no command specified}}",
                    "",
                    ""));

    static IntStream seeds() {
        return IntStream.range(0, 24);
    }

    private static Stream<Object> objects(int tenant, Mistake mistake, boolean withEvent) {
        String in = "namespace: t" + tenant;
        Item pod = born(bound("p", "k"), "p" + tenant, 9000)
                .metadata(in)
                .labels(MANAGED)
                .spec("containers: [{" + APP + "}]")
                .status("phase: " + mistake.phase)
                .status(conditions(condition("Ready", "False", "", 9000)));
        if (!mistake.spec.isEmpty()) {
            pod.spec(mistake.spec);
        }
        if (!mistake.state.isEmpty()) {
            pod.status("containerStatuses: [{name: app, " + mistake.state + "}]");
        }
        Item instance =
                instance("p").metadata(in).status(conditions(condition("Ready", "False", "Provisioning", 9000)));
        String event = warning(uid("p" + tenant, 9000), mistake.reason, mistake.message, 9, 3010)
                .replace("namespace: apps", in);
        return Stream.<Object>of(pod, instance, event).limit(withEvent && !mistake.reason.isEmpty() ? 3 : 2);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noRestartNoExpiredEventAndNoNumberOfTenantsMakesAMistakeThePlatforms(int seed) {
        Random random = new Random(seed);
        List<Mistake> made = new ArrayList<>();
        Set<Integer> expired = new HashSet<>();
        Map<String, Fault> known = new HashMap<>();
        History history = new History();
        Item neighbour = up("well", 9000).labels(MANAGED).spec("nodeName: other, containers: [{" + APP + "}]");

        for (long time = 3000; time > 0; time -= 1 + random.nextInt(200)) {
            switch (random.nextInt(4)) {
                case 0 -> {
                    history = new History();
                    known.clear();
                }
                case 1 -> expired.add(random.nextInt(made.size() + 1));
                // Half of the tenants make the very same mistake.
                default -> made.add(MISTAKES.get((random.nextBoolean() ? seed : random.nextInt(99)) % MISTAKES.size()));
            }
            Object[] items = Stream.concat(
                            Stream.of(neighbour),
                            IntStream.range(0, made.size())
                                    .boxed()
                                    .flatMap(i -> objects(i, made.get(i), !expired.contains(i))))
                    .toArray();

            List<Finding> findings = history.among(NODES, time, items).findings();

            assertThat(findings).hasSameSizeAs(made);
            for (Finding finding : findings) {
                assertThat(finding.fault())
                        .as(finding.words().explanation())
                        .isNotEqualTo(Fault.PLATFORM)
                        .isEqualTo(known.computeIfAbsent(finding.key().namespace(), unused -> finding.fault()));
            }
        }
    }
}
