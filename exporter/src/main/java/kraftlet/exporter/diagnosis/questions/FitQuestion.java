package kraftlet.exporter.diagnosis.questions;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.Cause;
import kraftlet.exporter.diagnosis.Words;
import kraftlet.exporter.diagnosis.wording.FitWording;
import kraftlet.exporter.diagnosis.wording.Phrases;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.Attempt;
import kraftlet.exporter.scheduling.Check;
import kraftlet.exporter.scheduling.ClusterIndex;
import kraftlet.exporter.scheduling.Fit;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.Narrowing;
import kraftlet.exporter.scheduling.NodeInfo;
import kraftlet.exporter.scheduling.NodeSet;
import kraftlet.exporter.scheduling.placement.Copies;
import kraftlet.exporter.scheduling.placement.NewClaims;
import kraftlet.exporter.scheduling.placement.Overcommit;
import kraftlet.exporter.scheduling.placement.Pods;
import org.jspecify.annotations.Nullable;

/** One question of how many copies fit. Its fields are set by the two factories, and it is answered once. */
final class FitQuestion {
    /** The DaemonSet controller adds a toleration for each of these. */
    private static final List<Toleration> DAEMON_TOLERATIONS = List.of(
            exists(Taint.NOT_READY, "NoExecute"),
            exists(Taint.UNREACHABLE, "NoExecute"),
            exists("node.kubernetes.io/disk-pressure", "NoSchedule"),
            exists("node.kubernetes.io/memory-pressure", "NoSchedule"),
            exists("node.kubernetes.io/pid-pressure", "NoSchedule"),
            exists(Taint.CORDON.key(), "NoSchedule"));

    private record Stop(@Nullable Cause cause, Words words) {}

    private final ClusterIndex unplaced;
    private final Fork fork;
    private final String subject;
    private final List<String> notes = new ArrayList<>();
    private Pod pod;
    private int replicas;
    private @Nullable RuntimeSpec runtime;
    private @Nullable Overcommit overcommit;
    private boolean onePerNode;
    private boolean approximate;

    private FitQuestion(ClusterIndex index, String subject, Pod pod, int replicas) {
        this.unplaced = index;
        this.fork = index.fork();
        this.subject = subject;
        this.pod = pod;
        this.replicas = replicas;
    }

    static FitQuestion of(ClusterIndex index, SizedInstance instance, boolean byLimits, int replicas) {
        FitQuestion question = new FitQuestion(index, instance.subject(), instance.pod(byLimits), replicas);
        question.runtime = instance.runtime();
        question.overcommit = byLimits ? instance.overcommit() : null;
        return question;
    }

    static FitQuestion of(ClusterIndex index, PodTemplate template, List<RuntimeSpec> runtimes, int replicas) {
        Pod pod = template.pod();
        FitQuestion question = new FitQuestion(index, template.kind() + " " + pod.key(), pod, replicas);
        question.runtime = runtimes.stream()
                .filter(runtime -> runtime.isRequiredBy(pod.constraints().nodeAffinity()))
                .findFirst()
                .orElse(null);
        question.supposeClaims(template);
        if (pod.isBound()) {
            question.pinToItsNode();
        }
        if (template.kind().equals(Resource.DAEMON_SETS.kind())) {
            question.wantOneOnEachNode();
        }
        if (!pod.constraints().gates().isEmpty()) {
            question.notes.add("The pod is placed only once its scheduling gates are lifted.");
        }
        if (!pod.constraints().schedulerName().equals(Constraints.DEFAULT_SCHEDULER)) {
            question.notes.add("The pod names scheduler " + pod.constraints().schedulerName()
                    + ". The answer is the default scheduler's.");
        }
        return question;
    }

