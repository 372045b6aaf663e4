package kraftlet.exporter.publish;

import static kraftlet.exporter.fixtures.Dumps.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Uid;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private final Outbox outbox = new Outbox(Duration.ofMinutes(10), Duration.ofSeconds(30));

    private static Notice notice(String project, String name, String message) {
        Key key = new Key(project, name);
        return new Notice(
                ObjectRef.of(ApiResource.INSTANCES, key),
                new Recipient(ApiResource.INSTANCES, key, Uid.of(project + name), false),
                project,
                new Notice.Wording("Warning", "InstanceStuck", message, Map.of()),
                NOW);
    }

    private List<Notice> due(int second, Notice... notices) {
        Instant now = NOW.plusSeconds(second);
        outbox.update(List.of(notices), now);
        return Stream.generate(() -> outbox.take(now, true))
                .takeWhile(Objects::nonNull)
                .toList();
    }

    @Test
    void projectsTakeTurnsHoweverOftenTheReportChanges() {
        List<Notice> notices = new ArrayList<>(IntStream.range(0, 1000)
                .mapToObj(i -> notice("flood", "web-" + i, "m"))
                .toList());
        notices.addAll(List.of(notice("small", "a", "m"), notice("small", "b", "m"), notice("tiny", "a", "m")));

        Stream<String> projects = IntStream.range(0, 6).mapToObj(i -> {
            outbox.update(notices, NOW);
            return outbox.take(NOW, true).project();
        });

        assertThat(projects).containsExactly("flood", "small", "tiny", "flood", "small", "flood");
    }

    @Test
    void anEventIsRenewedWhileItsInstanceIsStuckAndNotAfter() {
        Notice notice = notice("orchard", "web", "m");

        assertThat(due(0, notice)).containsExactly(notice);
        assertThat(due(599, notice)).isEmpty();
        assertThat(due(600, notice)).containsExactly(notice);
        assertThat(due(1200)).isEmpty();
    }

    @Test
    void aNewMessageIsWrittenSoonButAFlappingOneNotAtEachChange() {
        Notice changed = notice("orchard", "web", "other");
        due(0, notice("orchard", "web", "m"));

        assertThat(due(29, changed)).isEmpty();
        assertThat(due(30, changed)).containsExactly(changed);
    }

    @Test
    void aRefusedWriteIsTriedAgainAfterThoseThatWereNeverTried() {
        Notice refused = notice("orchard", "a", "m");
        Notice fresh = notice("orchard", "b", "m");
        due(0, refused);
        outbox.failed(refused, NOW);

        assertThat(due(29, refused)).isEmpty();
        assertThat(due(30, refused, fresh)).containsExactly(fresh, refused);
    }

    @Test
    void whileRetriesArePausedAProjectThatWasNeverRefusedGoesAhead() {
        List<Notice> notices = new ArrayList<>(IntStream.range(0, 40)
                .mapToObj(i -> notice("refusing-" + i, "web", "m"))
                .toList());
        due(0, notices.toArray(Notice[]::new)).forEach(notice -> outbox.failed(notice, NOW));
        Notice fresh = notice("orchard", "web", "m");
        notices.add(fresh);
        Instant later = NOW.plusSeconds(30);
        outbox.update(notices, later);

        assertThat(outbox.take(later, false)).isEqualTo(fresh);
        assertThat(outbox.take(later, false)).isNull();
        assertThat(outbox.take(later, true)).isEqualTo(notices.get(0));
    }

    @Test
    void theLongestNameStillGivesAValidEventName() {
        assertThat(notice("orchard", "a".repeat(199) + "-b".repeat(27), "m").eventName())
                .matches("a+\\.[0-9a-f]{16}")
                .hasSizeLessThanOrEqualTo(253);
    }
}
