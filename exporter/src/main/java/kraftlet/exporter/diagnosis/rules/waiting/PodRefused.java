package kraftlet.exporter.diagnosis.rules.waiting;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Shortfall;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import org.jspecify.annotations.Nullable;

/** Controllers that are short of pods because the API server will not admit them. There is no pod to look at. */
final class PodRefused {
    static final String REASON = "FailedCreate";

    /**
     * A controller that is still refused tries again within 1,000 seconds, and its recorder drops Events for 5 minutes
     * at most. A longer silence means that it has stopped trying.
     */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(25);

    private record Workload(String kind, Key key) {}

    private record Refused(PodController controller, int missing, Instant since, String message, List<Event> events) {}

    private final Context context;

    PodRefused(Context context) {
        this.context = context;
    }

    List<Shortfall> all() {
        List<PodController> suspects = new ArrayList<>();
        for (ApiResource resource : PodController.RESOURCES) {
            for (PodController controller : context.snapshot().inventory().all(resource, PodController.class)) {
                if (wanted(controller) > 0
                        && (failure(controller) != null
                                || !failedCreates(controller).isEmpty())) {
                    suspects.add(controller);
                }
            }
        }
        if (suspects.isEmpty()) {
            return List.of();
        }
        Map<Workload, Integer> inReplicaSets = new HashMap<>();
        for (PodController replicaSet :
                context.snapshot().inventory().all(ApiResource.REPLICA_SETS, PodController.class)) {
            inReplicaSets.merge(workload(replicaSet), replicaSet.existing(), Integer::sum);
        }
        // A Deployment only copies its ReplicaSet's condition, so it counts where the ReplicaSet cannot be seen.
        suspects.removeIf(controller -> isDeployment(controller) && inReplicaSets.containsKey(workload(controller)));
        Map<Workload, List<Pod>> pods = podsOf(suspects);
        return suspects.stream()
                .sorted(Comparator.comparing(PodController::key))
                .flatMap(controller -> judge(controller, pods.getOrDefault(self(controller), List.of())).stream())
                .collect(Collectors.groupingBy(refused -> workload(refused.controller)))
                .values()
                .stream()
                .map(parts -> shortfall(parts, oldPods(parts, inReplicaSets)))
                .toList();
    }

    /** A rollout that surges is refused its extra pod while it has all the old ones. */
    private static int wanted(PodController controller) {
        boolean surging = controller.state() == PodController.State.ACTIVE
                && controller.updated() < controller.desired()
                && (isDeployment(controller) || controller.kind().equals(ApiResource.DAEMON_SETS.kind()));
        return Math.max(controller.missing(), surging ? 1 : 0);
    }

    private Optional<Refused> judge(PodController controller, List<Pod> pods) {
        // A status can lag behind the pods.
        long live = pods.stream()
                .filter(pod -> !pod.isFinished() && pod.deletion() == null)
                .count();
        int missing = controller.missing() == 0
                ? wanted(controller)
                : (int) Math.min(controller.missing(), controller.desired() - live);
        Instant lastMade = pods.stream()
                .map(Pod::created)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
        Condition failure = failure(controller);
        Set<String> names = pods.stream().map(Pod::name).collect(Collectors.toSet());
        List<Event> events = failedCreates(controller).stream()
                .filter(event ->
                        failure == null ? stillHolds(event, lastMade, names) : isSince(event, failure.changed()))
                .toList();
        if (missing <= 0 || (failure == null && events.isEmpty())) {
            return Optional.empty();
        }
        // The condition keeps the message of the first refusal, and an Event has the latest.
        String message = failure != null && events.isEmpty()
                ? failure.message()
                : events.get(0).message();
        Instant since = failure != null && failure.changed() != null ? failure.changed() : firstSeen(events, lastMade);
        return Optional.of(new Refused(controller, missing, since, message, events));
    }

