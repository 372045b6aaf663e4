package kraftlet.exporter.diagnosis.rules.missing;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Refusals;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.report.Cause;
import org.jspecify.annotations.Nullable;

/** A controller is short of pods because the API server will not admit them. There is no pod to look at. */
record PodRefused(Context context) implements Rule<Observation.Shortfall> {
    /**
     * A controller that is still refused tries again within 1,000 seconds, and its recorder drops Events for 5 minutes
     * at most. A longer silence means that it has stopped trying.
     */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(25);

    private static final String NO_REPLICA_SET = "ReplicaSetCreateError";

    /** The refusal of one controller. A Deployment has one for each ReplicaSet that is refused. */
    private record Refused(int missing, int ownPods, Instant since, String message, List<Event> events) {}

    @Override
    public Optional<Verdict> apply(Observation.Shortfall seen) {
        List<PodController> controllers = seen.controllers();
        List<Refused> refusals = controllers.isEmpty()
                ? judge(seen.id().uid(), null, 1, 0, seen.pods()).stream().toList()
                : controllers.stream()
                        .filter(controller ->
                                controller.mayBeRefused() && (controllers.size() == 1 || speaksForItself(controller)))
                        .flatMap(controller -> judge(controller, seen).stream())
                        .toList();
        int missing = refusals.stream().mapToInt(Refused::missing).sum();
        return refusals.stream()
                .min(Comparator.comparing(Refused::since))
                .map(oldest -> verdict(seen, oldest, missing));
    }

    /** A Deployment only copies its ReplicaSet's condition, unless it is the ReplicaSet that is refused. */
    private static boolean speaksForItself(PodController controller) {
        Condition failure = controller.failure();
        return !controller.kind().equals(ApiResource.DEPLOYMENTS.kind())
                || (failure != null && failure.reason().equals(NO_REPLICA_SET));
    }

    private Optional<Refused> judge(PodController controller, Observation.Shortfall seen) {
        List<Pod> pods = seen.controllers().size() == 1
                ? seen.pods()
                : seen.pods().stream()
                        .filter(pod -> pod.owner() != null && pod.owner().key().equals(controller.key()))
                        .toList();
        // A status can lag behind the pods.
        long live = pods.stream()
                .filter(pod -> !pod.isFinished() && pod.deletion() == null)
                .count();
        int missing = controller.missing() == 0 ? 1 : (int) Math.min(controller.missing(), controller.desired() - live);
        Condition failure = controller.failure();
        boolean isRefusal =
                failure != null && Set.of(Event.FAILED_CREATE, NO_REPLICA_SET).contains(failure.reason());
        return judge(controller.uid(), isRefusal ? failure : null, missing, controller.updated(), pods);
    }

    private Optional<Refused> judge(Uid uid, @Nullable Condition failure, int missing, int ownPods, List<Pod> pods) {
        Instant lastMade = pods.stream()
                .map(Pod::created)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
        Set<String> names = pods.stream().map(Pod::name).collect(Collectors.toSet());
        Instant changed = failure == null ? null : failure.changed();
        Instant refusedSince = changed == null ? null : changed.minusSeconds(1);
        List<Event> events = context.events(uid).stream()
                .filter(event -> event.reason().equals(Event.FAILED_CREATE)
                        && (failure == null ? stillHolds(event, lastMade, names) : !event.isBefore(refusedSince)))
                .toList();
        if (missing <= 0 || (failure == null && events.isEmpty())) {
            return Optional.empty();
        }
        // The condition keeps the message of the first refusal, and an Event has the latest.
        String message = failure != null && events.isEmpty()
                ? failure.message()
                : events.get(0).message();
        Instant firstSeen = events.stream()
                .map(event -> event.firstSeen() != null ? event.firstSeen() : event.lastSeen())
                .filter(Objects::nonNull)
                .reduce(context.now(), Times::earlier);
        Instant since = changed != null ? changed : Times.later(firstSeen, lastMade);
        return Optional.of(new Refused(missing, ownPods, since, message, events));
    }

    /** A pod that was made since, or that has the name that was refused, shows that the refusal is over. */
    private boolean stillHolds(Event event, Instant lastMade, Set<String> podNames) {
        Instant last = requireNonNullElse(event.lastSeen(), context.now());
        return !lastMade.isAfter(last)
                && !context.moment().hasSeen(last.plus(LONGEST_SILENCE), List.of(ApiResource.EVENTS))
                && Stream.of(event.message().split("[\\s\"]", -1)).noneMatch(podNames::contains);
    }

    private static Verdict verdict(Observation.Shortfall seen, Refused oldest, int missing) {
        Hint hint = Refusals.in(oldest.message)
                .orElse(new Hint(Obstacle.UNCLEAR, "Fix what the message reports.", Event.FAILED_CREATE));
        List<PodController> controllers = seen.controllers();
        int existing = controllers.stream()
                .filter(controller ->
                        controllers.size() == 1 || controller.kind().equals(ApiResource.REPLICA_SETS.kind()))
                .mapToInt(PodController::existing)
                .sum();
        boolean byOldPods = existing > oldest.ownPods
                && !oldest.message.contains("count/")
                && hint.obstacle() == Obstacle.POLICY
                && oldest.message.contains("exceeded quota: ");
        Supplier<String> explanation = () -> "The " + seen.id().kind() + " is short of " + Text.count(missing, "pod")
                + ". " + (byOldPods ? "Its rollout's own old pods use part of the quota. " : "")
                + "Creation is refused: " + oldest.message;
        return Verdict.of(Cause.POD_REFUSED, hint, hint.culprit(), explanation)
                .advising(hint.remedy()
                        + (byOldPods
                                ? " Or let the rollout remove an old pod first, with a maxUnavailable of 1 or more."
                                : "")
                        + " The controller tries again by itself, within 17 minutes.")
                .about(List.of(), missing)
                .citing(oldest.events.stream().limit(1).toList())
                .began(oldest.since);
    }
}
