package kraftlet.exporter.diagnosis;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;

/** Why something has no node: the first of the reasons that come before the narrowing, else the narrowing's. */
final class Unschedulable {
    private static final Set<String> BAD_REFERENCES = Set.of("SourceNotFound", "SourceUnauthorized", "SourceTooLarge");

    private record Quote(Verdict verdict, String schedulerMessage) {}

    private final Cluster cluster;
    private final Narrowing narrowing;
    private final Instant now;
    private final Map<String, Optional<Verdict>> missingRuntimes = new HashMap<>();
    private final Map<Quote, Verdict> quoted = new HashMap<>();
    private final Verdict nodesUnseen = new Verdict(
            Cause.UNKNOWN,
            () -> new Words(
                    Resource.NODES.plural(),
                    "No cause can be named, because nodes could not be read since the wait began.",
                    "Read the pod's events, and the exporter's log for why it cannot read nodes."));

    Unschedulable(Cluster cluster, Instant now) {
        this.cluster = cluster;
        this.narrowing = new Narrowing(cluster);
        this.now = now;
    }

    Trouble ofPod(Pod pod, @Nullable RuntimeSpec runtime, @Nullable Instance instance) {
        Instant since = requireNonNullElse(pod.schedulingChanged(), now);
        Verdict verdict = beforeScheduling(runtime, instance, since).orElseGet(() -> atScheduler(pod, since));
        return (pod.isRejected() ? Trouble.atOnce(verdict, since) : Trouble.afterGrace(verdict, since))
                .countedWith(instance);
    }

    /** Null unless the pod is known to be missing. */
    @Nullable
    Trouble ofPodless(Instance instance, RuntimeSpec runtime, boolean podFailed) {
        Instant missed = cluster.snapshot().inventory().firstMissed().get(instance.key());
        if (missed == null) {
            return null;
        }
        // A Ready Instance's conditions date from when it came up, and say nothing of when its pod went.
        Instant since = instance.ready() || instance.changed() == null ? missed : instance.changed();
        Verdict verdict = beforeScheduling(runtime, instance, since)
                .orElseGet(() -> new Verdict(
                        Cause.NO_POD,
                        () -> new Words(
                                podFailed ? "pod failed" : "pod missing",
                                podFailed
                                        ? "The Instance's pod has failed, and has not been replaced."
                                        : "The Instance has no gate and should have a pod, but none exists.",
                                "Check that the provider of runtime " + runtime.name()
                                        + " is running, and read its log and the namespace's events for "
                                        + instance.name() + ".")));
        return new Trouble(verdict, since, since, List.of(Resource.PODS, Resource.INSTANCES));
    }

    private Optional<Verdict> beforeScheduling(
            @Nullable RuntimeSpec runtime, @Nullable Instance instance, Instant since) {
        List<String> gates = instance == null ? List.of() : instance.gates();
        Map<String, String> refusals = instance == null || gates.isEmpty() ? Map.of() : instance.refusals();
        if ("QuotaExceeded".equals(refusals.get("QuotaGranted"))) {
            return Optional.of(new Verdict(
                    Cause.QUOTA_EXCEEDED,
                    () -> new Words(
                            "Quota",
                            "The Instance is gated, and QuotaGranted is False with reason QuotaExceeded.",
                            "The project's owner must free some quota or be granted more.")));
        }
        String reference = refusals.getOrDefault("ReferencedDataReady", "");
        if (BAD_REFERENCES.contains(reference)) {
            return Optional.of(
                    new Verdict(
                            Cause.MISSING_REFERENCE,
                            () -> new Words(
                                    "ReferencedData",
                                    "The Instance is gated, and ReferencedDataReady is False with reason " + reference
                                            + ".",
                                    "The project's owner must create, share or shrink the ConfigMap or Secret that the Instance refers to.")));
        }
        Optional<Verdict> missing = runtime == null || !knowsNodes(since)
                ? Optional.empty()
                : missingRuntimes.computeIfAbsent(runtime.name(), unused -> runtimeMissing(runtime));
        return missing.isPresent() || gates.isEmpty() ? missing : Optional.of(gated("Instance", gates, refusals));
    }

