package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Containers;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Errors;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.wording.Phrases;

/** A kubelet, virtual or not, refuses or evicts a workload's pods as they come, and none has since lasted in their place. */
public final class RejectedByNode implements Rule<Observation.Succession> {
    /** A DaemonSet's back-off, the longest of any controller's, is 15 minutes. */
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(20);

    /** Failed pods are left lying for weeks. Ones this far apart are taken for separate episodes. */
    private static final Duration EPISODE_GAP = Duration.ofHours(6);

    private static final String EVICTED = "Evicted";

    /** Reasons for ending a pod that had been admitted. Evicted and NodeShutdown serve for a refusal too. */
    private static final Set<String> ENDED_LATER = Set.of(
            "",
            EVICTED,
            "Terminated",
            "Shutdown",
            "NodeShutdown",
            "NodeLost",
            "Preempting",
            "DeadlineExceeded",
            "NotFound");

    private static final Pattern REFUSED = Pattern.compile("was rejected|node had condition");

    /** These controllers delete a failed pod to make the next, and count their tries in such an Event. */
    private static final Set<String> REPLACING = Set.of("RecreatingFailedPod", "FailedDaemonPod", "SuccessfulDelete");

    private static final Errors REASONS = Errors.NONE
            .or(
                    "^OutOf",
                    Obstacle.CAPACITY,
                    "Free room on NODE, or ask for less. The scheduler has not kept the pod off it, so check whether the template sets nodeName.")
            .or(
                    "^UnexpectedAdmissionError",
                    Obstacle.DRIVER,
                    "Check what the message names on NODE, such as a device plugin, or cordon the node.")
            .or(
                    "^Evicted.*(exceeds the|exceeded its).*limit",
                    Obstacle.LIMIT,
                    "Raise the pod's storage limit, or make it write less.")
            .or("^Evicted", Obstacle.NODE, "Free what NODE is short of, or keep the pods off it.")
            .or(
                    "^(NodeShutdown|Shutdown|Terminated)",
                    Obstacle.NODE,
                    "Check why NODE is shutting down, or believes that it is.")
            .or(
                    "^ProviderFailed",
                    Obstacle.NODE,
                    "Correct what the provider reports, in the pod template or at the provider.");

    private final Context context;

    /** The evictions of pods by name, newest first. A StatefulSet's pods are gone, and only their Events are left. */
    private final Lazy<Map<Key, List<Event>>> evictions;

    RejectedByNode(Context context) {
        this.context = context;
        evictions = new Lazy<>(() -> context.snapshot().inventory().events().stream()
                .filter(event -> event.reason().equals(EVICTED) && event.lastSeen() != null)
                .sorted(Comparator.comparing((Event event) -> requireNonNull(event.lastSeen()))
                        .reversed())
                .collect(Collectors.groupingBy(event -> event.about().key())));
    }

    /** What the reason and the message of a pod that its node ended point at. */
    public static Optional<Errors.Hint> hint(String reason, String message) {
        return REASONS.find(reason + " " + message);
    }

    /** Whether a pod that has not finished is old enough to have outlasted what ended those before it. */
    static boolean hasLasted(Pod pod, Context context) {
        return context.moment().hasSeen(created(pod).plus(Containers.SOUND_RUN), List.of(ApiResource.PODS));
    }

    @Override
    public Optional<Verdict> apply(Observation.Succession seen) {
        return isWanted(seen).orElse(true) ? refusals(seen).or(() -> evictions(seen)) : Optional.empty();
    }

    /** Whether a controller still wants these pods; empty where it cannot be seen. */
    private Optional<Boolean> isWanted(Observation.Succession seen) {
        ObjectId owner = seen.pods().get(0).owner();
        Optional<PodController> controller = controller(seen, seen.pods().get(0));
        ApiResource kind = owner == null ? null : ApiResource.of("", owner.kind());
        return controller
                .map(one -> one.state() == PodController.State.ACTIVE && one.desired() > 0)
                .or(() -> kind != null && context.snapshot().health(kind).listed()
                        ? Optional.of(false)
                        : Optional.empty());
    }

