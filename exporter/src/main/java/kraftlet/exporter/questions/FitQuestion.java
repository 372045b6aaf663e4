package kraftlet.exporter.questions;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.admission.Denial;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.placement.Additions;
import kraftlet.exporter.scheduling.placement.Effort;
import kraftlet.exporter.scheduling.placement.Waiting;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.FitWording;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** Whether some workloads would all run, and if not, how many more nodes would let them. */
final class FitQuestion {
    private final Grounds grounds;
    private final ClusterIndex index;
    private final Application input;
    private final Scenario scenario;
    private final Effort effort;
    private final List<NodeInfo> lacking;
    private final Lazy<List<Key>> unjudged;

    FitQuestion(Grounds grounds, Application input, Scenario scenario, Effort effort) {
        this.grounds = grounds;
        this.index = Additions.withClaims(grounds.index(), input.newClaims());
        this.input = input;
        this.scenario = scenario;
        this.effort = effort;
        lacking = grounds.nodes(scenario.withoutNodes());
        unjudged = new Lazy<>(() -> grounds.inventory().pods().stream()
                .filter(pod -> pod.isUnjudged() && pod.isBound() && !pod.isFinished())
                .map(Pod::key)
                .sorted()
                .toList());
    }

    /** One for each workload, in order. */
    List<FitAnswer> answers() {
        Apply asItIs = apply(null, 0);
        long cost = effort.spent();
        NodeInfo like = asItIs.shortfall() > 0 || scenario.addNodes() > 0 ? bestNode(asItIs) : null;
        Apply asked = like == null || scenario.addNodes() == 0 ? asItIs : apply(like, scenario.addNodes());
        if (scenario.addNodes() > 0) {
            asked.notes.add(
                    like == null
                            ? "No node suits the pod, so there is none to add more of."
                            : "The answer is for a cluster with " + Text.count(scenario.addNodes(), "more node")
                                    + " like " + like.name() + ".");
        }
        if (!input.applicants().stream().allMatch(Applicant::isInstance)) {
            asked.notes.addAll(input.admission().notes());
        }
        Lazy<Optional<FitAnswer.MoreNodes>> needed =
                new Lazy<>(() -> Optional.ofNullable(like).map(node -> nodesNeeded(asked, node, cost)));
        return asked.rollouts.stream()
                .map(rollout -> answer(asked, rollout, needed))
                .toList();
    }

    private Apply apply(@Nullable NodeInfo like, int added) {
        Fork fork = like == null ? new Fork(index) : Additions.withNodes(index, like, added);
        effort.spend(lacking.size() * (long) fork.nodes().size());
        lacking.forEach(node -> fork.removeNode(requireNonNull(fork.node(node.name()))));
        List<Pod> displaced = lacking.stream()
                .flatMap(node -> node.pods().stream())
                .filter(pod -> pod.controller() != null && !pod.isDaemon() && !pod.isStatic() && Waiting.isWaiting(pod))
                .toList();
        return new Apply(grounds, input, fork, displaced, like != null, effort);
    }

    /** For the first workload that falls short, or else the first. Where its zone matters, the one whose like helps most. */
    private @Nullable NodeInfo bestNode(Apply apply) {
        Rollout first = apply.rollouts.stream()
                .filter(rollout -> apply.shortfall(rollout) > 0)
                .findFirst()
                .orElse(apply.rollouts.get(0));
        Fork whole = new Fork(index);
        List<NodeInfo> best = Additions.best(whole, new Rollout(first.applicant, whole, input.newClaims()).last());
        Map<NodeInfo, Integer> left = new HashMap<>();
        return best.stream()
                .min(Comparator.comparing(node ->
                        left.computeIfAbsent(node, like -> apply(like, 1).shortfall())))
                .orElse(null);
    }

    /**
     * The fewest further nodes that leave no pod out, or null if more do not help. Each guess supposes that further nodes
     * take as many pods as the last did, so that two or three guesses usually settle it.
     */
    private FitAnswer.@Nullable MoreNodes nodesNeeded(Apply asked, NodeInfo like, long cost) {
        if (asked.rollouts.stream().anyMatch(rollout -> rollout.shortOfAdmission || rollout.refusal != null)) {
            return null;
        }
        int most = Scenario.MOST_NODES - scenario.addNodes();
        Apply below = asked;
        int tooFew = 0;
        int enough = most + 1;
        int guess = 1;
        int step = 1;
        while (tooFew + 1 < enough
                && effort.hasLeft(
                        2 * cost * (1 + guess / Math.max(1, index.nodes().size())))) {
            Apply tried = apply(like, scenario.addNodes() + guess);
            if (tried.shortfall() == 0) {
                enough = guess;
                guess = Math.max((tooFew + enough) / 2, enough - step);
                step *= 2;
                continue;
            }
            int gained = below.shortfall() - tried.shortfall();
            if (enough > most && gained <= 0 && tried.others <= below.others) {
                return null;
            }
            long further = gained <= 0 ? guess : ((long) tried.shortfall() * (guess - tooFew) + gained - 1) / gained;
            tooFew = guess;
            below = tried;
            guess = (int) Math.min(enough - 1, guess + further);
        }
        return tooFew + 1 == enough && enough <= most ? new FitAnswer.MoreNodes(enough, like.name()) : null;
    }

