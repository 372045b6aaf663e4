package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/** Picks, of a bound pod's Events, those whose report still holds, and puts the decisive one first. */
final class PodEvents {
    static final String SANDBOX_CONDITION = "PodReadyToStartContainers";

    private static final int MOST = 5;

    /** The kubelet retries about every two minutes, but a busy recorder writes only one Event in five. */
    private static final Duration SILENCE = Duration.ofMinutes(15);

    private static final Set<String> ABOUT_SCHEDULING = Set.of(
            "FailedScheduling", "FailedScaleUp", "NotTriggerScaleUp", "FailedResourceClaimCreation", "FailedBinding");
    private static final Set<String> ABOUT_STOPPING =
            Set.of("FailedKillPod", "ProviderDeleteFailed", "ExceededGracePeriod");

    /** Warnings that a pod starts in spite of. */
    private static final Set<String> ADVICE =
            Set.of("DNSConfigForming", "MissingClusterDNS", "PolicyViolation", "NodeNotReady");

    private static final String NO_PULL_SECRET = "FailedToRetrieveImagePullSecret";
    private static final Pattern TIMED_OUT = Pattern.compile(
            "(^Unable to (attach or )?mount volumes|failed to sync \\w+ cache).*(timed out|deadline exceeded|timeout expired)");
    private static final Pattern BARE_ERROR = Pattern.compile("Error: \\w+");
    private static final Pattern PULLING = Pattern.compile("(?i)pull");
    private static final Pattern UNMOUNTED = Pattern.compile("unmounted volumes=\\[([^]]*)]");
    private static final Pattern VOLUME = Pattern.compile("for volume \"([^\"]*)\"");

    /** The steps of a start, in the kubelet's order. A virtual kubelet has the one step of calling its provider. */
    enum Stage {
        NETWORK,
        ATTACH,
        MOUNT,
        SANDBOX,
        PROVIDER,
        CONTAINER,
        OTHER;

        static Stage of(Event event) {
            return switch (event.reason()) {
                case "NetworkNotReady" -> NETWORK;
                case "FailedAttachVolume", "SuccessfulAttachVolume" -> ATTACH;
                case "FailedMount", "FailedMapVolume" -> MOUNT;
                case "FailedCreatePodSandBox", "FailedCreatePodContainer", "FailedPrepareDynamicResources" -> SANDBOX;
                case "ProviderCreateFailed",
                        "ProviderUpdateFailed",
                        "ProviderCreateSuccess",
                        "MandatoryConfigMapNotFound",
                        "MandatorySecretNotFound",
                        "MandatoryConfigMapKeyNotFound",
                        "MandatorySecretKeyNotFound",
                        "FailedToReadMandatoryConfigMap",
                        "FailedToReadMandatorySecret" -> PROVIDER;
                case "Failed", "InspectFailed", "ErrImageNeverPull", "BackOff", "Pulling", "Pulled" -> CONTAINER;
                default -> OTHER;
            };
        }
    }

    private PodEvents() {}

    /** Takes the container that holds the pod up, if one does. */
    static List<Event> aboutStarting(Pod pod, @Nullable ContainerStatus culprit, Context context) {
        List<Event> all = context.events(pod.uid()).stream()
                .filter(event -> !ABOUT_SCHEDULING.contains(event.reason())
                        && !ABOUT_STOPPING.contains(event.reason())
                        && !ADVICE.contains(event.reason()))
                .toList();
        return all.stream()
                .filter(event -> event.warning() && !isOvercomeByState(event, pod, culprit))
                .filter(event -> all.stream().noneMatch(later -> overcomes(later, event)))
                .sorted(Comparator.comparingInt(PodEvents::rank))
                .limit(MOST)
                .toList();
    }

    static List<Event> aboutStopping(Pod pod, Context context) {
        return context.events(pod.uid()).stream()
                .filter(event -> ABOUT_STOPPING.contains(event.reason()))
                .limit(MOST)
                .toList();
    }

    static boolean isRestartBackOff(Event event) {
        return event.reason().equals("BackOff")
                && !PULLING.matcher(event.message()).find();
    }

    /** The order within a rank stays newest first. */
    private static int rank(Event event) {
        if (MissingData.isReportedBy(event)) {
            return 0;
        }
        if (isVague(event)) {
            return 3;
        }
        return Stage.of(event) == Stage.OTHER ? 2 : 1;
    }

    /** Whether it only says that something goes on failing, where another Event may say why. */
    private static boolean isVague(Event event) {
        return event.reason().equals("BackOff")
                || event.reason().equals("FailedSync")
                || event.reason().equals(NO_PULL_SECRET)
                || TIMED_OUT.matcher(event.message()).find()
                || BARE_ERROR.matcher(event.message()).matches();
    }