    private static Optional<PodController> controller(Observation.Succession seen, Pod pod) {
        return seen.controllers().stream()
                .filter(one -> pod.owner() != null
                        && one.uid().equals(pod.owner().uid())
                        && one.key().equals(pod.owner().key()))
                .findFirst();
    }

    private Optional<Verdict> refusals(Observation.Succession seen) {
        Instant lastRun = seen.pods().stream()
                .filter(this::hasStarted)
                .map(RejectedByNode::created)
                .findFirst()
                .orElse(Instant.MIN);
        List<Pod> refused = new ArrayList<>();
        for (Pod pod : seen.pods()) {
            if (wasRefused(pod)
                    && created(pod).isAfter(lastRun)
                    && (refused.isEmpty()
                            || created(pod).plus(EPISODE_GAP).isAfter(created(refused.get(refused.size() - 1))))) {
                refused.add(pod);
            }
        }
        if (refused.isEmpty() || !goesOn(refused, seen)) {
            return Optional.empty();
        }
        Pod newest = refused.get(0);
        PodEvidence said = PodEvidence.of(newest, null, context);
        Instant first = created(refused.get(refused.size() - 1));
        Instant since = replacements(newest)
                .filter(event ->
                        requireNonNull(event.lastSeen()).plus(LONGEST_RETRY).isAfter(first))
                .map(Event::firstSeen)
                .filter(Objects::nonNull)
                .reduce(first, Times::earlier);
        return Optional.of(verdict(
                        refused,
                        "refused " + Text.count(refused.size(), "pod"),
                        newest.status().reason(),
                        newest.status().message(),
                        said::sentences)
                .citing(said.events())
                .began(since));
    }

    private boolean wasRefused(Pod pod) {
        // A kubelet that restarts admits its pods anew, and may refuse one that has run.
        return pod.phase() == Pod.Phase.FAILED
                && pod.isBound()
                && !hasStarted(pod)
                && (REFUSED.matcher(pod.status().message()).find()
                        || (!ENDED_LATER.contains(pod.status().reason())
                                && pod.status().condition("DisruptionTarget") == null));
    }

    private boolean hasStarted(Pod pod) {
        return pod.phase() == Pod.Phase.RUNNING
                || pod.phase() == Pod.Phase.SUCCEEDED
                || Containers.first(
                                pod,
                                container -> container.latestExit() != null
                                        && container.latestExit().started() != null
                                        && !Containers.hasFailedPull(container, pod, context))
                        .isPresent();
    }

    /** The controller's count of how often it has deleted this very pod, or a DaemonSet's on this very node. */
    private Stream<Event> replacements(Pod pod) {
        String name = pod.isDaemon() ? pod.nodeName() : pod.name();
        return pod.owner() == null
                ? Stream.empty()
                : context.events(pod.owner().uid()).stream()
                        .filter(event -> REPLACING.contains(event.reason())
                                && event.lastSeen() != null
                                && List.of(event.message().split("[\\s/,\"]", -1))
                                        .contains(name));
    }

    /** Tells a refusal that goes on from the remains of one that has ended. */
    private boolean goesOn(List<Pod> refused, Observation.Succession seen) {
        Pod newest = refused.get(0);
        List<Pod> live = seen.pods().stream()
                .filter(pod -> !pod.isFinished() && pod.deletion() == null)
                .toList();
        List<Pod> successors = live.stream()
                .filter(pod -> !created(pod).isBefore(created(newest)))
                .toList();
        // A successor that has lasted the grace was not refused, and has a finding of its own if it does not run.
        if (successors.stream()
                .anyMatch(pod -> context.moment().isPastGrace(created(pod), List.of(ApiResource.PODS)))) {
            return false;
        }
        long running = live.stream()
                .filter(pod -> pod.phase() == Pod.Phase.RUNNING && Objects.equals(pod.owner(), newest.owner()))
                .count();
        Optional<Boolean> wanted = controller(seen, newest).map(controller -> running < controller.desired());
        boolean recent = isRecent(created(newest));
        boolean repeated = created(refused.get(refused.size() - 1)).isBefore(created(newest));
        if (successors.isEmpty() && wanted.isPresent()) {
            // One old pod may have run until its kubelet restarted a moment ago, and be about to be replaced.
            return wanted.get() && (recent || repeated || wasRefusedOnArrival(newest));
        }
        return wanted.orElse(true) && recent && (repeated || !seen.place().isEmpty());
    }