    private FitAnswer answer(Apply apply, Rollout rollout, Lazy<Optional<FitAnswer.MoreNodes>> needed) {
        Tally tally = apply.tally(rollout);
        Fork state = apply.packing.fork();
        Pod pod = tally.batch().pod();
        boolean makesPods = rollout.kept.size() < rollout.wanted;
        boolean enough = tally.copies() >= rollout.wanted && rollout.refusal == null;
        List<String> doubts = new ArrayList<>(makesPods ? rollout.doubts : List.of());
        doubts.addAll(input.objects().doubts(!makesPods));
        List<String> notes = new ArrayList<>(rollout.notes);
        boolean served = !makesPods || rollout.denial != null || Schedulers.isServed(pod, index, grounds.now(), notes);

        if (makesPods && rollout.denial == null) {
            Fit first = new Narrowing(apply.fork).of(pod);
            if (first instanceof Fit.Fits && !first.isCertain()) {
                doubts.add(FitWording.remarks(first));
            }
            noteUnjudged(rollout, doubts, notes);
        }
        boolean estimate = apply.packing.estimate()
                || tally.more().estimate()
                || tally.stalled()
                || (!enough && dependsOnTiming(apply, rollout, tally));
        NodeSet down = state.nodes().where(node -> !node.node().ready() && tally.perNode()[node.index()] > 0);
        if (!down.isEmpty()) {
            notes.add("Some copies would go to a node that is not Ready, since no taint keeps them off: "
                    + Phrases.some(down) + ".");
        }
        if (estimate) {
            notes.add("The count is an estimate: it can depend on timing, and on which nodes the scheduler picks.");
        }
        boolean mayBeLetIn = !rollout.applicant.decision().doubts().isEmpty()
                && (tally.denial() != null
                        || !pod.spec().launch().runtimeClass().isEmpty());
        boolean known = served
                && !grounds.stale()
                && (enough
                        ? doubts.isEmpty() && grounds.allowsYes()
                        : grounds.allNodes() && !mayBeLetIn && tally.copies() < FitAnswer.MOST_COPIES);
        NextCopy next = new NextCopy(state, tally);
        NextCopy.Stop stop = next.stop(grounds.allNodes());
        return new FitAnswer(
                rollout.applicant.subject(),
                !known ? Outcome.UNKNOWN : enough ? Outcome.YES : Outcome.NO,
                grounds.stale(),
                rollout.wanted,
                tally.copies(),
                estimate || apply.approximate || rollout.approximate,
                stop.cause(),
                stop.words(),
                stop.bound(),
                next.verdicts(),
                Stream.of(grounds.notes(), doubts, notes, apply.notes)
                        .flatMap(List::stream)
                        .filter(note -> !note.isEmpty())
                        .distinct()
                        .toList(),
                known && !enough ? needed.get().orElse(null) : null);
    }

    /**
     * A quota is counted anew whenever a pod goes, which can wipe out the charge for one that has just come. And old pods
     * that are still there can let a new one past its spread or its affinity.
     */
    private boolean dependsOnTiming(Apply apply, Rollout rollout, Tally tally) {
        Denial denial = tally.denial();
        if (denial == null) {
            return !rollout.leaving.isEmpty() && Effort.terms(tally.batch().pod()) > 0;
        }
        return input.admission().changesLimits()
                || (denial.reason() == Denial.Reason.QUOTA
                        && !denial.equals(rollout.applicant.decision().denial())
                        && apply.rollouts.stream().anyMatch(one -> !one.leaving.isEmpty()));
    }

    /** One tenant's oversized pod leaves only that tenant's answers open. */
    private void noteUnjudged(Rollout rollout, List<String> doubts, List<String> notes) {
        if (!rollout.applicant.isInstance()) {
            String namespace = rollout.last().pod().namespace();
            List<Key> cut = unjudged.get();
            if (!cut.isEmpty()) {
                (cut.stream().anyMatch(key -> key.namespace().equals(namespace)) ? doubts : notes)
                        .add(
                                "Some running pods were too large to keep whole, so their anti-affinity and host ports are not counted: "
                                        + Phrases.some(cut) + ".");
            }
        }
    }
}
