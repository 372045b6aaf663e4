package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/** The pod has a node and is Pending for any other reason, or a container of a Running pod waits on an error or is not restarted. */
record NotStarting(Context context) implements Rule<Candidate.OfPod> {
    private static final Hints STEPS = Hints.NONE
            .or(
                    "^FailedAttachVolume.*Multi-Attach",
                    "Stop the pod that still uses the volume, or have it detached from its old node. If a rollout's old pod holds it, use the Recreate strategy")
            .or("^FailedAttachVolume", "Fix what the volume's driver reports; its controller's log says more")
            .or("^FailedMount.*registered CSI drivers", "Get the node plugin of that CSI driver running on NODE")
            .or("^FailedMount.*hostPath", "Create the path on NODE, or keep the pod off nodes that lack it")
            .or("^FailedPrepareDynamicResources", "Check the device's driver on NODE")
            .or(
                    "^FailedCreatePodSandBox.*(no runtime for|runtime handler)",
                    "Configure that handler in the container runtime of NODE, or keep the RuntimeClass to nodes that have it")
            .or(
                    "^NetworkNotReady|^FailedCreatePodSandBox.*(network|cni)",
                    "Fix what the network plugin on NODE reports");

    @Override
    public Optional<Verdict> apply(Candidate.OfPod candidate) {
        if (!Containers.areTrying(candidate, context)) {
            return Optional.empty();
        }
        Pod pod = candidate.pod();
        if (pod.phase() == Pod.Phase.PENDING) {
            ContainerStatus container = culprit(pod).orElse(null);
            return Optional.of(verdict(candidate, container)
                    .since(container == null ? candidate.since() : Containers.failingSince(candidate, container)));
        }
        Instant lostSandbox = lostSandbox(pod);
        return Containers.first(
                        pod,
                        container -> !Containers.waitingReason(container).equals(Containers.BACK_OFF)
                                && (Containers.waitsOnError(container)
                                        || (lostSandbox != null && container.waiting() != null)
                                        || isBeingRecreated(container, candidate)
                                        || isLeftDead(container, candidate)))
                .map(container -> verdict(candidate, container)
                        .since(Times.later(
                                stoppedAt(container, candidate), requireNonNullElse(lostSandbox, Instant.MIN))));
    }

    /** Every restart passes through ContainerCreating, however long the pod has been failing its readiness probe. */
    private static Instant stoppedAt(ContainerStatus container, Candidate.OfPod candidate) {
        Instant failing = Containers.failingSince(candidate, container);
        ContainerStatus.Terminated exit = container.lastExit();
        return exit != null && exit.finished() != null && isBeingRecreated(container, candidate)
                ? Times.later(failing, exit.finished())
                : failing;
    }

    /** As after a reboot. Older and virtual kubelets have no sandbox condition to show it by. */
    private static boolean isBeingRecreated(ContainerStatus container, Candidate.OfPod candidate) {
        Instance instance = candidate.instance();
        return Containers.waitingReason(container).equals("ContainerCreating")
                && Containers.downSince(candidate) != null
                && (instance == null || !instance.ready());
    }

    /** Whether it failed longer ago than any back-off lasts, and its node has not restarted it as it should. */
    private boolean isLeftDead(ContainerStatus container, Candidate.OfPod candidate) {
        ContainerStatus.Terminated exit = container.terminated();
        Instance instance = candidate.instance();
        return exit != null
                && exit.exitCode() != 0
                && exit.finished() != null
                && container.role() == ContainerStatus.Role.MAIN
                && candidate.pod().spec().restartPolicy() != PodSpec.RestartPolicy.NEVER
                && Containers.downSince(candidate) != null
                && (instance == null || !instance.ready())
                && context.hasSeen(exit.finished().plus(Containers.SOUND_RUN), List.of(ApiResource.PODS));
    }

    /** The container that says most: one that waits on more than its turn, else one that has ended or holds up the rest. */
    private static Optional<ContainerStatus> culprit(Pod pod) {
        return Containers.first(pod, Containers::waitsOnError)
                .or(() -> Containers.first(
                        pod, container -> !Set.of("", "PodInitializing").contains(Containers.waitingReason(container))))
                .or(() -> Containers.first(
                        pod, container -> !Containers.waitingReason(container).isEmpty()))
                .or(() -> Containers.first(
                        pod,
                        container -> container.role() == ContainerStatus.Role.MAIN && container.terminated() != null));
    }

