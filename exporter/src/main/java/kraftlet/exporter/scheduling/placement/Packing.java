package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;

/**
 * Places several batches together. Nobody controls the order in which their pods reach the scheduler, or which nodes it
 * then prefers. So unless arithmetic shows that every order works, several are tried and the worst stands.
 *
 * @param fork the cluster with the pods on it
 * @param placed for each batch, how many of its pods each node took, by the node's index
 * @param estimate whether an order that was not tried could end otherwise
 */
public record Packing(Fork fork, List<Map<Integer, Integer>> placed, boolean estimate) {
    private static final int FEWEST_TRIALS = 3;
    private static final int MOST_TRIALS = 48;
    private static final long STEPS_FOR_TRIALS = 2_000_000;

    public static Packing of(Fork cluster, List<Batch> batches, Effort effort) {
        List<Batch> wanted = batches.stream().filter(batch -> batch.count() > 0).toList();
        batches.forEach(batch -> effort.prepare(batch.pod(), cluster));
        if (wanted.isEmpty() || isIndifferent(cluster, wanted) || SpareSlots.suffice(cluster, wanted, effort)) {
            return inTurn(new Fork(cluster), batches, effort);
        }
        long start = effort.spent();
        Packing worst = new PackingTrial(cluster, batches, 0, effort).run();
        for (int trial = 1;
                trial < MOST_TRIALS
                        && worst.isWhole(batches)
                        && (trial < FEWEST_TRIALS || effort.spent() - start < STEPS_FOR_TRIALS);
                trial++) {
            Packing other = new PackingTrial(cluster, batches, trial, effort).run();
            worst = other.isWhole(batches) ? worst : other;
        }
        return worst;
    }

    /** One batch whose count no order changes, or several that compete only for room and ask for the same. */
    private static boolean isIndifferent(Fork cluster, List<Batch> batches) {
        Batch first = batches.get(0);
        if (batches.size() == 1) {
            return !Copies.orderMatters(cluster, first.pod(), new Narrowing(cluster).attempt(first.pod()));
        }
        return batches.stream()
                .allMatch(batch -> batch.onePer() == null
                        && Slots.needsOnlyRoom(batch.pod())
                        && batch.pod().constraints().equals(first.pod().constraints())
                        && batch.pod()
                                .spec()
                                .committed()
                                .equals(first.pod().spec().committed()));
    }

    private static Packing inTurn(Fork fork, List<Batch> batches, Effort effort) {
        List<Map<Integer, Integer>> placed = new ArrayList<>();
        for (Batch batch : batches) {
            Map<Integer, Integer> byNode = new HashMap<>();
            List<Integer> counts = batch.count() == 0
                    ? List.of()
                    : batch.place(fork, Map.of(), effort).perNode();
            for (int node = 0; node < counts.size(); node++) {
                if (counts.get(node) > 0) {
                    byNode.put(node, counts.get(node));
                }
            }
            placed.add(byNode);
        }
        return new Packing(fork, placed, false);
    }

    private boolean isWhole(List<Batch> batches) {
        return IntStream.range(0, batches.size())
                .allMatch(i -> total(placed.get(i)) == batches.get(i).count());
    }

    public static int total(Map<Integer, Integer> byNode) {
        return byNode.values().stream().mapToInt(Integer::intValue).sum();
    }
}