    private Optional<Verdict> runtimeMissing(RuntimeSpec runtime) {
        Selector selector = runtime.nodeSelector();
        if (!cluster.hostIndex().matching(selector).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                new Verdict(
                        Cause.RUNTIME_MISSING,
                        List.of(new StepResult(NodeSelectorStep.NAME, 0, "")),
                        () -> new Words(
                                selector.toString(),
                                "The cluster has no node of runtime " + runtime.name() + ": "
                                        + (cluster.hosts().isEmpty()
                                                ? "it has no node at all to match "
                                                : "none of its "
                                                        + Text.count(
                                                                cluster.hosts().size(), "node") + " matches ")
                                        + selector + "."
                                        + (selector.requirements().size() == 1
                                                ? cluster.nearMiss()
                                                        .describe(selector.requirements()
                                                                .get(0))
                                                : ""),
                                "Add a node of this runtime to the cluster, or place the instance in a cluster that has one. Deleting the pod will not help.")));
    }

    private static Verdict gated(String kind, List<String> gates, Map<String, String> refusals) {
        return new Verdict(
                Cause.SCHEDULING_GATED,
                () -> new Words(
                        gates.get(0),
                        "The " + kind + " is held by the scheduling " + (gates.size() == 1 ? "gate " : "gates ")
                                + Words.some(gates) + "."
                                + (refusals.isEmpty()
                                        ? ""
                                        : " False conditions: "
                                                + Words.some(
                                                        new TreeMap<>(refusals).entrySet(),
                                                        refusal -> refusal.getKey() + " (" + refusal.getValue() + ")")
                                                + "."),
                        "Check the controller that should lift the gate " + gates.get(0)
                                + ". The scheduler will not look until it is gone."));
    }

    private Verdict atScheduler(Pod pod, Instant since) {
        if (!pod.constraints().gates().isEmpty()) {
            return gated("pod", pod.constraints().gates(), Map.of());
        }
        if (pod.scheduled() == null) {
            return unanswered(pod);
        }
        Verdict verdict = knowsNodes(since) ? narrowing.of(pod) : nodesUnseen;
        String said = pod.scheduled().message();
        if (verdict.cause() != Cause.UNKNOWN || said.isEmpty()) {
            return verdict;
        }
        return quoted.computeIfAbsent(
                new Quote(verdict, said),
                unused -> new Verdict(
                        Cause.UNKNOWN, verdict.steps(), () -> verdict.words().plus("The scheduler says: " + said)));
    }

    /** Every step concludes from a lack of nodes, which a view that went stale before the wait began cannot show. */
    private boolean knowsNodes(Instant waitingSince) {
        Instant lost = cluster.snapshot().health(Resource.NODES).lost();
        return lost == null || waitingSince.isBefore(lost);
    }

    private Verdict unanswered(Pod pod) {
        String scheduler = pod.constraints().schedulerName();
        for (String name : pod.claims()) {
            Claim claim = cluster.storage().claim(new Key(pod.namespace(), name));
            if (claim != null && claim.state() == Claim.State.UNBOUND && !waitsOnOtherScheduler(claim, scheduler)) {
                return new Verdict(
                        Cause.VOLUME,
                        () -> new Words(
                                name,
                                "The pod waits for claim " + name + ", which is not bound"
                                        + (claim.wanted().className().isEmpty()
                                                ? ""
                                                : " (storage class "
                                                        + claim.wanted().className() + ")")
                                        + (claim.selectedNode().isEmpty()
                                                ? "."
                                                : "; a volume was requested for node " + claim.selectedNode() + "."),
                                "Read the claim's events, and check its storage class's provisioner."));
            }
        }
        boolean unchecked = !pod.claims().isEmpty() && !cluster.storage().knows(Resource.CLAIMS, pod);
        return new Verdict(
                Cause.SCHEDULER_SILENT,
                () -> new Words(
                        scheduler,
                        "The pod has no PodScheduled condition: scheduler " + scheduler + " has given no answer."
                                + (unchecked
                                        ? " The volume check was skipped: claims are not in the dump or cannot be read."
                                        : ""),
                        "Check that a scheduler named " + scheduler
                                + " is running, or correct the pod's schedulerName. A missing ResourceClaim also keeps it silent."));
    }

    /** A claim that binds on first use waits for the pod's scheduler, not the other way round, until a node is chosen. */
    private boolean waitsOnOtherScheduler(Claim claim, String scheduler) {
        StorageClass storageClass = cluster.storage().classOf(claim);
        return storageClass != null
                && storageClass.waitsForConsumer()
                && claim.selectedNode().isEmpty()
                && !scheduler.equals(Constraints.DEFAULT_SCHEDULER);
    }
}
