package kraftlet.exporter.source.live;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.SourceHealth.State;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one store in step with the API server: it lists, then watches. After a fault it probes until the server answers,
 * and goes on from the page or the resourceVersion that it had reached. It lives on the client's event loop.
 */
final class Reflector {
    private static final int PAGE_RETRIES = 2;

    // A single list has no later chance, so it tries as often as kubectl does.
    private static final int PAGE_RETRIES_ONCE = 10;

    private final Vertx vertx;
    private final ApiClient client;
    private final Timeouts timeouts;
    private final Store store;
    private final ApiResource resource;
    private final Clock clock;
    private final Backoff backoff;
    private final Absence absence;
    private final Discovery discovery;
    private boolean once;

    /** Grows whenever what is in flight is abandoned, so that its callbacks can tell and do nothing. */
    private long attempt;

    private long timer = -1;
    private @Nullable Listing listing;
    private @Nullable Watch watch;

    /** Where the next watch starts; null while a list is needed. */
    private @Nullable String resourceVersion;

    /** The server's own resourceVersion at the last list or probe, and when that was asked for. */
    private String serverVersion = "";

    private Instant asked = Instant.EPOCH;
    private Instant liveSince = Instant.EPOCH;
    private Instant listed = Instant.EPOCH;
    private Duration listTook = Duration.ZERO;
    private boolean watchesAreUseless;
    private int uselessWatches;

    Reflector(ApiClient client, Store store, Discovery discovery, Clock clock) {
        this.vertx = client.context().owner();
        this.client = client;
        this.timeouts = client.timeouts();
        this.store = store;
        this.resource = store.resource();
        this.clock = clock;
        backoff = new Backoff(timeouts.backoff(), !resource.isSupplementary());
        absence = new Absence(client, store, clock);
        this.discovery = discovery;
    }

    /** @param listOnly to list once and stop, whether that succeeds or fails */
    void start(boolean listOnly) {
        once = listOnly;
        proceed();
    }

    void stop() {
        abandon();
        forgetPosition();
    }

    /** Gives up a watch that still looks open, because its server has not answered since that time. */
    void serverLost(ApiFailure failure, Instant since) {
        if (store.health().isLive()) {
            store.failed(failure, since);
            backoff.reset();
            recover(failure, Duration.ZERO);
        }
    }

    private void abandon() {
        attempt++;
        vertx.cancelTimer(timer);
        if (watch != null) {
            resourceVersion = watch.resourceVersion();
            watch.call().abort(new ApiFailure("abandoned"));
            watch = null;
        }
    }

    private void forgetPosition() {
        resourceVersion = null;
        if (listing != null) {
            listing.cancel();
            listing = null;
        }
    }

    private void proceed() {
        abandon();
        if (resourceVersion == null) {
            list();
        } else {
            watch(resourceVersion);
        }
    }

    private void relist(String reason) {
        stop();
        Instant now = clock.instant();
        // This is routine, so the view counts as stale only if the new list takes a while.
        if (store.health().isLive()) {
            after(
                    timeouts.settle().multipliedBy(2),
                    () -> store.failed(new ApiFailure(reason + ", and a new list is under way"), now));
        }
        list();
    }

    private void list() {
        boolean resumed = listing != null;
        Listing current = listing != null
                ? listing
                : new Listing(
                        client,
                        store,
                        discovery.url(),
                        clock.instant(),
                        once ? PAGE_RETRIES_ONCE : PAGE_RETRIES,
                        mayUseCache());
        listing = current;
        Instant began = clock.instant();
        unlessAbandoned(
                current.run(),
                version -> {
                    vertx.cancelTimer(timer);
                    listing = null;
                    listed = clock.instant();
                    listTook = Duration.between(began, listed);
                    if (!resumed) {
                        answered(version, current.started());
                    }
                    // A list that was interrupted is old. It is live once the watch has caught up.
                    liveSince = listed;
                    store.replace(current.table(), current.started(), !resumed && !watchesAreUseless);
                    if (!once) {
                        watch(version);
                    }
                },
                failure -> {
                    if (failure.status() == 410 || !current.isPastFirstPage()) {
                        forgetPosition();
                    }
                    recover(failure, Duration.ZERO);
                });
    }

    /** Only a first list, since a view must never go back; and only one that a watch will bring up to date. */
    private boolean mayUseCache() {
        return !once && !store.health().listed();
    }

    private void watch(String from) {
        Watch current = new Watch(client, store, discovery.url(), from);
        watch = current;
        unlessAbandoned(current.call().accepted(), unused -> awaitCatchUp(current), unused -> {});
        unlessAbandoned(current.call().ended(), unused -> watchEnded(current), unused -> watchEnded(current));
    }

    /** A refusal can also come as the first event of an accepted watch, so a watch has to last a moment to count. */
    private void awaitCatchUp(Watch current) {
        after(timeouts.settle(), () -> {
            if (current.hasCaughtUpWith(serverVersion)) {
                watchesAreUseless = false;
                if (!store.health().isLive()) {
                    liveSince = clock.instant();
                    store.confirmed(asked, true);
                }
            } else {
                awaitCatchUp(current);
            }
        });
    }

