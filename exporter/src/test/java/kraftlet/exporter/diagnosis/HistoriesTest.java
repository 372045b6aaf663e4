package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.diagnosis.Statuses.*;
import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded random lives of one instance or replica, a diagnosis every few seconds. */
class HistoriesTest {
    private static final int START = 1500;

    private enum Life {
        INSTANCE_WITH_OBJECT,
        INSTANCE_WITHOUT_OBJECT,
        REPLICA
    }

    static IntStream seeds() {
        return IntStream.range(0, 30);
    }

    private static String name(Life kind, long born) {
        return kind == Life.REPLICA ? "p" + born : "p";
    }

    /** The Instance's Ready transition is renewed with each pod, so that only memory can keep the clock. */
    private static Object[] cluster(Life kind, Item pod, String ready, long changed) {
        return switch (kind) {
            case REPLICA -> new Object[] {ownedBy(pod, "ReplicaSet", "web")};
            case INSTANCE_WITHOUT_OBJECT -> new Object[] {pod.labels(MANAGED)};
            case INSTANCE_WITH_OBJECT ->
                new Object[] {
                    pod, born(instance("p"), "i", START).status(conditions(condition("Ready", ready, "", changed)))
                };
        };
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatNeverRunsIsAFindingWithoutAGapAndWithOneStart(int seed) {
        Random random = new Random(seed);
        Life kind = Life.values()[seed % 3];
        History history = new History();
        long born = START;
        int stage = 2;
        history.at(START - 70, cluster(kind, creating(name(kind, born), born), "False", born));
        for (long time = START - 80; time > 0; time -= 1 + random.nextInt(60)) {
            if (random.nextInt(3) == 0) {
                born = time;
                stage = 0;
            }
            stage += random.nextInt(2);
            String name = name(kind, born);
            Item pod = switch (stage) {
                case 0 -> born(pod(name), name, born);
                case 1 -> born(rejected(name, born), name, born).spec("nodeSelector: {pool: none}");
                case 2 -> creating(name, born);
                case 3 -> creating(name, born).status("reason: ProviderFailed");
                default -> podIn("Pending", name, born, "state: " + exit(1, time, time));
            };

            assertThat(history.findingsAt(time, cluster(kind, pod, "False", born)))
                    .singleElement()
                    .asString()
                    .matches("\\w+ (platform|unknown) " + START + "(/.*)?");
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatStartsWithinTheGraceIsNeverAFindingHoweverOftenItIsReplaced(int seed) {
        Random random = new Random(seed);
        Life kind = Life.values()[seed % 3];
        History history = new History();
        for (long born = START; born > 200; born -= 60 + random.nextInt(100)) {
            String name = name(kind, born);
            long started = born - 10 - random.nextInt(45);
            String running = runningFor(started) + (random.nextBoolean() ? "" : restarts(1, born - 5, born - 6));
            Item up = podIn("Running", name, born, running);

            assertThat(history.findingsAt(born, cluster(kind, born(pod(name), name, born), "False", born)))
                    .isEmpty();
            assertThat(history.findingsAt(born - 4, cluster(kind, creating(name, born), "False", born)))
                    .isEmpty();
            assertThat(history.findingsAt(started, cluster(kind, up, "True", started)))
                    .isEmpty();
            up.metadata("deletionTimestamp: " + ago(started - 30));
            assertThat(history.findingsAt(started - 1, cluster(kind, up, "True", started)))
                    .isEmpty();
        }
    }
}
