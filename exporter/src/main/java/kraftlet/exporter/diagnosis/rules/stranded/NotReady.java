package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Containers;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Errors;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Unexplained;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;

/** The containers have started, and the pod or its Instance is not Ready. */
record NotReady(Context context) implements Rule<Observation.OfPod> {
    private static final Pattern GATE = Pattern.compile("readiness gate \"([^\"]+)\"");

    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        Pod pod = seen.pod();
        Instance instance = seen.instance();
        if (pod.phase() != Pod.Phase.RUNNING
                || !Containers.areTrying(seen, context)
                || (instance != null ? instance.runsWith(pod) : pod.isReady())) {
            return Optional.empty();
        }
        Condition ready = pod.status().condition(Condition.READY);
        Instant since = Times.later(
                seen.since(),
                Times.later(
                        ready == null || ready.isTrue()
                                ? Instant.MIN
                                : requireNonNullElse(ready.changed(), Instant.MIN),
                        lastStartOrExit(pod)));
        Optional<Verdict> verdict = ready == null || ready.isTrue()
                ? Optional.empty()
                : ofContainers(pod).or(() -> seen.isDown() ? ofPod(pod, ready) : Optional.empty());
        return verdict.map(found -> found.began(since))
                .or(() -> instance == null ? Optional.empty() : ofInstance(instance, since));
    }

    /** A restart is no new start: the pod may have been failing its probe for days. */
    private static Instant lastStartOrExit(Pod pod) {
        return pod.status().containers().stream()
                        .anyMatch(one -> one.restarts() > 0 && one.running() != null && !one.ready())
                ? Instant.MIN
                : pod.lastChange();
    }

    private Optional<Verdict> ofContainers(Pod pod) {
        return pod.status().containers().stream()
                .filter(container -> !container.ready() && container.role() != ContainerStatus.Role.INIT)
                .sorted(Comparator.comparing(container -> container.running() != null))
                .flatMap(container ->
                        (container.running() == null ? stopped(pod, container) : probed(pod, container)).stream())
                .findFirst();
    }

    private Optional<Verdict> stopped(Pod pod, ContainerStatus container) {
        ContainerStatus.Terminated exit = container.latestExit();
        if (exit == null
                || (exit.exitCode() == 0
                        && context.isVirtual(pod.nodeName())
                        && Containers.isRestarted(container, exit, pod))) {
            return Optional.empty();
        }
        boolean forGood = !Containers.isRestarted(container, exit, pod);
        boolean besideSidecar = forGood && exit.exitCode() == 0 && pod.isControlledBy(ApiResource.JOBS);
        Errors.Hint hint = besideSidecar
                ? new Errors.Hint(
                        Obstacle.PROGRAM,
                        "Make the other containers end too, or declare them as sidecars: init containers with restartPolicy Always.")
                : CrashLooping.hint(pod, container, PodEvidence.of(pod, container, context), context);
        return Optional.of(Verdict.of(
                        Cause.NOT_READY,
                        hint.obstacle(),
                        container.name(),
                        () -> new Words(
                                container.name(),
                                Containers.title(container)
                                        + (forGood
                                                ? " has ended and is not restarted, while others keep the pod running"
                                                : " has exited and has not been started again")
                                        + " on node " + pod.nodeName() + "." + Containers.lastExit(pod, container),
                                hint.remedyOn(pod.nodeName())))
                .passingIf(!forGood));
    }

    private Optional<Verdict> probed(Pod pod, ContainerStatus container) {
        Launch.Container spec = pod.spec().launch().container(container.name());
        String probe = container.started() ? "Readiness" : "Startup";
        List<Event> failures = context.events(pod.eventUid()).stream()
                .filter(event -> event.reason().equals("Unhealthy")
                        && event.message().startsWith(probe)
                        && CrashLoop.isAbout(event, container))
                .limit(1)
                .toList();
        if (failures.isEmpty()
                && (container.started()
                        ? spec == null || !spec.hasReadinessProbe()
                        : context.isVirtual(pod.nodeName()))) {
            return Optional.empty();
        }
        String name = probe.toLowerCase(Locale.ROOT) + " probe";
        return Optional.of(Verdict.of(
                        Cause.NOT_READY,
                        Obstacle.PROGRAM,
                        container.name(),
                        () -> new Words(
                                container.name(),
                                Containers.title(container) + " runs on node " + pod.nodeName()
                                        + ", and has not passed its " + name + "." + Containers.lastExit(pod, container)
                                        + CrashLoop.kills(container, pod, context)
                                                .map(kill -> " Its " + kill.by()
                                                        + " has failed too, and the kubelet has killed it for that.")
                                                .orElse(""),
                                "Correct the " + name + " of container " + container.name()
                                        + ", or fix what keeps it from passing. The probe's output is in: "
                                        + Phrases.command(
                                                "kubectl", "describe", "pod", "-n", pod.namespace(), pod.name())))
                .citing(failures)
                .passingIf(true));
    }

    private static Optional<Verdict> ofPod(Pod pod, Condition ready) {
        if (ready.reason().equals("ReadinessGatesNotReady")) {
            Matcher named = GATE.matcher(ready.message());
            String gate = named.find() ? named.group(1) : ready.reason();
            return Optional.of(Verdict.of(
                            Cause.NOT_READY,
                            Obstacle.DEMAND,
                            () -> new Words(
                                    gate,
                                    "The pod's containers are ready, and a readiness gate holds it."
                                            + Unexplained.unmet(
                                                    "pod", pod.status().conditions()),
                                    "Check the controller that should set the condition " + gate
                                            + ". If what the gate stands for is gone, delete the pod so that the next one is made without it."))
                    .passingIf(true));
        }
        List<ContainerStatus> containers = pod.status().containers();
        if (containers.isEmpty()
                || !containers.stream().allMatch(container -> container.ready() || container.isCompletedInit())) {
            return Optional.empty();
        }
        return Optional.of(Verdict.of(
                        Cause.NOT_READY,
                        Obstacle.NODE,
                        () -> new Words(
                                pod.nodeName(),
                                "Every container is ready and the pod is not, as when its node was unreachable for a while and has not corrected the pod's status since."
                                        + Unexplained.unmet("pod", List.of(ready)),
                                "Restart the kubelet, virtual or not, on " + pod.nodeName() + ", or delete the pod."))
                .passingIf(true));
    }

    private static Optional<Verdict> ofInstance(Instance instance, Instant podReady) {
        Optional<Condition> telling = InstanceReasons.telling(instance);
        if (instance.lastWritten(Condition.READY) == null) {
            return Optional.empty();
        }
        String reason = telling.map(Condition::reason).filter(Quotes::isReason).orElse("Instance");
        // A pod that runs has pulled its image, so that reason is left over.
        Optional<Condition> named = InstanceReasons.naming(instance)
                .filter(condition -> !condition.reason().equals("ImageUnavailable"));
        return Optional.of(Verdict.of(
                        Cause.NOT_READY,
                        named.map(InstanceReasons::obstacle).orElse(Obstacle.CONTROLLER),
                        () -> new Words(
                                reason,
                                "The pod runs, and its Instance is not Ready."
                                        + Unexplained.unmet("Instance", instance.conditions()),
                                named.map(InstanceReasons::remedy)
                                        .orElse(
                                                "Read the log of the Instance's provider and controller, and fix what its conditions report.")))
                .began(Times.later(podReady, requireNonNullElse(instance.waitingSince(), podReady)))
                .passingIf(true));
    }
}
