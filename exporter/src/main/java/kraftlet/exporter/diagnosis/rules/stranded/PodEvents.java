package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.stranded.StartEvent.Stage;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Uid;
import org.jspecify.annotations.Nullable;

/** Picks, of a bound pod's Events, those whose report still holds, and puts the decisive one first. */
public final class PodEvents {
    static final String SANDBOX_CONDITION = "PodReadyToStartContainers";

    private static final int MOST_SHOWN = 5;

    /** Each is compared with each, and a dump may hold any number for one pod. */
    private static final int MOST_COMPARED = 64;

    /** The kubelet retries about every two minutes, but a busy recorder writes only one Event in five. */
    private static final Duration SILENCE = Duration.ofMinutes(15);

    private static final Set<String> ABOUT_SCHEDULING = Set.of(
            "FailedScheduling", "FailedScaleUp", "NotTriggerScaleUp", "FailedResourceClaimCreation", "FailedBinding");
    private static final Set<String> ABOUT_STOPPING =
            Set.of("FailedKillPod", "ProviderDeleteFailed", "ExceededGracePeriod");

    /** Warnings that a pod starts in spite of, and those of probes and hooks, which have rules of their own. A virtual kubelet has several for optional data that it went without. */
    private static final Pattern ADVICE = Pattern.compile(
            "DNSConfigForming|MissingClusterDNS|InvalidEnvironmentVariableNames|PolicyViolation|NodeNotReady|Optional|^Unhealthy$|^Killing$|Hook$");

    private static final Pattern UNMOUNTED = Pattern.compile("unmounted volumes=\\[([^]]*)]");

    /** The order within a rank stays newest first. */
    private static final Comparator<StartEvent> DECISIVE_FIRST = Comparator.comparing(
                    (StartEvent start) -> !start.lacksData())
            .thenComparing(StartEvent::isVague)
            .thenComparing(start -> start.stage() != Stage.NETWORK)
            .thenComparing(start -> start.stage() == Stage.OTHER);

    private PodEvents() {}

    /** Takes the container that holds the pod up, if one does. */
    static List<StartEvent> aboutStarting(Pod pod, @Nullable Container culprit, Context context) {
        List<Event> events = context.events(pod.eventUid());
        if (events.isEmpty()) {
            return List.of();
        }
        List<StartEvent> all = events.stream()
                .filter(event -> !ABOUT_SCHEDULING.contains(event.reason())
                        && !ABOUT_STOPPING.contains(event.reason())
                        && !ADVICE.matcher(event.reason()).find())
                .limit(MOST_COMPARED)
                .map(StartEvent::of)
                .toList();
        return all.stream()
                .filter(start -> start.event().warning()
                        && !isOvercomeByState(start, pod, culprit, context)
                        && !wasPassing(start, context))
                .filter(start -> all.stream().noneMatch(later -> overcomes(later, start)))
                .sorted(DECISIVE_FIRST)
                .limit(MOST_SHOWN)
                .toList();
    }

    /** The pull that is the last thing said of a pod none of whose containers has started.  The Event that ends a pull is not read. */
    static Optional<Event> unfinishedPull(Pod pod, Context context) {
        return context.events(pod)
                .filter(event -> Stage.of(event) != Stage.OTHER)
                .findFirst()
                .filter(event -> event.reason().equals("Pulling")
                        && context.containers(pod).allMatch(one -> one.isWaiting() && !one.waitsOnError()));
    }

    /** Those of the reasons for stopping, and any of an unknown reason that came once the pod was due to be gone. */
    static List<Event> aboutStopping(Pod pod, Instant due, Context context) {
        return context.events(pod)
                .filter(event -> ABOUT_STOPPING.contains(event.reason())
                        || (isWarningSince(event, due)
                                && Stage.of(event) == Stage.OTHER
                                && !ABOUT_SCHEDULING.contains(event.reason())))
                .limit(MOST_SHOWN)
                .toList();
    }

    /** The Warnings about an object since it entered its present state, newest first. */
    public static List<Event> warningsSince(Uid uid, Instant since, Context context) {
        return context.events(uid).stream()
                .filter(event -> isWarningSince(event, since))
                .limit(MOST_SHOWN)
                .toList();
    }

    private static boolean isWarningSince(Event event, Instant since) {
        return event.warning() && !ADVICE.matcher(event.reason()).find() && !event.isBefore(since);
    }

