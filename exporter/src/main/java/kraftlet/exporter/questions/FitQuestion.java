package kraftlet.exporter.questions;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.admission.Admission;
import kraftlet.exporter.admission.ObjectCounts;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.placement.Additions;
import kraftlet.exporter.scheduling.placement.Effort;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;
import kraftlet.exporter.scheduling.placement.Waiting;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.wording.FitWording;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** Whether some workloads would all run, and if not, how many more nodes would let them. */
final class FitQuestion {
    /**
     * What is asked, once admission has seen it.
     *
     * @param newClaims the manifest's claims that the cluster lacks
     * @param ownInstances the Instances that its Workloads have already
     * @param awaitingQuota the other workloads that a quota keeps short of pods
     */
    record Input(
            List<Applicant> applicants,
            List<RuntimeRoom> rooms,
            Admission admission,
            ObjectCounts objects,
            List<Claim> newClaims,
            Set<Key> ownInstances,
            List<ObjectRef> awaitingQuota) {}

    private final ClusterIndex index;
    private final Input input;
    private final Scenario scenario;
    private final Freshness freshness;
    private final Instant now;
    private final Effort effort;
    private final List<NodeInfo> lacking = new ArrayList<>();
    private final Lazy<List<Key>> unjudged;

    FitQuestion(ClusterIndex cluster, Input input, Scenario scenario, Report report, Effort effort) {
        this.index = Additions.withClaims(
                cluster,
                input.newClaims().stream()
                        .filter(claim -> {
                            StorageClass storageClass = cluster.storage().classOf(claim);
                            return storageClass != null && storageClass.waitsForConsumer();
                        })
                        .toList());
        this.input = input;
        this.scenario = scenario;
        this.freshness = Freshness.of(report, cluster.snapshot());
        this.now = report.time();
        this.effort = effort;
        this.unjudged = new Lazy<>(() -> cluster.snapshot().inventory().pods().stream()
                .filter(pod -> pod.isUnjudged() && pod.isBound() && !pod.isFinished())
                .map(Pod::key)
                .sorted()
                .toList());
        for (String name : new LinkedHashSet<>(scenario.withoutNodes())) {
            List<NodeInfo> meant = DrainQuestion.meant(
                    index,
                    input.rooms().stream().map(RuntimeRoom::runtime).toList(),
                    name.replaceFirst("^(no|nodes?)/", ""));
            // Stale data cannot show that a node does not exist.
            if (meant.isEmpty() && !freshness.stale()) {
                throw new BadInputException("the cluster has no node " + SizedInstance.echo(name));
            }
            meant.stream().filter(node -> !lacking.contains(node)).forEach(lacking::add);
        }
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
        asked.notes.addAll(
                input.applicants().stream().allMatch(Applicant::isInstance)
                        ? List.of()
                        : input.admission().notes());
        List<FitAnswer> answers = asked.rollouts.stream()
                .map(rollout -> answer(asked, rollout, asked.tally(rollout)))
                .toList();
        int more = like != null && answers.stream().anyMatch(answer -> answer.outcome() == Outcome.NO)
                ? nodesNeeded(asked, like, cost)
                : 0;
        return like == null || more == 0
                ? answers
                : answers.stream()
                        .map(answer -> answer.outcome() == Outcome.NO
                                ? answer.with(new FitAnswer.MoreNodes(more, like.name()))
                                : answer)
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
        return new Apply(input, fork, displaced, like != null, effort);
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
     * The fewest further nodes that leave no pod out, or zero if more do not help. Each guess supposes that further nodes
     * take as many pods as the last did, so that two or three guesses usually settle it.
     */
    private int nodesNeeded(Apply asked, NodeInfo like, long cost) {
        if (asked.rollouts.stream().anyMatch(Rollout::isShortOfAdmission)) {
            return 0;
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
                return 0;
            }
            long further = gained <= 0 ? guess : ((long) tried.shortfall() * (guess - tooFew) + gained - 1) / gained;
            tooFew = guess;
            below = tried;
            guess = (int) Math.min(enough - 1, guess + further);
        }
        return tooFew + 1 == enough && enough <= most ? enough : 0;
    }

    private FitAnswer answer(Apply apply, Rollout rollout, Tally tally) {
        Fork state = apply.packing.fork();
        Pod pod = tally.batch().pod();
        boolean makesPods = rollout.kept.size() < rollout.wanted;
        boolean enough = tally.copies() >= rollout.wanted;
        List<String> doubts = new ArrayList<>(makesPods ? rollout.doubts : List.of());
        List<String> notes = new ArrayList<>(rollout.notes);
        boolean served = !makesPods || rollout.denial != null || Schedulers.isServed(pod, index, now, notes);

        if (makesPods && rollout.denial == null) {
            Fit first = new Narrowing(apply.before()).of(pod);
            if (first instanceof Fit.Fits && !first.isCertain()) {
                doubts.add(FitWording.remarks(first));
            }
            noteUnjudged(rollout, doubts, notes);
        }
        boolean estimate = apply.packing.estimate() || tally.more().estimate() || tally.stalled();
        notePlacement(state, rollout, tally, estimate, notes);
        boolean mayBeLetIn = !rollout.applicant.decision().doubts().isEmpty()
                && (tally.denial() != null
                        || !pod.spec().launch().runtimeClass().isEmpty());
        boolean known = served
                && !freshness.stale()
                && (enough
                        ? doubts.isEmpty() && freshness.allowsYes()
                        : freshness.allNodes() && !mayBeLetIn && tally.copies() < FitAnswer.MOST_COPIES);
        NextCopy next = new NextCopy(state, tally);
        NextCopy.Stop stop = next.stop(freshness.allNodes());
        return new FitAnswer(
                rollout.applicant.subject(),
                !known ? Outcome.UNKNOWN : enough ? Outcome.YES : Outcome.NO,
                freshness.stale(),
                rollout.wanted,
                tally.copies(),
                estimate || rollout.approximate,
                stop.cause(),
                stop.words(),
                stop.bound(),
                next.verdicts(),
                Stream.of(freshness.notes(), doubts, notes, apply.notes)
                        .flatMap(List::stream)
                        .filter(note -> !note.isEmpty())
                        .distinct()
                        .toList(),
                null);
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

    private static void notePlacement(Fork state, Rollout rollout, Tally tally, boolean estimate, List<String> notes) {
        if (!rollout.kept.isEmpty()) {
            boolean noSpare = rollout.applicant.template().update().unavailable(rollout.wanted) == 0
                    && tally.copies() == rollout.wanted;
            notes.add("It has " + Text.count(rollout.kept.size(), "pod") + " of this template already."
                    + (noSpare
                            ? " Env and commands are not compared: if they change, the rolling update needs room for one more pod, and there is none."
                            : ""));
        }
        NodeSet down = state.nodes().where(node -> !node.node().ready() && tally.perNode()[node.index()] > 0);
        if (!down.isEmpty()) {
            notes.add("Some copies would go to a node that is not Ready, since no taint keeps them off: "
                    + Phrases.some(down) + ".");
        }
        if (estimate) {
            notes.add("The count is an estimate: it depends on which nodes the scheduler picks first.");
        }
    }
}