    private void supposeClaims(PodTemplate template) {
        List<Claim> shared = template.claims().stream()
                .filter(claim -> pod.claims().contains(claim.name()))
                .filter(claim -> fork.claim(new Key(pod.namespace(), claim.name())) == null)
                .toList();
        NewClaims claims = NewClaims.suppose(
                fork,
                pod,
                Stream.concat(template.claimTemplates().stream(), shared.stream())
                        .toList());
        pod = claims.pod();
        if (!claims.leftOut().isEmpty()) {
            notes.add(
                    "Claim " + Phrases.some(claims.leftOut())
                            + " is taken to get a volume that suits any node. It is bound before the pod is placed, so that cannot be checked.");
        }
        if (!shared.isEmpty()) {
            notes.add("The copies share claim " + Phrases.some(shared, Claim::name)
                    + ", which does not exist yet. Its volume may keep them to fewer nodes.");
        }
        approximate = !shared.isEmpty() || !claims.leftOut().isEmpty();
    }

    /** Such a pod bypasses the scheduler, and its kubelet heeds only NoExecute taints. */
    private void pinToItsNode() {
        Selector named = new Selector(List.of(Requirement.equal(NodeAffinity.NAME_FIELD, pod.nodeName())));
        NodeAffinity own = pod.constraints().nodeAffinity();
        NodeAffinity pinned = new NodeAffinity(
                own.alternatives().stream()
                        .map(term -> new NodeAffinity.Term(
                                term.labels(), term.fields().and(named)))
                        .toList(),
                own.common());
        pod = Pods.steered(pod, pinned, tolerationsWith(List.of(exists("", "NoSchedule"))));
    }

    private void wantOneOnEachNode() {
        pod = Pods.steered(pod, pod.constraints().nodeAffinity(), tolerationsWith(DAEMON_TOLERATIONS));
        onePerNode = true;
        int wanted = fork.matching(pod.constraints().nodeAffinity())
                .where(node -> pod.constraints().repellent(node.node(), taint -> true) == null)
                .size();
        replicas = Math.max(1, wanted);
        notes.add("A DaemonSet wants one pod on each node that it selects and tolerates: " + wanted + " here.");
    }

    private List<Toleration> tolerationsWith(List<Toleration> more) {
        return Stream.concat(pod.constraints().tolerations().stream(), more.stream())
                .toList();
    }

    private static Toleration exists(String key, String effect) {
        return new Toleration(key, "Exists", "", effect);
    }

    FitAnswer answer(Freshness freshness) {
        Copies.Placed placed = Copies.place(fork, pod, FitAnswer.MOST_COPIES, this::mostOn);
        Fit next = placed.next().fit();
        Stop stop = placed.capped()
                ? new Stop(null, new Words("", "At least " + FitAnswer.MOST_COPIES + " copies fit.", ""))
                : stop(placed, next);
        boolean enough = placed.total() >= replicas;
        boolean known = !freshness.stale() && (enough ? placed.certain() : !placed.capped());
        if (!placed.certain()) {
            notes.add(FitWording.remarks(new Narrowing(fork).of(pod)));
        }
        if (placed.estimate()) {
            notes.add("The count is an estimate: it depends on which nodes the scheduler picks first.");
        }
        FitAnswer.Bound bound = overcommit == null || placed.capped()
                ? null
                : next instanceof Fit.Fits ? FitAnswer.Bound.OVERCOMMIT : FitAnswer.Bound.SCHEDULER;
        return new FitAnswer(
                subject,
                !known ? Outcome.UNKNOWN : enough ? Outcome.YES : Outcome.NO,
                freshness.stale(),
                replicas,
                placed.total(),
                placed.capped(),
                placed.estimate() || approximate,
                stop.cause,
                stop.words,
                bound,
                verdicts(placed),
                Stream.concat(freshness.notes().stream(), notes.stream())
                        .filter(note -> !note.isEmpty())
                        .toList());
    }

    private long mostOn(NodeInfo node) {
        return overcommit != null ? overcommit.slots(node) : onePerNode ? 1 : Long.MAX_VALUE;
    }