    /** A mount that timed out long ago would have been reported again if it still failed. */
    private static boolean wasPassing(StartEvent start, Context context) {
        Instant seen = start.event().lastSeen();
        return start.stage() == Stage.MOUNT
                && start.isVague()
                && seen != null
                && context.moment().hasSeen(seen.plus(SILENCE), List.of(ApiResource.EVENTS));
    }

    private static boolean isOvercomeByState(StartEvent start, Pod pod, @Nullable Container culprit, Context context) {
        if (start.stage().needsNoSandbox()) {
            return hasSandbox(pod, context);
        }
        if (start.stage() == Stage.OTHER
                && pod.scheduled() != null
                && start.event().isBefore(pod.scheduled().changed())) {
            return true;
        }
        if (culprit == null) {
            return false;
        }
        boolean pulling = FailedPull.holds(culprit);
        ContainerStatus.Terminated exit = culprit.exit();
        if (start.event().reason().equals(StartEvent.NO_PULL_SECRET)) {
            return !pulling;
        }
        if (start.isAboutPulling()) {
            return !pulling && (!culprit.isWaiting() || culprit.waitsOnError());
        }
        if (start.isRestartBackOff()) {
            return pulling || (!culprit.ranBriefly() && start.event().isBefore(culprit.exited()));
        }
        // What was reported before the container last started did not keep it from starting.
        ContainerStatus.Running running = culprit.status().running();
        return !culprit.hasFailedPull()
                && start.event().isBefore(running != null ? running.since() : exit == null ? null : exit.started());
    }

    private static boolean hasSandbox(Pod pod, Context context) {
        Condition sandbox = pod.status().condition(SANDBOX_CONDITION);
        // The condition lags, but a container that the kubelet has tried to pull or run has a sandbox too.
        return (sandbox != null && sandbox.isTrue())
                || ((sandbox == null || pod.phase() == Pod.Phase.PENDING)
                        && context.containers(pod)
                                .anyMatch(one -> one.isRunning() || one.waitsOnError() || one.hasFailedPull()));
    }

    private static boolean overcomes(StartEvent later, StartEvent earlier) {
        if (!earlier.event().isBefore(later.event().lastSeen())) {
            return false;
        }
        Stage was = earlier.stage();
        Stage is = later.stage();
        if (is != Stage.OTHER && is.compareTo(was) > 0) {
            if (is.compareTo(Stage.MOUNT) > 0) {
                return true;
            }
            // Volumes attach and mount side by side, and without waiting for the network.
            return was == Stage.NETWORK
                    ? hasStopped(earlier.event(), later.event())
                    : !later.isVague() && later.volume().equals(earlier.volume());
        }
        if (!later.event().warning()) {
            return is == was
                    && (is == Stage.PROVIDER
                            || (is == Stage.ATTACH && later.volume().equals(earlier.volume())));
        }
        if (later.isVague()) {
            return (earlier.isVague() && hasStopped(earlier.event(), later.event())) || hasMounted(earlier, later);
        }
        if (was == Stage.PROVIDER
                && later.event().reason().startsWith("Provider")
                && !earlier.event().reason().startsWith("Provider")) {
            // The provider is called only once the environment has been resolved.
            return true;
        }
        // A failed attach is reported once, and a virtual kubelet gives up, so only the step's next word ends those.
        boolean repeats = was != Stage.ATTACH && was != Stage.PROVIDER && !earlier.lacksData();
        return (repeats || is == was) && hasStopped(earlier.event(), later.event());
    }

    /** Whether the earlier Event has not come again, while the later one shows that the kubelet went on trying. */
    private static boolean hasStopped(Event earlier, Event later) {
        Duration silence = earlier.count() <= 1 && later.count() > 1 ? Duration.ofMinutes(1) : SILENCE;
        return requireNonNull(earlier.lastSeen()).plus(silence).isBefore(requireNonNull(later.lastSeen()));
    }

    /** Whether the kubelet's later list of what is still to mount leaves out the Secret that was missing. */
    private static boolean hasMounted(StartEvent earlier, StartEvent later) {
        if (!earlier.lacksData() || earlier.volume().isEmpty()) {
            return false;
        }
        Matcher unmounted = UNMOUNTED.matcher(later.event().message());
        return unmounted.find() && !List.of(unmounted.group(1).split(" ", -1)).contains(earlier.volume());
    }
}
