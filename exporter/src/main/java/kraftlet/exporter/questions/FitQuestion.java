package kraftlet.exporter.questions;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.Fork;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.placement.Copies;
import kraftlet.exporter.scheduling.placement.NewClaims;
import kraftlet.exporter.scheduling.placement.Overcommit;
import kraftlet.exporter.scheduling.placement.Pods;
import kraftlet.exporter.wording.FitWording;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** One question of how many copies fit. It changes its own fork of the cluster, and so is answered once. */
final class FitQuestion {
    /** The DaemonSet controller adds a toleration for each of these. */
    private static final List<Toleration> DAEMON_TOLERATIONS = List.of(
            exists(Taint.NOT_READY, "NoExecute"),
            exists(Taint.UNREACHABLE, "NoExecute"),
            exists("node.kubernetes.io/disk-pressure", "NoSchedule"),
            exists("node.kubernetes.io/memory-pressure", "NoSchedule"),
            exists("node.kubernetes.io/pid-pressure", "NoSchedule"),
            exists(Taint.CORDON.key(), "NoSchedule"));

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
        this.fork = new Fork(index);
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
        if (template.kind().equals(ApiResource.DAEMON_SETS.kind())) {
            question.wantOneOnEachNode();
        }
        if (pod.constraints().requests().cpu() == 0
                && pod.constraints().requests().memory() == 0) {
            question.notes.add("The pod requests no cpu or memory, so neither limits the count.");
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
        notes.add("The pod has a nodeName, so only that node is tried. Remove it to try them all.");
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
        int wanted = NextCopy.daemonNodes(fork, pod).size();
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
        NextCopy next = new NextCopy(unplaced, pod, placed, overcommit, onePerNode);
        NextCopy.Stop stop =
                runtime != null && fork.matching(runtime.nodeSelector()).isEmpty()
                        ? withoutNode(runtime, freshness.allNodes())
                        : next.stop();
        boolean enough = placed.total() >= replicas;
        boolean known = !freshness.stale() && (enough ? placed.certain() : !placed.capped() && freshness.allNodes());
        if (!placed.certain()) {
            notes.add(FitWording.remarks(placed.first()));
        }
        NodeSet down = fork.nodes()
                .where(node -> !node.node().ready() && placed.perNode().get(node.index()) > 0);
        if (!down.isEmpty()) {
            notes.add("Some copies would go to a node that is not Ready, since no taint keeps them off: "
                    + Phrases.some(down) + ".");
        }
        if (placed.estimate()) {
            notes.add("The count is an estimate: it depends on which nodes the scheduler picks first.");
        }
        return new FitAnswer(
                subject,
                !known ? Outcome.UNKNOWN : enough ? Outcome.YES : Outcome.NO,
                freshness.stale(),
                replicas,
                placed.total(),
                placed.capped(),
                placed.estimate() || approximate,
                stop.cause(),
                stop.words(),
                stop.bound(),
                next.verdicts(),
                Stream.concat(freshness.notes().stream(), notes.stream())
                        .filter(note -> !note.isEmpty())
                        .toList());
    }

    private long mostOn(NodeInfo node) {
        return overcommit != null ? overcommit.slots(node) : onePerNode ? 1 : Long.MAX_VALUE;
    }

    private static NextCopy.Stop withoutNode(RuntimeSpec runtime, boolean allNodes) {
        String selector = runtime.nodeSelector().toString();
        return allNodes
                ? new NextCopy.Stop(
                        Cause.RUNTIME_MISSING,
                        new Words(
                                selector,
                                "The cluster has no node of runtime " + runtime.name() + ": none matches " + selector
                                        + ".",
                                "Place the instance in a cluster that has a node of this runtime, or add one here."),
                        null)
                : new NextCopy.Stop(
                        Cause.UNKNOWN,
                        new Words(
                                ApiResource.NODES.plural(),
                                "No node that could be read matches " + selector + ".",
                                "Read the exporter's log for why a node does not decode."),
                        null);
    }
}
