package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.Attempt;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.nodes.NodeInfo;

/**
 * One way in which the scheduler might place some batches. The first trials take the batches as written, smallest first
 * and largest first; the others mix their pods. Each trial has one of three ways to pick a node. All are repeatable.
 */
final class PackingTrial {
    private static final int CANDIDATES = 32;
    private static final Comparator<Resources> BY_SIZE =
            Comparator.comparingLong(Resources::cpu).thenComparingLong(Resources::memory);

    private final Fork fork;
    private final Narrowing narrowing;
    private final NodeInfo[] nodes;
    private final List<Progress> all = new ArrayList<>();
    private final int number;
    private final Random random;
    private final Effort effort;

    private final class Progress {
        final Batch batch;
        final Attempt attempt;
        final Map<Integer, Integer> byNode = new HashMap<>();
        int left;
        int next;

        Progress(Batch batch) {
            effort.prepare(batch.pod(), fork);
            this.batch = batch;
            attempt = narrowing.attempt(batch.pod());
            left = batch.count();
        }

        int on(NodeInfo node) {
            return byNode.getOrDefault(node.index(), 0);
        }
    }

    PackingTrial(Fork cluster, List<Batch> batches, int number, Effort effort) {
        this.fork = new Fork(cluster);
        this.narrowing = new Narrowing(fork);
        this.nodes = fork.nodes().toArray(NodeInfo[]::new);
        this.number = number;
        this.random = new Random(number * 0x9E3779B97F4A7C15L);
        this.effort = effort;
        batches.forEach(batch -> all.add(new Progress(batch)));
    }

    Packing run() {
        List<Progress> open = new ArrayList<>(all);
        if (number == 1 || number == 2) {
            open.sort(Comparator.comparing(
                    one -> one.batch.pod().constraints().requests(), number == 1 ? BY_SIZE : BY_SIZE.reversed()));
        }
        // A pod that found no node may find one once a partner has come, or its spread has evened out.
        while (placeAll(new ArrayList<>(open))) {
            open.removeIf(one -> one.left == 0
                    || (one.batch.pod().constraints().affinity().isEmpty()
                            && one.batch.pod().constraints().spread().isEmpty()));
        }
        return new Packing(fork, all.stream().map(one -> one.byNode).toList(), true);
    }

    private boolean placeAll(List<Progress> open) {
        boolean any = false;
        while (!open.isEmpty()) {
            int chosen = number < 3 ? 0 : random.nextInt(open.size());
            if (open.get(chosen).left > 0 && placeOne(open.get(chosen))) {
                any = true;
            } else {
                open.remove(chosen);
            }
        }
        return any;
    }

    private boolean placeOne(Progress one) {
        Pod pod = one.batch.pod();
        int enough = one.batch.onePer() == null ? CANDIDATES : 1;
        List<NodeInfo> found = new ArrayList<>();
        int tried = 0;
        for (; tried < nodes.length && found.size() < enough; tried++) {
            NodeInfo node = fork.node(nodes[one.next].index());
            one.next = (one.next + 1) % nodes.length;
            if (one.attempt.allows(node) && one.batch.mostOn(fork, node, one.on(node)) > 0) {
                found.add(node);
            }
        }
        // Every batch's filters follow each pod that is assumed.
        effort.spend(tried * Effort.weight(pod) + all.size());
        if (found.isEmpty()) {
            return false;
        }
        NodeInfo node = pick(one, found);
        int generation = fork.assumptions().generation();
        fork.assume(pod, node);
        if (generation != fork.assumptions().generation()) {
            all.forEach(other -> effort.prepare(other.batch.pod(), fork));
        }
        one.byNode.merge(node.index(), 1, Integer::sum);
        one.left--;
        return true;
    }

    /** By default the scheduler spreads a workload's pods, and then prefers the emptiest node. Preferences can pick any. */
    private NodeInfo pick(Progress one, List<NodeInfo> found) {
        int way = number < 3 ? 0 : number % 3;
        if (number >= 3) {
            Collections.shuffle(found, random);
        }
        if (way == 0) {
            int fewest = found.stream().mapToInt(one::on).min().orElseThrow();
            found.removeIf(node -> one.on(node) > fewest);
        }
        return way == 2
                ? found.get(0)
                : NodeSearch.emptiest(found, one.batch.pod().constraints().requests());
    }
}
