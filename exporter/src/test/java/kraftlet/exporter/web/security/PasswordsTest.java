package kraftlet.exporter.web.security;

import static kraftlet.exporter.web.security.Admittance.ACCEPTED;
import static kraftlet.exporter.web.security.Admittance.BUSY;
import static kraftlet.exporter.web.security.Admittance.REFUSED;
import static kraftlet.exporter.web.security.Visitor.basic;
import static kraftlet.exporter.web.security.Visitor.hash;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordsTest {
    private final Queue<Runnable> work = new ArrayDeque<>();
    private Passwords passwords = new Passwords(Map.of("alice", hash("right")));

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", "Basic", "Basic ", "Basic !!!", "Basic YWxpY2U=", "Bearer YWxpY2U6cmlnaHQ="})
    void aMalformedHeaderIsRefusedWithoutWork(String header) {
        assertThat(ask(header)).isCompletedWithValue(REFUSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"with:colon", "pässwörd", " ", ""})
    void anyPasswordCanBeUsed(String password) {
        passwords = new Passwords(Map.of("alice", hash(password)));

        assertThat(verdict(basic("alice", password))).isEqualTo(ACCEPTED);
        assertThat(verdict(basic("alice", password + "x"))).isEqualTo(REFUSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"$2a$", "$2b$", "$2y$"})
    void everyCommonHashVersionWorks(String version) {
        passwords = new Passwords(Map.of("alice", version + hash("right").substring(4)));

        assertThat(verdict(basic("alice", "right"))).isEqualTo(ACCEPTED);
    }

    @Test
    void aLongPasswordCountsByItsFirst72Bytes() {
        passwords = new Passwords(Map.of("alice", hash("x".repeat(72))));

        assertThat(verdict(basic("alice", "x".repeat(500)))).isEqualTo(ACCEPTED);
        assertThat(verdict(basic("alice", "x".repeat(71) + "y"))).isEqualTo(REFUSED);
    }

    @Test
    void anUnknownUserCostsACheckAndCannotUseAnothersPassword() {
        var verdict = ask(basic("mallory", "right"));

        assertThat(work).hasSize(1);
        drain();
        assertThat(verdict).isCompletedWithValue(REFUSED);
    }

    @Test
    void simultaneousLoginsShareOneCheck() {
        List<CompletableFuture<Admittance>> verdicts = IntStream.range(0, 100)
                .mapToObj(i -> ask(basic("alice", "right")))
                .toList();

        assertThat(work).hasSize(1);
        drain();
        assertThat(verdicts).allSatisfy(verdict -> assertThat(verdict).isCompletedWithValue(ACCEPTED));
    }

    @Test
    void wrongPasswordsQueueBoundedWorkAndNeverDelayAKnownScraper() {
        assertThat(verdict(basic("alice", "right"))).isEqualTo(ACCEPTED);

        var guesses = IntStream.range(0, 100)
                .mapToObj(i -> ask(basic("alice", "guess" + i)))
                .toList();

        assertThat(work).hasSize(Passwords.MAX_WAITING);
        assertThat(guesses.get(99)).isCompletedWithValue(BUSY);
        assertThat(ask(basic("alice", "right"))).isCompletedWithValue(ACCEPTED);
        drain();
        assertThat(verdict(basic("alice", "guess99"))).isEqualTo(REFUSED);
    }

    private CompletableFuture<Admittance> ask(String header) {
        return passwords.check(header, work::add);
    }

    private Admittance verdict(String header) {
        var verdict = ask(header);
        drain();
        return verdict.join();
    }

    private void drain() {
        while (!work.isEmpty()) {
            work.remove().run();
        }
    }
}