    private Verdict verdict(Candidate.OfPod candidate, @Nullable ContainerStatus container) {
        PodEvidence said = PodEvidence.of(candidate.pod(), container, candidate.instance(), context);
        boolean owners = said.blamesOwner();
        Pod pod = candidate.pod();
        List<Event> pull = said.isSilent()
                ? PodEvents.unfinishedPull(pod, context).stream().toList()
                : List.of();
        return said.citedBy(
                        Verdict.of(
                                Cause.NOT_STARTING,
                                () -> new Words(
                                        detail(pod, container, said),
                                        explanation(pod, container, said) + said.sentences() + PodEvidence.quote(pull),
                                        owners
                                                ? said.ownersRemedy(context, candidate.key())
                                                : pull.isEmpty()
                                                        ? remedy(pod, said)
                                                        : "Check whether node " + pod.nodeName()
                                                                + " is still pulling: the image may be large, the registry slow, or another pull ahead of it.")))
                .withFault(owners ? Fault.TENANT : Fault.PLATFORM);
    }

    private static String detail(Pod pod, @Nullable ContainerStatus container, PodEvidence said) {
        StartEvent decisive = said.decisive();
        return Stream.of(
                        pod.status().reason(),
                        container != null && Containers.waitsOnError(container)
                                ? Containers.waitingReason(container)
                                : "",
                        decisive == null || decisive.stage() == StartEvent.Stage.OTHER
                                ? ""
                                : decisive.event().reason(),
                        container == null ? "" : Containers.waitingReason(container))
                .filter(PodEvidence::isReason)
                .findFirst()
                .orElse(pod.nodeName());
    }

    private String explanation(Pod pod, @Nullable ContainerStatus container, PodEvidence said) {
        NodeInfo node = context.index().node(pod.nodeName());
        String lead = "The pod is bound to node " + pod.nodeName()
                + (node != null && !node.node().ready() ? ", which is not Ready," : "")
                + (pod.phase() == Pod.Phase.PENDING ? " and is still Pending" : " and reads Running");
        if (container == null) {
            return lead + (said.isSilent() ? "; the node reports no reason." : ".");
        }
        ContainerStatus.Terminated exit = container.terminated();
        return lead + "; container " + container.name()
                + (exit == null
                        ? " is waiting on " + Containers.waitingReason(container)
                        : " has ended with " + Containers.describe(exit))
                + "."
                + initializing(pod)
                        .map(init ->
                                " " + Containers.title(init) + " is running, and has not finished starting the pod.")
                        .orElse(
                                said.isSilent() && lostSandbox(pod) != null
                                        ? " It has no sandbox, so its volumes, its network or the container runtime hold it up."
                                        : "");
    }

    /** Since when the pod says that it has no sandbox; null if it does not say so. */
    private static @Nullable Instant lostSandbox(Pod pod) {
        Condition sandbox = pod.status().condition(PodEvents.SANDBOX_CONDITION);
        return sandbox != null && sandbox.isFalse() ? requireNonNullElse(sandbox.changed(), Instant.MIN) : null;
    }

    private static Optional<ContainerStatus> initializing(Pod pod) {
        return Containers.first(
                pod,
                container -> container.running() != null
                        && (container.role() == ContainerStatus.Role.INIT
                                || (container.role() == ContainerStatus.Role.SIDECAR && !container.started())));
    }

    private static String remedy(Pod pod, PodEvidence said) {
        String node = pod.nodeName();
        StartEvent decisive = said.decisive();
        if (said.lacksData()) {
            return "The Instance says that its referenced data is ready, so check the controller that copies it to namespace "
                    + pod.namespace() + ".";
        }
        if (decisive == null && pod.status().reason().isEmpty()) {
            return initializing(pod)
                    .map(init -> "Read the log of container " + init.name() + " for what it is waiting on.")
                    .orElse("Read the pod's events, and the log of the kubelet, virtual or not, on " + node + ".");
        }
        Optional<String> hint = decisive == null
                ? Optional.empty()
                : STEPS.find(decisive.event().reason() + " " + decisive.event().message());
        if (hint.isPresent()) {
            return hint.get().replace("NODE", "node " + node) + ".";
        }
        return switch (decisive == null ? StartEvent.Stage.PROVIDER : decisive.stage()) {
            case ATTACH, MOUNT ->
                "Check the volume that the Event names, its driver, and the log of the kubelet on " + node + ".";
            case NETWORK, SANDBOX ->
                "Fix what the Event reports on node " + node + "; its container runtime's log says more.";
            case PROVIDER ->
                "Correct what the provider reports, in the pod or on node " + node
                        + ". A virtual kubelet stops retrying, so then delete the pod.";
            case CONTAINER, OTHER ->
                "Correct what the Event reports; the log of the kubelet, virtual or not, on " + node + " says more.";
        };
    }
}
