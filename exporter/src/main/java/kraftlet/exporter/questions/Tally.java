package kraftlet.exporter.questions;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kraftlet.exporter.admission.Denial;
import kraftlet.exporter.admission.QuotaLedger;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.placement.Batch;
import kraftlet.exporter.scheduling.placement.Copies;
import kraftlet.exporter.scheduling.placement.Effort;
import org.jspecify.annotations.Nullable;

/**
 * How many copies of one workload would run in some state of the cluster, and what stops the next.
 *
 * @param perNode by the node's index
 * @param denial null unless it is admission that stops the next
 * @param refused whether the denial is of the apply itself, and not of a pod
 * @param stalled whether the state is a step of its rolling update, which it would not get past
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and has an entry for every node.
record Tally(
        int copies,
        int[] perNode,
        Batch batch,
        Copies.Placed more,
        @Nullable Denial denial,
        boolean refused,
        boolean stalled) {
    /**
     * Counts on from what is placed already, and changes neither the fork nor the ledger.
     *
     * @param placed for each of the rollout's batches, as in {@link Packing}
     */
    static Tally of(
            Rollout rollout,
            List<Map<Integer, Integer>> placed,
            Fork state,
            QuotaLedger ledger,
            boolean stalled,
            Effort effort) {
        int[] perNode = new int[state.nodeIndex().size()];
        rollout.kept.forEach(
                pod -> perNode[requireNonNull(state.node(pod.nodeName())).index()]++);
        placed.forEach(byNode -> byNode.forEach((node, count) -> perNode[node] += count));
        int have = Arrays.stream(perNode).sum();
        // A pod that is kept to its own volume cannot be made up for by one with a new volume.
        int next = IntStream.range(0, placed.size() - 1)
                .filter(i -> placed.get(i).isEmpty())
                .findFirst()
                .orElse(placed.size() - 1);
        QuotaLedger.Room quota = rollout.quota(ledger, next);
        int room = Math.max(0, FitAnswer.MOST_COPIES - have);
        Batch batch = rollout.batches.get(next).times(Math.min(next < placed.size() - 1 ? 0 : room, quota.copies()));
        Copies.Placed more = batch.place(new Fork(state), placed.get(next), effort);
        for (int node = 0; node < more.perNode().size(); node++) {
            perNode[node] += more.perNode().get(node);
        }
        return new Tally(
                have + more.total(),
                perNode,
                batch,
                more,
                more.total() == quota.copies() && more.total() < room ? quota.denial() : null,
                rollout.refusal != null,
                stalled);
    }
}
