package kraftlet.exporter.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kraftlet.exporter.web.security.Admittance.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import kraftlet.exporter.testkit.Json;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What is remembered of the API server's answers, and for how long. {@code AccessIT} asks a real one. */
class TokensTest {
    private final Vertx vertx = Vertx.vertx();
    private final Context loop = vertx.getOrCreateContext();
    private final Set<String> valid = ConcurrentHashMap.newKeySet();
    private final List<String> reviewed = new CopyOnWriteArrayList<>();
    private final List<JsonNode> authorized = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.EPOCH;
    private volatile Future<Void> server = Future.succeededFuture();
    private final Tokens tokens = new Tokens(vertx, new Reviews(this::post), () -> now);

    @AfterEach
    void close() {
        vertx.close().await();
    }

    private Future<byte[]> post(String path, String json) {
        JsonNode spec = Json.parse(json).get("spec");
        String status = "{allowed: true}";
        if (path.endsWith("/tokenreviews")) {
            reviewed.add(spec.get("token").asString());
            status = valid.contains(spec.get("token").asString())
                    ? "{authenticated: true, user: {username: u, uid: i, groups: [g], extra: {scope: [s]}}}"
                    : "{error: invalid bearer token}";
        } else {
            authorized.add(spec);
        }
        return server.map(Json.yaml("status: " + status).toString().getBytes(UTF_8));
    }

    private <T> T onLoop(Supplier<Future<T>> work) {
        Promise<T> done = Promise.promise();
        loop.runOnContext(unused -> work.get().onComplete(done));
        return done.future().await();
    }

    private Admittance after(Duration wait, String token) {
        now = now.plus(wait);
        return onLoop(() -> tokens.check("Bearer " + token, "scraper"));
    }

    @Test
    void theWholeIdentityIsAskedAboutOnceAMinuteAndARevokedTokenIsThenRefused() {
        valid.add("a");
        assertThat(after(Duration.ZERO, "a")).isEqualTo(ACCEPTED);
        valid.clear();

        assertThat(after(Duration.ofSeconds(59), "a")).isEqualTo(ACCEPTED);
        assertThat(after(Duration.ofSeconds(1), "a")).isEqualTo(REFUSED);
        assertThat(after(Duration.ofSeconds(1), "a")).isEqualTo(REFUSED);
        assertThat(reviewed).hasSize(2);
        assertThat(authorized)
                .containsExactly(
                        Json.yaml(
                                "{user: u, uid: i, groups: [g], extra: {scope: [s]}, nonResourceAttributes: {verb: get, path: /metrics}}"));

        server = Future.failedFuture("connection refused");
        assertThat(after(Duration.ofMinutes(1), "a"))
                .as("an outage does not bring it back")
                .isEqualTo(UNCHECKED);
    }

    @Test
    void throughAnOutageOfAnyLengthOnlyATokenThatIsInUseStaysAccepted() {
        valid.addAll(List.of("scraper", "idle", "new"));
        after(Duration.ZERO, "scraper");
        after(Duration.ZERO, "idle");
        server = Future.failedFuture("connection refused");

        for (int i = 0; i < 100; i++) {
            assertThat(after(Duration.ofMinutes(30), "scraper")).isEqualTo(ACCEPTED);
        }
        assertThat(after(Duration.ZERO, "idle")).isEqualTo(UNCHECKED);
        assertThat(after(Duration.ZERO, "new")).isEqualTo(UNCHECKED);

        server = Future.succeededFuture();
        assertThat(after(Duration.ZERO, "new")).isEqualTo(ACCEPTED);
    }

    @Test
    void anApiServerThatHangsDoesNotHoldUpAScraper() {
        valid.add("scraper");
        after(Duration.ZERO, "scraper");
        server = Promise.<Void>promise().future();

        assertThat(after(Duration.ofMinutes(2), "scraper")).isEqualTo(ACCEPTED);
    }

    @Test
    void oneClientsFalseTokensAreBoundedAndAnotherClientTakesTheNextTurn() {
        valid.add("scraper");
        List<Future<Admittance>> checks = new ArrayList<>();
        onLoop(() -> {
            IntStream.range(0, 1000).forEach(i -> checks.add(tokens.check("Bearer false-" + i, "flood")));
            checks.add(tokens.check("Bearer scraper", "scraper"));
            return Future.all(checks);
        });

        assertThat(checks.subList(0, 1000)).map(Future::result).containsOnly(REFUSED, BUSY);
        assertThat(checks.get(1000).result()).isEqualTo(ACCEPTED);
        assertThat(reviewed).hasSize(ReviewQueue.MOST_AT_ONCE + ReviewQueue.MOST_PER_CLIENT + 1);
        assertThat(reviewed.indexOf("scraper")).isEqualTo(ReviewQueue.MOST_AT_ONCE + 1);
    }

    @Test
    void whatIsNoTokenIsRefusedWithoutAsking() {
        for (String header :
                new String[] {null, "", "Bearer", "Bearer a b", "Basic a", "Bearer " + "a".repeat(20_000)}) {
            assertThat(onLoop(() -> tokens.check(header, "any"))).isEqualTo(REFUSED);
        }
        assertThat(reviewed).isEmpty();
    }
}