    /** A pod that was made since, or that has the name that was refused, shows that the refusal is over. */
    private boolean stillHolds(Event event, Instant lastMade, Set<String> podNames) {
        Instant last = Objects.requireNonNullElse(event.lastSeen(), context.now());
        Instant lapses = last.plus(LONGEST_SILENCE);
        if (lapses.isAfter(context.now())) {
            context.expiresAt(lapses);
        }
        return !lastMade.isAfter(last)
                && lapses.isAfter(context.snapshot().seenUntil(context.now(), List.of(ApiResource.EVENTS)))
                && Stream.of(event.message().split("[\\s\"]", -1)).noneMatch(podNames::contains);
    }

    private static boolean isSince(Event event, @Nullable Instant start) {
        return start == null || event.lastSeen() == null || !event.lastSeen().isBefore(start.minusSeconds(1));
    }

    private Instant firstSeen(List<Event> events, Instant lastMade) {
        Instant first = events.stream()
                .map(event -> event.firstSeen() != null ? event.firstSeen() : event.lastSeen())
                .filter(Objects::nonNull)
                .reduce(context.now(), Times::earlier);
        return first.isBefore(lastMade) ? lastMade : first;
    }

    /** The pods of a Deployment's other revisions. */
    private static int oldPods(List<Refused> parts, Map<Workload, Integer> inReplicaSets) {
        PodController refused = parts.get(0).controller;
        return inReplicaSets.getOrDefault(workload(refused), refused.existing()) - refused.updated();
    }

    private static Shortfall shortfall(List<Refused> parts, int oldPods) {
        Refused oldest = Collections.min(parts, Comparator.comparing(Refused::since));
        int missing = parts.stream().mapToInt(Refused::missing).sum();
        Workload workload = workload(oldest.controller);
        Refusal refusal = Refusal.of(oldest.message);
        boolean byOwnPods = oldPods > 0 && refusal.isAboutUsage();
        Verdict verdict = Verdict.of(
                        Cause.POD_REFUSED,
                        () -> new Words(
                                refusal.culprit(),
                                "The " + workload.kind + " is short of " + Text.count(missing, "pod") + ". "
                                        + (byOwnPods ? "Its rollout's own old pods use part of the quota. " : "")
                                        + "Creation is refused: " + oldest.message,
                                refusal.remedy()
                                        + (byOwnPods
                                                ? " Or let the rollout remove an old pod first, with a maxUnavailable of 1 or more."
                                                : "")
                                        + " The controller tries again by itself, within 17 minutes."))
                .withFault(refusal.fault())
                .citing(oldest.events.stream().limit(1).toList())
                .since(oldest.since);
        return new Shortfall(workload.kind, workload.key, missing, verdict);
    }

    private Map<Workload, List<Pod>> podsOf(List<PodController> controllers) {
        Map<Workload, List<Pod>> pods = new HashMap<>();
        controllers.forEach(controller -> pods.put(self(controller), new ArrayList<>()));
        Set<String> namespaces = controllers.stream()
                .map(controller -> controller.key().namespace())
                .collect(Collectors.toSet());
        PodList all = context.snapshot().inventory().podList();
        for (Pod pod : all.where(i -> namespaces.contains(all.namespace(i)))) {
            ObjectId owner = pod.owner();
            if (owner != null) {
                List<Pod> own = pods.get(new Workload(owner.kind(), new Key(pod.namespace(), owner.name())));
                if (own != null) {
                    own.add(pod);
                }
            }
        }
        return pods;
    }

    private List<Event> failedCreates(PodController controller) {
        return context.events(controller.uid()).stream()
                .filter(event -> event.reason().equals(REASON))
                .toList();
    }

    private static @Nullable Condition failure(PodController controller) {
        Condition failure = controller.failure();
        return failure != null && failure.reason().equals(REASON) ? failure : null;
    }

    private static boolean isDeployment(PodController controller) {
        return controller.kind().equals(ApiResource.DEPLOYMENTS.kind());
    }

    private static Workload self(PodController controller) {
        return new Workload(controller.kind(), controller.key());
    }

    /** A ReplicaSet is reported as its Deployment, as its pods are. */
    private static Workload workload(PodController controller) {
        ObjectId owner = controller.owner();
        return owner != null && owner.kind().equals(ApiResource.DEPLOYMENTS.kind())
                ? new Workload(owner.kind(), new Key(controller.key().namespace(), owner.name()))
                : self(controller);
    }
}
