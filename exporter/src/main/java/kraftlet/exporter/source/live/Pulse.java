package kraftlet.exporter.source.live;

import java.io.ByteArrayOutputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;

/**
 * Asks the API server for one small object every few seconds. A server that hangs, or is shutting down, keeps its
 * watches open and silent, as a quiet cluster does. Any answer will do, even a refusal; and none confirms a view.
 */
final class Pulse {
    private static final String PATH = "api/v1/namespaces/kube-system";

    /** One request can be lost with its connection. */
    private static final int TOLERATED = 1;

    private final ApiClient client;
    private final Clock clock;
    private final BiConsumer<ApiFailure, Instant> onLoss;
    private Instant answered = Instant.EPOCH;

    /** Requests since the last answer. They are counted and not timed, so that a pause of this process is no loss. */
    private int unanswered;

    private ApiFailure lastFailure = ApiFailure.noAnswer();
    private long timer = -1;
    private boolean stopped;

    /** {@code onLoss} is told why, and when the server last answered, again and again until it answers. */
    Pulse(ApiClient client, Clock clock, BiConsumer<ApiFailure, Instant> onLoss) {
        this.client = client;
        this.clock = clock;
        this.onLoss = onLoss;
    }

    /** Says that the server has just answered, so that nothing is asked for a while. */
    void heard() {
        answered = clock.instant();
        unanswered = 0;
        lastFailure = ApiFailure.noAnswer();
        beatAfter(client.timeouts().pulse());
    }

    void stop() {
        stopped = true;
        client.context().owner().cancelTimer(timer);
    }

    private void beat() {
        if (unanswered > TOLERATED) {
            onLoss.accept(lastFailure, answered);
        }
        unanswered++;
        beatAfter(client.timeouts().pulse());
        Instant before = answered;
        client.get(PATH, client.timeouts().answer(), Call.Reader.into(new ByteArrayOutputStream()))
                .ended()
                .onComplete(result -> {
                    if (result.succeeded() || !ApiFailure.of(result.cause()).isUnreachable()) {
                        heard();
                    } else if (answered.equals(before)) {
                        lastFailure = ApiFailure.of(result.cause());
                        if (unanswered <= TOLERATED + 1) {
                            beatAfter(client.timeouts().settle());
                        }
                    }
                });
    }

    private void beatAfter(Duration wait) {
        client.context().owner().cancelTimer(timer);
        if (!stopped) {
            timer = client.context().owner().setTimer(Math.max(1, wait.toMillis()), unused -> beat());
        }
    }
}
