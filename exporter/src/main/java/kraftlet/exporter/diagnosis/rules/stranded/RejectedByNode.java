package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;

/** A kubelet, virtual or not, fails a workload's pods as they come, and none has since run in their place. */
public final class RejectedByNode {
    /** A DaemonSet's back-off, the longest of any controller's, is 15 minutes. */
    public static final Duration LONGEST_RETRY = Duration.ofMinutes(20);

    /** Failed pods are left lying for weeks. Ones this far apart are taken for separate episodes. */
    private static final Duration EPISODE_GAP = Duration.ofHours(6);

    /** Reasons for ending a pod that had been admitted. Evicted and NodeShutdown serve for a refusal too. */
    private static final Set<String> ENDED_LATER = Set.of(
            "",
            "Evicted",
            "Terminated",
            "Shutdown",
            "NodeShutdown",
            "NodeLost",
            "Preempting",
            "DeadlineExceeded",
            "NotFound");

    private static final Pattern REFUSED = Pattern.compile("was rejected|node had condition");

    /** These controllers delete a failed pod to make the next, and count their tries in such an Event. */
    private static final Set<String> REPLACING = Set.of("RecreatingFailedPod", "FailedDaemonPod");

    private static final Hints REMEDIES = Hints.NONE
            .or(
                    "^OutOf",
                    "Free room on the node, or ask for less. The scheduler has not kept the pod off it, so check whether the template sets nodeName")
            .or(
                    "^UnexpectedAdmissionError",
                    "Check what the message names on the node, such as a device plugin, or cordon the node")
            .or("^Evicted.*(exceeds the|exceeded its).*limit", "Raise the pod's storage limit, or make it write less")
            .or("^Evicted", "Free what the node is short of, or keep the pods off it")
            .or("^ProviderFailed", "Correct what the provider reports, in the pod template or at the provider");

    private static final Comparator<Pod> NEWEST_FIRST =
            Comparator.comparing(RejectedByNode::created).reversed().thenComparing(Pod::key);

    /** The refused pods of one workload, newest first. The place tells apart the nodes of a DaemonSet and the pods of a StatefulSet. */
    public record Rejection(String place, List<Pod> pods, Verdict verdict) {}

    /** Pods that stand in for one another. A DaemonSet's do so only on one node, and a StatefulSet's by name. */
    private record Place(String namespace, ObjectRef workload, String slot) {
        static Place of(Pod pod) {
            String slot =
                    pod.workload().kind().equals("StatefulSet") ? pod.name() : pod.isDaemon() ? pod.nodeName() : "";
            return new Place(pod.namespace(), pod.workload(), slot);
        }
    }

    private final Context context;
    private final Map<String, PodController> controllers = new HashMap<>();

    public RejectedByNode(Context context) {
        this.context = context;
    }

    public List<Rejection> all() {
        PodList pods = context.snapshot().inventory().podList();
        Map<Place, List<Pod>> places = new HashMap<>();
        pods.where(pods::isFinished).stream()
                .filter(pod -> wasRefused(pod) || (wasEvictedEarly(pod) && isRecent(pod)))
                .forEach(pod -> places.put(Place.of(pod), new ArrayList<>()));
        if (places.isEmpty()) {
            return List.of();
        }
        Set<String> namespaces = places.keySet().stream().map(Place::namespace).collect(Collectors.toSet());
        for (Pod pod : pods.where(i -> namespaces.contains(pods.namespace(i)))) {
            List<Pod> siblings = places.get(Place.of(pod));
            if (siblings != null) {
                siblings.add(pod);
            }
        }
        context.snapshot()
                .inventory()
                .controllers()
                .forEach(controller -> controllers.put(controller.uid(), controller));
        return places.values().stream()
                .flatMap(siblings -> judge(siblings).stream())
                .toList();
    }

    private static boolean isFailedReplica(Pod pod) {
        return pod.phase() == Pod.Phase.FAILED
                && pod.isBound()
                && pod.controller() != null
                && !pod.isStatic()
                && !pod.workload().kind().equals(ApiResource.INSTANCES.kind());
    }

    private static boolean wasEvictedEarly(Pod pod) {
        return isFailedReplica(pod)
                && pod.status().reason().equals("Evicted")
                && pod.status().containers().stream()
                        .map(ContainerStatus::latestExit)
                        .allMatch(exit -> exit == null || Containers.isShort(exit));
    }

    /** One eviction is routine, and replicas that were made together may be evicted together. */
    private boolean isEvictionLoop(List<Pod> siblings) {
        return siblings.stream()
                        .filter(pod -> wasEvictedEarly(pod) && isRecent(pod))
                        .map(RejectedByNode::created)
                        .distinct()
                        .count()
                >= 3;
    }

    private boolean isRecent(Pod pod) {
        return !context.hasSeen(created(pod).plus(LONGEST_RETRY), List.of(ApiResource.PODS));
    }

    private static boolean wasRefused(Pod pod) {
        // A kubelet that restarts admits its pods anew, and may refuse one that has run.
        return isFailedReplica(pod)
                && !hasRun(pod)
                && (REFUSED.matcher(pod.status().message()).find()
                        || (!ENDED_LATER.contains(pod.status().reason())
                                && pod.status().condition("DisruptionTarget") == null));
    }

