package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Containers;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/** The pod has a node and is Pending for any other reason, or a container of a Running pod waits on an error or is not restarted. */
record NotStarting(Context context, NodePlugins plugins) implements Rule<Observation.OfPod> {
    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        if (!Containers.areTrying(seen, context)) {
            return Optional.empty();
        }
        Pod pod = seen.pod();
        if (pod.phase() == Pod.Phase.PENDING) {
            ContainerStatus container = culprit(pod).orElse(null);
            return Optional.of(verdict(seen, container)
                    .began(container == null ? seen.since() : Containers.failingSince(seen, container)));
        }
        Instant lostSandbox = lostSandbox(pod);
        return Containers.first(
                        pod,
                        container -> !Containers.waitingReason(container).equals(Containers.BACK_OFF)
                                && (Containers.waitsOnError(container)
                                        || (lostSandbox != null && container.waiting() != null)
                                        || isBeingRecreated(container, seen)
                                        || isLeftDead(container, seen)))
                .map(container -> verdict(seen, container)
                        .began(Times.later(stoppedAt(container, seen), requireNonNullElse(lostSandbox, Instant.MIN))));
    }

    /** Every restart passes through ContainerCreating, however long the pod has been failing its readiness probe. */
    private static Instant stoppedAt(ContainerStatus container, Observation.OfPod seen) {
        Instant failing = Containers.failingSince(seen, container);
        ContainerStatus.Terminated exit = container.lastExit();
        return exit != null && exit.finished() != null && isBeingRecreated(container, seen)
                ? Times.later(failing, exit.finished())
                : failing;
    }

    /** As after a reboot. Older and virtual kubelets have no sandbox condition to show it by. */
    private static boolean isBeingRecreated(ContainerStatus container, Observation.OfPod seen) {
        Instance instance = seen.instance();
        return Containers.waitingReason(container).equals("ContainerCreating")
                && Containers.downSince(seen) != null
                && (instance == null || !instance.ready());
    }

    /** Whether it failed longer ago than any back-off lasts, and its node has not restarted it as it should. */
    private boolean isLeftDead(ContainerStatus container, Observation.OfPod seen) {
        ContainerStatus.Terminated exit = container.terminated();
        Instance instance = seen.instance();
        return exit != null
                && exit.exitCode() != 0
                && exit.finished() != null
                && container.role() == ContainerStatus.Role.MAIN
                && Containers.isRestarted(container, exit, seen.pod())
                && Containers.downSince(seen) != null
                && (instance == null || !instance.ready())
                && context.moment().hasSeen(exit.finished().plus(Containers.SOUND_RUN), List.of(ApiResource.PODS));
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

    private Verdict verdict(Observation.OfPod seen, @Nullable ContainerStatus container) {
        Pod pod = seen.pod();
        PodEvidence said = PodEvidence.of(pod, container, context);
        StartHint hint = StartHint.of(seen, container, said, context);
        Obstacle type = hint.hint().obstacle();
        Verdict verdict = Verdict.of(
                hint.cause(),
                type,
                hint.container(),
                () -> new Words(
                        detail(pod, container, said),
                        explanation(pod, container, said)
                                + said.sentences()
                                + hint.sentence()
                                + (type == Obstacle.LIMIT ? StartErrors.smallestLimit(pod) : "")
                                + (type == Obstacle.NODE || type == Obstacle.DRIVER ? plugins.on(pod) : ""),
                        hint.hint().remedyOn(pod.nodeName())));
        return said.citedBy(verdict)
                .passingIf(said.isSilent() && (container == null || container.terminated() == null));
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
                .filter(Quotes::isReason)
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
                + (Containers.wasOomKilled(container) ? Containers.lastExit(pod, container) : "")
                + (said.isSilent() && lostSandbox(pod) != null ? " It has no sandbox yet." : "");
    }

    /** Since when the pod says that it has no sandbox; null if it does not say so. */
    private static @Nullable Instant lostSandbox(Pod pod) {
        Condition sandbox = pod.status().condition(PodEvents.SANDBOX_CONDITION);
        return sandbox != null && sandbox.isFalse() ? requireNonNullElse(sandbox.changed(), Instant.MIN) : null;
    }
}
