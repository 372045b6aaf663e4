package kraftlet.exporter.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checks bearer tokens with the API server, and remembers its answers. While it gives none, a token that was accepted
 * stays so, because that scraper is how anyone learns that the exporter is blind. It lives on the server's event loop.
 */
final class Tokens {
    static final int MOST_REMEMBERED = 1000;

    private static final Logger LOG = LoggerFactory.getLogger(Tokens.class);
    private static final Pattern BEARER = Pattern.compile("(?i:Bearer) +([!-~]{1,16384}) *");
    private static final Duration ACCEPTED_FOR = Duration.ofMinutes(1);
    private static final Duration ASK_AGAIN_AFTER = Duration.ofSeconds(10);
    private static final Duration WARN_EVERY = Duration.ofMinutes(10);

    /** A token that has been idle for longer may have been revoked unseen, and must not come back in an outage. */
    private static final Duration IDLE_AT_MOST = Duration.ofHours(1);

    /** Both are well within a scrape's usual ten seconds. */
    private static final Duration WAIT_IF_KNOWN = Duration.ofSeconds(2);

    private static final Duration WAIT_IF_NEW = Duration.ofSeconds(8);

    private record Remembered(Admittance answer, Instant until) {}

    private final Reviews reviews;
    private final InstantSource clock;
    private final ReviewQueue queue;
    private final Fingerprints fingerprints = new Fingerprints();

    // Apart, so that false tokens never push a true one out. The one that has been unused longest goes first.
    private final Map<String, Remembered> accepted = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Remembered> refused = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Future<Admittance>> pending = new HashMap<>();
    private Instant quietUntil = Instant.MIN;

    Tokens(Vertx vertx, Reviews reviews, InstantSource clock) {
        this.reviews = reviews;
        this.clock = clock;
        queue = new ReviewQueue(vertx);
    }

    /** @param client its address */
    Future<Admittance> check(@Nullable String authorization, String client) {
        Matcher bearer = BEARER.matcher(authorization == null ? "" : authorization);
        if (!bearer.matches()) {
            return Future.succeededFuture(Admittance.REFUSED);
        }
        String token = bearer.group(1);
        String id = fingerprints.of(token.getBytes(UTF_8));
        Instant now = clock.instant();
        accepted.computeIfPresent(id, (unused, last) -> now.isAfter(last.until.plus(IDLE_AT_MOST)) ? null : last);
        boolean known = accepted.containsKey(id);
        Remembered last = (known ? accepted : refused).get(id);
        if (last != null && now.isBefore(last.until)) {
            return Future.succeededFuture(last.answer);
        }
        Future<Admittance> review = pending.get(id);
        if (review == null) {
            if (!known && !queue.hasRoomFor(client)) {
                return Future.succeededFuture(Admittance.BUSY);
            }
            review = (known ? reviews.of(token) : queue.add(client, () -> reviews.of(token)))
                    .andThen(result -> remember(id, result.result(), result.cause()));
            pending.put(id, review);
            review.onComplete(unused -> pending.remove(id));
        }
        return review.timeout((known ? WAIT_IF_KNOWN : WAIT_IF_NEW).toMillis(), MILLISECONDS)
                .otherwise(known ? Admittance.ACCEPTED : Admittance.UNCHECKED);
    }

    private void remember(String id, @Nullable Admittance answer, @Nullable Throwable failure) {
        Instant now = clock.instant();
        if (answer == null) {
            accepted.replace(id, new Remembered(Admittance.ACCEPTED, now.plus(ASK_AGAIN_AFTER)));
            if (!now.isBefore(quietUntil)) {
                quietUntil = now.plus(WARN_EVERY);
                LOG.warn(
                        "Cannot check tokens, so only those that were accepted before get in: {}",
                        Text.clip(String.valueOf(failure == null ? "" : failure.getMessage()), 400));
            }
            return;
        }
        boolean good = answer == Admittance.ACCEPTED;
        (good ? refused : accepted).remove(id);
        Map<String, Remembered> table = good ? accepted : refused;
        table.put(id, new Remembered(answer, now.plus(good ? ACCEPTED_FOR : ASK_AGAIN_AFTER)));
        if (table.size() > MOST_REMEMBERED) {
            table.remove(table.keySet().iterator().next());
        }
    }
}
