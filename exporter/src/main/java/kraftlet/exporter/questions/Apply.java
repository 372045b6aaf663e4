package kraftlet.exporter.questions;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import kraftlet.exporter.admission.QuotaLedger;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.placement.Effort;
import kraftlet.exporter.scheduling.placement.Packing;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;
import kraftlet.exporter.scheduling.placement.Waiting;

/** Applies a question's workloads to a fork: admission first, then placement, then the steps of each rolling update. */
final class Apply {
    /** Of a rolling update's old pods, how many are tried as the last to go. */
    private static final int LAST_PODS = 4;

    final List<Rollout> rollouts = new ArrayList<>();

    final List<String> notes = new ArrayList<>();
    final Packing packing;

    /** The cluster before any of the new pods is placed. */
    final Fork fork;

    /** How many pods that were waiting, or lost their node, came first. */
    int others;

    /** Whether it is a guess which room other pods take or leave. */
    boolean approximate;

    /** For each rollout, where the packing put its batches. */
    private final Map<Rollout, List<Map<Integer, Integer>>> placed = new HashMap<>();

    private final Map<Rollout, Stall> stalls = new HashMap<>();

    private final QuotaLedger ledger;
    private final Effort effort;

    /**
     * @param displaced the pods of the nodes that the fork lacks
     * @param grown whether it has nodes that the cluster does not
     */
    Apply(Grounds grounds, Application input, Fork fork, List<Pod> displaced, boolean grown, Effort effort) {
        this.fork = fork;
        this.ledger = input.admission().ledger();
        this.effort = effort;
        for (Applicant applicant : input.applicants()) {
            effort.spend((long) (1 + applicant.template().claimTemplates().size())
                            * Math.min(applicant.wanted(), FitAnswer.MOST_COPIES)
                    + fork.nodes().size());
            Rollout rollout = new Rollout(applicant, fork, input.newClaims());
            rollout.refusal = applicant.refusal() != null
                    ? applicant.refusal()
                    : input.objects().denial();
            rollout.denial = rollout.refusal != null ? rollout.refusal : rollout.denial;
            rollout.newClaims.forEach(claim -> rollout.deny(input.admission().check(claim)));
            effort.spend(100L
                    * (rollout.batches.size() + rollout.leaving.size())
                    * input.admission().rules(applicant.template().pod().namespace()));
            rollouts.add(rollout);
        }
        List<Pod> leaving =
                rollouts.stream().flatMap(rollout -> rollout.leaving.stream()).toList();
        List<Pod> vacating = rollouts.stream()
                .flatMap(rollout -> rollout.vacating().stream())
                .toList();
        approximate = vacating.size() < leaving.size();
        fork.remove(vacating);
        leaving.forEach(ledger::release);
        if (!leaving.isEmpty()) {
            doubtFreedQuota(grounds.inventory());
        }
        letOthersGoFirst(grounds, input.own(), displaced, grown || !leaving.isEmpty());
        rollouts.forEach(rollout -> rollout.takeQuota(ledger));
        packing = Packing.of(
                fork,
                rollouts.stream().flatMap(rollout -> rollout.batches.stream()).toList(),
                effort);
        int from = 0;
        for (Rollout rollout : rollouts) {
            placed.put(rollout, packing.placed().subList(from, from + rollout.batches.size()));
            from += rollout.batches.size();
        }
        if (shortfall() == 0) {
            checkRollingUpdates();
        }
    }

    /** How many of the wanted pods would not run. */
    int shortfall() {
        return rollouts.stream().mapToInt(this::shortfall).sum();
    }

    int shortfall(Rollout rollout) {
        Stall stall = stalls.get(rollout);
        int running = rollout.kept.size()
                + requireNonNull(placed.get(rollout)).stream()
                        .mapToInt(Packing::total)
                        .sum();
        return stall != null ? stall.lacking : Math.max(0, Math.min(FitAnswer.MOST_COPIES, rollout.wanted) - running);
    }

    /** Counted anew on each call, since a tally holds up to 10,000 further copies and a manifest has many workloads. */
    Tally tally(Rollout rollout) {
        Stall stall = stalls.get(rollout);
        return stall == null
                ? Tally.of(rollout, requireNonNull(placed.get(rollout)), packing.fork(), ledger, false, effort)
                : Tally.of(rollout, List.of(Map.of()), stall.step.state, stall.step.quotas, true, effort);
    }

