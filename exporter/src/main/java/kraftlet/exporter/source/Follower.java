package kraftlet.exporter.source;

import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import kraftlet.exporter.model.SourceHealth.State;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one store in step with the API server, for ever: list, watch, confirm, and after any failure list again. A new
 * list costs more than a resumed watch, but is right even if the server came back with other data.
 */
final class Follower {
    // Watches that a load balancer cuts short need not each be confirmed.
    private static final Duration CONFIRM_AT_MOST_EVERY = Duration.ofSeconds(5);

    private static final Duration PROBE_PATIENCE = Duration.ofSeconds(20);
    private static final Duration SHORTEST_WAIT = Duration.ofMillis(250);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);
    private static final Duration ABSENT_WAIT = Duration.ofSeconds(10);

    // An expired resourceVersion is routine. The view counts as stale only if the new list takes longer than this.
    private static final Duration RELIST_GRACE = Duration.ofSeconds(2);

    private final Vertx vertx;
    private final ApiClient client;
    private final Store store;
    private final Clock clock;

    /** Counts the steps taken. A callback from an earlier step finds another number here and does nothing. */
    private long step;

    private long timer = -1;
    private @Nullable Watch watch;
    private Duration backoff = SHORTEST_WAIT;
    private Duration listTook = Duration.ZERO;
    private Instant listed = Instant.EPOCH;
    private Instant lastAsked = Instant.EPOCH;
    private boolean watchRefused;

    Follower(Vertx vertx, ApiClient client, Store store, Clock clock) {
        this.vertx = vertx;
        this.client = client;
        this.store = store;
        this.clock = clock;
    }

    void start() {
        list();
    }

    /** Lists once, for a caller that will not stay to watch. */
    void listOnce() {
        Listing listing = new Listing(client, store);
        listing.run()
                .onSuccess(unused -> store.replace(listing.table(), clock.instant(), true))
                .onFailure(e -> record(ApiFailure.of(e)));
    }

    /** Abandons whatever is in flight. */
    long stop() {
        step++;
        vertx.cancelTimer(timer);
        if (watch != null) {
            watch.call().abort(new ApiFailure("abandoned"));
            watch = null;
        }
        return step;
    }

    private void list() {
        long mine = stop();
        Instant started = clock.instant();
        if (store.health().isLive()) {
            after(
                    RELIST_GRACE,
                    () -> store.failed(new ApiFailure("the watch expired, and a new list is under way"), started));
        }
        Listing listing = new Listing(client, store);
        listing.run().onComplete(result -> {
            if (step != mine) {
                return;
            }
            if (result.failed()) {
                recover(ApiFailure.of(result.cause()));
                return;
            }
            vertx.cancelTimer(timer);
            listed = clock.instant();
            listTook = Duration.between(started, listed);
            // Where lists work and watches do not, each new list would otherwise read as a recovery.
            store.replace(listing.table(), started, !watchRefused);
            watch(result.result(), mine);
        });
    }

    private void watch(String resourceVersion, long mine) {
        Watch current = new Watch(vertx, client, store, resourceVersion);
        watch = current;
        // A refusal can also come as the first event of an accepted watch, so it has to last a moment to count.
        current.call()
                .accepted()
                .onSuccess(unused -> vertx.setTimer(1000, timerId -> {
                    if (step == mine && !current.call().ended().isComplete()) {
                        watchRefused = false;
                        store.live();
                    }
                }));
        current.call().ended().onComplete(result -> {
            if (step != mine) {
                return;
            }
            if (current.canResume()) {
                watch(current.resourceVersion(), mine);
                confirm(mine);
            } else {
                watchFailed(
                        current,
                        result.failed() ? ApiFailure.of(result.cause()) : new ApiFailure("the watch ended early"));
            }
        });
    }

    private void watchFailed(Watch failed, ApiFailure failure) {
        Instant now = clock.instant();
        boolean justListed = Duration.between(listed, now).compareTo(Duration.ofSeconds(1)) < 0;
        if (failure.status() == 410 && !justListed) {
            list();
            return;
        }
        watchRefused = justListed || !failed.call().accepted().succeeded();
        recover(failure);
    }

    /**
     * Runs as one watch takes over from another, so about once a minute. On a timer of its own, it would vouch for a
     * view whose watch had gone silent.
     */
    private void confirm(long mine) {
        Instant asked = clock.instant();
        if (Duration.between(lastAsked, asked).abs().compareTo(CONFIRM_AT_MOST_EVERY) < 0) {
            return;
        }
        lastAsked = asked;
        Listing.probe(client, store.resource(), PROBE_PATIENCE).onComplete(result -> {
            if (step == mine && result.failed()) {
                recover(ApiFailure.of(result.cause()));
            } else if (step == mine) {
                store.confirmed(asked);
            }
        });
    }

    private void recover(ApiFailure failure) {
        long mine = stop();
        record(failure);
        boolean hadSettled = listed.plus(LONGEST_WAIT).isBefore(clock.instant()) && !listTook.isZero();
        if (hadSettled) {
            backoff = SHORTEST_WAIT;
        }
        // A server that refuses the watch after every list gets as long a rest as the list took.
        Duration rest = hadSettled ? Duration.ZERO : listTook;
        listTook = Duration.ZERO;
        probeLater(mine, longer(rest, failure.retryAfter()));
    }

    /** The next probe does not wait for this one: a request that hangs in the fault must not delay the recovery. */
    private void probeLater(long mine, Duration atLeast) {
        Duration wait = store.health().state() == State.ABSENT ? ABSENT_WAIT : backoff;
        backoff = backoff.multipliedBy(2).compareTo(LONGEST_WAIT) < 0 ? backoff.multipliedBy(2) : LONGEST_WAIT;
        Duration jittered =
                wait.multipliedBy(ThreadLocalRandom.current().nextInt(75, 101)).dividedBy(100);
        after(longer(jittered, atLeast), () -> {
            probeLater(mine, Duration.ZERO);
            Listing.probe(client, store.resource(), PROBE_PATIENCE).onComplete(result -> {
                if (step == mine && result.succeeded()) {
                    list();
                } else if (step == mine) {
                    ApiFailure failure = ApiFailure.of(result.cause());
                    record(failure);
                    if (!failure.retryAfter().isZero()) {
                        probeLater(mine, failure.retryAfter());
                    }
                }
            });
        });
    }

    private void record(ApiFailure failure) {
        if (failure.status() == 404 && !store.resource().isRequired()) {
            watchRefused = false;
            store.absent(clock.instant());
        } else {
            store.failed(failure, clock.instant());
        }
    }

    private void after(Duration wait, Runnable action) {
        vertx.cancelTimer(timer);
        timer = vertx.setTimer(Math.max(1, wait.toMillis()), unused -> action.run());
    }

    private static Duration longer(Duration a, Duration b) {
        return a.compareTo(b) > 0 ? a : b;
    }
}
