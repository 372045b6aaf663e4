package kraftlet.exporter.diagnosis;

import static kraftlet.exporter.fixtures.Dumps.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Pod;
import org.junit.jupiter.api.Test;

class NarrowingQueueTest {
    private long nanos;

    @Test
    void aNamespaceOfManyCheapPodsIsNotHeldToThePaceOfCostlyOnes() {
        Stream<Item> pods = IntStream.range(0, 100)
                .mapToObj(i -> rejected("p" + i).metadata("namespace: " + (i % 2 == 0 ? "cheap" : "costly")));
        Inventory inventory =
                snapshot(Stream.concat(Stream.of(node("a")), pods).toArray()).inventory();
        NarrowingQueue queue = new NarrowingQueue(
                NarrowingQueue.State.EMPTY, inventory, NOW, new Diagnosis.Budget(Duration.ofNanos(300), () -> nanos));
        List<String> putOff = new ArrayList<>();
        for (Pod pod : inventory.pods()) {
            queue.add(pod, () -> nanos += pod.namespace().equals("cheap") ? 1 : 100, () -> putOff.add(pod.namespace()));
        }

        queue.run();

        assertThat(putOff).hasSize(queue.backlog().pods()).containsOnly("costly");
    }

    @Test
    void replicasFollowTheirFirstSoThatManyNamespacesAreWorkedOffInAFewDiagnoses() {
        Stream<Item> pods = IntStream.range(0, 200)
                .mapToObj(i -> rejected("p" + i).ownedBy("Job", "batch").metadata("namespace: n" + i % 10));
        Inventory inventory =
                snapshot(Stream.concat(Stream.of(node("a")), pods).toArray()).inventory();
        NarrowingQueue.State state = NarrowingQueue.State.EMPTY;
        List<Integer> backlogs = new ArrayList<>();
        for (int round = 0; round < 2; round++) {
            NarrowingQueue queue =
                    new NarrowingQueue(state, inventory, NOW, new Diagnosis.Budget(Duration.ofNanos(594), () -> nanos));
            Set<String> answered = new HashSet<>();
            for (Pod pod : inventory.pods()) {
                queue.add(pod, () -> nanos += answered.add(pod.namespace()) ? 100 : 1, () -> {});
            }
            queue.run();
            backlogs.add(queue.backlog().pods());
            state = queue.state();
        }

        assertThat(backlogs).containsExactly(100, 0);
    }
}