    private void doubtFreedQuota(Inventory inventory) {
        Set<ObjectRef> own =
                rollouts.stream().map(one -> one.applicant.template().ref()).collect(Collectors.toSet());
        Map<String, ObjectRef> rivals = inventory.controllers().stream()
                .filter(one -> one.awaitsQuota() && !own.contains(one.workload()))
                .sorted(Comparator.comparing(PodController::key))
                .collect(Collectors.toMap(one -> one.key().namespace(), PodController::workload, (one, other) -> one));
        for (Rollout rollout : rollouts) {
            ObjectRef rival = rivals.get(rollout.last().pod().namespace());
            if (rival != null && !rollout.leaving.isEmpty()) {
                rollout.doubts.add(
                        "The quota that its old pods free may go first to " + rival + ", which waits for some.");
            }
        }
    }

    private void letOthersGoFirst(Grounds grounds, Set<Key> own, List<Pod> displaced, boolean roomAppears) {
        List<RuntimeRoom> rooms = grounds.rooms();
        List<Pod> again =
                displaced.stream().filter(pod -> !own.contains(pod.key())).toList();
        int moved = Waiting.assume(fork, again, rooms, effort);
        if (!again.isEmpty()) {
            notes.add("Of the " + Text.count(again.size(), "pod") + " that would lose their node, " + moved
                    + " would take room elsewhere first.");
        }
        int promised = rooms.stream()
                .mapToInt(room -> Waiting.assumeInstances(fork, room, key -> !own.contains(key), effort))
                .sum();
        if (promised > 0 && rollouts.stream().anyMatch(rollout -> rollout.applicant.room() != null)) {
            notes.add("Room for " + Text.count(promised, "waiting Instance") + " is promised, and is not offered.");
        }
        List<Pod> queued = grounds.queued(roomAppears).stream()
                .filter(pod -> !own.contains(pod.key()))
                .toList();
        int unblocked = Waiting.assume(fork, queued, rooms, effort);
        if (unblocked > 0) {
            notes.add("Of the pods that wait for a node, " + unblocked + " would take room first.");
        }
        others = moved + promised + unblocked;
        approximate |= moved + unblocked > 0;
    }

    /**
     * A rolling update keeps old pods until new ones are ready, so it can stall although its end would fit. It is
     * tightest at its first step or at its last. One that cannot begin may yet get the room that another leaves.
     */
    private void checkRollingUpdates() {
        List<Rollout> rolling = rollouts.stream()
                .filter(rollout -> rollout.alwaysReady() > rollout.kept.size())
                .toList();
        List<Rollout> waiting = new ArrayList<>(rolling);

        for (int before = -1; !waiting.isEmpty() && waiting.size() != before; ) {
            before = waiting.size();
            Step first = new Step();
            waiting.forEach(rollout -> first.revert(rollout, atFirst(rollout)));
            stalls.clear();
            waiting.forEach(rollout -> first.require(
                    rollout, rollout.alwaysReady() - atFirst(rollout).size() + 1));
            waiting.retainAll(stalls.keySet());
        }
        for (Rollout rollout : rolling) {
            Map<String, Pod> byNode = rollout.applicant.outdated().stream()
                    .collect(Collectors.toMap(Pod::nodeName, pod -> pod, (one, other) -> one, TreeMap::new));
            byNode.values().stream().limit(LAST_PODS).forEach(pod -> {
                Step last = new Step();
                last.revert(rollout, List.of(pod));
                last.require(rollout, rollout.alwaysReady());
            });
        }
    }

    /** The old pods that cannot go until a new one is ready. */
    private static List<Pod> atFirst(Rollout rollout) {
        List<Pod> old = rollout.applicant.outdated();
        return old.subList(0, Math.min(old.size(), rollout.alwaysReady() - rollout.kept.size()));
    }

    /** A step that a rolling update would not get past, and for how many new pods it lacks room there. */
    private record Stall(Step step, int lacking) {}

    /** The cluster as it ends, but with some rolling updates under way. */
    private final class Step {
        private final Fork state = new Fork(packing.fork());
        private final QuotaLedger quotas = ledger.copy();

        void revert(Rollout rollout, List<Pod> old) {
            effort.spend(state.nodes().size() + state.assumptions().pods().size() + old.size());
            state.remove(rollout.last().pod());
            rollout.charge(quotas, 0, -rollout.last().count());
            for (Pod pod : old) {
                quotas.charge(pod, List.of(), 1);
                NodeInfo node = state.node(pod.nodeName());
                if (node != null) {
                    state.assume(pod, node);
                }
            }
        }

        void require(Rollout rollout, int newPods) {
            int missing = newPods - rollout.kept.size();
            int made = rollout.last()
                    .times(Math.min(missing, rollout.quota(quotas, 0).copies()))
                    .place(new Fork(state), Map.of(), effort)
                    .total();
            if (made < missing) {
                stalls.putIfAbsent(rollout, new Stall(this, missing - made));
            }
        }
    }
}