    private static boolean isOvercomeByState(Event event, Pod pod, @Nullable ContainerStatus culprit) {
        Stage stage = Stage.of(event);
        if (stage.compareTo(Stage.SANDBOX) <= 0) {
            return hasSandbox(pod);
        }
        if (culprit == null) {
            return false;
        }
        String waiting = Containers.waitingReason(culprit);
        boolean pulling = PULLING.matcher(waiting).find() || Containers.hasFailedPull(culprit);
        if (event.reason().equals(NO_PULL_SECRET)) {
            return !pulling;
        }
        if (stage == Stage.CONTAINER && PULLING.matcher(event.message()).find()) {
            return !pulling && (culprit.waiting() == null || Containers.waitsOnError(culprit));
        }
        if (isRestartBackOff(event)) {
            ContainerStatus.Terminated exit = culprit.latestExit();
            return pulling
                    || (exit != null && !Containers.isShort(exit) && isBefore(event.lastSeen(), exit.finished()));
        }
        // What was reported before the container last started did not keep it from starting.
        ContainerStatus.Running running = culprit.running();
        ContainerStatus.Terminated exit = culprit.latestExit();
        Instant started = running != null ? running.since() : exit == null ? null : exit.started();
        return !Containers.hasFailedPull(culprit) && isBefore(event.lastSeen(), started);
    }

    private static boolean hasSandbox(Pod pod) {
        Condition sandbox = pod.status().condition(SANDBOX_CONDITION);
        if (sandbox != null && sandbox.isTrue()) {
            return true;
        }
        return sandbox == null
                && Containers.first(
                                pod,
                                container -> container.running() != null
                                        || Containers.waitsOnError(container)
                                        || Containers.hasFailedPull(container))
                        .isPresent();
    }

    private static boolean overcomes(Event later, Event earlier) {
        Instant seen = earlier.lastSeen();
        if (seen == null || !isBefore(seen, later.lastSeen())) {
            return false;
        }
        Stage was = Stage.of(earlier);
        Stage is = Stage.of(later);
        if (was != Stage.OTHER && is != Stage.OTHER && is.compareTo(was) > 0) {
            // Volumes attach and mount side by side, so one that is being mounted says nothing about another.
            return was != Stage.ATTACH || is != Stage.MOUNT || (!isVague(later) && sameVolume(later, earlier));
        }
        if (!later.warning()) {
            return is == was && (is == Stage.PROVIDER || (is == Stage.ATTACH && sameVolume(later, earlier)));
        }
        if (isVague(later)) {
            return (isVague(earlier) && hasStopped(earlier, later)) || hasMounted(earlier, later);
        }
        if (is == Stage.PROVIDER
                && was == Stage.PROVIDER
                && later.reason().startsWith("Provider")
                && !earlier.reason().startsWith("Provider")) {
            // The provider is called only once the environment has been resolved.
            return true;
        }
        // A failed attach is reported once, and a virtual kubelet gives up, so silence says nothing about either.
        boolean repeats = was != Stage.ATTACH && was != Stage.PROVIDER && !MissingData.isReportedBy(earlier);
        return (repeats || is == was) && hasStopped(earlier, later);
    }

    /** Whether the earlier Event has not come again, while the later one shows that the kubelet went on trying. */
    private static boolean hasStopped(Event earlier, Event later) {
        Duration silence = earlier.count() <= 1 && later.count() > 1 ? Duration.ofMinutes(1) : SILENCE;
        return isBefore(requireNonNull(earlier.lastSeen()).plus(silence), later.lastSeen());
    }

    /** Whether the kubelet's later list of what is still to mount leaves out the Secret that was missing. */
    private static boolean hasMounted(Event earlier, Event later) {
        Matcher unmounted = UNMOUNTED.matcher(later.message());
        String volume = volume(earlier);
        return MissingData.isReportedBy(earlier)
                && !volume.isEmpty()
                && unmounted.find()
                && !List.of(unmounted.group(1).split(" ", -1)).contains(volume);
    }

    private static boolean sameVolume(Event one, Event other) {
        return volume(one).equals(volume(other));
    }

    private static String volume(Event event) {
        Matcher volume = VOLUME.matcher(event.message());
        return volume.find() ? volume.group(1) : "";
    }

    private static boolean isBefore(@Nullable Instant one, @Nullable Instant other) {
        return one != null && other != null && one.isBefore(other);
    }
}
