package kraftlet.exporter.source.live;

import static kraftlet.exporter.source.live.Timeouts.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The fault tests run with short timeouts. These hold the shipped ones to what the manual promises. */
class TimeoutsTest {
    @Test
    void silenceAndALostEtcdAreNoticedInTime() {
        assertThat(DEFAULT.watch().plus(DEFAULT.overrun())).isLessThanOrEqualTo(Duration.ofSeconds(70));
        assertThat(DEFAULT.watch().plus(DEFAULT.answer())).isLessThanOrEqualTo(Duration.ofSeconds(85));
    }

    @Test
    void aBriefFaultIsProbedEverySecondAndALastingOneLessOften() {
        Backoff backoff = new Backoff(DEFAULT.backoff(), true);
        for (Duration waited = Duration.ZERO; waited.toSeconds() < 600; ) {
            Duration pause = backoff.next();
            assertThat(pause.toMillis())
                    .isBetween(waited.toSeconds() < 60 ? 100L : 3000L, waited.toSeconds() < 20 ? 1000L : 5000L);
            waited = waited.plus(pause);
        }

        backoff.reset();
        assertThat(backoff.next()).isLessThan(Duration.ofSeconds(1));
    }
}
