package kraftlet.exporter.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private final Throttle throttle = new Throttle(Throttle.DEFAULT_MIN_PAUSE);

    private List<Long> rests(int times, long workMillis) {
        return IntStream.range(0, times)
                .mapToObj(
                        i -> throttle.pauseAfter(Duration.ofMillis(workMillis)).toMillis())
                .toList();
    }

    @Test
    void onlyLastingChangeIsSlowedAndQuietEarnsTheSpeedBack() {
        assertThat(rests(100, 20)).startsWith(250L, 250L, 250L).endsWith(2640L);
        assertThat(rests(100, 600)).containsOnly(900L);
        rests(80, 0);
        assertThat(rests(3, 20)).containsOnly(250L);
    }
}
