package kraftlet.exporter.web.security;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Paces the reviews of tokens that are not yet known. Clients take turns, so one that sends false tokens neither floods
 * the API server nor keeps a scraper out. It lives on the server's event loop.
 */
final class ReviewQueue {
    static final int MOST_AT_ONCE = 4;
    static final int MOST_PER_CLIENT = 32;
    private static final int MOST_WAITING = 512;

    /** With the number at once, this allows 80 reviews a second. */
    private static final int REST_MILLIS = 50;

    private final Vertx vertx;

    /** By the client's address, in the order of their turns. */
    private final Map<String, Deque<Runnable>> waiting = new LinkedHashMap<>();

    private int waitingCount;
    private int running;

    ReviewQueue(Vertx vertx) {
        this.vertx = vertx;
    }

    boolean hasRoomFor(String client) {
        Deque<Runnable> own = waiting.get(client);
        // The second half of the room is for clients that have nothing waiting.
        return own == null
                ? waitingCount < MOST_WAITING
                : own.size() < MOST_PER_CLIENT && waitingCount < MOST_WAITING / 2;
    }

    Future<Admittance> add(String client, Supplier<Future<Admittance>> review) {
        Promise<Admittance> done = Promise.promise();
        waiting.computeIfAbsent(client, unused -> new ArrayDeque<>())
                .add(() -> review.get().onComplete(done).onComplete(unused -> rest()));
        waitingCount++;
        startNext();
        return done.future();
    }

    private void rest() {
        vertx.setTimer(REST_MILLIS, unused -> {
            running--;
            startNext();
        });
    }

    private void startNext() {
        if (running < MOST_AT_ONCE && !waiting.isEmpty()) {
            Map.Entry<String, Deque<Runnable>> turn =
                    waiting.entrySet().iterator().next();
            Runnable review = turn.getValue().remove();
            waiting.remove(turn.getKey());
            if (!turn.getValue().isEmpty()) {
                waiting.put(turn.getKey(), turn.getValue());
            }
            waitingCount--;
            running++;
            review.run();
        }
    }
}
