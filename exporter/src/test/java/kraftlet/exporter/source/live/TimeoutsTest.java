package kraftlet.exporter.source.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class TimeoutsTest {
    /** Two pulses go unanswered, and the third gives up. A change then takes up to three seconds to show. */
    @Test
    void theShippedPulseShowsALostServerWithinTwentySeconds() {
        assertThat(Timeouts.DEFAULT.pulse().multipliedBy(3).plusSeconds(3)).isLessThan(Duration.ofSeconds(20));
    }
}