    private boolean isRecent(Instant time) {
        return !context.moment().hasSeen(time.plus(LONGEST_RETRY), List.of(ApiResource.PODS));
    }

    private boolean wasRefusedOnArrival(Pod pod) {
        return context.events(pod.uid()).stream()
                .anyMatch(event -> event.reason().equals(pod.status().reason())
                        && event.firstSeen() != null
                        && event.firstSeen().isBefore(created(pod).plus(LONGEST_RETRY)));
    }

    /** One eviction is routine, and replicas that were made together may be evicted together. Three in turn are a loop. */
    private Optional<Verdict> evictions(Observation.Succession seen) {
        List<Pod> evicted = new ArrayList<>();
        for (Pod pod : seen.pods()) {
            if (pod.isFinished() ? !isShortLived(pod) : hasLasted(pod, context)) {
                break;
            }
            if (pod.isFinished()
                    && (pod.status().reason().equals(EVICTED)
                            || !evictionsOf(pod).isEmpty())) {
                evicted.add(pod);
            }
        }
        if (evicted.stream().map(RejectedByNode::created).distinct().count() >= CrashLoop.FEW
                && isRecent(evicted.get(0).lastChange())) {
            Pod newest = evicted.get(0);
            List<Event> events = evictionsOf(newest).stream().limit(1).toList();
            String message = newest.status().message().isEmpty() && !events.isEmpty()
                    ? events.get(0).message()
                    : newest.status().message();
            return Optional.of(verdict(
                            evicted,
                            "evicted " + Text.count(evicted.size(), "pod"),
                            EVICTED,
                            message,
                            () -> Phrases.sentence("It was evicted: " + message))
                    .citing(events)
                    .began(created(evicted.get(evicted.size() - 1))));
        }
        Pod present = seen.pods().get(0);
        if (!present.isControlledBy(ApiResource.STATEFUL_SETS)
                || (!present.isFinished() && hasLasted(present, context))) {
            return Optional.empty();
        }
        List<Event> events = evictionsOf(present);
        if (events.stream()
                        .filter(event -> isRecent(requireNonNull(event.lastSeen())))
                        .map(event -> event.about().uid())
                        .distinct()
                        .count()
                < CrashLoop.FEW) {
            return Optional.empty();
        }
        return Optional.of(verdict(
                        List.of(present),
                        "evicted " + Text.count(events.size(), "pod"),
                        EVICTED,
                        events.get(0).message(),
                        () -> Quotes.first(events))
                .citing(events.subList(0, 1))
                .began(requireNonNull(events.get(events.size() - 1).lastSeen())));
    }

    private List<Event> evictionsOf(Pod pod) {
        return evictions.get().getOrDefault(pod.key(), List.of());
    }

    private static boolean isShortLived(Pod pod) {
        return pod.status().containers().stream()
                .map(ContainerStatus::latestExit)
                .allMatch(exit -> exit == null || Containers.isShort(exit));
    }

    private static Verdict verdict(
            List<Pod> pods, String deed, String reason, String message, Supplier<String> quotes) {
        Pod newest = pods.get(0);
        List<String> nodes =
                pods.stream().map(Pod::nodeName).distinct().sorted().toList();
        Errors.Hint hint = hint(reason, message)
                .orElse(new Errors.Hint(
                        Obstacle.DEMAND, "Change the pod template, or NODE, so that the node admits the pod."));
        return Verdict.of(
                        Cause.REJECTED_BY_NODE,
                        hint.obstacle(),
                        () -> new Words(
                                Quotes.isReason(reason) ? reason : newest.nodeName(),
                                (nodes.size() == 1
                                                ? "Node " + nodes.get(0) + " has "
                                                : "Nodes " + Phrases.some(nodes) + " have ")
                                        + deed + " of this workload, and none has lasted in their place. The latest is "
                                        + newest.name() + "." + quotes.get(),
                                hint.remedyOn(newest.nodeName())
                                        + " Until then the controller keeps making pods that fail, and deleting them will not help."))
                .about(pods, 0);
    }

    private static Instant created(Pod pod) {
        return requireNonNullElse(pod.created(), Instant.EPOCH);
    }
}
