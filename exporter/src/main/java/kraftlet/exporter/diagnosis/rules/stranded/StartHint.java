package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Containers;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Errors;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Pulls;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Unexplained;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PullError;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/**
 * What holds up a pod that has a node and has not started. The first source that says anything decides.
 *
 * @param container the container that it concerns, or empty
 * @param sentence what the explanation should add, after a space; or empty
 */
record StartHint(Cause cause, Errors.Hint hint, String container, String sentence) {
    private static final Pattern PULL = Pattern.compile(
            "(?i)\\bpull|manifest|image.*(not found|not exist|unavailable|unauthorized|denied)|(no such|invalid|unknown|find|resolve|fetch) image");

    /** The words of a provider's error that agree with an Instance's reason, which may be left over from an earlier pod. */
    private static final Map<String, Pattern> AGREEING = Map.of(
            "ImageUnavailable",
            PULL,
            "InstanceCrashing",
            Pattern.compile("(?i)\\bexit|crash|restarting"),
            "ConfigurationError",
            Pattern.compile("(?i)invalid|configuration|unsupported|not supported"));

    private StartHint(Obstacle obstacle, String remedy, String container, String sentence) {
        this(Cause.NOT_STARTING, new Errors.Hint(obstacle, remedy), container, sentence);
    }

    static StartHint of(
            Observation.OfPod seen, @Nullable ContainerStatus container, PodEvidence said, Context context) {
        Pod pod = seen.pod();
        String name = container == null ? "" : container.name();
        StartEvent decisive = said.decisive();
        boolean providers =
                decisive == null ? !pod.status().reason().isEmpty() : decisive.stage() == StartEvent.Stage.PROVIDER;
        if (providers
                && !said.lacksData()
                && said.errors().stream().anyMatch(error -> PULL.matcher(error).find())
                && said.pullError() != PullError.UNRECOGNIZED) {
            PullError error = said.pullError();
            return new StartHint(
                    error.isOnTheWay() ? Cause.IMAGE_PULL_BLOCKED : Cause.NOT_STARTING,
                    new Errors.Hint(Pulls.obstacle(error, Obstacle.UNCLEAR), Pulls.remedy(error)),
                    name,
                    "");
        }
        return StartErrors.of(pod, said)
                .map(known -> new StartHint(Cause.NOT_STARTING, known, name, ""))
                .or(() -> byInstance(seen, container, said))
                .or(() -> said.isSilent() || (decisive != null && decisive.stage() == StartEvent.Stage.OTHER)
                        ? byProgram(pod, context)
                        : Optional.empty())
                .orElseGet(() -> said.isSilent()
                        ? silent(seen, container, context)
                        : byStage(
                                providers
                                        ? StartEvent.Stage.PROVIDER
                                        : decisive == null ? StartEvent.Stage.CONTAINER : decisive.stage(),
                                name));
    }

    private static Optional<StartHint> byInstance(
            Observation.OfPod seen, @Nullable ContainerStatus container, PodEvidence said) {
        StartEvent decisive = said.decisive();
        // A provider calls a machine that never started a crash, too.
        boolean neverRan = container != null && container.terminated() != null && container.restarts() == 0;
        return InstanceReasons.naming(seen.instance())
                .filter(condition -> AGREEING.containsKey(condition.reason())
                        && !(neverRan && condition.reason().equals("InstanceCrashing")))
                .filter(condition -> said.isSilent()
                        || ((decisive == null || !decisive.stage().needsNoSandbox())
                                && said.errors().stream()
                                        .anyMatch(error -> requireNonNull(AGREEING.get(condition.reason()))
                                                .matcher(error)
                                                .find())))
                .map(condition -> new StartHint(
                        InstanceReasons.obstacle(condition),
                        InstanceReasons.remedy(condition),
                        "",
                        Unexplained.unmet("Instance", List.of(condition))));
    }