    private void watchEnded(Watch ended) {
        if (ended.endedNormally()) {
            uselessWatches = 0;
            // Events have no bookmarks. Without this, the server would replay all that the selector left out at every
            // watch, until the version expired. The server's version is from when the watch that has ended began.
            boolean skipAhead = resource == ApiResource.EVENTS
                    && ended.ranItsTime()
                    && ResourceVersions.isBefore(ended.resourceVersion(), serverVersion);
            resourceVersion = skipAhead ? serverVersion : ended.resourceVersion();
            watch = null;
            // Its connection goes back to the pool only when this callback has returned.
            after(Duration.ZERO, this::confirmAndWatchAgain);
            return;
        }
        ApiFailure failure = ended.failure();
        abandon();
        boolean silentOrUnreadable =
                ended.call().accepted().succeeded() && failure.status() == 0 && !failure.isOfConnection();
        uselessWatches = ended.hasProgressed() ? 0 : uselessWatches + (silentOrUnreadable ? 1 : 0);
        if (failure.status() == 410 && clock.instant().isAfter(listed.plus(timeouts.settle()))) {
            relist("the watch expired");
        } else if (failure.status() == 410 || (silentOrUnreadable && uselessWatches > 1)) {
            // Watches do not work here, so only lists keep the view true. The server rests for as long as one takes.
            watchesAreUseless = true;
            forgetPosition();
            recover(failure, listTook);
        } else {
            recover(failure, Duration.ZERO);
        }
    }

    /**
     * Runs as one watch takes over from another, so about once a minute. On a timer of its own, it would vouch for a
     * view whose watch had gone silent. The probe has a moment's lead, so that it and the next watch can both use the last
     * one's connection, and no TLS handshake is needed.
     */
    private void confirmAndWatchAgain() {
        Instant now = clock.instant();
        // Watches that a load balancer cuts short need not each be confirmed.
        if (!store.health().isLive() || Duration.between(asked, now).abs().compareTo(timeouts.backoff()) < 0) {
            watchAgain();
            return;
        }
        asked = now;
        String before = serverVersion;
        after(timeouts.settle().dividedBy(4), this::watchAgain);
        unlessAbandoned(
                Listing.probe(client, store, discovery.path()),
                version -> {
                    serverVersion = version;
                    if (ResourceVersions.isBefore(version, before)) {
                        relist("the server has gone back to older data");
                    } else {
                        store.confirmed(now, true);
                        watchAgain();
                    }
                },
                failure -> recover(failure, Duration.ZERO));
    }

    private void watchAgain() {
        if (watch == null) {
            vertx.cancelTimer(timer);
            watch(requireNonNull(resourceVersion));
        }
    }

    private void recover(ApiFailure failure, Duration rest) {
        abandon();
        if (store.health().isLive() && liveSince.plus(timeouts.backoff()).isBefore(clock.instant())) {
            backoff.reset();
        }
        if (!once) {
            probeLater(longer(rest, failure.retryAfter()));
        }
        record(failure);
    }

    /** The next probe does not wait for this one: a request that hangs in the fault must not delay the recovery. */
    private void probeLater(Duration atLeast) {
        State state = store.health().state();
        boolean lasting = state == State.ABSENT || (state == State.FORBIDDEN && resource.isSupplementary());
        after(longer(lasting ? backoff.slow() : backoff.next(), atLeast), () -> {
            probeLater(Duration.ZERO);
            Instant now = clock.instant();
            unlessAbandoned(
                    Listing.probe(client, store, discovery.path()),
                    version -> {
                        // After a restore from a backup, a watch from the old version would be accepted and stay
                        // silent.
                        if (ResourceVersions.isBefore(
                                version, resourceVersion == null ? serverVersion : resourceVersion)) {
                            forgetPosition();
                        }
                        answered(version, now);
                        proceed();
                    },
                    failure -> {
                        if (!failure.retryAfter().isZero()) {
                            probeLater(failure.retryAfter());
                        }
                        record(failure);
                    });
        });
    }

    private void answered(String version, Instant time) {
        serverVersion = version;
        asked = time;
        absence.refuted();
    }

    /** A resource that is not served answers 404, or 403 to an account that could not list it if it were. */
    private void record(ApiFailure failure) {
        boolean mayBeAbsent = failure.status() == 404
                ? !resource.isRequired()
                : failure.status() == 403 && !resource.group().isEmpty();
        if (!mayBeAbsent || store.health().listed()) {
            store.failed(failure, clock.instant());
        }
        if (!mayBeAbsent) {
            absence.refuted();
            return;
        }
        unlessAbandoned(
                discovery.servedVersion(failure),
                served -> discovered(served, failure),
                unknown -> store.failed(failure.status() == 403 ? failure : unknown, clock.instant()));
    }

    private void discovered(Optional<String> served, ApiFailure failure) {
        if (served.isPresent() && discovery.switchTo(served.get())) {
            relist("the resource has a new version");
        } else if (served.isPresent() && failure.status() == 403) {
            absence.refuted();
            store.failed(failure, clock.instant());
        } else if (absence.isConfirmed(served.isPresent())) {
            forgetPosition();
            watchesAreUseless = false;
            store.absent(clock.instant());
        }
    }

    private <T> void unlessAbandoned(Future<T> future, Consumer<T> onSuccess, Consumer<ApiFailure> onFailure) {
        long mine = attempt;
        future.onComplete(result -> {
            if (attempt == mine && result.succeeded()) {
                onSuccess.accept(result.result());
            } else if (attempt == mine) {
                onFailure.accept(ApiFailure.of(result.cause()));
            }
        });
    }

    private void after(Duration wait, Runnable action) {
        vertx.cancelTimer(timer);
        timer = vertx.setTimer(Math.max(1, wait.toMillis()), unused -> action.run());
    }

    private static Duration longer(Duration a, Duration b) {
        return a.compareTo(b) > 0 ? a : b;
    }
}
