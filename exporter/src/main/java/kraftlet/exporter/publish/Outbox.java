package kraftlet.exporter.publish;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which notice is written next. Projects take turns, so that one project's flood delays no other's notice. */
final class Outbox {
    /** The last write of an object's Event. */
    private record Sent(Notice.Wording wording, boolean exists, boolean refused, Instant at, Instant due) {}

    private final Duration renewal;
    private final Duration retry;

    /** By the notice's id. */
    private final Map<String, Sent> sent = new HashMap<>();

    /** What is due, by project, in the order of their turns. */
    private final Map<String, Deque<Notice>> queues = new LinkedHashMap<>();

    /** @param retry the wait after a failure, and the least between two wordings of one Event */
    Outbox(Duration renewal, Duration retry) {
        this.renewal = renewal;
        this.retry = retry;
    }

    /** Takes all the notices that hold now, in place of the earlier ones. */
    void update(List<Notice> notices, Instant now) {
        Set<String> ids = notices.stream().map(Notice::id).collect(Collectors.toSet());
        sent.keySet().retainAll(ids);
        List<Notice> due = new ArrayList<>();
        for (Notice notice : notices) {
            Sent last = sent.get(notice.id());
            if (last == null
                    || !now.isBefore(last.due)
                    || (!last.wording.equals(notice.wording()) && !now.isBefore(last.at.plus(retry)))) {
                due.add(notice);
            }
        }
        // An owner who has heard nothing comes first, then whoever has waited longest, and last what was refused.
        due.sort(Comparator.comparing(this::wasRefused).thenComparing(notice -> {
            Sent last = sent.get(notice.id());
            return last == null ? Instant.MIN : last.at;
        }));
        queues.values().forEach(Deque::clear);
        due.forEach(notice -> queues.computeIfAbsent(notice.project(), project -> new ArrayDeque<>())
                .add(notice));
        queues.values().removeIf(Deque::isEmpty);
    }

    /** Writes nothing until the next update, and forgets nothing. */
    void hold() {
        queues.clear();
    }

    /**
     * The next notice to write, which counts as written from now on; null if none is due.
     *
     * @param retrying whether it may be one whose last write was refused
     */
    @Nullable
    Notice take(Instant now, boolean retrying) {
        Map.Entry<String, Deque<Notice>> turn = queues.entrySet().stream()
                .filter(queue -> retrying || !wasRefused(queue.getValue().element()))
                .findFirst()
                .orElse(null);
        if (turn == null) {
            return null;
        }
        Notice notice = turn.getValue().remove();
        queues.remove(turn.getKey());
        if (!turn.getValue().isEmpty()) {
            queues.put(turn.getKey(), turn.getValue());
        }
        sent.put(notice.id(), new Sent(notice.wording(), exists(notice), false, now, now.plus(renewal)));
        return notice;
    }

    private boolean wasRefused(Notice notice) {
        Sent last = sent.get(notice.id());
        return last != null && last.refused;
    }

    /** Whether its Event was there at the last write. */
    boolean exists(Notice notice) {
        Sent last = sent.get(notice.id());
        return last != null && last.exists;
    }

    void written(Notice notice) {
        sent.computeIfPresent(notice.id(), (id, last) -> new Sent(last.wording, true, false, last.at, last.due));
    }

    void failed(Notice notice, Instant now) {
        sent.computeIfPresent(
                notice.id(), (id, last) -> new Sent(last.wording, last.exists, true, now, now.plus(retry)));
    }
}
