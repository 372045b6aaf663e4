package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.wording.Phrases;

/** A workload's pods keep being evicted. One eviction is routine; three in turn are a loop. */
final class EvictionLoop implements Rule<Replaced> {
    private static final String EVICTED = "Evicted";

    private final Context context;

    /** The evictions of pods by name, newest first. */
    private final Lazy<Map<Key, List<Event>>> evictions;

    EvictionLoop(Context context) {
        this.context = context;
        evictions = new Lazy<>(() -> context.inventory().events().stream()
                .filter(event -> event.reason().equals(EVICTED) && event.lastSeen() != null)
                .sorted(Comparator.comparing(EvictionLoop::time).reversed())
                .collect(Collectors.groupingBy(event -> event.about().key())));
    }

    @Override
    public Optional<Verdict> apply(Replaced replaced) {
        return replaced.isWanted() ? byPods(replaced).or(() -> byEvents(replaced)) : Optional.empty();
    }

    private Optional<Verdict> byPods(Replaced replaced) {
        List<Pod> evicted = replaced.loop(
                pod -> !context.containers(pod).allMatch(Container::ranBriefly),
                pod -> pod.isFinished()
                        && (pod.status().reason().equals(EVICTED)
                                || !evictionsOf(pod).isEmpty()));
        if (evicted.isEmpty() || !replaced.isRecent(evicted.get(0).lastChange())) {
            return Optional.empty();
        }
        String own = evicted.get(0).status().message();
        List<Event> events = evictionsOf(evicted.get(0)).stream().limit(1).toList();
        String message = own.isEmpty() && !events.isEmpty() ? events.get(0).message() : own;
        Verdict verdict =
                verdict(evicted, evicted.size(), message, () -> Phrases.sentence("It was evicted: " + message));
        return Optional.of(verdict.citing(events).began(Replaced.created(evicted.get(evicted.size() - 1))));
    }

    /** A StatefulSet's pods are gone, and only their Events are left. */
    private Optional<Verdict> byEvents(Replaced replaced) {
        Pod present = replaced.pods().get(0);
        if (!present.isControlledBy(ApiResource.STATEFUL_SETS) || replaced.hasLasted(present)) {
            return Optional.empty();
        }
        List<Event> events = evictionsOf(present);
        Stream<Event> recent = events.stream().filter(event -> replaced.isRecent(time(event)));
        if (recent.map(event -> event.about().uid()).distinct().count() < CrashLoop.FEW) {
            return Optional.empty();
        }
        Verdict verdict = verdict(List.of(present), events.size(), events.get(0).message(), () -> Quotes.first(events));
        return Optional.of(verdict.citing(events.subList(0, 1)).began(time(events.get(events.size() - 1))));
    }

    private static Verdict verdict(List<Pod> pods, int count, String message, Supplier<String> quotes) {
        return Replaced.rejected(pods, "evicted " + Text.count(count, "pod"), EVICTED, message, quotes);
    }

    private List<Event> evictionsOf(Pod pod) {
        return evictions.get().getOrDefault(pod.key(), List.of());
    }

    private static Instant time(Event event) {
        return requireNonNull(event.lastSeen());
    }
}
