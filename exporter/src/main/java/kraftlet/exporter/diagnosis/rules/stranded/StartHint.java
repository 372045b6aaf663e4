package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Pulls;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.stranded.StartEvent.Stage;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.PullError;
import kraftlet.exporter.report.Cause;
import org.jspecify.annotations.Nullable;

/**
 * What holds up a pod that has a node and has not started. The first source that says anything decides.
 *
 * @param container the container that it concerns, or empty
 * @param sentence what the explanation should add, after a space; or empty
 */
record StartHint(Cause cause, Hint hint, String container, String sentence) {
    private static final Pattern PULL = Pattern.compile(
            "(?i)\\bpull|manifest|image.*(not found|not exist|unavailable|unauthorized|denied)|(no such|invalid|unknown|find|resolve|fetch) image");

    /** The words of a provider's error that agree with an Instance's reason, which may be left over from an earlier pod. */
    private static final Map<String, Pattern> AGREEING = Map.ofEntries(
            Map.entry(InstanceReasons.IMAGE_UNAVAILABLE, PULL),
            Map.entry(InstanceReasons.CRASHING, Pattern.compile("(?i)\\bexit|crash|restarting")),
            Map.entry("ConfigurationError", Pattern.compile("(?i)invalid|configuration|unsupported|not supported")));

    /** A provider that turns the pod down, unlike one that fails. */
    private static final Pattern TURNED_DOWN =
            Pattern.compile("(?i)status( code)?:? 400|bad request|unsupported|not support");

    private static StartHint of(Hint hint, String container, String sentence) {
        return new StartHint(Cause.NOT_STARTING, hint, container, sentence);
    }

    static StartHint of(Observation.OfPod seen, PodEvidence said, Context context) {
        String name = said.container() == null ? "" : said.container().name();
        Stage stage = said.stage();
        if (stage == Stage.PROVIDER
                && !said.lacksData()
                && said.says(PULL)
                && said.pullError() != PullError.UNRECOGNIZED) {
            PullError error = said.pullError();
            Cause cause = error.isOnTheWay() ? Cause.IMAGE_PULL_BLOCKED : Cause.NOT_STARTING;
            return new StartHint(cause, Pulls.hint(error, Obstacle.UNCLEAR), name, "");
        }
        return StartErrors.of(said)
                .map(known -> of(known, name, ""))
                .or(() -> InstanceReasons.naming(seen.instance())
                        .filter(condition -> agrees(condition, said))
                        .map(condition -> of(InstanceReasons.hint(condition), "", Quotes.ofInstance(condition))))
                .or(() -> context.containers(seen.pod())
                        .filter(unused -> said.isSilent() || stage == Stage.OTHER)
                        .flatMap(container -> byProgram(container).stream())
                        .findFirst())
                .orElseGet(() -> said.isSilent()
                        ? silent(seen, said.container(), context)
                        : of(byStage(stage, said), stage == Stage.CONTAINER || stage == Stage.OTHER ? name : "", ""));
    }

    private static boolean agrees(Condition condition, PodEvidence said) {
        Pattern words = AGREEING.get(condition.reason());
        Container container = said.container();
        // A provider calls a machine that never started a crash, too.
        boolean neverRan =
                container != null && container.hasEnded() && container.status().restarts() == 0;
        return words != null
                && !(neverRan && condition.reason().equals(InstanceReasons.CRASHING))
                && (said.isSilent() || (!said.stage().needsNoSandbox() && said.says(words)));
    }

    /** The node has done its part, and waits for one of the pod's own programs. */
    private static Optional<StartHint> byProgram(Container container) {
        String name = container.name();
        boolean holdsTheRest = container.is(ContainerStatus.Role.INIT)
                || (container.is(ContainerStatus.Role.SIDECAR)
                        && !container.status().started());
        if (container.isRunning() && holdsTheRest) {
            Hint hint =
                    new Hint(Obstacle.PROGRAM, "Find what container " + name + " is waiting for: " + container.logs());
            return Optional.of(
                    of(hint, name, " " + container.title() + " is running, and has not finished starting the pod."));
        }
        Launch.Container spec = container.spec();
        boolean failed = container.reason().equals("PostStartHookError");
        // The kubelet says Started before it calls the hook, and writes no status until the hook returns.
        boolean hangs = spec != null
                && spec.hasPostStartHook()
                && container.isWaiting()
                && container.events().anyMatch(event -> event.reason().equals("Started"));
        if (!failed && !hangs) {
            return Optional.empty();
        }
        String hook = "postStart hook of container " + name;
        Hint hint = new Hint(Obstacle.PROGRAM, "Correct the " + hook + ".");
        return Optional.of(of(hint, name, " The " + hook + (failed ? " has failed." : " has not returned.")));
    }

    private static StartHint silent(Observation.OfPod seen, @Nullable Container container, Context context) {
        Optional<Event> pull = PodEvents.unfinishedPull(seen.pod(), context);
        if (pull.isPresent()) {
            String remedy =
                    "Check whether NODE is still pulling: the image may be large, the registry slow, or another pull ahead of it.";
            return of(new Hint(Obstacle.REGISTRY, remedy), "", Quotes.of(pull.get()));
        }
        String instanceSays = InstanceReasons.telling(seen.instance())
                .filter(condition -> condition.isFalse() && !condition.message().isEmpty())
                .map(Quotes::ofInstance)
                .orElse("");
        boolean hasHook = seen.pod().spec().launch().containers().stream().anyMatch(Launch.Container::hasPostStartHook);
        if (hasHook && container != null && container.isWaiting()) {
            String remedy =
                    "Check whether the pod's postStart hook has returned, then read the log of the kubelet on NODE.";
            return of(new Hint(Obstacle.UNCLEAR, remedy), "", instanceSays);
        }
        Obstacle obstacle = container != null && container.hasEnded() ? Obstacle.NODE : Obstacle.SILENCE;
        String remedy = "Read the pod's events, and the log of the kubelet, virtual or not, on NODE.";
        return of(new Hint(obstacle, remedy), "", instanceSays);
    }

    private static Hint byStage(Stage stage, PodEvidence said) {
        return switch (stage) {
            case ATTACH, MOUNT ->
                new Hint(
                        Obstacle.DRIVER,
                        "Check the volume that the Event names, its driver, and the log of the kubelet on NODE.");
            case NETWORK, SANDBOX ->
                new Hint(Obstacle.NODE, "Fix what the Event reports on NODE; its container runtime's log says more.");
            case PROVIDER ->
                new Hint(
                        said.says(TURNED_DOWN) ? Obstacle.DEMAND : Obstacle.NODE,
                        "Correct what the provider reports, in the pod or on NODE. A virtual kubelet stops retrying, so then delete the pod.");
            case CONTAINER, OTHER ->
                new Hint(
                        stage == Stage.OTHER ? Obstacle.DEMAND : Obstacle.UNCLEAR,
                        "Correct what is reported; the log of the kubelet, virtual or not, on NODE says more.");
        };
    }
}
