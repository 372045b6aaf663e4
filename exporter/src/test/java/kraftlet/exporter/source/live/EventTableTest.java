package kraftlet.exporter.source.live;

import static kraftlet.exporter.fixtures.Dumps.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.Uid;
import org.junit.jupiter.api.Test;

class EventTableTest {
    private static final long BUDGET = 1 << 20;

    private final EventTable table = newTable();
    private int names;

    private static EventTable newTable() {
        return new EventTable(BUDGET, event -> !event.about().key().name().startsWith("healthy"));
    }

    private Event event(String namespace, String pod, boolean warning, String reason, String message, int second) {
        return new Event(
                new Key(namespace, "event-" + names++),
                new ObjectId("Pod", new Key(namespace, pod), Uid.of("uid-" + pod)),
                "",
                warning,
                reason,
                message,
                "kubelet",
                1,
                NOW.plusSeconds(second),
                NOW.plusSeconds(second));
    }

    private Event warning(String reason, int second) {
        return event("apps", "web", true, reason, "message " + second, second);
    }

    /** In any order: a list has them by name, and a watch by time. */
    private static void assertOutlast(IntFunction<Event> noise, Event... decisive) {
        List<Event> events = new ArrayList<>(List.of(decisive));
        IntStream.range(10, 110).mapToObj(noise).forEach(events::add);
        for (int seed = 0; seed < 20; seed++) {
            EventTable table = newTable();
            events.forEach(table::put);
            assertThat(table.contents().objects())
                    .hasSize(EventChoice.PER_OBJECT)
                    .contains(decisive);
            Collections.shuffle(events, new Random(seed));
        }
    }

    @Test
    void noReasonStarvesAnother() {
        assertOutlast(i -> warning("BackOff", i), warning("FailedMount", 1), warning("NeverSeenBefore", 2));
    }

    @Test
    void theFirstAndTheLatestOfAReasonStay() {
        assertOutlast(i -> warning("FailedMount", i), warning("FailedMount", 1), warning("FailedMount", 999));
    }

    @Test
    void aReasonThatDecidesOutlastsManyThatDoNot() {
        assertOutlast(
                i -> warning("Noise" + i, i),
                warning("NeverSeenBefore", 0),
                warning("MandatorySecretNotFound", 2),
                event("apps", "web", false, "TriggeredScaleUp", "", 3));
    }

    @Test
    void aRepeatReplacesItsEventAndAnExpiryRemovesIt() {
        Event first = warning("FailedMount", 1);
        Event repeat = new Event(first.key(), first.about(), "", true, "FailedMount", "", "kubelet", 2, NOW, NOW);

        assertThat(List.of(table.put(first), table.put(first), table.put(repeat)))
                .containsExactly(true, false, true);
        assertThat(table.contents().objects()).containsExactly(repeat);

        table.remove(first.key());
        assertThat(table.contents().objects()).isEmpty();
        assertThat(table.bytes()).isZero();
    }

    @Test
    void anEventCannotSpeakForAnotherNamespacesObject() {
        Event real = warning("FailedMount", 1);

        table.put(new Event(new Key("other", "e"), real.about(), "", true, "FailedMount", "", "kubelet", 1, NOW, NOW));

        assertThat(table.size()).isZero();
    }

    @Test
    void eventsAboutHealthyObjectsAreKeptOnlyBriefly() {
        Event decisive = warning("FailedMount", 1);
        table.put(decisive);
        Event latest = decisive;
        for (int i = 0; i < 20_000; i++) {
            latest = event("apps", "healthy-" + i, true, "FailedMount", "", i);
            table.put(latest);
            assertThat(table.bytes()).isLessThan(BUDGET / 8);
        }

        assertThat(table.contents().objects()).contains(decisive, latest);
    }

    @Test
    void oneTenantsFloodStaysWithinTheBudgetAndCostsNoOtherItsEvents() {
        List<Event> others = IntStream.range(0, 50)
                .mapToObj(i -> event("quiet-" + i % 5, "web-" + i, true, "FailedMount", "", 0))
                .toList();
        others.forEach(table::put);
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            String pod = i % 1000 == 0 ? "p".repeat(1 << 20) : "stuck-" + random.nextInt(3000);
            table.put(event("loud", pod, true, "Reason" + random.nextInt(30), "m".repeat(random.nextInt(1024)), i));
            assertThat(table.bytes()).isLessThanOrEqualTo(BUDGET);
        }

        assertThat(table.contents().objects()).containsAll(others).hasSize(table.size());
    }

    @Test
    void aNamespaceOverItsShareKeepsTheEventsThatDecide() {
        Event decisive = warning("FailedMount", 0);
        table.put(decisive);

        IntStream.range(0, 5_000).forEach(i -> table.put(event("apps", "stuck-" + i, true, "BackOff", "", i)));

        assertThat(table.contents().objects()).hasSizeLessThan(5_000).contains(decisive);
    }
}
