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
    private record Sent(String message, boolean exists, Instant at, Instant due) {}

    private final Duration renewal;
    private final Duration retry;

    /** By the object's uid. */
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
        Set<String> uids = notices.stream().map(Notice::uid).collect(Collectors.toSet());
        sent.keySet().retainAll(uids);
        List<Notice> due = new ArrayList<>();
        for (Notice notice : notices) {
            Sent last = sent.get(notice.uid());
            if (last == null
                    || !now.isBefore(last.due)
                    || (!last.message.equals(notice.message()) && !now.isBefore(last.at.plus(retry)))) {
                due.add(notice);
            }
        }
        // An owner who has heard nothing comes first, then whoever has waited longest.
        due.sort(Comparator.comparing(notice -> {
            Sent last = sent.get(notice.uid());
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

    /** The next notice to write, which counts as written from now on; null if none is due. */
    @Nullable
    Notice take(Instant now) {
        if (queues.isEmpty()) {
            return null;
        }
        Map.Entry<String, Deque<Notice>> turn = queues.entrySet().iterator().next();
        Notice notice = turn.getValue().remove();
        queues.remove(turn.getKey());
        if (!turn.getValue().isEmpty()) {
            queues.put(turn.getKey(), turn.getValue());
        }
        sent.put(notice.uid(), new Sent(notice.message(), exists(notice), now, now.plus(renewal)));
        return notice;
    }

    /** Whether its Event was there at the last write. */
    boolean exists(Notice notice) {
        Sent last = sent.get(notice.uid());
        return last != null && last.exists;
    }

    void written(Notice notice) {
        sent.computeIfPresent(notice.uid(), (uid, last) -> new Sent(last.message, true, last.at, last.due));
    }

    void failed(Notice notice, Instant now) {
        sent.computeIfPresent(notice.uid(), (uid, last) -> new Sent(last.message, last.exists, now, now.plus(retry)));
    }
}
