package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/** The pod has a node and is Pending for any other reason, or a container of a Running pod waits on an error or is not restarted. */
record NotStarting(Context context, NodePlugins plugins) implements Rule<Observation.OfPod> {
    /** The container that says most: one that waits on more than its turn, else one that holds up the rest or has ended. */
    private static final List<Predicate<Container>> TELLING = List.of(
            Container::waitsOnError,
            one -> !one.reason().isEmpty() && !one.reason().equals("PodInitializing"),
            one -> !one.reason().isEmpty(),
            one -> one.is(ContainerStatus.Role.MAIN) && one.hasEnded());

    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        Pod pod = seen.pod();
        if (pod.phase() == Pod.Phase.PENDING) {
            Container container = TELLING.stream()
                    .flatMap(test -> context.container(pod, test).stream())
                    .findFirst()
                    .orElse(null);
            return Optional.of(
                    verdict(seen, container).began(container == null ? seen.since() : container.failingSince(seen)));
        }
        return context.container(pod, one -> !one.reason().equals(Container.BACK_OFF) && isStopped(one, seen))
                .map(container -> verdict(seen, container).began(stoppedAt(container, seen)));
    }

    private static boolean isStopped(Container container, Observation.OfPod seen) {
        boolean leftDead = container.hasEnded()
                && container.lastFailed()
                && container.is(ContainerStatus.Role.MAIN)
                && container.isRestarted();
        return container.waitsOnError()
                || (container.isWaiting() && lostSandbox(seen.pod()) != null)
                || isBeingRecreated(container, seen)
                || (leftDead && saysThatItIsDown(seen) && container.exitedLongAgo());
    }

    /** As after a reboot. Older and virtual kubelets have no sandbox condition to show it by. */
    private static boolean isBeingRecreated(Container container, Observation.OfPod seen) {
        return container.reason().equals("ContainerCreating") && saysThatItIsDown(seen);
    }

    private static boolean saysThatItIsDown(Observation.OfPod seen) {
        return seen.downSince() != null
                && (seen.instance() == null || !seen.instance().ready());
    }

    /** Every restart passes through ContainerCreating, however long the pod has been failing its readiness probe. */
    private static Instant stoppedAt(Container container, Observation.OfPod seen) {
        return Stream.of(isBeingRecreated(container, seen) ? container.exited() : null, lostSandbox(seen.pod()))
                .filter(Objects::nonNull)
                .reduce(container.failingSince(seen), Times::later);
    }

    private Verdict verdict(Observation.OfPod seen, @Nullable Container container) {
        Pod pod = seen.pod();
        PodEvidence said = PodEvidence.of(pod, container, context);
        StartHint found = StartHint.of(seen, said, context);
        boolean ofTheNode = Set.of(Obstacle.NODE, Obstacle.DRIVER, Obstacle.SILENCE)
                .contains(found.hint().obstacle());
        Supplier<String> explanation = () ->
                lead(pod, container, said) + said.sentences() + found.sentence() + (ofTheNode ? plugins.on(pod) : "");

        Hint hint = found.hint().obstacle() == Obstacle.DRIVER && plugins.isUnheardOf(pod)
                ? new Hint(
                        Obstacle.DEMAND, "Correct the name of the volume's CSI driver, or install it: no node has it.")
                : found.hint().onNodeOf(pod);
        return said.citedBy(Verdict.of(found.cause(), hint, detail(said), explanation))
                .in(found.container())
                .passingIf(said.isSilent() && (container == null || !container.hasEnded()));
    }

    private static String detail(PodEvidence said) {
        Container container = said.container();
        StartEvent decisive = said.decisive();
        return Stream.of(
                        said.pod().status().reason(),
                        container != null && container.waitsOnError() ? container.reason() : "",
                        decisive == null || decisive.stage() == StartEvent.Stage.OTHER
                                ? ""
                                : decisive.event().reason(),
                        container == null ? "" : container.reason())
                .filter(Quotes::isReason)
                .findFirst()
                .orElse(said.pod().nodeName());
    }

    private String lead(Pod pod, @Nullable Container container, PodEvidence said) {
        NodeInfo node = context.index().node(pod.nodeName());
        String lead = "The pod is bound to node " + pod.nodeName()
                + (node != null && !node.node().ready() ? ", which is not Ready," : "")
                + (pod.phase() == Pod.Phase.PENDING ? " and is still Pending" : " and reads Running");
        if (container == null) {
            return lead + (said.isSilent() ? "; the node reports no reason." : ".");
        }
        ContainerStatus.Terminated exit = container.status().terminated();
        return lead + "; container " + container.name()
                + (exit == null
                        ? " is waiting on " + container.reason()
                        : " has ended with " + Container.describe(exit))
                + "."
                + (said.isSilent() && lostSandbox(pod) != null ? " It has no sandbox yet." : "");
    }

    /** Since when the pod says that it has no sandbox; null if it does not say so. */
    private static @Nullable Instant lostSandbox(Pod pod) {
        Condition sandbox = pod.status().condition(PodEvents.SANDBOX_CONDITION);
        return sandbox != null && sandbox.isFalse() ? requireNonNullElse(sandbox.changed(), Instant.MIN) : null;
    }
}