    private static boolean hasRun(Pod pod) {
        return pod.phase() == Pod.Phase.RUNNING
                || pod.phase() == Pod.Phase.SUCCEEDED
                || Containers.first(pod, container -> {
                            ContainerStatus.Terminated exit = container.latestExit();
                            return exit != null
                                    && exit.started() != null
                                    && exit.started().getEpochSecond() > 0
                                    && !Containers.hasFailedPull(container);
                        })
                        .isPresent();
    }

    private Optional<Rejection> judge(List<Pod> siblings) {
        siblings.sort(NEWEST_FIRST);
        boolean evicting = isEvictionLoop(siblings);
        Predicate<Pod> failed = pod -> wasRefused(pod) || (evicting && wasEvictedEarly(pod));
        Instant lastRun = siblings.stream()
                .filter(pod -> hasRun(pod) && !failed.test(pod))
                .map(RejectedByNode::created)
                .findFirst()
                .orElse(Instant.MIN);
        List<Pod> refused = new ArrayList<>();
        for (Pod pod : siblings) {
            if (failed.test(pod)
                    && created(pod).isAfter(lastRun)
                    && (refused.isEmpty()
                            || created(pod).plus(EPISODE_GAP).isAfter(created(refused.get(refused.size() - 1))))) {
                refused.add(pod);
            }
        }
        if (refused.isEmpty() || !goesOn(refused, siblings)) {
            return Optional.empty();
        }
        Pod newest = refused.get(0);
        Instant since = created(refused.get(refused.size() - 1));
        for (Event event : newest.owner() == null
                ? List.<Event>of()
                : context.events(newest.owner().uid())) {
            boolean aboutThisPlace = event.message().contains(newest.isDaemon() ? newest.nodeName() : newest.name());
            if (REPLACING.contains(event.reason())
                    && aboutThisPlace
                    && event.firstSeen() != null
                    && event.lastSeen() != null
                    && event.lastSeen().plus(LONGEST_RETRY).isAfter(since)) {
                since = Times.earlier(since, event.firstSeen());
            }
        }
        PodEvidence said = PodEvidence.of(newest, null, null, context);
        Verdict verdict = Verdict.of(Cause.REJECTED_BY_NODE, () -> words(refused, said))
                .citing(said.events())
                .since(since);
        return Optional.of(new Rejection(Place.of(newest).slot, refused, verdict));
    }

    /** Tells a refusal that goes on from the remains of one that has ended. */
    private boolean goesOn(List<Pod> refused, List<Pod> siblings) {
        Pod newest = refused.get(0);
        List<Pod> successors = siblings.stream()
                .filter(pod -> !pod.isFinished()
                        && pod.deletion() == null
                        && !created(pod).isBefore(created(newest)))
                .toList();
        // A successor that has lasted the grace was not refused, and has a finding of its own if it does not run.
        if (successors.stream().anyMatch(pod -> context.isPastGrace(created(pod), List.of(ApiResource.PODS)))) {
            return false;
        }
        Optional<Boolean> wanted = isWanted(newest, siblings);
        boolean recent = isRecent(newest);
        boolean repeated = created(refused.get(refused.size() - 1)).isBefore(created(newest));
        if (successors.isEmpty() && wanted.isPresent()) {
            // One old pod may have run until its kubelet restarted a moment ago, and be about to be replaced.
            return wanted.get() && (recent || repeated || wasRefusedOnArrival(newest));
        }
        return wanted.orElse(true)
                && recent
                && (repeated || !Place.of(newest).slot.isEmpty());
    }

    private boolean wasRefusedOnArrival(Pod pod) {
        return context.events(pod.uid()).stream()
                .anyMatch(event -> event.reason().equals(pod.status().reason())
                        && event.firstSeen() != null
                        && event.firstSeen().isBefore(created(pod).plus(LONGEST_RETRY)));
    }

    /** Whether its controller still wants a pod in its place; empty where the controller cannot be seen. */
    private Optional<Boolean> isWanted(Pod pod, List<Pod> siblings) {
        ObjectId owner = pod.owner();
        PodController controller = owner == null ? null : controllers.get(owner.uid());
        if (owner == null || controller == null) {
            ApiResource kind = owner == null ? null : ApiResource.of("", owner.kind());
            return kind != null && context.snapshot().health(kind).listed() ? Optional.of(false) : Optional.empty();
        }
        long running = siblings.stream()
                .filter(other ->
                        other.phase() == Pod.Phase.RUNNING && other.deletion() == null && owner.equals(other.owner()))
                .count();
        return Optional.of(controller.state() == PodController.State.ACTIVE && running < controller.desired());
    }

    private static Words words(List<Pod> refused, PodEvidence said) {
        Pod newest = refused.get(0);
        List<String> nodes =
                refused.stream().map(Pod::nodeName).distinct().sorted().toList();
        String reason = newest.status().reason();
        return new Words(
                PodEvidence.isReason(reason) ? reason : newest.nodeName(),
                (nodes.size() == 1 ? "Node " + nodes.get(0) + " has" : "Nodes " + Phrases.some(nodes) + " have")
                        + (wasRefused(newest) ? " refused " : " evicted ")
                        + Text.count(refused.size(), "pod")
                        + " of this workload, and none has run in their place. The latest is "
                        + newest.name() + "." + said.sentences(),
                REMEDIES.find(reason + " " + newest.status().message())
                                .orElse("Change the pod template, or the node, so that the node admits the pod")
                        + ". Until then the controller keeps making pods that fail, and deleting them will not help.");
    }

    private static Instant created(Pod pod) {
        return requireNonNullElse(pod.created(), Instant.EPOCH);
    }
}