    private Stop stop(Copies.Placed placed, Fit next) {
        if (runtime != null && fork.matching(runtime.nodeSelector()).isEmpty()) {
            return new Stop(
                    Cause.RUNTIME_MISSING,
                    new Words(
                            runtime.nodeSelector().toString(),
                            "The cluster has no node of runtime " + runtime.name() + ": none matches "
                                    + runtime.nodeSelector() + ".",
                            "Place the instance in a cluster that has a node of this runtime, or add one here."));
        }
        if (onePerNode) {
            return stopOfDaemon(placed, next);
        }
        Stop stop = overcommit != null && next instanceof Fit.Fits fits
                ? overCommitted(overcommit, fits.nodes())
                : new Stop(FitWording.cause(next), FitWording.words(next, pod));
        String lead = placed.total() == 0
                ? ""
                : (placed.total() == 1 ? "1 copy fits" : placed.total() + " copies fit") + ", and the next does not. ";
        return new Stop(
                stop.cause, new Words(stop.words.detail(), lead + stop.words.explanation(), stop.words.remedy()));
    }

    /** What stops a DaemonSet is the first node that should have a pod and takes none. */
    private Stop stopOfDaemon(Copies.Placed placed, Fit next) {
        Fit why = fork.matching(pod.constraints().nodeAffinity()).stream()
                .filter(node -> placed.perNode().get(node.index()) == 0)
                .filter(node -> pod.constraints().repellent(node.node(), taint -> true) == null)
                .findFirst()
                .map(node -> placed.next().on(node))
                .orElse(placed.total() == 0 ? next : null);
        return why == null
                ? new Stop(null, new Words("", "Each node that it selects and tolerates has room for its pod.", ""))
                : new Stop(FitWording.cause(why), FitWording.words(why, pod));
    }

    /** The scheduler would still place one on these nodes. */
    private Stop overCommitted(Overcommit cap, NodeSet nodes) {
        String resource = nodes.commonest(
                        List.of(Resources.CPU, Resources.MEMORY),
                        (name, node) ->
                                cap.slots(unplaced.node(node.index()), name) == cap.slots(unplaced.node(node.index())))
                .getKey();
        boolean never = nodes.stream().allMatch(node -> isTooLarge(cap, node));
        String times = BigDecimal.valueOf(cap.factor()).stripTrailingZeros().toPlainString();
        return new Stop(
                never ? Cause.EXCEEDS_NODE_SIZE : Cause.INSUFFICIENT_CAPACITY,
                new Words(
                        resource,
                        "The runtime is sized by limits, and a limit of "
                                + Quantity.format(resource, cap.limits().get(resource))
                                + " " + resource + (never ? " is alone" : " more would bring the limits to") + " over "
                                + times
                                + " times what is allocatable on " + Phrases.suitable(nodes)
                                + ". This is the overcommit bound: the scheduler itself would place more.",
                        never
                                ? "Ask for a smaller instance, or add a larger node."
                                : "Add a node, or raise the runtime's overcommit."));
    }

    private static boolean isTooLarge(Overcommit cap, NodeInfo node) {
        return cap.exceeds(node, Resources.CPU) || cap.exceeds(node, Resources.MEMORY);
    }

    private List<FitAnswer.NodeVerdict> verdicts(Copies.Placed placed) {
        List<FitAnswer.NodeVerdict> verdicts = new ArrayList<>();
        for (NodeInfo node : fork.nodes()) {
            int copies = placed.perNode().get(node.index());
            verdicts.add(new FitAnswer.NodeVerdict(node.name(), copies, causeOn(node, copies, placed.next())));
        }
        verdicts.sort(Comparator.comparingInt(verdict -> -verdict.copies()));
        return List.copyOf(verdicts);
    }

    private @Nullable Cause causeOn(NodeInfo node, int copies, Attempt next) {
        if (onePerNode && copies > 0) {
            return null;
        }
        Check failed = next.failedCheck(node);
        if (failed != null) {
            return FitWording.cause(failed);
        }
        if (overcommit == null || copies < overcommit.slots(unplaced.node(node.index()))) {
            return null;
        }
        return isTooLarge(overcommit, node) ? Cause.EXCEEDS_NODE_SIZE : Cause.INSUFFICIENT_CAPACITY;
    }
}
