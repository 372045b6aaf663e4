package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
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
import kraftlet.exporter.wording.Phrases;

/** The containers have started, and the pod or its Instance is not Ready. */
record NotReady(Context context) implements Rule<Observation.OfPod> {
    private static final Pattern GATE = Pattern.compile("readiness gate \"([^\"]+)\"");

    private static final Hint END_THE_OTHERS = new Hint(
            Obstacle.PROGRAM,
            "Make the other containers end too, or declare them as sidecars: init containers with restartPolicy Always.");

    private static final Hint ASK_THE_PROVIDER = new Hint(
            Obstacle.CONTROLLER,
            "Read the log of the Instance's provider and controller, and fix what its conditions report.");

    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        Pod pod = seen.pod();
        Instance instance = seen.instance();
        if (pod.phase() != Pod.Phase.RUNNING || (instance != null ? instance.runsWith(pod) : pod.isReady())) {
            return Optional.empty();
        }
        // A restart is no new start: the pod may have been failing its probe for days.
        boolean restarted = context.containers(pod)
                .anyMatch(one -> one.status().restarts() > 0
                        && one.isRunning()
                        && !one.status().ready());
        Instant down = Times.later(seen.since(), requireNonNullElse(seen.downSince(), Instant.MIN));
        Instant since = restarted ? down : Times.later(down, pod.lastChange());
        Condition ready = pod.status().condition(Condition.READY);
        return Optional.ofNullable(ready)
                .filter(condition -> !condition.isTrue())
                .flatMap(condition ->
                        ofContainers(pod).or(() -> seen.isDown() ? ofPod(pod, condition) : Optional.empty()))
                .map(verdict -> verdict.began(since))
                .or(() -> instance == null ? Optional.empty() : ofInstance(instance, since))
                .or(() -> context.container(pod, one -> seen.isDown() && one.isRunning() && isUnready(one))
                        .map(one -> unprobed(one).began(since)));
    }

    private static Verdict verdict(Hint hint, String detail, Supplier<String> explanation) {
        return Verdict.of(Cause.NOT_READY, hint, detail, explanation);
    }

    private Optional<Verdict> ofContainers(Pod pod) {
        return context.containers(pod)
                .filter(NotReady::isUnready)
                .sorted(Comparator.comparing(Container::isRunning))
                .flatMap(one ->
                        (one.isRunning() ? probed(one) : stopped(one)).stream().map(found -> found.in(one.name())))
                .findFirst();
    }

    private static boolean isUnready(Container container) {
        return !container.status().ready() && !container.is(ContainerStatus.Role.INIT);
    }

    private static Verdict unprobed(Container container) {
        Hint hint = container.wasOomKilled()
                ? CrashLooping.hint(container)
                : new Hint(
                        Obstacle.UNCLEAR,
                        "Read the pod's events, and the log of the kubelet, virtual or not, on NODE.");
        Supplier<String> explanation =
                () -> container.title() + " runs and is not ready, and no probe is known to fail."
                        + Quotes.unmet("pod", container.pod().status().conditions());
        return verdict(hint.onNodeOf(container.pod()), container.name(), explanation)
                .in(container.name())
                .passingIf(true);
    }

    private Optional<Verdict> stopped(Container container) {
        Pod pod = container.pod();
        boolean forGood = !container.isRestarted();
        if (container.exit() == null || (container.mayBeIdle() && !forGood)) {
            return Optional.empty();
        }
        List<Container> others =
                context.containers(pod).filter(Container::isRunning).toList();
        String beside = others.isEmpty()
                ? ""
                : ", while others (" + Phrases.some(others, Container::name) + ") keep the pod running";
        boolean besideSidecar = forGood && !container.lastFailed() && pod.isControlledBy(ApiResource.JOBS);
        Supplier<String> explanation = () -> container.title()
                + (forGood ? " has ended and is not restarted" + beside : " has exited and has not been started again")
                + " on node " + pod.nodeName() + "." + container.lastExit();
        Hint hint = besideSidecar ? END_THE_OTHERS : CrashLooping.hint(container);
        return Optional.of(verdict(hint, container.name(), explanation).passingIf(!forGood));
    }

    private Optional<Verdict> probed(Container container) {
        Pod pod = container.pod();
        Launch.Container spec = container.spec();
        boolean started = container.status().started();
        String probe = started ? "readiness probe" : "startup probe";
        List<Event> failures = container
                .events()
                .filter(event -> event.reason().equals("Unhealthy")
                        && event.message().regionMatches(true, 0, probe, 0, probe.length()))
                .limit(1)
                .toList();
        if (failures.isEmpty()
                && (started ? spec == null || !spec.hasReadinessProbe() : context.isVirtual(pod.nodeName()))) {
            return Optional.empty();
        }
        String remedy = "Correct the " + probe + " of container " + container.name()
                + ", or fix what keeps it from passing. The probe's output is in: "
                + Phrases.command("kubectl", "describe", "pod", "-n", pod.namespace(), pod.name());
        Supplier<String> explanation = () -> container.title() + " runs on node " + pod.nodeName()
                + ", and has not passed its " + probe + "." + container.lastExit()
                + CrashLoop.kills(container)
                        .map(kill -> " Its " + kill.by() + " has failed too, and the kubelet has killed it for that.")
                        .orElse("");
        Verdict verdict = verdict(new Hint(Obstacle.PROGRAM, remedy), container.name(), explanation);
        return Optional.of(verdict.citing(failures).passingIf(true));
    }

    private static Optional<Verdict> ofPod(Pod pod, Condition ready) {
        if (ready.reason().equals("ReadinessGatesNotReady")) {
            Matcher named = GATE.matcher(ready.message());
            String gate = named.find() ? named.group(1) : ready.reason();
            String remedy = "Check the controller that should set the condition " + gate
                    + ". If what the gate stands for is gone, delete the pod so that the next one is made without it.";
            Supplier<String> explanation = () -> "The pod's containers are ready, and a readiness gate holds it."
                    + Quotes.unmet("pod", pod.status().conditions());
            return Optional.of(verdict(new Hint(Obstacle.DEMAND, remedy), gate, explanation)
                    .passingIf(true));
        }
        List<ContainerStatus> containers = pod.status().containers();
        if (containers.isEmpty() || !containers.stream().allMatch(one -> one.ready() || one.isCompletedInit())) {
            return Optional.empty();
        }
        Hint hint = new Hint(
                Obstacle.NODE, "Restart the kubelet, virtual or not, on " + pod.nodeName() + ", or delete the pod.");
        Supplier<String> explanation = () ->
                "Every container is ready and the pod is not, as when its node was unreachable for a while and has not corrected the pod's status since."
                        + Quotes.unmet("pod", List.of(ready));
        return Optional.of(verdict(hint, pod.nodeName(), explanation).passingIf(true));
    }

    private static Optional<Verdict> ofInstance(Instance instance, Instant podReady) {
        if (instance.lastWritten(Condition.READY) == null) {
            return Optional.empty();
        }
        // A pod that runs has pulled its image, so that reason is left over.
        Hint hint = InstanceReasons.naming(instance)
                .filter(condition -> !condition.reason().equals(InstanceReasons.IMAGE_UNAVAILABLE))
                .map(InstanceReasons::hint)
                .orElse(ASK_THE_PROVIDER);
        Supplier<String> explanation =
                () -> "The pod runs, and its Instance is not Ready." + Quotes.unmet("Instance", instance.conditions());
        return Optional.of(verdict(hint, InstanceReasons.detail(instance), explanation)
                .began(Times.later(podReady, requireNonNullElse(instance.waitingSince(), podReady)))
                .passingIf(true));
    }
}
