package kraftlet.exporter.source.live;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import kraftlet.exporter.model.Event;

/** Chooses which of one object's Events to give up, so that the decisive one outlasts any amount of noise. */
final class EventChoice {
    static final int PER_OBJECT = 10;

    // These decide a cause, a fault or the autoscaler's verdict, or show that a failure was overcome.
    // Any other reason can only be quoted.
    private static final Set<String> DECISIVE = Set.of(
            "Failed",
            "Killing",
            "SandboxChanged",
            "FailedPostStartHook",
            "FailedCreate",
            "FailedMount",
            "FailedAttachVolume",
            "FailedCreatePodSandBox",
            "FailedScaleUp",
            "FailedScheduling",
            "FailedResourceClaimCreation",
            "ProviderCreateFailed",
            "ProviderUpdateFailed",
            "ProviderCreateSuccess",
            "SuccessfulAttachVolume",
            "FailedBinding",
            "ProvisioningFailed",
            "ExternalProvisioning",
            "TriggeredScaleUp",
            "NotTriggerScaleUp",
            "Nominated",
            "Preempted");

    private static final Comparator<Event> FIRST_SEEN = Comparator.<Event, Instant>comparing(
                    event -> requireNonNullElse(event.firstSeen(), Instant.MAX))
            .thenComparing(Event::key);
    private static final Comparator<Event> LAST_SEEN = Comparator.<Event, Instant>comparing(
                    event -> requireNonNullElse(event.lastSeen(), Instant.MIN))
            .thenComparing(Event::key);

    private EventChoice() {}

    /**
     * The reason with the most Events gives one up, so that no reason starves another. Where each has only one, the
     * reasons that decide nothing go first, and of those the Normal ones.
     */
    static Event leastUseful(List<Event> events) {
        Map<List<String>, List<Event>> byReason =
                events.stream().collect(Collectors.groupingBy(event -> List.of(event.from(), event.reason())));
        List<Event> candidates = Collections.min(
                byReason.values(),
                Comparator.<List<Event>>comparingInt(same -> -same.size())
                        .thenComparing(same -> rank(same.get(0)))
                        .thenComparing(same -> Collections.min(same, LAST_SEEN), LAST_SEEN));
        if (candidates.size() == 1) {
            int lowest = rank(candidates.get(0));
            candidates = events.stream().filter(event -> rank(event) == lowest).toList();
        }
        // The first is often the cause, and the later ones its effects. The latest says what holds now.
        Event first = Collections.min(candidates, FIRST_SEEN);
        boolean spareFirst = candidates.size() > 2;
        return Collections.min(
                candidates.stream()
                        .filter(event -> !spareFirst || !event.equals(first))
                        .toList(),
                LAST_SEEN);
    }

    private static int rank(Event event) {
        return canDecide(event) ? 2 : event.warning() ? 1 : 0;
    }

    static boolean canDecide(Event event) {
        // virtual-kubelet has several reasons for a Secret or ConfigMap that it cannot read.
        return DECISIVE.contains(event.reason()) || event.reason().contains("Mandatory");
    }
}