    /** The node has done its part, and waits for one of the pod's own programs. */
    private static Optional<StartHint> byProgram(Pod pod, Context context) {
        for (ContainerStatus container : pod.status().containers()) {
            String name = container.name();
            Launch.Container spec = pod.spec().launch().container(name);
            if (container.running() != null
                    && (container.role() == ContainerStatus.Role.INIT
                            || (container.role() == ContainerStatus.Role.SIDECAR && !container.started()))) {
                return Optional.of(new StartHint(
                        Obstacle.PROGRAM,
                        "Find what container " + name + " is waiting for: "
                                + Phrases.command("kubectl", "logs", "-n", pod.namespace(), pod.name(), "-c", name),
                        name,
                        " " + Containers.title(container) + " is running, and has not finished starting the pod."));
            }
            boolean failed = Containers.waitingReason(container).equals("PostStartHookError");
            // The kubelet says Started before it calls the hook, and writes no status until the hook returns.
            if (failed
                    || (spec != null
                            && spec.hasPostStartHook()
                            && container.waiting() != null
                            && context.events(pod.eventUid()).stream()
                                    .anyMatch(event ->
                                            event.reason().equals("Started") && CrashLoop.isAbout(event, container)))) {
                return Optional.of(new StartHint(
                        Obstacle.PROGRAM,
                        "Correct the postStart hook of container " + name + ".",
                        name,
                        " The postStart hook of container " + name + (failed ? " has failed." : " has not returned.")));
            }
        }
        return Optional.empty();
    }

    private static StartHint silent(Observation.OfPod seen, @Nullable ContainerStatus container, Context context) {
        Pod pod = seen.pod();
        String instanceSays = InstanceReasons.telling(seen.instance())
                .filter(condition -> condition.isFalse() && !condition.message().isEmpty())
                .map(condition -> Unexplained.unmet("Instance", List.of(condition)))
                .orElse("");
        Optional<Event> pull = PodEvents.unfinishedPull(pod, context);
        if (pull.isPresent()) {
            return new StartHint(
                    Obstacle.REGISTRY,
                    "Check whether NODE is still pulling: the image may be large, the registry slow, or another pull ahead of it.",
                    "",
                    " " + Quotes.of(pull.get()));
        }
        if (pod.spec().launch().containers().stream().anyMatch(Launch.Container::hasPostStartHook)
                && container != null
                && container.waiting() != null) {
            return new StartHint(
                    Obstacle.UNCLEAR,
                    "Check whether the pod's postStart hook has returned, then read the log of the kubelet on NODE.",
                    "",
                    instanceSays);
        }
        boolean ended = container != null && container.terminated() != null;
        return new StartHint(
                ended ? Obstacle.NODE : Obstacle.SILENCE,
                "Read the pod's events, and the log of the kubelet, virtual or not, on NODE.",
                "",
                instanceSays);
    }

    private static StartHint byStage(StartEvent.Stage stage, String container) {
        return switch (stage) {
            case ATTACH, MOUNT ->
                new StartHint(
                        Obstacle.DRIVER,
                        "Check the volume that the Event names, its driver, and the log of the kubelet on NODE.",
                        "",
                        "");
            case NETWORK, SANDBOX ->
                new StartHint(
                        Obstacle.NODE,
                        "Fix what the Event reports on NODE; its container runtime's log says more.",
                        "",
                        "");
            case PROVIDER ->
                new StartHint(
                        Obstacle.NODE,
                        "Correct what the provider reports, in the pod or on NODE. A virtual kubelet stops retrying, so then delete the pod.",
                        "",
                        "");
            case CONTAINER, OTHER ->
                new StartHint(
                        stage == StartEvent.Stage.OTHER ? Obstacle.DEMAND : Obstacle.UNCLEAR,
                        "Correct what is reported; the log of the kubelet, virtual or not, on NODE says more.",
                        container,
                        "");
        };
    }
}
